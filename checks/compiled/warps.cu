// Work shared in a warp and in a cluster, the tensor-core intrinsics, and inline PTX with labels of its own.
#include <mma.h>

using namespace nvcuda;

__global__ void scan(int *values) {
  int value = values[threadIdx.x];
  for (int distance = 1; distance < warpSize; distance *= 2) {
    int below = __shfl_up_sync(~0u, value, distance);
    if (threadIdx.x >= distance) value += below;
  }
  unsigned peers = __match_any_sync(__activemask(), value);
  values[threadIdx.x] = __reduce_min_sync(peers, value) + __ballot_sync(~0u, value > 0) + clock64();
}

__global__ void multiply(const half *a, const half *b, float *c) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0);
  wmma::load_matrix_sync(left, a, 16);
  wmma::load_matrix_sync(right, b, 16);
  wmma::mma_sync(sum, left, right, sum);
  wmma::store_matrix_sync(c, sum, 16, wmma::mem_row_major);
}

__global__ void __cluster_dims__(2, 1, 1) exchange(const int4 *in, int4 *out) {
  __shared__ int4 staged;
  __shared__ unsigned long long arrived;
  unsigned barrier = __cvta_generic_to_shared(&arrived), place = __cvta_generic_to_shared(&staged);
  asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;\n\t"
               "fence.proxy.async;\n\t"
               "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], 16;\n\t"
               "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%1], [%2], 16, [%0];\n\t"
               "{ .reg .pred done; WAIT: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], 0; @!done bra WAIT; }"
               :
               : "r"(barrier), "r"(place), "l"(in + blockIdx.x)
               : "memory");
  __cluster_barrier_arrive();
  __cluster_barrier_wait();
  out[blockIdx.x] = *static_cast<int4 *>(__cluster_map_shared_rank(&staged, __clusterRelativeBlockRank() ^ 1));
  __cluster_barrier_arrive();
  __cluster_barrier_wait();
}
