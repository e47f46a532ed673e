// Mends an undeclared register, by declaring it or by widening the `%r<N>` that stops short of it.
import {
  type Declaration,
  describeOperand,
  type Instruction,
  type Model,
  type Name,
  splitIndex,
  type Unit,
} from "../../analysis/index.ts";
import type { Span } from "../../document/index.ts";
import { dataTypes, matchInstruction, quote } from "../../isa/index.ts";
import type { Fix } from "./fix.ts";

const REGISTER_TYPES = [".b32", ".b64", ".b16", ".b128", ".pred", ".b8"];
/** ptxas sets memory aside for every register that is declared. */
const MOST_REGISTERS = 1_000_000;

/** One more than the highest index that a span uses with a stem, so that one fix mends them all. */
function countNeeded(model: Model, span: Span, stem: string): number {
  const pattern = new RegExp(`(?<![\\w$%])${stem.replaceAll("$", "\\$")}(\\d+)(?![\\w$])`, "g");
  let count = 0;
  for (const segment of model.segmentsIn(span)) {
    for (const { 1: digits, index } of segment.text.matchAll(pattern)) {
      if (Number(digits) >= count && segment.extentAt(segment.start + index)) count = Number(digits) + 1;
    }
  }
  return count;
}

function widen(model: Model, unit: Unit, range: Declaration): Fix | undefined {
  const statement = model.statementAt(range.start);
  const declarators = statement?.kind === "variable_declaration" ? statement.declarator : [];
  const old = declarators.find(({ name }) => name?.start === range.start)?.count;
  const count = countNeeded(model, { start: range.end, end: unit.end }, range.name);
  if (!old || count > MOST_REGISTERS) return undefined;
  return {
    start: old.start,
    end: old.end,
    text: `${count}`,
    title: `Widen to ${quote(`${range.name}<${count}>`)}`,
  };
}

/** The type that the operand's role names comes first, as a float or else as plain bits. */
function typeFor(model: Model, instruction: Instruction, name: Name): string | undefined {
  const { guard, operands, mnemonic, form, syntax } = instruction;
  if (guard?.predicate === name) return ".pred";
  if (!form || syntax.target === name || syntax.callee) return undefined;
  const { header } = model.moduleAt(name.start);
  const index = operands.findIndex(
    (operand) => operand.syntax.start <= name.start && name.end <= operand.syntax.end,
  );
  const role = form.operands[index];
  const own = dataTypes.get(/\.\w+/.exec(role?.type ?? "")?.[0] ?? "");
  const isShort = /^\.(shared|local)/.test(role?.type ?? "");
  const preferred =
    role?.shape === "address"
      ? `.b${isShort ? 32 : (header.addressSize ?? 32)}`
      : own && /^\.(pred|f32|f64)$/.test(own.name)
        ? own.name
        : `.b${Math.max(own?.bits ?? 32, 16)}`;
  return [preferred, ...REGISTER_TYPES].find((type) => {
    const placeholders = new Map([[name.text, { kind: "register", type } as const]]);
    const values = operands.map((operand) => describeOperand(operand.syntax, { ...header, placeholders }));
    return !matchInstruction(mnemonic, values, header.platform).problem;
  });
}

/** After the last `.reg` of the function's own scope that comes before the use, or else after its `{`. */
function declare(model: Model, unit: Unit, use: Instruction, declaration: string): Fix {
  const { document } = model;
  const last = [...(unit.scopes.all[0]?.names.values() ?? [])].findLast(
    ({ kind, start }) => kind === "register" && start < use.start,
  );
  const anchor = last?.statement ?? unit.opening;
  const after = document.getText({ start: anchor.end, end: Math.min(anchor.end + 1000, document.length) });
  // A comment stays on the line that it speaks of.
  const [, comment, lineEnd] = /^([ \t]*(?:\/\/.*)?)(\r\n?|\n)/.exec(after) ?? [];
  const { line } = document.positionAt((last?.statement ?? use).start);
  const indent = /^[ \t]*/.exec(
    document.getText(document.spanOf({ start: { line, character: 0 }, end: { line, character: 200 } })),
  )?.[0];
  const start = anchor.end + (comment?.length ?? 0);
  return {
    start,
    end: start,
    text: `${lineEnd ? lineEnd + indent : " "}${declaration};`,
    title: `Declare ${quote(declaration)}`,
  };
}

export function mendRegister(model: Model, { start }: Span): Fix | undefined {
  const unit = model.unitAt(start);
  const instruction = unit?.declaration && model.statementAt(start);
  if (!unit || !instruction || instruction.kind !== "instruction") return undefined;
  const name = instruction.names.find((each) => each.start === start);
  if (!name || name.kind === "placeholder" || name.text.startsWith("%%")) return undefined;
  const stem = splitIndex(name.text)?.stem;
  const range = stem === undefined ? undefined : model.resolve(`${stem}0`, start);
  if (range?.kind === "register" && range.count !== undefined && !range.isModuleLevel)
    return widen(model, unit, range);

  const names = unit.scopes.all[0]?.names;
  // It is declared further down, and a second declaration would clash with that.
  if (names?.find(name.text) ?? model.moduleAt(start).globals.names.find(name.text)) return undefined;
  const type = typeFor(model, instruction, name);
  if (!type) return undefined;
  const isFamily =
    stem?.startsWith("%") &&
    ![...(names?.values() ?? [])].some((other) => (splitIndex(other.name)?.stem ?? other.name) === stem);
  const count = stem && isFamily ? countNeeded(model, unit, stem) : 0;
  const declarator = count > 0 && count <= MOST_REGISTERS ? `${stem}<${count}>` : name.text;
  return declare(model, unit, instruction, `.reg ${type} ${declarator}`);
}
