// Finds the calls that take inline assembly in Triton, CuTe DSL and llvmlite.
import { type Fix, replacement } from "../../findings/index.ts";
import { EMBEDDED_SIGN } from "../embedded.ts";
import type { AsmVariant, CallShape, Constraint, HostOperand, HostStatement, HostSyntax } from "../types.ts";
import { Inliner } from "./constants.ts";
import { UNKNOWN } from "./constraints.ts";
import { isMovable, llvmConstraints, operandsOf } from "./llvm.ts";
import { lookupIn } from "./python-constants.ts";
import { linesWith, logicalLines } from "./python-lines.ts";
import { quotingOf, readString } from "./python-strings.ts";
import { stringOf } from "./template.ts";
import { integerOf, isClosed, itemsOf, listsIn, type StatementText, type Token } from "./tokens.ts";

const SIGN = /asm|InlineAsm|inline_ptx/;

interface Callee {
  /** In order, as far as they matter here. */
  readonly parameters: readonly string[];
  /** The parameter that says whether it has side effects, and the value that denies it. */
  readonly effects?: readonly [name: string, none: "True" | "False"];
  /** It serves CPUs too, and hands the statement straight to LLVM. */
  readonly isLlvmlite?: boolean;
}

const NVVM: Callee = { parameters: ["ptx_code"] };
/** A project's own function that takes the text first. Its operands, and what it adds to the text, are not known. */
const WRAPPER: Callee = { parameters: ["asm"] };
const WRAPPER_NAME = /^(?:asm|asm_volatile|\w*inline_(?:asm|ptx))$/;
const LLVMLITE = { effects: ["side_effect", "False"], isLlvmlite: true } as const;
const FUNCTIONS: ReadonlyMap<string, Callee> = new Map([
  [
    "inline_asm_elementwise",
    { parameters: ["asm", "constraints", "args", "dtype", "is_pure", "pack"], effects: ["is_pure", "True"] },
  ],
  [
    "inline_asm",
    { parameters: ["res", "operands_", "asm_string", "constraints"], effects: ["has_side_effects", "False"] },
  ],
  ["inline_ptx", NVVM],
  ["inline_ptx_hl", NVVM],
  ["InlineAsm", { ...LLVMLITE, parameters: ["ftype", "asm", "constraint", "side_effect"] }],
  ["asm", { ...LLVMLITE, parameters: ["ftype", "asm", "constraint", "args", "side_effect"] }],
]);

const UNCALLED_FUNCTION = String.raw`(?:${[...FUNCTIONS.keys()].join("|")})\b(?!\()`;

/** As in `tl.bfloat16` and `tl.float8e4nv`. Its first group is the width. */
const DTYPE = /^[\w.]+\.(?:u?int|b?float)(8|16|32|64)(?:e\w+)?$/;
const MAX_PACK = 128;

type Arguments = ReadonlyMap<string, readonly Token[]>;

function argumentsOf(call: Token, parameters: readonly string[]): Arguments {
  return new Map(
    itemsOf(call.inner).map((item, index) =>
      item[1]?.text === "=" ? [item[0]?.text ?? "", item.slice(2)] : [parameters[index] ?? "", item],
    ),
  );
}

function codeOf(given: Arguments): readonly Token[] | undefined {
  return given.get("asm") ?? given.get("asm_string") ?? given.get("ptx_code");
}

function constraintsOf(given: Arguments): readonly Token[] | undefined {
  return given.get("constraints") ?? given.get("constraint");
}

/** The items of a list or tuple that is written out in full. */
function listed(tokens: readonly Token[] | undefined): Token[][] | undefined {
  const [list, other] = tokens ?? [];
  if (!list?.inner || other || list.inner.some(({ text }) => text === "for")) return undefined;
  if (list.text === "(" && !list.inner.some(({ text }) => text === ",")) return undefined;
  const items = itemsOf(list.inner);
  return items.some(([first]) => first?.text === "*") ? undefined : items;
}

/** Triton packs elements of up to 16 bits into operands of up to 32. */
function shapeOf(source: StatementText, given: Arguments): CallShape {
  const inputs = listed(given.get("args") ?? given.get("operands_"))?.length;
  const pack =
    given.has("operands_") || given.has("ftype") ? 1 : integerOf(source.textOf(given.get("pack") ?? []));
  if (!pack || pack > MAX_PACK) return {};
  const dtype = given.get("dtype");
  const widths = (listed(dtype) ?? [dtype ?? []]).map((type) => Number(DTYPE.exec(source.textOf(type))?.[1]));
  const outputs = widths.flatMap((bits) => {
    const count = Math.min(Math.max(32 / bits, 1), pack);
    return Array.from({ length: pack / count }, () => ({ bits, count }));
  });
  return {
    outputs: widths.every((bits) => bits >= 8) ? outputs : undefined,
    inputs: inputs === undefined ? undefined : { least: inputs * Math.ceil(pack / 32), most: inputs * pack },
  };
}

function readConstraints(source: StatementText, given: Arguments): Constraint[] | undefined {
  const written = constraintsOf(given);
  if (!written) return undefined;
  const inputs = listed(given.get("args") ?? given.get("operands_"))?.map((item) => source.textOf(item));
  // Triton may pack several elements of one argument into as many operands.
  const isPacked = given.has("pack") && source.textOf(given.get("pack") ?? []) !== "1";
  // It wants an output of any statement, and takes the shape of the result from an argument.
  const isDummy = (list: string, outputCount: number) =>
    list === "outputs"
      ? outputCount === 1 && source.textOf(given.get("is_pure") ?? []) === "False"
      : given.has("args") && !given.has("ftype") && inputs?.length === 1;
  const { template } = readString(source, written);
  return llvmConstraints(template, inputs, (list, outputCount) => isPacked || isDummy(list, outputCount));
}

const NVVM_LISTS = [
  ["write_only_types", "w", "out"],
  ["read_write_args", "rw", "in-out"],
  ["read_only_args", "r", "in"],
] as const;

/** Their types are those of Python values, which are not known. */
function nvvmOperands(source: StatementText, given: Arguments): HostOperand[] | undefined {
  if (given.has("") || given.has("write_only_args")) return undefined;
  const operands: HostOperand[] = [];
  for (const [parameter, prefix, direction] of NVVM_LISTS) {
    const items = given.has(parameter) ? listed(given.get(parameter)) : [];
    if (!items) return undefined;
    for (const [index, item] of items.entries()) {
      const [name, expression] = [`$${prefix}${index}`, source.textOf(item)];
      operands.push({
        ...source.spanOf(item),
        direction,
        value: UNKNOWN,
        constraint: parameter,
        expression,
        name,
      });
    }
  }
  return operands;
}

function volatileFixOf(
  source: StatementText,
  { effects }: Callee,
  call: Token,
  given: Arguments,
): Fix | undefined {
  if (!effects) return undefined;
  const [parameter, pure] = effects;
  const impure = pure === "True" ? "False" : "True";
  const title = `Set \`${parameter}\` to \`${impure}\``;
  const value = given.get(parameter);
  if (value)
    return source.textOf(value) === pure ? replacement(source.spanOf(value), impure, title) : undefined;
  // It is false unless it is given, which `**options` may do.
  const items = itemsOf(call.inner);
  if (pure === "True" || given.has("") || items.some(([first]) => first?.text === "*")) return undefined;
  const { end } = source.spanOf(items.at(-1) ?? []);
  return replacement({ start: end, end }, `, ${parameter}=${impure}`, title);
}

function read(source: StatementText, callee: Callee, call: Token): AsmVariant[] {
  const given = argumentsOf(call, callee.parameters);
  const code = codeOf(given);
  if (!code) return [];
  const text = readString(source, code);
  if (callee === WRAPPER) {
    const { end } = source.spanOf(code);
    text.addHole({ start: end, end });
    return [{ ...text, notation: "nvvm", operands: undefined, constraints: [] }];
  }
  const shared = { ...text, processor: callee.isLlvmlite ? undefined : "gpu" } as const;
  if (callee === NVVM) {
    // A bare number counts operands in an order that is the library's own affair.
    const operands = /[$%]\d/.test(text.template.text) ? undefined : nvvmOperands(source, given);
    return [{ ...shared, notation: "nvvm", operands, constraints: [] }];
  }
  const constraints = readConstraints(source, given);
  const mayMove = !callee.isLlvmlite || isMovable(constraints);
  return [
    {
      ...shared,
      notation: "llvm",
      operands: operandsOf(constraints),
      constraints: constraints ?? [],
      call: constraints && shapeOf(source, given),
      volatileFix: mayMove ? volatileFixOf(source, callee, call, given) : undefined,
    },
  ];
}

/** The other names that `import … as` or an assignment gives to the functions. */
function aliasesIn(lines: readonly (readonly Token[])[]): ReadonlyMap<string, Callee> {
  const aliases = new Map<string, Callee>();
  for (const line of lines) {
    for (const list of listsIn(line)) {
      list.forEach(({ text }, index) => {
        const callee = text === "asm" ? undefined : FUNCTIONS.get(text);
        if (!callee) return;
        const isAssigned = list === line && index === line.length - 1 && line[1]?.text === "=";
        const alias = list[index + 1]?.text === "as" ? list[index + 2] : isAssigned ? line[0] : undefined;
        if (alias?.kind === "word") aliases.set(alias.text, callee);
      });
    }
  }
  return aliases;
}

function calleeOf(name: string, call: Token, aliases: ReadonlyMap<string, Callee>): Callee | undefined {
  const known = aliases.get(name) ?? FUNCTIONS.get(name);
  // llvmlite is not alone in having an `asm`.
  if (known && (name !== "asm" || argumentsOf(call, known.parameters).has("side_effect"))) return known;
  const first = call.inner?.[0];
  if (first?.kind !== "string" || !WRAPPER_NAME.test(name)) return undefined;
  return quotingOf(first.text).hasFields || !/\{\w*\}/.test(first.text) ? WRAPPER : undefined;
}

/** The runs of adjacent literals. One that is a statement by itself is documentation. */
function stringsIn(line: readonly Token[]): Token[][] {
  if (line.every(({ kind }) => kind === "string")) return [];
  const runs: Token[][] = [];
  for (const list of listsIn(line)) {
    for (let start = 0, end = 1; start < list.length; start = end++) {
      if (list[start]?.kind !== "string") continue;
      while (list[end]?.kind === "string") end++;
      runs.push(list.slice(start, end));
    }
  }
  return runs;
}

export const PYTHON: HostSyntax = {
  ids: ["python", "cython"],
  sign: SIGN,
  endings: [".py", ".pyx", ".pxi"],
  find(file) {
    const lines = logicalLines(file);
    const aliases = aliasesIn(linesWith(file, lines, UNCALLED_FUNCTION));
    const calling = linesWith(file, lines, [SIGN.source, ...aliases.keys()].join("|"));
    const [inliner, lookup] = [new Inliner(file), lookupIn(file, lines)];
    const statements: HostStatement[] = [];
    for (const list of calling.flatMap(listsIn)) {
      for (let index = 0; index < list.length - 1; index++) {
        const name = list[index] as Token;
        const call = list[index + 1];
        if (!isClosed(call) || call.text !== "(" || (index > 0 && list[index - 1]?.text === "def")) continue;
        const callee = calleeOf(name.text, call, aliases);
        if (!callee) continue;
        const given = argumentsOf(call, callee.parameters);
        const span = { start: name.start, end: call.end };
        const followed = [...(codeOf(given) ?? []), ...(constraintsOf(given) ?? [])];
        const { source, text, tokens } = inliner.inline(span, [call], followed, lookup);
        const setting = callee.parameters.join();
        statements.push({
          start: span.start,
          end: span.end,
          isConditional: false,
          setting,
          source,
          read: () => read(text, callee, tokens[0] as Token),
        });
      }
    }
    const runs = linesWith(file, lines, EMBEDDED_SIGN.source).flatMap(stringsIn);
    return { statements, strings: runs.map((run) => stringOf(run, quotingOf)) };
  },
};
