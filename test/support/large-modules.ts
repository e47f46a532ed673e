// Seeded, valid modules in the shapes that compilers write.
import { HEADER, instruction, times } from "./large-texts.ts";
import { type Random, seeded } from "./random.ts";

const INSTRUCTIONS_TO_A_LABEL = 25;

function kernel(name: string, instructions: number, random: Random): string {
  const registers = Math.ceil(instructions / 4);
  const labels = Math.ceil(instructions / INSTRUCTIONS_TO_A_LABEL);
  const registerNumber = (): number => random.between(0, registers);
  const target = (): string => `$L__BB_${random.between(0, labels)}`;
  const declarations = [".pred \t%p", ".b32 \t%r", ".f32 \t%f", ".b64 \t%rd"].map(
    (each) => `\t.reg ${each}<${registers}>;\n`,
  );
  const body = times(instructions, (index) => {
    const label = index % INSTRUCTIONS_TO_A_LABEL === 0 ? `$L__BB_${index / INSTRUCTIONS_TO_A_LABEL}:\n` : "";
    return label + instruction(random, registerNumber, target);
  }).join("");
  return `.visible .entry ${name}(\n\t.param .u64 ${name}_param_0\n)\n{\n${declarations.join("")}${body}\tret;\n}\n\n`;
}

export function longKernel(instructions: number): string {
  return HEADER + kernel("long", instructions, seeded(1));
}

export function manyFunctions(count: number, instructions = 20): string {
  const random = seeded(2);
  return HEADER + times(count, (index) => kernel(`small${index}`, instructions, random)).join("");
}

/** As `cuobjdump -ptx` prints them. */
export function dump(modules: number): string {
  return times(
    modules,
    () => `\nFatbin ptx code:\n================\narch = sm_90\n\n${manyFunctions(20, 1000)}`,
  ).join("");
}

export function dwarfSection(lines: number): string {
  const random = seeded(3);
  const datum = (): string =>
    random.between(0, 8) ? `.b8 ${random.between(0, 256)}\n` : `.b32 ${random.between(0, 9000)}\n`;
  return `${HEADER}.section .debug_info\n{\n${times(lines, datum).join("")}}\n`;
}
