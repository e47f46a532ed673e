// Gives a statement's names their declarations, and resolves an instruction to its form in the ISA table.
import type { Span } from "../document/index.ts";
import {
  type Form,
  instructionNamedBy,
  type Mnemonic,
  matchInstruction,
  type Operand,
  type OperandRole,
  type Problem,
  resolveMnemonic,
} from "../isa/index.ts";
import type { Declaration } from "./declaration.ts";
import type { Environment } from "./environment.ts";
import { describeOperand } from "./operands.ts";
import { plainIntegerCount } from "./syntax/plain-text.ts";
import { isName, type Name, type StatementKind, type Syntax, walk } from "./syntax/syntax.ts";

export type Access = OperandRole["access"];

export interface InstructionOperand {
  readonly syntax: Syntax;
  /** What it is to the ISA table: a register of some type, an address, a constant. */
  readonly value: Operand;
  /** For an address, this is what happens to the memory: the registers in brackets are only read. */
  readonly access: Access;
}

export interface Instruction extends Span {
  readonly kind: "instruction";
  readonly text: string;
  readonly isBroken: boolean;
  readonly syntax: Syntax<"instruction">;
  readonly guard: Syntax<"guard"> | undefined;
  /** The opcode and the dotted words that belong to its name: `add`, `mul.wide`, `wmma.load.a`. */
  readonly name: string;
  /** The opcode and all its modifiers. */
  readonly mnemonic: Mnemonic;
  /** In order, with the target of a branch and the parts of a call. */
  readonly operands: readonly InstructionOperand[];
  /** All the names in its guard and operands, in order. */
  readonly names: readonly Name[];
  /** The form that fits or, if an operand is wrong, comes nearest. Absent if the mnemonic is wrong. */
  readonly form: Form | undefined;
  /** Why it fits no form on its module's version and target. */
  readonly problem: Problem | undefined;
}

/** One with a body is only its header or its `{`: what the body holds comes after it. */
export type Statement = Instruction | Syntax<Exclude<StatementKind, "instruction">>;

/** Debug data names things wherever in the module they are, and no check needs to know which. */
export function isDebugData({ kind }: Pick<Statement, "kind">): boolean {
  return kind === "data_directive" || kind === "location_directive" || kind === "dwarf_directive";
}

/** The names in a node, in order, apart from those that are not of the scope around them. */
export function namesIn(node: Syntax, names: Name[] = []): Name[] {
  const { kind } = node;
  if (kind === "register" || kind === "identifier" || kind === "placeholder") names.push(node);
  else if (kind === "integer_literal" || kind === "float_literal") return names;
  else if (node.isBroken) walkNames(node, names);
  else if (kind === "address" || kind === "offset_expression") {
    if (node.base) namesIn(node.base, names);
    if (node.offset) namesIn(node.offset, names);
  } else if (kind === "vector" || kind === "argument_list" || kind === "result_list")
    for (const element of node.children) namesIn(element, names);
  else if (kind === "variable_declaration") for (const each of node.declarator) namesIn(each, names);
  else if (kind === "declarator" && node.name && !node.value && node.dimension.length === 0) {
    namesIn(node.name, names);
    if (node.count) namesIn(node.count, names);
  } else walkNames(node, names);
  return names;
}

function walkNames(node: Syntax, names: Name[]): void {
  walk(node, (part) => {
    const name = part.kind === "parameter" && isBare(part) ? (part.name ?? part) : part;
    if (isName(name)) names.push(name);
    return name === part && mayHoldNames(part);
  });
}

/** It has no place for a macro. */
function isBare({ isBroken, alignment, attribute, pointer, dimension }: Syntax<"parameter">): boolean {
  return !isBroken && alignment.length + attribute.length === 0 && !pointer && !dimension;
}

function mayHoldNames(node: Syntax): boolean {
  if (node.kind === "initializer_list") return plainIntegerCount(node) === undefined;
  return node.kind !== "target_directive" && node.kind !== "field_initializer" && node.kind !== "label_range";
}

function bind(name: Name, declaration: Declaration | undefined): void {
  (name as { declaration?: Declaration }).declaration = declaration;
}

/** From the opcode to the last modifier. */
export function mnemonicSpan({ start, opcode, modifier }: Syntax<"instruction">): Span {
  return { start: opcode?.start ?? start, end: (modifier.at(-1) ?? opcode)?.end ?? start };
}

/** With a space wherever the source has a gap, since `mul .wide` is not `mul.wide`. */
function mnemonicText(syntax: Syntax<"instruction">): string {
  const { opcode, modifier } = syntax;
  let end = opcode?.end;
  for (let index = 0; index < modifier.length && end !== undefined; index++) {
    const word = modifier[index] as Span;
    end = word.start === end ? word.end : undefined;
  }
  if (opcode && end !== undefined) return syntax.text.slice(opcode.start - syntax.start, end - syntax.start);
  return spacedMnemonic(syntax);
}

function spacedMnemonic({ opcode, modifier }: Syntax<"instruction">): string {
  const words = modifier.map((word, index) => {
    return word.start === (modifier[index - 1] ?? opcode)?.end ? word.text : ` ${word.text}`;
  });
  return (opcode?.text ?? "") + words.join("");
}

function operandNodes(syntax: Syntax<"instruction">): readonly Syntax[] {
  const { operand, target, callee, results } = syntax;
  if (!callee && !results && (!target || operand.length === 0)) return target ? [target] : operand;
  const nodes = [results, callee, syntax.arguments, syntax.prototype, target, ...operand];
  return nodes.filter((node) => node !== undefined).sort((a, b) => a.start - b.start);
}

function accessOf(
  node: Syntax,
  index: number,
  syntax: Syntax<"instruction">,
  form: Form | undefined,
): Access {
  if (node === syntax.results) return "write";
  if (syntax.callee || syntax.target) return "read";
  // If the table has no such form, the first operand is taken to be the destination.
  return form ? (form.operands[index]?.access ?? "read") : index === 0 ? "write" : "read";
}

/** Its loops count, since an iterator or a closure costs much until the code is optimized. */
function resolveInstruction(syntax: Syntax<"instruction">, environment: Environment): Instruction {
  const { start, end, text, isBroken, guard } = syntax;
  const { header } = environment;
  const nodes = operandNodes(syntax);
  const names: Name[] = [];
  if (isBroken) namesIn(syntax, names);
  else {
    if (guard?.predicate) names.push(guard.predicate);
    for (let index = 0; index < nodes.length; index++) namesIn(nodes[index] as Syntax, names);
  }
  for (let index = 0; index < names.length; index++) {
    const name = names[index] as Name;
    bind(name, environment.resolve(name.text, name.start));
  }
  const mnemonic = resolveMnemonic(mnemonicText(syntax));
  const values = new Array<Operand>(nodes.length);
  for (let index = 0; index < nodes.length; index++) values[index] = describeOperand(nodes[index], header);
  const { form, problem } = matchInstruction(mnemonic, values, header.platform);
  const operands = new Array<InstructionOperand>(nodes.length);
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index] as Syntax;
    operands[index] = {
      syntax: node,
      value: values[index] as Operand,
      access: accessOf(node, index, syntax, form),
    };
  }
  const name = (form?.instruction ?? instructionNamedBy(mnemonic))?.name ?? mnemonic.opcode;
  return {
    kind: "instruction",
    start,
    end,
    text,
    isBroken,
    syntax,
    guard,
    name,
    mnemonic,
    operands,
    names,
    form,
    problem,
  };
}

export function resolveStatement(syntax: Syntax<StatementKind>, environment: Environment): Statement {
  if (syntax.kind === "instruction") return resolveInstruction(syntax, environment);
  if (isDebugData(syntax)) return syntax;
  for (const name of namesIn(syntax.kind === "label" && syntax.name ? syntax.name : syntax)) {
    bind(name, environment.declaredAt(name.start) ?? environment.resolve(name.text, name.start));
  }
  return syntax;
}
