// The module that holds the instructions on trial, and declares the names that they use.
import { parseRequirement, type Requirement, shortfall } from "../../service/src/isa/platform.ts";
import type { Setting } from "./settings.ts";

interface Declaration {
  readonly name: string;
  readonly text: string;
  readonly need: Requirement;
}

function declaration(name: string, text: string, need = "@1.0"): Declaration {
  return { name, text, need: parseRequirement(need) };
}

export const REGISTER_TYPES = "pred b8 b16 b32 b64 u16 u32 u64 s32 f16 f32 f64 f16x2 b128".split(" ");
const LATE_TYPES: Record<string, string> = { f16x2: "@4.2/53", b128: "@8.3/70" };

const array = (space: string, need?: string) =>
  declaration(space, `.${space} .align 16 .b32 ${space}[64];`, need);

const IN_MODULE: readonly Declaration[] = [
  ...["global", "shared", "const"].map((space) => array(space)),
  declaration("texture", ".global .texref texture;", "@1.5"),
  declaration("texture", ".tex .u32 texture;", "@<1.5"),
  declaration("surface", ".global .surfref surface;", "@1.5"),
  declaration("function", ".func function() { ret; }"),
  declaration("getter", ".func (.reg .b32 result) getter() { ret; }"),
];

const IN_KERNEL: readonly Declaration[] = [
  array("local"),
  array("param", "@8.3/20"),
  ...["v2", "v4"].map((name) => declaration(name, `.reg .${name} .b32 ${name};`)),
  ...REGISTER_TYPES.map((type) => declaration(`%${type}`, `.reg .${type} %${type};`, LATE_TYPES[type])),
  declaration("handle", ".reg .b64 handle;", "@3.1/20"),
  declaration("label", "label:"),
  declaration("targets", "first: targets: .branchtargets first;", "@6.0/30"),
  declaration("prototype", "prototype: .callprototype _ ();", "@2.1/20"),
  declaration("getters", "getters: .callprototype (.reg .b32 _) _ ();", "@2.1/20"),
];

const DECLARATIONS = [...IN_MODULE, ...IN_KERNEL];

function namesIn(text: string): Set<string> {
  return new Set(text.match(/(?<![.:\w])%?\w+/g));
}

/** Whether the setting can declare every name that the instruction uses. */
export function canDeclare(instruction: string, { platform }: Setting): boolean {
  return [...namesIn(instruction)].every((name) => {
    const ways = DECLARATIONS.filter((each) => each.name === name);
    return ways.length === 0 || ways.some(({ need }) => !shortfall(need, platform));
  });
}

/** A kernel of these instructions, one a line from `firstLine` on. */
export function moduleOf(
  instructions: readonly string[],
  { version, target, platform }: Setting,
): { text: string; firstLine: number } {
  const body = instructions.join("\n");
  const names = namesIn(body);
  const declared = (all: readonly Declaration[]) =>
    all.filter(({ name, need }) => names.has(name) && !shortfall(need, platform)).map(({ text }) => text);
  const head = [
    `.version ${version}`,
    `.target ${target}`,
    shortfall(parseRequirement("@2.3"), platform) ? "" : ".address_size 64",
    ...declared(IN_MODULE),
    ".entry kernel {",
    ...declared(IN_KERNEL),
  ];
  return { text: `${head.join("\n")}\n${body}\n}\n`, firstLine: head.length + 1 };
}
