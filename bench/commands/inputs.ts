// Made-up inputs of each shape, at any size.
import { dump, longKernel, manyFunctions } from "../../test/support/large-modules.ts";
import { times } from "../../test/support/large-texts.ts";

type Files = Record<string, string>;

export interface Shape {
  readonly name: string;
  /** The smaller of its two sizes. */
  readonly size: number;
  readonly isPtx: boolean;
  files(size: number): Files;
}

const LINES_OF_A_SOURCE = 300;

/** One file in twenty has inline PTX, which is more than in most projects. */
function sourceFile(index: number): [path: string, text: string] {
  const line = (each: number) =>
    index % 20 === 0 && each % 10 === 0
      ? `__device__ int f${each}(int a) { asm("add.s32 %0, %0, ${index + each};" : "+r"(a)); return a; }\n`
      : `static int f${each}(int a, int b) { return a * ${index} + b; } // plain code\n`;
  return [`part${index % 97}/unit${index % 7}/file${index}.cu`, times(LINES_OF_A_SOURCE, line).join("")];
}

const folderOf = (count: number, file: (index: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => file(index)));

export const SHAPES: readonly Shape[] = [
  {
    name: "instructions in a kernel",
    size: 20_000,
    isPtx: true,
    files: (size) => ({ "a.ptx": longKernel(size) }),
  },
  { name: "functions", size: 1000, isPtx: true, files: (size) => ({ "a.ptx": manyFunctions(size) }) },
  { name: "modules in a dump", size: 2, isPtx: true, files: (size) => ({ "a.ptx": dump(size) }) },
  {
    name: "PTX files",
    size: 50,
    isPtx: true,
    files: (size) => folderOf(size, (index) => [`${index}.ptx`, longKernel(1000 + index)]),
  },
  { name: "source files", size: 1000, isPtx: false, files: (size) => folderOf(size, sourceFile) },
];
