// Modules that are long or deep in one way each, for the checker's tests and benchmark.
export interface ExtremeModule {
  readonly name: string;
  readonly make: (size: number) => string;
  /** How many diagnostics it should get. */
  readonly errors: (size: number) => number;
}

const HEADER = ".version 9.0\n.target sm_90\n.address_size 64\n";
const kernel = (body: string) => `${HEADER}.entry k()\n{\n.reg .b32 %r<9>;\n${body}\n}\n`;
const lines = (size: number, line: (index: number) => string) =>
  Array.from({ length: size }, (_, index) => line(index)).join("\n");
const nested = (size: number, open: string, inner: string, close: string) =>
  open.repeat(size) + inner + close.repeat(size);

const input = (name: string, make: ExtremeModule["make"], errors: ExtremeModule["errors"] = () => 0) => ({
  name,
  make,
  errors,
});

export const EXTREME_MODULES: readonly ExtremeModule[] = [
  input("nested blocks", (size) =>
    kernel(`L0:\n${nested(size, "{ .reg .b32 %r<1>; mov.b32 %r5, 1; T: .branchtargets L<1>;\n", "", "}")}`),
  ),
  input("nested parentheses", (size) => kernel(`mov.b32 %r1, ${nested(size, "(", "1", "+1)")};`)),
  input(
    "nested initializers",
    (size) => `${HEADER}.global .b32 a${"[1]".repeat(size)} = ${nested(size, "{", "1", "}")};`,
  ),
  input("initial values", (size) => `${HEADER}.global .f32 a[] = {${"1.0, ".repeat(size)}1.0};`),
  input("line markers", (size) => HEADER + lines(size, () => '#line 1 "a.cu"\n// #')),
  input("forward labels", (size) => kernel(lines(size, (index) => `L${index}: bra L${size - index - 1};`))),
  input("functions", (size) => HEADER + lines(size, (index) => `.func f${index}() { call f${index >> 1}; }`)),
  input(
    "undeclared names",
    (size) => kernel(lines(size, (index) => `mov.b32 x${index}y, 1;`)),
    (size) => size,
  ),
  input(
    "syntax errors",
    (size) => kernel(lines(size, () => "mov.b32 %r1 1;")),
    (size) => size,
  ),
];
