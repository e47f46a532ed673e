// Runs the rules that follow a whole function. They are the slow ones, so what they find is kept across edits.
import { firstOfEach, type PtxDocument, type Steps, sameItems } from "../document/index.ts";
import { type Finding, findingAfter } from "../findings/index.ts";
import type { Model, Slot, Unit } from "../model/index.ts";
import type { Damage } from "../syntax-errors/index.ts";
import { checkTrials } from "./hazards/trials.ts";
import { RULES } from "./list.ts";
import type { Checked, CheckedModule } from "./results.ts";
import type { CheckedFunction, Findings } from "./rule.ts";
import { mistakeOf } from "./source-lines.ts";

/** A module with more was written so on purpose, and they would crowd out its other problems. */
export const MAX_FUNCTION_MISTAKES = 100;

const FUNCTION_CHECKS = RULES.flatMap((rule) => rule.soundFunction ?? []);
const TRIAL_CHECKS = RULES.flatMap((rule) => rule.trial ?? []);

/** What was found in one version of a text. */
export interface DatedFindings {
  readonly version: number;
  readonly findings: readonly Finding[];
}

/** Each where it is now, or undefined if an edit has changed one of its places. */
export function followed(
  document: PtxDocument,
  { version, findings }: DatedFindings,
): (Finding | undefined)[] {
  const edits = document.editsSince(version);
  return findings.map((finding) => edits && findingAfter(finding, edits));
}

/** The results of a function's segments. Undefined if it has a mistake, which may hide a write, a jump or a barrier. */
type SoundResults = readonly Checked[] | undefined;

function isSound(unit: Unit, checked: readonly Checked[], damage: Damage): boolean {
  if (!unit.declaration || damage.touches(unit) || unit.scopes.clashes.length > 0) return false;
  return checked.every(
    ({ result }) =>
      result.undeclared.length === 0 && result.findings.every(({ severity }) => severity !== "error"),
  );
}

function isSame(a: SoundResults, b: SoundResults): boolean {
  return a && b ? sameItems(a, b, (one, other) => one.result === other.result) : a === b;
}

interface Verdict extends DatedFindings {
  /** The functions that it came from, by name: its own, and those that a check has entered. */
  readonly read: ReadonlyMap<string, SoundResults>;
}

/** On a function's opening. */
const VERDICT: Slot<Verdict> = {};

/** Takes findings until there are too many. The copies of one mistake count once, so an unrolled loop hides nothing. */
function* gather(model: Model, found: Findings): Steps<Finding[]> {
  const findings: Finding[] = [];
  const mistakes = new Set<unknown>();
  for (const each of found) {
    if (typeof each === "number") yield each;
    else {
      findings.push(each);
      if (mistakes.add(yield* mistakeOf(model, each)).size === MAX_FUNCTION_MISTAKES) break;
    }
  }
  return findings;
}

function* runChecks(subject: CheckedFunction): Findings {
  for (const check of FUNCTION_CHECKS) yield* check(subject);
  yield* checkTrials(subject, TRIAL_CHECKS);
}

function* verdictsOf({ model, module, parts, damage }: CheckedModule): Findings {
  const { document } = model;
  const nameOf = (unit: Unit) => unit.declaration?.name ?? "";
  const sound = new Map<Unit, readonly Checked[]>();
  for (const { unit, checked } of parts) if (unit && isSound(unit, checked, damage)) sound.set(unit, checked);
  const byName = new Map([...sound].map(([unit, checked]) => [nameOf(unit), checked]));

  for (const [unit, checked] of sound) {
    const old = unit.opening.kept(VERDICT);
    const isKept = old && [...old.read].every(([name, results]) => isSame(results, byName.get(name)));
    const moved = isKept ? followed(document, old) : [];
    let verdict: Omit<Verdict, "version">;
    if (isKept && moved.every((each) => each !== undefined)) verdict = { findings: moved, read: old.read };
    else {
      const read = new Map<string, SoundResults>([[nameOf(unit), checked]]);
      const enter = (callee: Unit) => {
        read.set(nameOf(callee), sound.get(callee));
        return sound.get(callee);
      };
      verdict = { findings: yield* gather(model, runChecks({ model, module, unit, checked, enter })), read };
    }
    yield* unit.opening.keep(VERDICT, { ...verdict, version: document.version }).findings;
  }
}

export function* checkFunctions(module: CheckedModule): Steps<Finding[]> {
  // Several kernels may lead to one mistake in a function that they call.
  return firstOfEach(
    yield* gather(module.model, verdictsOf(module)),
    ({ start, code }) => `${start} ${code}`,
  );
}
