// Seeded, valid modules in the shapes that compilers write.
import { type Random, seeded } from "../../scripts/parsing/random.ts";

const HEADER = ".version 8.7\n.target sm_90\n.address_size 64\n\n";
const INSTRUCTIONS_TO_A_LABEL = 25;

const times = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join("");

function kernel(name: string, instructions: number, random: Random): string {
  const registers = Math.ceil(instructions / 4);
  const labels = Math.ceil(instructions / INSTRUCTIONS_TO_A_LABEL);
  const register = (prefix: string) => (): string => prefix + random.between(0, registers);
  const [r, rd, f, p] = [register("%r"), register("%rd"), register("%f"), register("%p")];
  const kinds = [
    () => `add.s32 \t${r()}, ${r()}, ${random.between(0, 4096)};`,
    () => `mul.wide.u32 \t${rd()}, ${r()}, 4;`,
    () => `fma.rn.f32 \t${f()}, ${f()}, ${f()}, 0f3F800000;`,
    () => `ld.global.nc.f32 \t${f()}, [${rd()}+${random.between(0, 64) * 4}];`,
    () => `st.shared.v2.f32 \t[${r()}], {${f()}, ${f()}};`,
    () => `setp.lt.s32 \t${p()}, ${r()}, ${r()};`,
    () => `mov.u32 \t${r()}, %tid.x;`,
    () => `@${p()} bra \t$L__BB_${random.between(0, labels)};`,
  ];
  const declarations = [".pred \t%p", ".b32 \t%r", ".f32 \t%f", ".b64 \t%rd"].map(
    (each) => `\t.reg ${each}<${registers}>;\n`,
  );
  const body = times(instructions, (index) => {
    const label = index % INSTRUCTIONS_TO_A_LABEL === 0 ? `$L__BB_${index / INSTRUCTIONS_TO_A_LABEL}:\n` : "";
    return `${label}\t${random.pick(kinds)()}\n`;
  });
  return `.visible .entry ${name}(\n\t.param .u64 ${name}_param_0\n)\n{\n${declarations.join("")}${body}\tret;\n}\n\n`;
}

export function longKernel(instructions: number): string {
  return HEADER + kernel("long", instructions, seeded(1));
}

export function manyFunctions(count: number, instructions = 20): string {
  const random = seeded(2);
  return HEADER + times(count, (index) => kernel(`small${index}`, instructions, random));
}

/** As `cuobjdump -ptx` prints them. */
export function dump(modules: number): string {
  return times(
    modules,
    () => `\nFatbin ptx code:\n================\narch = sm_90\n\n${manyFunctions(20, 1000)}`,
  );
}

export function dwarfSection(lines: number): string {
  const random = seeded(3);
  const datum = (): string =>
    random.between(0, 8) ? `.b8 ${random.between(0, 256)}\n` : `.b32 ${random.between(0, 9000)}\n`;
  return `${HEADER}.section .debug_info\n{\n${times(lines, datum)}}\n`;
}
