// Picks a resolved mnemonic's form for given operands and a platform. This is the fast half.

import type { Candidate, Mnemonic, PlacedRequirement } from "./mnemonic.ts";
import { checkOperand } from "./operands/check.ts";
import type { Mismatch } from "./operands/mismatch.ts";
import { describeShortfall, type Platform, shortfall, strictness } from "./platform.ts";
import { specialRegisterRequirement } from "./special-registers.ts";
import type { Match, Operand, Problem } from "./types.ts";
import { alternatives, quote } from "./wording.ts";

function spelling({ opcode, modifiers }: Mnemonic): string {
  return quote(opcode + modifiers.join(""));
}

export function isAvailable({ needs }: Candidate, on: Platform): boolean {
  for (let index = 0; index < needs.length; index++)
    if (shortfall((needs[index] as PlacedRequirement).need, on)) return false;
  return true;
}

function fitsOperands({ patterns, fitted }: Candidate, operands: readonly Operand[]): boolean {
  if (patterns.length !== operands.length) return false;
  for (let index = 0; index < patterns.length; index++) {
    const operand = operands[index] as Operand;
    if (operand === fitted[index]) continue;
    if (checkOperand(operands, patterns, index)) return false;
    if (operand.kind === "register") fitted[index] = operand;
  }
  return true;
}

function specialRegisterProblem(operands: readonly Operand[], on: Platform): Problem | undefined {
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index];
    if (operand?.kind !== "special-register") continue;
    const need = specialRegisterRequirement(operand.name);
    const code = need && shortfall(need, on);
    if (code)
      return {
        code,
        message: describeShortfall(quote(operand.name), need, on),
        at: { part: "operand", index },
      };
  }
  return;
}

/** `problem` is why the mnemonic fits no current form. */
function remedyForRemoval({ wanted, message }: Problem): string {
  return wanted ? `it now needs ${alternatives(wanted.map(quote))}` : message;
}

/** Names the strictest unmet requirement, so that meeting it does not just uncover the next. */
function platformProblem(
  mnemonic: Mnemonic,
  { needs, patterns }: Candidate,
  on: Platform,
): Problem | undefined {
  const severity = ({ need }: PlacedRequirement) =>
    shortfall(need, on) === "unsupported-target" ? 10_000 + strictness(need) : need.version;
  const worst = needs.filter(({ need }) => shortfall(need, on)).sort((a, b) => severity(b) - severity(a))[0];
  const code = worst && shortfall(worst.need, on);
  if (!code) return;
  const { at, need } = worst;
  if (need.removed && at.part === "modifier") {
    // Other forms may still have this modifier, so the message names the form.
    const rest = spelling({ ...mnemonic, modifiers: mnemonic.modifiers.toSpliced(at.index, 1) });
    return {
      code,
      message: describeShortfall(`${quote(mnemonic.modifiers[at.index] ?? "")} on ${rest}`, need, on),
      at,
    };
  }
  const subject =
    at.part === "modifier"
      ? `${quote(mnemonic.modifiers[at.index] ?? "")} on ${quote(mnemonic.opcode)}`
      : at.part === "operand"
        ? `operand ${quote(patterns[at.index]?.name ?? "")} of ${spelling(mnemonic)}`
        : spelling(mnemonic);
  const remedy = need.removed && mnemonic.problem ? `: ${remedyForRemoval(mnemonic.problem)}` : "";
  return { code, message: describeShortfall(subject, need, on) + remedy, at };
}

function countProblem(mnemonic: Mnemonic, candidates: readonly Candidate[], given: number): Match {
  const counts = [...new Set(candidates.map(({ patterns }) => patterns.length))].sort((a, b) => a - b);
  const gap = ({ patterns }: Candidate) => Math.abs(patterns.length - given);
  const nearest = candidates.reduce((a, b) => (gap(b) < gap(a) ? b : a));
  const most = Math.max(...counts);
  const wanted = most === 0 ? "no operands" : `${alternatives(counts)} operand${most === 1 ? "" : "s"}`;
  const names =
    counts.length === 1 && most > 0 ? ` (${quote(nearest.patterns.map(({ text }) => text).join(", "))})` : "";
  const problem: Problem = {
    code: "operand-count",
    message: `${spelling(mnemonic)} takes ${wanted}${names}, not ${given}`,
    at: given > most ? { part: "operand", index: most } : { part: "mnemonic" },
  };
  return { form: nearest.form, problem };
}

function operandProblem(mnemonic: Mnemonic, operands: readonly Operand[], on: Platform): Match {
  const usable = mnemonic.candidates.filter((candidate) => isAvailable(candidate, on));
  const candidates = usable.length > 0 ? usable : mnemonic.candidates;
  let best: { candidate: Candidate; index: number; mismatch: Mismatch; cost: number } | undefined;
  for (const candidate of mnemonic.candidates) {
    if (candidate.patterns.length !== operands.length) continue;
    const mismatches = operands.map((_, index) => checkOperand(operands, candidate.patterns, index));
    const cost = mismatches.reduce((sum, each) => sum + (!each ? 0 : each.level === "shape" ? 3 : 2), 0);
    const index = mismatches.findIndex((each) => each !== undefined);
    const mismatch = mismatches[index];
    if (mismatch && (!best || cost < best.cost)) best = { candidate, index, mismatch, cost };
  }
  if (!best) {
    const match = countProblem(mnemonic, candidates, operands.length);
    return on.newerThanTable ? { form: match.form } : match;
  }
  const { candidate, index, mismatch } = best;
  // A newer ISA may allow new kinds of operand and new constants, but a wrong register type stays wrong.
  if (on.newerThanTable && mismatch.level !== "type") return candidate.success;
  const problem: Problem = {
    code: mismatch.level === "value" ? "operand-value" : "operand-type",
    message: `operand ${quote(mismatch.part ?? candidate.patterns[index]?.name ?? "")} of ${spelling(mnemonic)} ${mismatch.explain()}`,
    at: { part: "operand", index },
  };
  return { form: candidate.form, problem };
}

/** Checks one instruction, and finds its form. Leave `on` out where the version and target are unknown. */
export function matchInstruction(
  mnemonic: Mnemonic,
  operands: readonly Operand[],
  on: Platform = { newerThanTable: false },
): Match {
  if (mnemonic.candidates.length === 0) return on.newerThanTable ? {} : { problem: mnemonic.problem };
  let unavailable: Candidate | undefined;
  for (const candidate of mnemonic.candidates) {
    if (!fitsOperands(candidate, operands)) continue;
    if (isAvailable(candidate, on)) {
      const problem = specialRegisterProblem(operands, on);
      return problem ? { form: candidate.form, problem } : candidate.success;
    }
    unavailable ??= candidate;
  }
  if (!unavailable) return operandProblem(mnemonic, operands, on);
  return { form: unavailable.form, problem: platformProblem(mnemonic, unavailable, on) };
}
