// What each constraint letter gives to the PTX, and which compiler takes it.
import type { Span } from "../../document/index.ts";
import type { Decoded } from "../source.ts";
import type { Constraint, HostOperand } from "../types.ts";
import { integerOf } from "./tokens.ts";

type Value = HostOperand["value"];

export const UNKNOWN: Value = { kind: "unknown" };

export function register(type: string): Value {
  return { kind: "register", type };
}

/** nvcc and Clang both take these. */
const REGISTERS = { h: ".b16", r: ".b32", l: ".b64", q: ".b128", f: ".f32", d: ".f64" };
const REGISTER_LETTERS = Object.entries(REGISTERS).map(([letter, type]) => [letter, register(type)] as const);

export const C_LETTERS: ReadonlyMap<string, Value> = new Map([
  ...REGISTER_LETTERS,
  ["n", { kind: "integer" }],
  ["C", { kind: "text" }],
  ["c", register(".b16")],
]);

/** LLVM lets a constant be a float. */
export const LLVM_LETTERS: ReadonlyMap<string, Value> = new Map([
  ...REGISTER_LETTERS,
  ["b", register(".pred")],
  ["c", register(".b16")],
  ["N", register(".b64")],
]);

export const NVCC_LETTERS: readonly string[] = [...Object.keys(REGISTERS), "n", "C"];
/** Alternatives, of which `%` lets two inputs swap. */
const CLANG_LETTERS = /^%?[chrlqfdniX][chrlqfdniX,&]*$/;

/** With what its expression shows of a constant. `asString` is asked about the text of a `"C"` operand. */
export function constantValue(value: Value, expression: string, asString: () => Decoded): Value {
  if (value.kind === "integer") return { kind: "integer", value: integerOf(expression) };
  if (value.kind !== "text") return value;
  const text = asString().template.text.replace(/\0$/, "");
  // Compilers differ on whether they look for placeholders in it.
  return /[%$\0\uE000]/.test(text) ? value : { kind: "text", text };
}

export function directionOf(constraint: string): HostOperand["direction"] {
  return constraint[0] === "=" ? "out" : constraint[0] === "+" ? "in-out" : "in";
}

export function lettersOf(constraint: string): string {
  const signs = directionOf(constraint) === "in" ? 0 : 1;
  return constraint.slice(constraint[signs] === "&" ? signs + 1 : signs);
}

/** The output that a matching constraint, such as `0` or `[sum]`, ties an input to. */
export function tiedOutput<Output extends Pick<HostOperand, "name">>(
  constraint: string,
  outputs: readonly Output[],
): Output | undefined {
  if (/^\d+$/.test(constraint)) return outputs[Number(constraint)];
  return constraint.startsWith("[") ? outputs.find(({ name }) => constraint === `[${name}]`) : undefined;
}

/** Who takes the letters of a C statement's constraint, or its clobber. Most that nvcc takes, Clang takes too. */
export function compilerOf({ text, list, operand }: Constraint): "nvcc" | "clang" | undefined {
  if (list === "clobbers") return text === "memory" ? "nvcc" : /^(cc|r0)$/.test(text) ? "clang" : undefined;
  if (NVCC_LETTERS.includes(lettersOf(text))) return "nvcc";
  const isTied = directionOf(text) === "in" && operand?.direction === "in-out";
  return isTied || CLANG_LETTERS.test(lettersOf(text)) ? "clang" : undefined;
}

/** `end` is that of a constraint with one letter. */
export function retyping({ end }: Pick<Span, "end">): HostOperand["retyped"] {
  return (type) => {
    const text = Object.entries(REGISTERS).find(([, own]) => own === type)?.[0];
    return text ? { start: end - 1, end, text } : undefined;
  };
}
