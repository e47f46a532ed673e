// Tells the user's files from a library's. Only the path is used: the answer must not depend on what is installed.

/** The compiler's own headers and the languages' standard libraries, whose lines are mostly one intrinsic each. */
const TOOLCHAIN = [
  /(^|\/)(cuda|cuda[-_]?\d[\d.]*|cuda\/v?\d[\d.]*|cuda_runtime|cuda_nvcc|cu\d+)\/(bin\/\.\.\/)?include\//,
  /(^|\/)targets\/[^/]+\/include\//,
  /(^|\/)(bin\/\.\.\/include|include\/(crt|cccl|c\+\+|cooperative_groups|cuda\/std)|libcudacxx\/include)\//,
  /(^|\/)(sm_\d+_\w+|cuda_(fp\d+|bf16|pipeline\w*|awbarrier\w*)|device_(atomic_)?functions)\.h(pp)?$/,
  /^\/usr\/(include|lib)\/|\/lib\/(clang|gcc)\/|\/microsoft visual studio\//,
  /\/rustc\/[\da-f]+\/|\/rustlib\/src\/|(^|\/)triton\/language\/|\/numba\/(cuda|cpython|core)\//,
];

/** Libraries with kernels and loops of their own, and whatever a package manager installed. */
const LIBRARIES = [/(^|\/)(include|cccl)\/(cub|thrust|cutlass|cute)\/|(^|\/)(cub\/cub|thrust\/thrust)\//];
const INSTALLED = /(^|\/)(site-packages|dist-packages|\.cargo|third[-_]?party|3rdparty|_deps)\//;

/** 0 for the user's own file, 1 for a library's and 2 for the toolchain's. */
export function distanceOf(path: string): number {
  const plain = path.replace(/[\\/]+/g, "/").toLowerCase();
  if (LIBRARIES.some((pattern) => pattern.test(plain))) return 1;
  if (TOOLCHAIN.some((pattern) => pattern.test(plain))) return 2;
  return INSTALLED.test(plain) ? 1 : 0;
}
