// Calls of every kind: virtual, indirect, recursive, variadic and external, with structures by value.
#include <cassert>
#include <cstdio>

struct Box {
  double3 corner;
  short sides[3];
};

struct Shape {
  __device__ virtual float area() const = 0;
  __device__ virtual ~Shape() {}
};

struct Square : Shape {
  float side = 2;
  __device__ float area() const override { return side * side; }
};

struct Circle : Shape {
  float radius = 3;
  __device__ float area() const override { return 3.14159f * radius * radius; }
};

__device__ __noinline__ Box grown(Box box, char by) {
  for (short &side : box.sides) side += by;
  return box;
}

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int twice(int n) { return 2 * n; }
__device__ int (*operations[])(int) = {fibonacci, twice};

namespace geometry {
template <typename Number, int Scale> __global__ void measure(Number *out, const __grid_constant__ Box box) {
  Shape *shape = threadIdx.x % 2 ? static_cast<Shape *>(new Square) : new Circle;
  assert(shape != nullptr);
  auto scaled = [&](float value) { return static_cast<Number>(Scale * value); };
  *out = scaled(shape->area()) + grown(box, 1).sides[threadIdx.x % 3] + operations[blockIdx.x % 2](10);
  printf("thread %u says \"%f\"\n", threadIdx.x, static_cast<double>(*out));
  delete shape;
}

template __global__ void measure<float, 2>(float *, const __grid_constant__ Box);
template __global__ void measure<long long, -1>(long long *, const __grid_constant__ Box);
} // namespace geometry
