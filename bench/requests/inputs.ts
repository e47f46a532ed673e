// The texts that the server is timed on, of PTX and of other languages.
import { basename, join } from "node:path";
import { ROOT } from "../../scripts/tools.ts";
import { hostLanguageOf } from "../../service/src/inline/index.ts";
import { readText } from "../../test/support/files.ts";
import { dump, longKernel, manyFunctions } from "../../test/support/large-modules.ts";
import { HEADER, times } from "../../test/support/large-texts.ts";

export interface Input {
  readonly name: string;
  readonly uri: string;
  readonly isHost: boolean;
  readonly text: string;
}

/** As compilers write: no register is written twice, and each instruction reads the one before. */
function freshRegisters(instructions: number): string {
  const step = (index: number) => {
    const [written, read] = [`%r${index + 1}`, `%r${index}`];
    if (index % 10 === 9) return `\tld.shared.u32 \t${written}, [${read}];\n`;
    return `\t${index % 2 ? "xor.b32" : "add.s32"} \t${written}, ${read}, ${4 * (index % 1000)};\n`;
  };
  return `${HEADER}.visible .entry fresh()\n{\n\t.reg .b32 \t%r<${instructions + 1}>;\n\tmov.u32 \t%r0, %tid.x;
${times(instructions, step).join("")}\tret;\n}\n`;
}

export function cudaHeader(functions: number): string {
  const wrapper = (index: number) => `// Adds ${index} to the sum of two numbers.
__device__ __forceinline__ int add${index}(int left, int right) {
  int sum;
  asm("{ .reg .b32 t; add.s32 t, %1, ${index};\\n"
      "add.s32 %0, t, %2; }"
      : "=r"(sum) : "r"(left), "r"(right));
  return sum;
}

`;
  return times(functions, wrapper).join("");
}

function tritonModule(functions: number): string {
  const wrapper = (index: number) => `@triton.jit
def add${index}(left, right):
    # Adds ${index} to the sum of two numbers.
    return tl.inline_asm_elementwise(
        """{ .reg .b32 t; add.s32 t, $1, ${index};
        add.s32 $0, t, $2; }""",
        "=r,r,r", [left, right], dtype=tl.int32, is_pure=True, pack=1)


`;
  return `import triton\nimport triton.language as tl\n\n${times(functions, wrapper).join("")}`;
}

function input(name: string, file: string, text: string): Input {
  return { name, uri: `untitled:${file}`, isHost: hostLanguageOf(file) !== undefined, text };
}

export function fileInput(path: string): Input {
  return input(basename(path), basename(path), readText(path));
}

export function madeInputs(scale: number): Input[] {
  const made = (count: number, name: string, file: string, make: (count: number) => string) => {
    const scaled = Math.ceil(count * scale);
    return input(name.replace("N", scaled.toLocaleString("en-US")), file, make(scaled));
  };
  return [
    fileInput(join(ROOT, "examples/reduce.ptx")),
    made(100_000, "A kernel of N instructions", "long.ptx", longKernel),
    made(100_000, "A kernel of N new registers", "fresh.ptx", freshRegisters),
    made(5000, "N functions", "functions.ptx", manyFunctions),
    made(5, "A dump of N modules", "dump.ptx", dump),
    made(4000, "A header of N asm statements", "wrappers.cuh", cudaHeader),
    made(4000, "A Python file of N asm calls", "wrappers.py", tritonModule),
  ];
}
