// A tiled matrix product on tensor cores: C = A * transpose(B), with half-precision inputs.
//
//   nvcc -arch=sm_80 -ptx -lineinfo gemm.cu
//
// A is m by k and B is n by k, both by rows. m and n are multiples of 64, and k of 32.
// Launch a grid of n / 64 by m / 64 blocks, each of 128 threads.
#include <cuda_fp16.h>

constexpr int TILE = 64;
constexpr int DEPTH = 32;
constexpr int THREADS = 128;
// The padding puts the rows that one ldmatrix reads in different banks.
constexpr int PITCH = DEPTH + 8;

using Tile = half[TILE][PITCH];

__device__ __forceinline__ unsigned shared_address(const void *pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// Starts to copy a tile into shared memory, 16 bytes at a time.
__device__ __forceinline__ void fetch_tile(Tile &tile, const half *source, int k) {
#pragma unroll
  for (int pass = 0; pass < TILE * DEPTH / 8 / THREADS; pass++) {
    int piece = pass * THREADS + threadIdx.x;
    int row = piece / (DEPTH / 8), column = piece % (DEPTH / 8) * 8;
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                 :
                 : "r"(shared_address(&tile[row][column])), "l"(source + row * k + column)
                 : "memory");
  }
}

// Loads 16 by 16 elements, as four 8 by 8 matrices spread over the warp.
__device__ __forceinline__ void load_fragment(unsigned (&fragment)[4], const Tile &tile, int row, int column) {
  int lane = threadIdx.x % 32;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(fragment[0]), "=r"(fragment[1]), "=r"(fragment[2]), "=r"(fragment[3])
               : "r"(shared_address(&tile[row + lane % 16][column + lane / 16 * 8]))
               : "memory");
}

__device__ __forceinline__ void multiply_add(float (&sum)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

__global__ void __launch_bounds__(THREADS) gemm(const half *a, const half *b, float *c, int n, int k) {
  // Two of each, so that the next tile arrives while this one is multiplied.
  __shared__ alignas(16) Tile a_tiles[2], b_tiles[2];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  a += blockIdx.y * TILE * k;
  b += blockIdx.x * TILE * k;

  fetch_tile(a_tiles[0], a, k);
  fetch_tile(b_tiles[0], b, k);

  // Each warp owns 16 rows of the block's result.
  float sums[TILE / 8][4] = {};
#pragma unroll 1
  for (int start = 0, stage = 0; start < k; start += DEPTH, stage ^= 1) {
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncthreads();
    if (start + DEPTH < k) {
      fetch_tile(a_tiles[stage ^ 1], a + start + DEPTH, k);
      fetch_tile(b_tiles[stage ^ 1], b + start + DEPTH, k);
    }
#pragma unroll
    for (int step = 0; step < DEPTH; step += 16) {
      unsigned a_fragment[4], b_fragment[4];
      load_fragment(a_fragment, a_tiles[stage], warp * 16, step);
#pragma unroll
      for (int pair = 0; pair < TILE / 16; pair++) {
        load_fragment(b_fragment, b_tiles[stage], pair * 16, step);
        multiply_add(sums[2 * pair], a_fragment, b_fragment[0], b_fragment[2]);
        multiply_add(sums[2 * pair + 1], a_fragment, b_fragment[1], b_fragment[3]);
      }
    }
  }

  c += (blockIdx.y * TILE + warp * 16 + lane / 4) * n + blockIdx.x * TILE + lane % 4 * 2;
#pragma unroll
  for (int part = 0; part < TILE / 8; part++) {
    *reinterpret_cast<float2 *>(c + part * 8) = make_float2(sums[part][0], sums[part][1]);
    *reinterpret_cast<float2 *>(c + 8 * n + part * 8) = make_float2(sums[part][2], sums[part][3]);
  }
}
