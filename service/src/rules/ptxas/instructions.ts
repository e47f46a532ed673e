// An instruction against the ISA table, after the slips that make one parse as something else.

import type { Span } from "../../document/index.ts";
import { certain, error, withFix } from "../../findings/index.ts";
import {
  findSpecialRegister,
  type InstructionPart,
  matchInstruction,
  OPCODES,
  type Platform,
  type Problem,
  quote,
  specialRegisterRequirement,
} from "../../isa/index.ts";
import {
  describeOperand,
  type Instruction,
  mnemonicSpan,
  type Name,
  type Syntax,
} from "../../model/index.ts";
import { takesModifier } from "../../syntax-errors/index.ts";
import type { Context } from "../context.ts";
import { defineRule } from "../rule.ts";
import { describeKind } from "../wording.ts";
import { checkOperand } from "./operands.ts";
import { demand, reportShortfall } from "./platform.ts";

function spanOf(place: InstructionPart, { syntax, operands }: Instruction): Span {
  if (place.part === "modifier") return syntax.modifier[place.index] ?? mnemonicSpan(syntax);
  if (place.part === "operand") return operands[place.index]?.syntax ?? mnemonicSpan(syntax);
  return (place.part === "opcode" && syntax.opcode) || mnemonicSpan(syntax);
}

function checkGuard(context: Context, name: Name): void {
  checkOperand(context, name);
  const operand = describeOperand(name, context.setting);
  if (operand.kind === "unknown" || (name.declaration && !context.trusts(name.declaration))) return;
  const type =
    operand.kind === "special-register"
      ? findSpecialRegister(operand.name)?.type
      : operand.kind === "register" && operand.type;
  if (type !== ".pred")
    context.error("operand-type", name, `the guard ${quote(name.text)} must be a \`.pred\` register`);
  else if (operand.kind === "special-register")
    demand(context, quote(name.text), name, specialRegisterRequirement(operand.name));
}

/** The name that an operand begins with, if it may be no name at all. */
function undeclaredWord(operand: Syntax | undefined): Name | undefined {
  const word = operand?.kind === "selection" || operand?.kind === "array_element" ? operand.base : operand;
  return word?.kind === "identifier" && !word.declaration ? word : undefined;
}

/** With no `;` or `:` at the end of a line, the next line's opcode parses as an operand. */
function swallowsNextLine(context: Context, instruction: Instruction, first: Syntax): boolean {
  if (!OPCODES.has(undeclaredWord(first)?.text ?? "")) return false;
  const mnemonic = mnemonicSpan(instruction.syntax);
  const [start, end] = [mnemonic.start - instruction.start, mnemonic.end - instruction.start];
  if (!instruction.text.slice(end, first.start - instruction.start).includes("\n")) return false;
  const text = instruction.text.slice(start, end);
  const isLabel = !text.includes(".") && !OPCODES.has(text);
  const [mark, noun] = isLabel ? [":", "label"] : [";", "instruction"];
  const finding = error(
    "syntax-error",
    { start: mnemonic.end, end: mnemonic.end },
    `missing \`${mark}\` after this ${noun}`,
    mark,
  );
  // A lone word may be a misspelled instruction as well as a label, and any other instruction may have lost its operands.
  context.report(withFix(finding, certain(finding.fixes?.[0], /^(ret|exit|trap)$/.test(text))));
  context.result.explained.push(text);
  return true;
}

/** So does a `ret;` after a line that ends in a comma. */
function endsInComma(context: Context, { operands, text, start: base }: Instruction): boolean {
  const word = undeclaredWord(operands.at(-1)?.syntax);
  const previous = word && operands.at(-2)?.syntax;
  if (!previous || !OPCODES.has(word.text)) return false;
  if (!/^,[^\n]*\n/.test(text.slice(previous.end - base, word.start - base))) return false;
  context.error("syntax-error", { start: previous.end, end: previous.end + 1 }, "expected `;`, not `,`", ";");
  return true;
}

/** Without its dot, the modifier of `membar gl;` or `st.global f32 [a], b;` parses as an operand. */
function lacksDot(context: Context, { syntax, operands, text, start: base }: Instruction): boolean {
  const word = undeclaredWord(operands[0]?.syntax);
  if (!word || /^\s*,/.test(text.slice(word.end - base))) return false;
  const { start, end } = mnemonicSpan(syntax);
  if (!takesModifier(text.slice(start - base, end - base), word.text)) return false;
  const message = `expected a \`.\` right before ${quote(word.text)}`;
  context.error("syntax-error", { start: end, end: word.end }, message, `.${word.text}`);
  return true;
}

/** `add.s32 a, b -1;` parses as a difference. */
function lacksComma(context: Context, { operands, problem }: Instruction): boolean {
  for (const { syntax } of problem?.code === "operand-count" ? operands : []) {
    if (syntax.kind !== "binary_expression") continue;
    const { left, operator, right } = syntax;
    if (!left || operator?.kind !== "-" || operator.start === left.end || operator.end !== right?.start)
      continue;
    context.error(
      "syntax-error",
      { start: left.end, end: left.end },
      `missing \`,\` after ${quote(left.text)}`,
      ",",
    );
    return true;
  }
  return false;
}

/** A declared `%tid` is an ordinary register, which has no `.x`. */
function hidesSpecialRegister(context: Context, { operands, problem }: Instruction): boolean {
  const operand = problem?.at.part === "operand" ? operands[problem.at.index]?.syntax : undefined;
  const name = operand?.kind === "selection" ? operand.base : undefined;
  if (!name?.declaration || !findSpecialRegister(name.text)?.vector) return false;
  const message = `the declaration of ${quote(name.text)} hides the special register; remove it, or give it another name`;
  context.error("operand-type", name, message);
  return true;
}

function checkBranchTarget(context: Context, opcode: string, target: Name): void {
  const { declaration } = target;
  const wanted = opcode === "bra" ? "label" : "branch-targets";
  if (!declaration || declaration.isBroken || declaration.kind === wanted) return;
  const needs = opcode === "bra" ? "a label" : "a `.branchtargets` list";
  const message = `${quote(opcode)} needs ${needs}, but ${quote(target.text)} is ${describeKind(declaration)}`;
  context.error("operand-type", target, message);
}

function hasSlip(context: Context, instruction: Instruction): boolean {
  const { text, operands, problem } = instruction;
  const first = operands[0];
  if (first && text.includes("\n")) {
    if (swallowsNextLine(context, instruction, first.syntax) || endsInComma(context, instruction))
      return true;
  }
  if (!problem) return false;
  return (
    lacksDot(context, instruction) ||
    lacksComma(context, instruction) ||
    hidesSpecialRegister(context, instruction)
  );
}

function reportProblem(
  context: Context,
  instruction: Instruction,
  problem: Problem,
  isTrusted: boolean,
): void {
  const { code, at, message, suggestion, isCertain = false } = problem;
  const span = spanOf(at, instruction);
  if (code === "version-too-old" || code === "unsupported-target") {
    const values = instruction.operands.map(({ value }) => value);
    const allows = (on: Platform) => !matchInstruction(instruction.mnemonic, values, on).problem;
    reportShortfall(context, error(code, span, message), allows);
  } else if (isTrusted || (code !== "operand-type" && code !== "operand-value")) {
    const finding = error(code, span, message, suggestion);
    context.report(withFix(finding, certain(finding.fixes?.[0], isCertain)));
  }
}

/** Reports undeclared names, and at most one other fault. Returns whether there was no other. */
function checkParts(context: Context, instruction: Instruction, isTrusted: boolean): boolean {
  const { syntax, guard, mnemonic, operands, problem } = instruction;
  if (hasSlip(context, instruction)) return false;
  if (guard?.predicate) checkGuard(context, guard.predicate);

  const { findings } = context.result;
  const reported = findings.length;
  // The operands of an unknown instruction could be anything.
  if (!instruction.form && !OPCODES.has(mnemonic.opcode)) context.result.explained.push(mnemonic.opcode);
  else if (mnemonic.opcode === "bra" && syntax.target) context.use(syntax.target, true);
  else for (let index = 0; index < operands.length; index++) checkOperand(context, operands[index]?.syntax);
  if (findings.length > reported && findings.at(-1)?.severity === "error") return false;

  if (problem) reportProblem(context, instruction, problem, isTrusted);
  else if (isTrusted && syntax.target) checkBranchTarget(context, mnemonic.opcode, syntax.target);
  return !problem && isTrusted;
}

function checkInstruction(context: Context, instruction: Instruction): void {
  const isTrusted = context.trustsAll(instruction.names);
  context.isSound = checkParts(context, instruction, isTrusted) && instruction.form !== undefined;
}

export const INSTRUCTIONS = defineRule({
  explains: {
    "unknown-opcode": {
      severity: "error",
      summary: "There is no such instruction.",
      wrong: "addd.s32 %r1, %r2, 1;",
      right: "add.s32 %r1, %r2, 1;",
    },
    "unknown-modifier": {
      severity: "error",
      summary: "The instruction has no such modifier.",
      wrong: "ld.globl.u32 %r1, [%rd1];",
      right: "ld.global.u32 %r1, [%rd1];",
    },
    "missing-modifier": {
      severity: "error",
      summary: "A required modifier is absent.",
      wrong: "mul.s32 %r1, %r2, 3;",
      right: "mul.lo.s32 %r1, %r2, 3;",
    },
    "repeated-modifier": {
      severity: "error",
      summary: "A modifier may stand only once.",
      wrong: "add.ftz.ftz.f32 %f1, %f2, %f3;",
      right: "add.ftz.f32 %f1, %f2, %f3;",
    },
    "conflicting-modifier": {
      severity: "error",
      summary: "Two modifiers exclude each other.",
      wrong: "add.rn.rz.f32 %f1, %f2, %f3;",
      right: "add.rn.f32 %f1, %f2, %f3;",
    },
    "misplaced-modifier": {
      severity: "error",
      summary: "A part of the instruction's name is out of place.",
      wrong: "mul.s32.lo %r1, %r2, 3;",
      right: "mul.lo.s32 %r1, %r2, 3;",
    },
    "operand-count": {
      severity: "error",
      summary: "Too many or too few operands.",
      wrong: "add.s32 %r1, 1;",
      right: "add.s32 %r1, %r1, 1;",
    },
    "operand-type": {
      severity: "error",
      summary: "An operand has the wrong kind, type, width or state space.",
      details:
        "When four or more uses of a declaration fail, and they are at least two thirds of its uses, the first is reported with a count of the rest.",
      warnsOf: "a 32-bit global address in a 64-bit module, before `sm_90`.",
      wrong: ".reg .f32 sum;\nadd.s32 sum, %r1, 1;",
      right: ".reg .s32 sum;\nadd.s32 sum, %r1, 1;",
    },
    "operand-value": {
      severity: "error",
      summary: "A constant that the instruction does not offer.",
      wrong: "cp.async.ca.shared.global [%r1], [%rd1], 5;",
      right: "cp.async.ca.shared.global [%r1], [%rd1], 4;",
    },
  },
  statements: { instruction: checkInstruction },
});
