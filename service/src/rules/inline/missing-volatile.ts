// Warns of an effect that the compiler does not know of, in a statement that it may delete or move.
import { certain, type Finding } from "../../findings/index.ts";
import { effectsOf, opcodesWith, quote } from "../../isa/index.ts";
import { type Instruction, mnemonicSpan } from "../../model/index.ts";
import { defineRule } from "../rule.ts";
import { asOne } from "./repeats.ts";
import type { NotedStatement, Subject } from "./subject.ts";

const CARRY_OPCODES = opcodesWith("readsCarry", "setsCarry");
const CLOCK = /^%(?:clock(?:64|_hi)?|globaltimer(?:_lo|_hi)?)$/;

/** What a statement has to do with the carry flag of others. */
class Carry {
  takes = false;
  leaves = false;
  /** It reads a flag that it sets itself, so the last one that it sets may be for no one. */
  isChain = false;
  /** If it may be deleted or moved. */
  finding: Finding | undefined;
}

/** Plain loads and calls are left out: most read what does not change while a kernel runs. */
function dangerOf(instruction: Instruction): string | undefined {
  const { hasSideEffect, accesses, aligned, reachesOtherGpus, control } = effectsOf(instruction);
  const onlyReads = accesses.length > 0 && accesses.every(({ access }) => access === "read");
  if (onlyReads && (hasSideEffect || aligned || reachesOtherGpus))
    return "reads memory that others write, but the compiler may move this statement out of a loop or past a barrier, or merge two";
  if (hasSideEffect && control !== "call")
    return "has a side effect, but the compiler may delete this statement if its results are unused, or merge two";
  return instruction.names.some(({ text }) => CLOCK.test(text))
    ? "reads a clock, but the compiler may move this statement, or merge two readings"
    : undefined;
}

function checkVolatility(subject: Subject): Finding[] {
  const { instructions, fragment, statement } = subject;
  // It only takes freedom from the compiler.
  const volatileFix = certain(fragment.variant.volatileFix);
  const warn = ({ syntax, name }: Instruction, danger: string) =>
    subject.warning("missing-volatile", mnemonicSpan(syntax), `${quote(name)} ${danger}`, volatileFix);
  for (const instruction of volatileFix ? instructions : []) {
    const danger = dangerOf(instruction);
    if (danger) return [warn(instruction, danger)];
  }
  const carrying = instructions
    .filter(({ mnemonic }) => CARRY_OPCODES.has(mnemonic.opcode))
    .filter((each) => effectsOf(each).readsCarry || effectsOf(each).setsCarry);
  const [first, last] = [carrying[0], carrying.at(-1)];
  if (!first || !last || fragment.hasHoles || fragment.variant.isModule) return [];
  const carry = statement.notes.of(Carry);
  carry.takes = Boolean(effectsOf(first).readsCarry);
  carry.leaves = Boolean(effectsOf(last).setsCarry);
  carry.isChain = carrying.some((each) => effectsOf(each).readsCarry);
  if (!volatileFix) return [];
  carry.finding = carry.takes
    ? warn(first, "reads the carry flag of another statement, but the compiler may move the two apart")
    : warn(last, "sets the carry flag for another statement, but the compiler may delete or move this one");
  return [];
}

/** A chain is a statement that sets the flag, with those after it in the text that take it. */
function checkChains(statements: readonly NotedStatement[]): Finding[] {
  const chains: { readonly source: NotedStatement["source"]; readonly carry: Carry }[][] = [];
  for (const { source, notes } of statements) {
    const carry = notes.find(Carry);
    if (!carry?.takes && !carry?.leaves) continue;
    if (!carry.takes || !chains.at(-1)?.push({ source, carry })) chains.push([{ source, carry }]);
  }
  return chains.flatMap((chain) => {
    if (chain.every(({ carry }) => carry.isChain && !carry.takes)) return [];
    const [first, ...rest] = chain.flatMap(({ source, carry }) =>
      carry.finding ? source.findingInFile(carry.finding) : [],
    );
    return first ? asOne([first, ...rest]) : [];
  });
}

export const MISSING_VOLATILE = defineRule({
  explains: {
    "missing-volatile": {
      severity: "warning",
      summary: "The compiler may delete, move or merge a statement that must stay where it is.",
      details:
        'Such a statement writes memory, synchronizes, reads a clock, passes the carry flag to or from another, or reads what others write: with a volatile or ordered load, `ldmatrix`, `tcgen05` or `multimem`. nvcc moves such a load out of a loop that waits on it. A chain of carries is reported once. In C, having no outputs, or a `#define` that adds `volatile` to `asm`, counts as `volatile`. So does a `"memory"` clobber, but only for nvcc and Clang.',
      language: "cuda",
      wrong: 'do asm("ld.acquire.gpu.u32 %0, [%1];" : "=r"(done) : "l"(flag));\nwhile (!done);',
      right: 'do asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(done) : "l"(flag));\nwhile (!done);',
    },
  },
  inline: { soundStatement: checkVolatility, file: checkChains },
});
