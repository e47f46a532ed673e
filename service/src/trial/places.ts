// Takes an address apart into its variable, its other unknowns and each thread's offset.
import { type Declaration, sizeOf } from "../model/index.ts";
import { type Algebra, baseOf, Spread, spreadOfTerm } from "../values/index.ts";
import type { Place, Reading } from "./events.ts";
import { Offsets, offsetsOf } from "./offsets.ts";

/** All such arrays begin at the same address. */
export function isDynamic(variable: Declaration): boolean {
  return variable.space === ".shared" && sizeOf(variable) === 0;
}

export function regionOf(variable: Declaration | undefined): string {
  return !variable ? "" : isDynamic(variable) ? "dynamic" : `${variable.start}`;
}

export function placeOf(algebra: Algebra, reading: Reading): Place {
  const { value } = reading;
  const base = baseOf(value);
  const variable = base?.unknown.kind === "variable" ? base.unknown.declaration : undefined;
  let region: string | undefined = regionOf(variable);
  let isExact = true;
  for (const term of value.terms) {
    const { unknowns, factor } = term;
    const first = unknowns[0];
    const isBase =
      variable &&
      unknowns.length === 1 &&
      factor === 1 &&
      (first === base?.unknown || first?.kind === "window");
    if (!first || isBase) continue;
    isExact = false;
    region =
      region !== undefined && spreadOfTerm(term) === Spread.block
        ? `${region}+${term.key}*${factor}`
        : undefined;
  }
  const offsets = offsetsOf(algebra, value);
  return {
    value,
    isChosen: reading.isChosen,
    space: base?.space,
    variable,
    region: offsets === undefined ? undefined : region,
    isExact: offsets !== undefined && isExact,
    offsets: offsets ?? new Offsets(0),
  };
}
