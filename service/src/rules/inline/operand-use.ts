// Warns where the PTX does something to an operand that its constraint does not tell the compiler.
import type { Steps } from "../../document/index.ts";
import { certain, warning } from "../../findings/index.ts";
import { bodyAt, registerOf, type WritePaths, writePathsOf } from "../../flow/index.ts";
import type { Fragment, HostOperand } from "../../inline/index.ts";
import { effectsOf, opcodesWith, quote } from "../../isa/index.ts";
import { accessTo, type Instruction } from "../../model/index.ts";
import { defineRule } from "../rule.ts";
import { mayAccumulate } from "./accumulators.ts";
import { type InlineFinding, isWrite, type Mention, type Subject } from "./subject.ts";

/** Each costs a few passes over the statement. */
const MAX_FOLLOWED = 300;
const CONTROL_OPCODES = opcodesWith("control=");

/** Paths under two predicates may be ones that never run, as when `q` is the opposite of `p`. */
function hasOnePredicate(instructions: readonly Instruction[]): boolean {
  return new Set(instructions.flatMap(({ guard }) => guard?.predicate?.text ?? [])).size < 2;
}

function checkOutput(subject: Subject, operand: HostOperand, paths: WritePaths): InlineFinding | undefined {
  const mentions = subject.mentionsOf(operand);
  const writes = mentions.filter(isWrite);
  const jumps = subject.instructions.filter((each) => effectsOf(each).control === "jump");
  const deciding = [...jumps, ...writes.map(({ instruction }) => instruction)];
  const warn = (code: string, { name }: Mention, problem: string) =>
    subject.warning(code, name, `${quote(subject.spelling(name))} ${problem}`, operand.readWriteFix);
  const constraint = quote(operand.constraint);
  const [write] = writes;
  const early = new Set(paths.readsBefore.map(({ start }) => start));
  const read = mentions.find(
    (each) => early.has(each.name.start) && (!isWrite(each) || mayAccumulate(subject, each.instruction)),
  );
  if (
    read &&
    (!write ||
      read.instruction.start <= write.instruction.start ||
      hasOnePredicate([...deciding, read.instruction]))
  ) {
    const use = isWrite(read) ? "is added to" : "is read";
    return warn(
      "output-read-first",
      read,
      `${use} before it is written, but ${constraint} gives it no value, so this reads garbage`,
    );
  }
  if (!write || !paths.unwrittenIf || (writes.length > 1 && !hasOnePredicate(deciding))) return undefined;
  const [condition] = paths.unwrittenIf;
  const when = condition
    ? `if ${quote(subject.spelling(condition.predicate))} is ${condition.value}`
    : "on some paths";
  return warn(
    "output-guarded",
    write,
    `is not written ${when}, and then holds garbage, as ${constraint} drops its earlier value`,
  );
}

/** The inputs that an output is likely to share its register with: those of the same variable. */
function twinsOf(
  { ownRegisterFix, expression = "", value }: HostOperand,
  inputs: readonly HostOperand[],
): HostOperand[] {
  const twins = ownRegisterFix ? inputs.filter((input) => input.expression === expression) : [];
  if (twins.length === 0 || /\+\+|--|\w\s*\(/.test(expression)) return [];
  return twins.filter((twin) => JSON.stringify(twin.value) === JSON.stringify(value));
}

function checkClobber(
  subject: Subject,
  operand: HostOperand,
  twins: readonly HostOperand[],
  paths: WritePaths,
): InlineFinding | undefined {
  const read = paths.readsAfter.find((use) => twins.some((twin) => twin === subject.operandAt(use)));
  const write = subject.mentionsOf(operand).find(isWrite);
  if (!read || !write) return undefined;
  const [input, output] = [read, write.name].map((span) => quote(subject.spelling(span)));
  const message = `${input} is read after ${output} is written, but both are ${quote(operand.expression ?? "")}, so the compiler may give them one register`;
  return subject.warning("early-clobber", read, message, certain(operand.ownRegisterFix));
}

function* checkPaths(subject: Subject): Steps<InlineFinding[]> {
  const { model, fragment, instructions } = subject;
  const operands = fragment.variant.operands?.slice(0, MAX_FOLLOWED) ?? [];
  const inputs = operands.filter(({ direction }) => direction === "in");
  const isStraight = instructions.every((each) => !each.guard && !CONTROL_OPCODES.has(each.mnemonic.opcode));
  const followed: { operand: HostOperand; twins: HostOperand[]; register: ReturnType<typeof registerOf> }[] =
    [];
  for (const operand of operands) {
    const twins = twinsOf(operand, inputs);
    if (twins.length === 0 && operand.direction !== "out") continue;
    const mentions = subject.mentionsOf(operand);
    // The usual output is only written, by code with no guard or branch.
    const isPlain =
      isStraight && mentions.every(({ name, instruction }) => accessTo(name, instruction) === "write");
    const isWanted = twins.length > 0 || !isPlain;
    if (isWanted && mentions[0]) followed.push({ operand, twins, register: registerOf(mentions[0].name) });
  }
  const body = followed.length > 0 && bodyAt(model, instructions[0]?.start ?? 0);
  if (!body) return [];
  const all = yield* writePathsOf(
    model,
    body,
    followed.map(({ register }) => register),
  );
  return followed.flatMap(({ operand, twins }, index) => {
    const paths = all[index] as WritePaths;
    return (
      (operand.direction === "out" && checkOutput(subject, operand, paths)) ||
      checkClobber(subject, operand, twins, paths) ||
      []
    );
  });
}

function usedIn({ expansion }: Fragment): Set<number> {
  return new Set(expansion.uses.map(({ operand }) => operand.start));
}

function* checkUnused({ fragment, statement }: Subject): Iterable<InlineFinding> {
  const usedHere = usedIn(fragment);
  // Branches share one list of operands, and one of them is enough to use an input.
  const others = statement.fragments.filter((each) => each !== fragment);
  const usedElsewhere = others.map(usedIn);
  const mayBeUsed = others.some(({ hasHoles }) => hasHoles);
  for (const operand of fragment.variant.operands ?? []) {
    const { start, direction, expression, constraint, isImposed } = operand;
    if (isImposed || usedHere.has(start)) continue;
    const name = quote(expression ?? constraint);
    // One that is both read and written is how a statement is tied to the code around it.
    if (direction === "out")
      yield warning(
        "output-unwritten",
        operand,
        `the output ${name} is never written, so it holds garbage afterwards`,
      );
    else if (direction === "in" && !mayBeUsed && !usedElsewhere.some((used) => used.has(start)))
      yield warning(
        "unused-operand",
        operand,
        `the input ${name} is never used; a placeholder may have the wrong number`,
      );
  }
}

function* checkInputs(subject: Subject): Iterable<InlineFinding> {
  for (const operand of subject.fragment.variant.operands ?? []) {
    const name =
      operand.direction === "in" &&
      operand.value.kind !== "text" &&
      subject.mentionsOf(operand).find(isWrite)?.name;
    if (!name) continue;
    const message = `${quote(subject.spelling(name))} is an input, but is written here; the compiler takes it to be unchanged, and may use it again`;
    yield subject.warning("input-written", name, message);
  }
}

function* checkOperandUse(subject: Subject): Iterable<InlineFinding | number> {
  const { fragment, instructions, findings } = subject;
  if (findings.some(({ code }) => code === "comment-swallows-code")) return;
  // Without instructions, a statement is there to make the compiler believe something.
  const isKnown = !fragment.hasHoles && instructions.length > 0;
  const found = [
    ...checkInputs(subject),
    ...(isKnown ? [...checkUnused(subject), ...(yield* checkPaths(subject))] : []),
  ];
  const [misread, unused] = ["output-read-first", "unused-operand"].map((code) =>
    found.find((each) => each.code === code),
  );
  // The two are likely one wrong number, which `+` would only hide.
  const merged =
    misread && unused && warning(misread.code, misread, `${misread.message}; also, ${unused.message}`);
  const rest = found.filter(({ code }) => !merged || (code !== misread.code && code !== unused.code));
  // One slip in a list of operands shifts all the rest.
  for (const finding of merged ? [merged, ...rest] : rest) yield { ...finding, mistake: finding.code };
}

export const OPERAND_USE = defineRule({
  explains: {
    "output-read-first": {
      severity: "warning",
      summary: "An `=` output is read before it is written.",
      details:
        "The compiler gives such an output no value, so garbage is read. `wgmma` reads its accumulators, unless its predicate is false or may be a false constant.",
      language: "cuda",
      wrong: 'asm("fma.rn.f32 %0, %1, %2, %0;" : "=f"(sum) : "f"(x), "f"(y));',
      right: 'asm("fma.rn.f32 %0, %1, %2, %0;" : "+f"(sum) : "f"(x), "f"(y));',
    },
    "output-guarded": {
      severity: "warning",
      summary: "A guard or a branch can skip every write of an `=` output.",
      details:
        "The compiler drops the variable's earlier value, so it then holds garbage. Writes under different predicates are not judged, as those may be opposites.",
      language: "cuda",
      wrong: 'asm("{ .reg .pred p; setp.ne.s32 p, %1, 0; @p mov.b32 %0, 1; }" : "=r"(b) : "r"(a));',
      right: 'asm("{ .reg .pred p; setp.ne.s32 p, %1, 0; @p mov.b32 %0, 1; }" : "+r"(b) : "r"(a));',
    },
    "output-unwritten": {
      severity: "warning",
      summary: "An `=` output is never written.",
      details:
        "It holds garbage afterwards. The one output that Triton wants of an impure statement is left out.",
      language: "cuda",
      wrong: 'asm volatile("prefetch.global.L1 [%1];" : "=l"(p) : "l"(p));',
      right: 'asm volatile("prefetch.global.L1 [%0];" :: "l"(p));',
    },
    "early-clobber": {
      severity: "warning",
      summary: "An input is read after an output of the same variable is written.",
      details:
        "The compiler assumes that all inputs are read first, and may give the two one register. `&` forbids that. Two operands that are spelled differently and hold one value are not reported.",
      language: "cuda",
      wrong: 'asm("add.s32 %0, %0, 1; mul.lo.s32 %0, %0, %1;" : "+r"(n) : "r"(n));',
      right: 'asm("add.s32 %0, %0, 1; mul.lo.s32 %0, %0, %1;" : "+&r"(n) : "r"(n));',
    },
    "input-written": {
      severity: "warning",
      summary: "An input is written.",
      details: "The compiler takes it to be unchanged, and may use its register again.",
      language: "cuda",
      wrong: 'asm volatile("ld.global.f32 %0, [%1];" :: "f"(x), "l"(p));',
      right: 'asm volatile("ld.global.f32 %0, [%1];" : "=f"(x) : "l"(p));',
    },
    "unused-operand": {
      severity: "warning",
      summary: "An input is never used.",
      details:
        "A placeholder may have the wrong number. Triton's only argument is left out, as it gives the result its shape.",
      language: "cuda",
      wrong: 'asm("add.s32 %0, %1, %1;" : "=r"(sum) : "r"(a), "r"(b));',
      right: 'asm("add.s32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));',
    },
  },
  inline: { soundStatement: checkOperandUse },
});
