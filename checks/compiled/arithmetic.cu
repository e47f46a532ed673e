// The maths library, narrow and wide numbers, and a switch.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

__global__ void evaluate(double *values, int operation) {
  double x = values[threadIdx.x];
  switch (operation) {
  case 0: x = sin(x) + pow(x, 2.5); break;
  case 1: x = erfcf(x) * rsqrtf(x); break;
  case 2: x = __fdividef(__expf(x), __saturatef(x)); break;
  case 3: x = fmod(x, 3.0) + copysign(1.0, x); break;
  case 4: x = isnan(x) ? 0 : __dadd_rz(x, llrint(x)); break;
  default: __trap();
  }
  values[threadIdx.x] = x;
}

__global__ void quantize(const half2 *in, __nv_bfloat162 *wide, __nv_fp8x2_e4m3 *narrow) {
  half2 value = __hfma2_relu(in[threadIdx.x], h2exp(in[0]), __hmax2(in[1], in[2]));
  wide[threadIdx.x] = __hmul2(wide[0], __float22bfloat162_rn(__half22float2(value)));
  narrow[threadIdx.x] = __nv_fp8x2_e4m3(value);
}

__global__ void mix(unsigned __int128 *state, unsigned *words) {
  *state = *state * state[1] + (*state >> words[0]);
  unsigned word = __byte_perm(__brev(words[1]), __funnelshift_l(words[2], words[3], 7), 0x5410);
  words[0] = __dp4a(word, __vabsdiffu4(word, words[4]), __umulhi(word, __popc(word) + __clz(word)));
}
