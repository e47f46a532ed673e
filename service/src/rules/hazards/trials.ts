// Gives each kernel that needs one its trial runs, and names one that is too large, so that silence is no pass.
import { withCommas } from "../../document/index.ts";
import { type Finding, warning } from "../../findings/index.ts";
import { effectsOf, quote } from "../../isa/index.ts";
import type { Declaration, Unit } from "../../model/index.ts";
import { shortName } from "../../symbols/index.ts";
import { Listing, MAX_INSTRUCTIONS, type Trial, trialsOf } from "../../trial/index.ts";
import type { Subject } from "../inline/subject.ts";
import { notesIn } from "../results.ts";
import { type CheckedFunction, defineRule, type Findings, type Rule } from "../rule.ts";
import { bodyOfStatement, inStatement } from "./course.ts";

const LIMIT = withCommas(MAX_INSTRUCTIONS);

const ITEMS_BETWEEN_PAUSES = 32;

function notAnalysed(kernel: Unit, isTooLong: boolean): Finding {
  const declaration = kernel.declaration as Declaration;
  const reason = isTooLong
    ? `was not analysed for races, hangs and bad addresses: with its callees, it has over ${LIMIT} instructions`
    : "was only partly analysed for races, hangs and bad addresses: its calls and branches take too long to follow";
  return warning("not-analysed", declaration, `${quote(shortName(declaration.name))} ${reason}`);
}

export function* checkTrials(
  { model, module, unit, checked, enter }: CheckedFunction,
  checks: readonly ((trial: Trial) => Findings)[],
): Findings {
  if (unit.kind !== "kernel_definition" || module.header.isFragment) return;
  const own = notesIn(checked, Listing);
  if (!own.some(({ notes }) => notes.actCount + notes.callees.length > 0)) return;
  const trials = yield* trialsOf(model, unit, (body) => {
    const results = body === unit ? checked : enter(body as Unit);
    return results && notesIn(results, Listing);
  });
  let pauses = 0;
  const seen = new Set<string>();
  for (const trial of trials) {
    for (const check of checks) {
      for (const each of check(trial)) {
        if (typeof each !== "number") {
          // A loop repeats its mistakes.
          if (seen.size < seen.add(`${each.start} ${each.code}`).size) yield each;
        } else if (++pauses % ITEMS_BETWEEN_PAUSES === 0) yield unit.start;
      }
    }
  }
  if (!trials[0]?.isWhole) yield notAnalysed(unit, trials.length === 0);
}

/** The checks of a rule that one thread can break by itself, and so within one inline statement. */
export function inAnyThread(check: (trial: Trial) => Findings): Pick<Rule, "trial" | "inline"> {
  function* soundStatement(subject: Subject): Findings {
    const { model, instructions, findings } = subject;
    const hasPair = instructions.length > 1 && instructions.some((each) => effectsOf(each).starts);
    const body = hasPair && bodyOfStatement(subject);
    if (!body || findings.some(({ code }) => code === "missing-commit")) return;
    const listings = body.segments.flatMap((segment) => {
      const notes = new Listing();
      for (const each of instructions) if (model.segmentAt(each.start) === segment) notes.add(model, each);
      return notes.starts.length > 0 ? { notes, shift: 0 } : [];
    });
    // It takes two to start work and to use its memory too early, or else a loop.
    const actCount = listings.reduce((sum, { notes }) => sum + notes.actCount, 0);
    if (actCount < 2 && !instructions.some(({ syntax }) => syntax.target)) return;
    for (const trial of yield* trialsOf(model, body, (each) => (each === body ? listings : undefined)))
      yield* inStatement(subject, check(trial));
  }
  return { trial: check, inline: { soundStatement } };
}

export const TRIALS = defineRule({
  explains: {
    "not-analysed": {
      severity: "warning",
      summary: "A kernel is too large for the rules that follow its threads.",
      details: `Those rules run one block of each kernel, for a time that grows with its length. They leave out a kernel that has over ${LIMIT} instructions with its callees, and stop where calls or branches multiply the work past that time. All other rules still apply.`,
    },
  },
  statements: {
    instruction(context, instruction) {
      if (!context.setting.isFragment) context.notes(Listing).add(context.model, instruction);
    },
  },
});
