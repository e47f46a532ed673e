import { child, children, mnemonicText, operandsOf, type Syntax } from "../analysis/syntax.ts";
import type { Span } from "../document/index.ts";
import { findSpecialRegister, matchInstruction, opcodes, type Place, resolveMnemonic } from "../isa/index.ts";
import { specialRegisterRequirement } from "../isa/special-registers.ts";
import { checkCall } from "./calls.ts";
import type { Context } from "./context.ts";
import { wordsOf } from "./damage.ts";
import { checkMemoryOperands } from "./memory.ts";
import { toOperand } from "./operands.ts";
import { describeKind, quote } from "./wording.ts";

const SPACES = new Set(["reg", "param", "local", "shared", "global", "const"]);

function spanOf(place: Place, instruction: Syntax): Span {
  const opcode = child(instruction, "opcode") ?? instruction;
  const modifiers = children(instruction, "modifier");
  const mnemonic = { start: opcode.start, end: (modifiers.at(-1) ?? opcode).end };
  if (place.part === "modifier") return modifiers[place.index] ?? mnemonic;
  if (place.part === "operand") return operandsOf(instruction)[place.index] ?? mnemonic;
  return place.part === "opcode" ? opcode : mnemonic;
}

function checkGuard(context: Context, guard: Syntax): void {
  const name = child(guard, "predicate");
  const operand = name && toOperand(context, name);
  if (!operand || operand.kind === "unknown") return;
  const type =
    operand.kind === "special-register"
      ? findSpecialRegister(operand.name)?.type
      : operand.kind === "register" && operand.type;
  if (type !== ".pred")
    context.error("operand-type", name, `the guard ${quote(name.text)} must be a \`.pred\` register`);
  else if (operand.kind === "special-register")
    context.meet(quote(name.text), name, specialRegisterRequirement(operand.name));
}

/** With no `;` or `:` at the end of a line, the next line's opcode parses as an operand. */
function swallowsNextLine(context: Context, instruction: Syntax, first: Syntax): boolean {
  const word = child(first, "base") ?? first;
  if (word.type !== "identifier" || !opcodes.has(word.text) || context.resolve(word)) return false;
  const mnemonic = spanOf({ part: "mnemonic" }, instruction);
  const [start, end] = [mnemonic.start - instruction.start, mnemonic.end - instruction.start];
  if (!instruction.text.slice(end, first.start - instruction.start).includes("\n")) return false;
  const text = instruction.text.slice(start, end);
  const isLabel = !text.includes(".") && !opcodes.has(text);
  context.error(
    "syntax-error",
    mnemonic,
    isLabel ? "missing `:` after this label" : "missing `;` after this instruction",
  );
  context.findings.explained.push(text);
  return true;
}

/** Without its dot, `.reg .b32 x;` parses as an instruction. */
function lacksDot(context: Context, instruction: Syntax): boolean {
  const [opcode] = instruction.children;
  if (!opcode || !SPACES.has(opcode.text)) return false;
  const space = `.${opcode.text}`;
  context.error("syntax-error", opcode, `a state space begins with a dot: ${quote(space)}`, space);
  for (const word of wordsOf(instruction.text)) context.findings.explained.push(word);
  return true;
}

function checkBranchTarget(context: Context, opcode: string, target: Syntax): void {
  const declaration = context.use(target);
  const wanted = opcode === "bra" ? "label" : "branch-targets";
  if (!declaration || declaration.kind === wanted) return;
  const needs = opcode === "bra" ? "a label" : "a `.branchtargets` list";
  const message = `${quote(opcode)} needs ${needs}, but ${quote(target.text)} is ${describeKind(declaration)}`;
  context.error("operand-type", target, message);
}

/** Reports undeclared names, and at most one other fault. */
export function checkInstruction(context: Context, instruction: Syntax): void {
  const nodes = operandsOf(instruction);
  if (nodes[0] && swallowsNextLine(context, instruction, nodes[0])) return;
  if (lacksDot(context, instruction)) return;
  const guard = instruction.children[0]?.type === "guard" ? instruction.children[0] : undefined;
  if (guard) checkGuard(context, guard);

  const mnemonic = resolveMnemonic(mnemonicText(instruction));
  const { diagnostics } = context.findings;
  const reported = diagnostics.length;
  const faults = context.faults;
  // The operands of an unknown instruction could be anything.
  const isKnown = opcodes.has(mnemonic.opcode);
  if (!isKnown) context.findings.explained.push(mnemonic.opcode);
  const operands = isKnown ? nodes.map((node) => toOperand(context, node)) : [];
  if (diagnostics.length > reported && diagnostics.at(-1)?.severity === "error") return;

  const { form, problem } = matchInstruction(mnemonic, operands, context.setting.platform);
  if (problem) {
    context.error(problem.code, spanOf(problem.at, instruction), problem.message, problem.suggestion);
  } else if (mnemonic.opcode === "call") {
    checkCall(context, instruction);
  } else if (form && context.faults === faults) {
    const target = nodes.at(-1);
    if (target?.field === "target") checkBranchTarget(context, mnemonic.opcode, target);
    checkMemoryOperands(context, { mnemonic, form, nodes, operands, isGuarded: guard !== undefined });
  }
}
