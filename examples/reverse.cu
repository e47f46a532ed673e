// Reverses 256 values, through shared memory.
extern "C" __global__ void __launch_bounds__(256) reverse(float* data) {
    __shared__ float tile[256];
    unsigned t = threadIdx.x;
    tile[t] = data[t];
    data[t] = tile[255 - t];
}
