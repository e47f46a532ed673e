// Seeded texts in the shapes that compilers write.
import { type Random, seeded } from "./random.ts";

export const HEADER = ".version 8.7\n.target sm_90\n.address_size 64\n\n";

export const times = (count: number, make: (index: number) => string): string[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** One line. The caller says which register numbers and labels there are. */
export function instruction(
  random: Random,
  registerNumber = (): number => random.between(1, 5000),
  label = (): string => `$L__BB0_${random.between(1, 900)}`,
): string {
  const register = (prefix: string) => (): string => prefix + registerNumber();
  const [r, rd, f, p] = [register("%r"), register("%rd"), register("%f"), register("%p")];
  const line = random.pick([
    () => `add.s32 \t${r()}, ${r()}, ${random.between(0, 4096)};`,
    () => `mul.wide.u32 \t${rd()}, ${r()}, 4;`,
    () => `fma.rn.f32 \t${f()}, ${f()}, ${f()}, 0f3F800000;`,
    () => `ld.global.nc.f32 \t${f()}, [${rd()}+${random.between(0, 64) * 4}];`,
    () => `st.shared.v2.f32 \t[${r()}], {${f()}, ${f()}};`,
    () => `setp.lt.s32 \t${p()}, ${r()}, ${r()};`,
    () => `mov.u32 \t${r()}, %tid.x;`,
    () => `@${p()} bra \t${label()};`,
  ]);
  return `\t${line()}\n`;
}

const kernelAround = (name: string, lines: string[]): string =>
  `.visible .entry ${name}(\n\t.param .u64 ${name}_param_0\n)\n{\n\t.reg .b32 \t%r<5000>;\n${lines.join("")}\tret;\n}\n\n`;

export function longKernel(instructions: number): string {
  const random = seeded(1);
  return (
    HEADER +
    kernelAround(
      "long",
      times(instructions, () => instruction(random)),
    )
  );
}

/** A kernel as `-lineinfo` writes it, with a `.loc` before most instructions. */
export function kernelWithLocations(instructions: number): string {
  const random = seeded(2);
  const position = (): string =>
    `${random.between(1, 40)} ${random.between(1, 1200)} ${random.between(1, 12)}`;
  const location = (): string =>
    `\t.loc\t${position()}, function_name $L__info_string${random.between(1, 300)}, inlined_at ${position()}\n`;
  const lines = times(instructions, () => (random.between(0, 3) ? location() : "") + instruction(random));
  return HEADER + kernelAround("located", lines);
}

export function smallFunctions(count: number): string {
  const random = seeded(3);
  const body = (): string[] => times(random.between(4, 14), () => instruction(random));
  return HEADER + times(count, (index) => kernelAround(`small${index}`, body())).join("");
}

export function dwarf(lines: number): string {
  const random = seeded(4);
  const datum = (): string =>
    random.between(0, 8) ? `.b8 ${random.between(0, 256)}\n` : `.b64 $L__tmp${random.between(0, 9000)}\n`;
  return `${HEADER}.section .debug_info\n{\n${times(lines, datum).join("")}}\n`;
}

export function initializer(elements: number, largest = 255): string {
  const random = seeded(5);
  const values = times(elements, () => String(random.between(0, largest + 1)));
  return `${HEADER}.global .align 1 .b8 table[${elements}] = {${values.join(", ")}};\n`;
}
