// Operands, each as text for ptxas and as data for the matcher, and the module that declares their names.
import type { Operand } from "../../src/isa/index.ts";
import type { Pattern } from "../../src/isa/notation/operands.ts";
import { parseRequirement, type Requirement, shortfall } from "../../src/isa/platform.ts";
import type { Setting } from "./settings.ts";

export interface Sample {
  readonly text: string;
  readonly operand: Operand;
  /** What the operand itself requires, whatever the instruction. */
  readonly needs?: Requirement;
}

const registerTypes = "pred b8 b16 b32 b64 u16 u32 u64 s32 f16 f32 f64 f16x2 b128".split(" ");
const lateTypes: Record<string, Requirement> = {
  f16x2: parseRequirement("@4.2/53"),
  b128: parseRequirement("@8.3/70"),
};

/** Everything up to the first instruction. Old versions and targets get only what they can declare. */
export function prologue({ version, target, platform }: Setting): string {
  const meets = (need?: Requirement) => !need || !shortfall(need, platform);
  const has = (need: string) => meets(parseRequirement(need));
  const types = registerTypes.filter((type) => meets(lateTypes[type]));
  return [
    `.version ${version}`,
    `.target ${target}`,
    has("@2.3") ? ".address_size 64" : "",
    ".global .align 16 .b32 global[64]; .shared .align 16 .b32 shared[64]; .const .align 16 .b32 const[64];",
    has("@1.5") ? ".global .texref texture; .global .surfref surface;" : ".tex .u32 texture;",
    ".func function() { ret; }",
    ".entry kernel {",
    ".local .align 16 .b32 local[64]; .reg .v2 .b32 v2; .reg .v4 .b32 v4;",
    ...types.map((type) => `.reg .${type} %${type};`),
    has("@8.3/20") ? ".param .align 16 .b32 param[64];" : "",
    "label:",
    has("@6.0/30") ? "targets: .branchtargets label;" : "",
    has("@2.1/20") ? "prototype: .callprototype _ ();" : "",
    "",
  ].join("\n");
}

function register(type: string): Sample {
  const name = registerTypes.includes(type) ? type : "b32";
  return { text: `%${name}`, operand: { kind: "register", type: `.${name}` }, needs: lateTypes[name] };
}

function integer(value: number): Sample {
  return { text: String(value), operand: { kind: "integer", value } };
}

function variable(space: string): Sample {
  return { text: space, operand: { kind: "variable", space: `.${space}`, type: ".b32" } };
}

function opaque(name: string): Sample {
  return { text: name, operand: { kind: "variable", space: ".global" } };
}

function address(base: Sample): Sample {
  return { text: `[${base.text}]`, operand: { kind: "address", base: base.operand }, needs: base.needs };
}

function joined(kind: "vector" | "coordinates", parts: readonly Sample[]): Sample {
  const inner = parts.map(({ text }) => text).join(", ");
  return {
    text: kind === "vector" ? `{${inner}}` : `[${inner}]`,
    operand: { kind, elements: parts.map(({ operand }) => operand) },
    needs: parts.find(({ needs }) => needs)?.needs,
  };
}

/** Shortens `{a, a, a}` to `{a×3}` for a report. */
export function abridge(text: string): string {
  return text.replace(/(?<=[{ ])([^ ,{}]+)(, \1)+(?=\})/g, (run, item) => `${item}×${run.split(",").length}`);
}

function vector(element: Sample, length: number): Sample {
  return joined("vector", Array<Sample>(length).fill(element));
}

function pair(first: Sample, second: Sample): Sample {
  return {
    text: `${first.text}|${second.text}`,
    operand: { kind: "pair", first: first.operand, second: second.operand },
    needs: first.needs,
  };
}

function negated(operator: "!" | "-", { text, operand }: Sample): Sample {
  return { text: operator + text, operand: { kind: "negated", operator, operand } };
}

export function special(name: string, selector?: string): Sample {
  return { text: name + (selector ?? ""), operand: { kind: "special-register", name, selector } };
}

export function bitsRegister(bits: number): Sample {
  return register(bits === 1 ? "pred" : `b${bits}`);
}

const sink: Sample = { text: "_", operand: { kind: "sink" } };
const callee: Sample = { text: "function", operand: { kind: "function" } };
const selected: Sample = { text: "%b32.b0", operand: { kind: "register", type: ".b32", selector: ".b0" } };
const twoWords: Sample = { text: "v2", operand: { kind: "register", type: ".b32", vector: 2 } };
const single: Sample = { text: "0f3F800000", operand: { kind: "float", bits: 32 } };

function plainValue({ types, lengths: [length], flags }: Pattern): Sample {
  const bits = types[0]?.bits ?? 32;
  if (flags.discarded) return sink;
  if (flags.packed) return vector(bitsRegister(bits / 2), 2);
  return length ? vector(bitsRegister(bits), length) : bitsRegister(bits);
}

/** What stands for the names in brackets that are no ordinary 64-bit address. */
const bracketed: Record<string, Sample> = {
  texture: opaque("texture"),
  surface: opaque("surface"),
  sampler: { ...register("b64"), needs: parseRequirement("@3.1/20") },
  endpoint: register("b32"),
};

/** The plainest operand that the table offers for a pattern. */
export function plainSample(pattern: Pattern, modifiers: readonly string[]): Sample {
  const names = pattern.name.split(", ");
  const inBrackets = (name: string) =>
    bracketed[name] ?? register(pattern.space === "tensor" ? "b32" : "b64");
  switch (pattern.shape) {
    case "value":
      return pattern.pair === "required" ? pair(plainValue(pattern), register("pred")) : plainValue(pattern);
    case "constant":
      return integer(pattern.values?.[0] ?? pattern.step);
    case "address":
      return address(
        modifiers.includes(".param::func")
          ? { ...variable("param"), needs: parseRequirement("@8.3/20") }
          : inBrackets(pattern.name),
      );
    case "coordinates":
      return joined("coordinates", [...names.slice(0, -1).map(inBrackets), plainValue(pattern)]);
    case "label":
      return { text: pattern.name === "target" ? "label" : pattern.name, operand: { kind: "label" } };
    case "callee":
      return pattern.name === "pointer" ? register("b64") : callee;
    case "list":
      return { text: "()", operand: { kind: "list" } };
  }
}

const scalars = [...registerTypes.map(register), integer(1), single];

const strangers: readonly Sample[] = [
  ...scalars,
  ...[0, -1, 2, 3, 8, 16, 128, 1000].map(integer),
  { text: "1.5", operand: { kind: "float", bits: 64 } },
  ...["global", "shared"].map(variable),
  ...[
    ...["global", "shared", "const", "local"].map(variable),
    ...["b32", "b64", "f32"].map(register),
    integer(16),
  ].map(address),
  { text: "global[1]", operand: { kind: "element", base: variable("global").operand } },
  { text: "%b32+4", operand: { kind: "offset", base: register("b32").operand } },
  twoWords,
  address(twoWords),
  { text: "v4", operand: { kind: "register", type: ".b32", vector: 4 } },
  { text: "v4.y", operand: { kind: "register", type: ".b32", vector: 4, selector: ".y" } },
  { text: "label", operand: { kind: "label" } },
  negated("!", register("pred")),
  negated("-", register("b32")),
  special("%tid", ".x"),
  { ...special("%clock64"), needs: parseRequirement("@2.0/20") },
  special("%tid"),
  { ...special("%is_explicit_cluster"), needs: parseRequirement("@7.8/90") },
  selected,
  callee,
];

/** Operands to try in place of `plain`: some are valid there too, and most are not. */
export function otherSamples(pattern: Pattern, plain: Sample, isFirst: boolean): Sample[] {
  const element = plainValue({ ...pattern, lengths: [0], flags: {} });
  const length = pattern.lengths[0] ?? 0;
  const vectors = [1, 2, 3, 4, 8].map((count) => vector(element, count));
  if (length > 0) {
    vectors.push(...scalars.map((scalar) => vector(scalar, length)));
    vectors.push(vector(sink, length));
    if (length > 1)
      vectors.push(joined("vector", [register("f32"), ...Array<Sample>(length - 1).fill(register("s32"))]));
    const rest = Array<Sample>(length - 1).fill(element);
    vectors.push(
      ...[...scalars, sink, special("%tid", ".x")].map((first) => joined("vector", [first, ...rest])),
    );
  }
  if (pattern.shape === "coordinates") {
    const handles = pattern.name
      .split(", ")
      .slice(0, -1)
      .map((name) => bracketed[name] ?? register("b64"));
    return [
      ...strangers,
      ...[...vectors, ...scalars].map((last) => joined("coordinates", [...handles, last])),
    ];
  }
  // Anywhere else a pair is a syntax error, which the matcher never sees.
  const isPairable = isFirst && pattern.shape === "value" && plain.operand.kind !== "pair" && plain !== sink;
  return [
    ...strangers,
    ...vectors,
    ...(isPairable ? [pair(plain, register("pred")), pair(plain, sink)] : []),
  ];
}

/** First operands that drop a result. Where they are wrong ptxas stops, so each costs a run of its own. */
export const discards: readonly Sample[] = [sink, pair(sink, register("pred"))];
