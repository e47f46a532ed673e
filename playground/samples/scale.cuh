#pragma once

__device__ __forceinline__ float scale(float value, float gain) {
    return value * gain;
}
