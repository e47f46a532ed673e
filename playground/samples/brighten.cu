#include "scale.cuh"

namespace image {
constexpr int WIDTH = 640, HEIGHT = 480;
__device__ float ceiling = 255;

template <class T> __device__ T clamp(T value, T limit) {
    return min(max(value, T(0)), limit);
}

__global__ void brighten(float* pixels, float gain) {
    for (int y = blockIdx.x; y < HEIGHT; y += gridDim.x) {
        for (int x = threadIdx.x; x < WIDTH; x += blockDim.x) {
            float& pixel = pixels[y * WIDTH + x];
            if (pixel > 0)
                pixel = clamp(scale(pixel, gain), ceiling);
        }
    }
}
}
