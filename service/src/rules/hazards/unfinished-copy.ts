// Warns of shared memory that is used while an asynchronous copy or product may still be at work on it.
import { certain, type Finding, type Fix, withFix } from "../../findings/index.ts";
import { quote } from "../../isa/index.ts";
import type { Trial } from "../../trial/index.ts";
import { inBlock } from "../examples.ts";
import { defineRule, type Findings } from "../rule.ts";
import { Completions, type Unfinished } from "./completions.ts";
import { Evidence } from "./evidence.ts";
import { unlessExplained } from "./explained.ts";
import { barrierBefore, handOver, insertionBefore } from "./remedies.ts";
import { Shadow } from "./shadow.ts";
import { deedOf, type Party, type Touch, touchesOf, twinsOf, writes } from "./touches.ts";
import { inAnyThread } from "./trials.ts";
import { hazard, inBlockOf, threadName, VERBS } from "./witness.ts";

const CODE = "unfinished-copy";
/** By queue, what waits for all of it. */
const FULL_WAITS: Readonly<Record<string, string>> = {
  "cp.async": "cp.async.wait_all",
  bulk: "cp.async.bulk.wait_group.read 0",
};

/** A pipeline wants a wait that leaves some groups pending, so with any other wait about, this is only an offer. */
function waitFor(trial: Trial, work: Party, use: Party): Fix | undefined {
  const { act } = work.touch;
  const queue = act.effects.starts ?? "";
  const wait = FULL_WAITS[queue];
  const place = handOver(trial, work, use) ?? (work.thread === use.thread ? use.touch.act : undefined);
  if (!wait || !place) return undefined;
  const acts = trial.acts;
  const isCommitted = acts.some(
    ({ effects, time }) => effects.commits === queue && act.time < time && time < place.time,
  );
  if (queue === "bulk" && !isCommitted) return undefined;
  return certain(insertionBefore(trial, wait, place), !acts.some(({ effects }) => effects.waits === queue));
}

function report(trial: Trial, work: Party, use: Party, { wait, waiter }: Unfinished): Finding {
  const { act } = work.touch;
  const deed = deedOf(trial, use, work, VERBS[use.touch.access]);
  const owner = work.thread === use.thread ? "its" : `${threadName(trial, work.thread)}'s`;
  const danger = `${owner} ${quote(act.instruction.name)} may still be ${writes(work.touch) ? "writing" : "reading"}`;
  const cause = wait ? "no barrier follows the wait" : "no wait covers it";
  const finding = hazard(
    trial,
    CODE,
    use.touch.act,
    `${deed}, which ${danger}${inBlockOf(trial)}: ${cause}`,
    [act, "it starts here"],
    ...(wait ? [[wait, `${threadName(trial, waiter ?? 0)} waits for it here`] as const] : []),
  );
  return withFix(finding, wait ? barrierBefore(trial, use.touch.act) : waitFor(trial, work, use));
}

function* checkCopies(trial: Trial): Findings {
  if (!trial.acts.some(({ effects }) => effects.starts)) return;
  const touches = yield* touchesOf(trial);
  const evidence = new Evidence(trial, touches);
  const completions = new Completions();
  const [sources, targets] = [new Shadow(), new Shadow()];
  for (const event of trial.events) {
    if (event.kind === "gap") completions.skip(event);
    if (event.kind !== "act") continue;
    completions.see(event);
    for (const use of touches.get(event) ?? []) {
      let unfinished: Unfinished | undefined;
      const excused = new Set<Touch>();
      const isEarly = (touch: Touch, thread: number, user: number) => {
        unfinished = completions.unfinished({ touch, thread }, event, user);
        if (!unfinished || touch.act === event || excused.has(touch)) return false;
        excused.add(touch);
        const work = { touch, thread };
        const isOpen = (twin: number) => completions.unfinished({ touch, thread: twin }, event, user);
        return twinsOf(work).every(isOpen) && evidence.bothHappen(work, { touch: use, thread: user });
      };
      const isAsync = event.effects.starts !== undefined;
      // Two copies to one place matter only once it is read.
      const pair =
        (isAsync && writes(use) ? undefined : targets.find(use, isEarly)) ??
        (writes(use) ? sources.find(use, isEarly) : undefined);
      // One missing wait gets one warning.
      if (pair) for (const shadow of [sources, targets]) shadow.clear();
      if (isAsync) (writes(use) ? targets : sources).add(use);
      yield pair && unfinished ? report(trial, ...pair, unfinished) : 0;
    }
  }
}

const example = (wait: string) =>
  inBlock(
    1,
    ".shared .align 16 .b8 s[16];\n.reg .b64 from;",
    `mov.b64 from, 0;\ncp.async.cg.shared.global [s], [from], 16;\ncp.async.commit_group;\n${wait}ld.shared.u32 v, [s];`,
  );

export const UNFINISHED_COPY = defineRule({
  explains: {
    [CODE]: {
      severity: "warning",
      summary:
        "The target of an asynchronous copy is used, or its source overwritten, before the wait that covers it.",
      details:
        "A barrier does not wait for a copy. `wait_group N` leaves the last N groups in flight, and covers only the thread's own copies, so other threads need a barrier after it. A copy that completes on an mbarrier needs a wait for that phase. The matrices of a `wgmma` or a `tcgen05.mma` count as its sources. Only shared memory is judged, and of a tensor copy or a matrix only its first bytes.",
      wrong: example(""),
      right: example("cp.async.wait_group 0;\n"),
    },
  },
  ...inAnyThread(checkCopies),
  review: unlessExplained(CODE, "missing-commit"),
});
