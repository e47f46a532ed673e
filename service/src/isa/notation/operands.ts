// Reads the operand notation, for the modifiers of one mnemonic.
import { type DataType, dataTypes, stateSpace } from "../data-types.ts";
import { parseRequirement, type Requirement } from "../platform.ts";
import type { OperandRole } from "../types.ts";
import type { Chosen } from "./entry.ts";

const flagNames = [
  "wider", // the register may be wider than the type
  "loose", // any register or constant of the right width will do
  "sink", // may be `_`
  "discarded", // must be `_`
  "special", // may be a special register
  "symbol", // may be a variable, for its address
  "selector", // may pick bytes or halves, as in `r.b0`
  "minus", // may be negated with `-`
  "packed", // may be a vector whose elements add up to the type's width
  "uniform", // a vector may not mix integer and float registers
  "braces", // a scalar may be written as a vector of one
  "anyScalar", // any one register or constant will do
  "anyVector", // any vector will do
  "unchecked", // anything will do
] as const;

export type Flag = (typeof flagNames)[number];

export interface Pattern extends OperandRole {
  /** As the syntax line shows it. */
  readonly text: string;
  /** The types allowed, for a value or for coordinates. */
  readonly types: readonly DataType[];
  /** The vector lengths allowed. 0 is a scalar. */
  readonly lengths: readonly number[];
  /** For an address: a state space, `generic`, `tensor` or `any`. */
  readonly space: string;
  /** Whether `|p` follows. */
  readonly pair?: "required" | "optional";
  /** The constants allowed. */
  readonly values?: readonly number[];
  /** A constant must be a multiple of this. */
  readonly step: number;
  readonly flags: Readonly<Partial<Record<Flag, true>>>;
  readonly needs: readonly Requirement[];
  readonly optional: boolean;
}

const operandSyntax = new RegExp(
  [
    /^(?<access>[=+])?(?<opener>[[(#>&])?/,
    /(?<name>\w+(?:, \w+)*)(?:\|(?<second>\w+)(?<loneFirst>\?)?)?/,
    /(?::(?<types>[\w/]+))?(?:\*(?<lengths>[\w/]+))?(?:=(?<values>[-\d./]+))?(?:%(?<step>\d+))?/,
    /[\])]?(?<optional>\?)?(?<words>(?: .*)?)$/,
  ]
    .map((part) => part.source)
    .join(""),
);

const shapes: Record<string, Pattern["shape"]> = {
  "[": "address",
  "(": "list",
  "#": "constant",
  ">": "label",
  "&": "callee",
};

function parseType(text: string, { types }: Chosen): DataType {
  const ordinal = /^T(\d)$/.exec(text)?.[1];
  const type = dataTypes.get(ordinal ? (types[Number(ordinal) - 1] ?? "") : `.${text}`);
  if (!type) throw new Error(`Bad operand type in the ISA table: ${text}`);
  return type;
}

function parseLength(text: string, { modifiers }: Chosen): number {
  if (text !== "v") return Number(text);
  return Number(modifiers.find((modifier) => /^\.v\d+$/.test(modifier))?.slice(2) ?? 0);
}

function parseSpace(text: string, { modifiers }: Chosen): string {
  const ordinal = /^S(\d)$/.exec(text)?.[1];
  if (!ordinal) return stateSpace(`.${text}`) ?? text;
  return modifiers.flatMap((modifier) => stateSpace(modifier) ?? [])[Number(ordinal) - 1] ?? "generic";
}

function parseValues(text: string): number[] {
  return text.split("/").flatMap((part) => {
    const [first = 0, last = first] = part.split("..").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

function describeType({ shape, types, lengths, space }: Omit<Pattern, "type">): string {
  if (shape === "address")
    return space === "any" ? "address" : `${space === "tensor" ? "tensor-memory" : space} address`;
  if (types.length === 0) return shape === "callee" ? "function" : shape;
  const type = types.map(({ name }) => name).join(" or ");
  const counted = lengths[0] ? `${lengths[0]} × ${type}` : type;
  return shape === "value" ? counted : `${counted} ${shape}`;
}

/** Returns nothing for an operand whose `if` names no modifier that was chosen. */
function parseOperand(source: string, chosen: Chosen): Pattern | undefined {
  const [body = "", condition] = source.split(" if ");
  if (condition && !condition.split("|").some((word) => chosen.modifiers.includes(word))) return undefined;
  const parts = operandSyntax.exec(body)?.groups;
  const words = parts?.words?.match(/\S+/g) ?? [];
  const flags = words.filter((word) => !word.startsWith("@"));
  if (!parts?.name || flags.some((flag) => !flagNames.includes(flag as Flag))) {
    throw new Error(`Bad operand in the ISA table: ${source}`);
  }
  const { name, second } = parts;
  const shape = name.includes(",") ? "coordinates" : (shapes[parts.opener ?? ""] ?? "value");
  const isTyped = shape === "value" || shape === "constant" || shape === "coordinates";
  const typeNames = parts.types ?? (shape === "value" ? "T1" : "u32");
  const pairText = second ? (parts.loneFirst ? `{|${second}}` : `|${second}`) : "";
  const pattern: Omit<Pattern, "type"> = {
    name,
    shape,
    access: parts.access === "=" ? "write" : parts.access === "+" ? "read-write" : "read",
    text: parts.opener === "[" ? `[${name}]` : shape === "list" ? `(${name})` : name + pairText,
    types: isTyped ? typeNames.split("/").map((type) => parseType(type, chosen)) : [],
    lengths: (parts.lengths ?? "0").split("/").map((length) => parseLength(length, chosen)),
    space: shape === "address" ? parseSpace(parts.types ?? "S1", chosen) : "any",
    pair: second ? (parts.loneFirst ? "optional" : "required") : undefined,
    values: parts.values ? parseValues(parts.values) : undefined,
    step: Number(parts.step ?? 1),
    flags: Object.fromEntries(flags.map((flag) => [flag, true])),
    needs: words.filter((word) => word.startsWith("@")).map(parseRequirement),
    optional: parts.optional !== undefined,
  };
  return { ...pattern, type: describeType(pattern) };
}

export function parseOperands(text: string, chosen: Chosen): Pattern[] {
  const sources = text.split(/, (?![^[]*\])/).filter((source) => source !== "");
  return sources.flatMap((source) => parseOperand(source, chosen) ?? []);
}

/** Every list that leaving out optional operands can give, the plainest first. */
export function operandLists(patterns: readonly Pattern[]): Pattern[][] {
  return patterns.reduce<Pattern[][]>(
    (lists, pattern) => [...(pattern.optional ? lists : []), ...lists.map((list) => [...list, pattern])],
    [[]],
  );
}
