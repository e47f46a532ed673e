// Each macro stands for one small change to the source. main.ts builds the file with each and without.
#include <cstdio>

#ifndef INDEX
#define INDEX int
#endif
#ifndef TILE_INDEX
#define TILE_INDEX int
#endif

__device__ __noinline__ float damp(float x) { return x / (1.0f + fabsf(x)); }
__device__ __noinline__ float boost(float x) { return x * x + 0.5f; }
__device__ float (*const filters[])(float) = {damp, boost};

#ifdef ADDED_KERNEL
__global__ void clear(float *out, int n) {
  if (threadIdx.x < n) out[threadIdx.x] = 0;
}
#endif

__global__ void stencil(const float *in, float *out, int width, int height, int filter) {
  INDEX x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
#ifdef ADDED_CALL
  if (filter > 1) printf("no filter %d\n", filter);
#endif
  float sum = 0;
#ifdef ADDED_STATEMENT
  sum += in[y * width] * 0.25f;
#endif
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++) {
      int row = min(max(y + dy, 0), height - 1);
      sum += in[row * width + (x + dx) % width] * expf(-0.1f * (dx * dx + dy * dy) * width);
    }
#ifdef ADDED_BRANCH
  if (sum < 0) out[0] = sum;
#endif
  for (int pass = 0; pass < height; pass++) sum = filters[filter](sum) + sinf(sum);
  out[y * width + x] = damp(sum);
}

constexpr int TILE = 64, DEPTH = 8, OWN = 8;

__global__ void gemm(const float *a, const float *b, float *c, int n, int k, float alpha, float beta) {
  __shared__ float tileA[DEPTH][TILE], tileB[DEPTH][TILE];
  TILE_INDEX thread = threadIdx.x;
  int row = thread / (TILE / OWN) * OWN, column = thread % (TILE / OWN) * OWN;
  float sums[OWN][OWN] = {};
  for (int base = 0; base < k; base += DEPTH) {
    for (int d = 0; d < DEPTH; d++) {
      tileA[d][thread] = a[(blockIdx.y * TILE + thread) * k + base + d];
      tileB[d][thread] = b[(base + d) * n + blockIdx.x * TILE + thread];
    }
#ifdef GEMM_STATEMENT
    tileA[0][thread] = fmaf(tileA[0][thread], alpha, beta);
#endif
    __syncthreads();
#pragma unroll
    for (int d = 0; d < DEPTH; d++)
      for (int i = 0; i < OWN; i++)
        for (int j = 0; j < OWN; j++) sums[i][j] += tileA[d][row + i] * tileB[d][column + j];
    __syncthreads();
  }
#ifdef GEMM_EPILOGUE
  sums[2][3] = fmaf(sums[2][3], beta, alpha);
#endif
  for (int i = 0; i < OWN; i++)
    for (int j = 0; j < OWN; j++) {
      float *to = c + (blockIdx.y * TILE + row + i) * n + blockIdx.x * TILE + column + j;
      *to = alpha * sums[i][j] + beta * *to;
    }
}
