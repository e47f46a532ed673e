// Every state space, initializers that hold addresses, atomics, textures and surfaces.
struct Entry {
  const char *name;
  const float *weight;
  unsigned char flags;
};

__constant__ float weights[2][3] = {{0.25f, -1.5f, 1e-8f}, {1, 2, 3}};
__device__ float bias = 0.5f;
__device__ Entry entries[] = {{"first", &bias, 1}, {"second", nullptr, 255}};
__managed__ unsigned long long total;
extern __shared__ unsigned bins[];

__global__ void histogram(const uchar4 *__restrict__ pixels, unsigned *counts, double *mean, size_t length) {
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < length; i += gridDim.x * blockDim.x) {
    uchar4 pixel = __ldg(pixels + i);
    atomicInc(&bins[pixel.x], ~0u);
    atomicAdd(mean, pixel.y * weights[i % 2][pixel.z % 3]);
  }
  if (__syncthreads_or(bins[threadIdx.x])) atomicMax_system(counts + threadIdx.x, bins[threadIdx.x]);
  __threadfence();
  atomicCAS(&total, 0, entries[length % 2].name[0]);
}

__global__ void median(cudaTextureObject_t image, cudaTextureObject_t volume, cudaSurfaceObject_t out) {
  float window[9];
  for (int i = 0; i < 9; i++) {
    float value = tex2D<float>(image, threadIdx.x + i % 3, threadIdx.y + i / 3);
    int place = i;
    for (; place > 0 && window[place - 1] > value; place--) window[place] = window[place - 1];
    window[place] = value;
  }
  float4 colour = tex3DLod<float4>(volume, window[0], window[4], window[8], 1);
  colour.w += tex2Dgather<float4>(image, colour.x, colour.y, 2).z;
  surf2Dwrite(colour, out, threadIdx.x * sizeof colour, threadIdx.y);
}
