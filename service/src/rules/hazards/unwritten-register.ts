// Warns of a register that its function reads and nowhere writes. ptxas takes that, and the value is undefined.
import { lastStarted, type Span } from "../../document/index.ts";
import { warning } from "../../findings/index.ts";
import { neverWritten, type Use } from "../../flow/index.ts";
import { quote } from "../../isa/index.ts";
import type { Instruction, InstructionOperand, Segment } from "../../model/index.ts";
import { inKernel } from "../examples.ts";
import { type CheckedFunction, defineRule, type Findings } from "../rule.ts";

/**
 * Compilers copy undefined values on purpose: an empty struct or padding, which are bytes; the unused part of a
 * packed word or of an argument; and a flag on the path that does not test it.
 */
function idleCopiesIn({
  mnemonic: { opcode, modifiers },
  operands,
}: Instruction): readonly InstructionOperand[] {
  if (opcode === "prmt" || opcode === "bfi") return operands.slice(1, 3);
  if (opcode === "mov")
    return modifiers.includes(".pred") ? operands : operands.filter(({ value }) => value.kind === "vector");
  const isIdle =
    (opcode === "st" || opcode === "cvt") && modifiers.some((word) => /^\.([bsu]8$|param)/.test(word));
  return isIdle ? operands.filter(({ value }) => value.kind !== "address") : [];
}

/** LLVM names in a comment each register that it leaves undefined on purpose. */
function excusedIn({ text }: Segment): string[] {
  return [...text.matchAll(/\/\/ implicit-def: (\S+)/g)].map(([, name]) => name as string);
}

function* checkUnwritten({ model, module, unit }: CheckedFunction): Findings {
  if (module.header.isFragment) return;
  const { segments } = unit;
  /** For each declaration, the members that have had their warning. */
  const warned = new Map<Use["family"], Set<number>>();
  let excused: ReadonlySet<string> | undefined;
  /** The instruction of the latest read. */
  let reader: { end: number; idle: readonly Span[] } | undefined;
  for (const { family, member, start, end } of yield* neverWritten(model, unit)) {
    if (typeof family === "string" || family.kind !== "register" || family.isModuleLevel) continue;
    const name = family.count === undefined ? family.name : `${family.name}${member}`;
    excused ??= new Set(segments.flatMap((each) => each.fact(excusedIn, undefined)));
    if (excused.has(name) || warned.get(family)?.has(member)) continue;
    if (!reader || start >= reader.end) {
      const instruction = model.statementAt(start) as Instruction;
      reader = { end: instruction.end, idle: idleCopiesIn(instruction).map(({ syntax }) => syntax) };
    }
    if (start < (lastStarted(reader.idle, start)?.end ?? 0)) continue;
    warned.set(family, (warned.get(family) ?? new Set<number>()).add(member));
    yield warning("unwritten-register", { start, end }, `${quote(name)} is read, but never written`);
  }
}

export const UNWRITTEN_REGISTER = defineRule({
  explains: {
    "unwritten-register": {
      severity: "warning",
      summary: "A register is read, and nowhere in its function written.",
      details:
        "ptxas takes that, and the value is undefined. The copies that compilers make of undefined values on purpose are left out: of bytes, predicates, arguments and parts of a packed word. A register that is written on some paths only is not reported.",
      wrong: inKernel(".reg .b32 a, b;\nadd.s32 b, a, 1;"),
      right: inKernel(".reg .b32 a, b;\nmov.b32 a, %tid.x;\nadd.s32 b, a, 1;"),
    },
  },
  soundFunction: checkUnwritten,
});
