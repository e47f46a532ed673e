// Two mistakes in inline PTX: one that nvcc refuses, and one that it compiles.
__device__ float load(const float *address) {
  float value;
  asm("ld.globl.f32 %0, [%1];" : "=f"(value) : "l"(address));
  return value;
}

__device__ int add_to(int sum, int step) {
  asm("add.s32 %0, %0, %1;" : "=r"(sum) : "r"(step));
  return sum;
}
