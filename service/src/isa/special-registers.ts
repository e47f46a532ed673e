// Looks up the special registers of table/special-registers.ts.
import { availability, parseRequirement, type Requirement } from "./platform.ts";
import { SPECIAL_REGISTER_ROWS, UNDOCUMENTED_ROWS } from "./table/special-registers.ts";
import type { SpecialRegister } from "./types.ts";

/** `%pm0..3` stands for `%pm0` to `%pm3`. */
function expandRange(name: string): string[] {
  const [range, first, last] = /(\d+)\.\.(\d+)/.exec(name) ?? [];
  if (!range) return [name];
  const length = Number(last) - Number(first) + 1;
  return Array.from({ length }, (_, index) => name.replace(range, String(Number(first) + index)));
}

const BY_NAME = new Map(
  [...SPECIAL_REGISTER_ROWS, ...UNDOCUMENTED_ROWS].flatMap(
    ([names, declaration, needs, summary, narrowest]) => {
      const need = parseRequirement(needs);
      const vector = declaration.startsWith(".v4");
      const shared = {
        type: declaration.replace(".v4", ""),
        vector,
        summary,
        availability: availability([need]),
      };
      return expandRange(names).map(
        (name) => [name, { register: { name, ...shared }, need, narrowest }] as const,
      );
    },
  ),
);

/** Every documented special register, with ranges such as `%envreg0` to `%envreg31` spelled out. */
export const SPECIAL_REGISTERS: readonly SpecialRegister[] = [...BY_NAME.values()]
  .map(({ register }) => register)
  .filter(({ name }) => !UNDOCUMENTED_ROWS.some((row) => row[0] === name));

/** `name` has no component: `%tid`. */
export function findSpecialRegister(name: string): SpecialRegister | undefined {
  return BY_NAME.get(name)?.register;
}

export function specialRegisterRequirement(name: string): Requirement | undefined {
  return BY_NAME.get(name)?.need;
}

/** The fewest bits that `mov` may read, for a register that was narrower in an early ISA. */
export function narrowestRead({ name }: SpecialRegister): number | undefined {
  return BY_NAME.get(name)?.narrowest;
}
