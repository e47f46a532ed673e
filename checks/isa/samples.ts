// Operands as text. module.ts declares their names.
import type { Pattern } from "../../service/src/isa/notation/operands.ts";
import { REGISTER_TYPES } from "./module.ts";

function register(type: string): string {
  return `%${REGISTER_TYPES.includes(type) ? type : "b32"}`;
}

export function bitsRegister(bits: number): string {
  return register(bits === 1 ? "pred" : `b${bits}`);
}

function bracketed(...parts: string[]): string {
  return `[${parts.join(", ")}]`;
}

function vector(element: string, length: number, first = element): string {
  return `{${Array<string>(length).fill(element).with(0, first).join(", ")}}`;
}

/** Shortens `{a, a, a}` to `{a×3}` for a report. */
export function abridge(text: string): string {
  return text.replace(
    /(?<=[{ ])([^ ,{}]+)(, \1)+(?=[,}])/g,
    (run, item) => `${item}×${run.split(",").length}`,
  );
}

/** What stands for the names in brackets that are no ordinary register. */
const HANDLES: Record<string, string> = { texture: "texture", surface: "surface", sampler: "handle" };

function plainValue({ types, lengths: [length], flags }: Pattern): string {
  const bits = types[0]?.bits ?? 32;
  if (flags.discarded) return "_";
  if (flags.packed) return vector(bitsRegister(bits / 2), 2);
  return length ? vector(bitsRegister(bits), length) : bitsRegister(bits);
}

function plainParts({ partLists: [parts = []] }: Pattern): string[] {
  return parts.map((part) => HANDLES[part.name] ?? plainValue(part));
}

/** The plainest operand that the table offers for a pattern. */
function plainSample(pattern: Pattern, modifiers: readonly string[]): string {
  switch (pattern.shape) {
    case "value":
      return plainValue(pattern) + (pattern.pair === "required" ? "|%pred" : "");
    case "constant":
      return String(Math.max(pattern.ranges[0]?.[0]?.first ?? pattern.step, -1));
    case "address":
      if (modifiers.includes(".param::func")) return "[param]";
      return bracketed(HANDLES[pattern.name] ?? bitsRegister(pattern.space === "tensor" ? 32 : 64));
    case "coordinates":
      return bracketed(...plainParts(pattern));
    case "label":
      return pattern.name === "target" ? "label" : pattern.name;
    case "callee":
      return pattern.name === "pointer" ? "%b64" : "function";
    case "list":
      return pattern.access === "write" ? "(%b32)" : "()";
  }
}

/** A call with a result needs a callee and a prototype that have one. */
const WITH_RESULT: Record<string, string> = { function: "getter", prototype: "getters" };

export function plainSamples(patterns: readonly Pattern[], modifiers: readonly string[]): string[] {
  const samples = patterns.map((pattern) => plainSample(pattern, modifiers));
  return patterns[0]?.shape === "list" ? samples.map((sample) => WITH_RESULT[sample] ?? sample) : samples;
}

const SCALARS = [...REGISTER_TYPES.map(register), "1", "0f3F800000"];

const STRANGERS: readonly string[] = [
  ...SCALARS,
  ..."0 -1 2 3 8 16 128 1000 1.5 global shared".split(" "),
  ..."global shared const local %b32 %b64 %f32 %f16x2 16 v2".split(" ").map((base) => bracketed(base)),
  ..."global[1] shared[1] %b32+4 %b64+4 v2 v4 v4.y label !%pred -%b32".split(" "),
  ..."%tid.x %clock64 %tid %is_explicit_cluster %b32.b0 function".split(" "),
];

/** Operands to try in place of `plain`: some are valid there too, and most are not. */
export function otherSamples(pattern: Pattern, plain: string, isFirst: boolean): string[] {
  const element = bitsRegister(pattern.types[0]?.bits ?? 32);
  const length = pattern.lengths[0] ?? 0;
  const vectors = [1, 2, 3, 4, 8].map((count) => vector(element, count));
  if (length > 0) {
    vectors.push(...[...SCALARS, "_"].map((scalar) => vector(scalar, length)));
    if (length > 1) vectors.push(vector("%s32", length, "%f32"));
    vectors.push(...[...SCALARS, "_", "%tid.x"].map((first) => vector(element, length, first)));
  }
  if (pattern.shape === "coordinates") {
    const parts = plainParts(pattern);
    return [
      ...STRANGERS,
      ...[...vectors, ...SCALARS, "v2", "v4"].map((last) => bracketed(...parts.with(-1, last))),
    ];
  }
  // Anywhere else a pair is a syntax error.
  const isPairable = isFirst && pattern.shape === "value" && pattern.pair !== "required" && plain !== "_";
  return [...STRANGERS, ...vectors, ...(isPairable ? [`${plain}|%pred`, `${plain}|_`] : [])];
}

/** First operands that drop a result. Where they are wrong ptxas stops, so each costs a run of its own. */
export const DISCARDS: readonly string[] = ["_", "_|%pred"];
