// The numbered barriers: one that is aligned needs all the threads at one instruction, and a count must be met.
import { counted } from "../../document/index.ts";
import type { Finding } from "../../findings/index.ts";
import type { Effects } from "../../isa/index.ts";
import {
  type Act,
  countOf,
  countOperandOf,
  firstOf,
  firstThreads,
  type Hang,
  type Meeting,
  operandNamed,
  type Skip,
  type Threads,
  type Trial,
  warpsIn,
  wholeWarpsOf,
} from "../../trial/index.ts";
import { MAX_THREADS, WARP_SIZE } from "../../values/index.ts";
import { inBlock } from "../examples.ts";
import { defineRule, type Findings } from "../rule.ts";
import {
  blockSize,
  culpritsOf,
  gapsOf,
  hangOf,
  isGuessed,
  mayVary,
  numberIn,
  placeOfThread,
  unionOf,
  witnessOf,
  workAfter,
} from "./attendance.ts";
import { hazard, inBlockOf, threadName } from "./witness.ts";

const isArrival = ({ arrives }: Effects): boolean => arrives === "barrier";

function numberOf(act: Act): number {
  return numberIn(act, operandNamed(act, "barrier") as number);
}

/** Undefined if it is for the whole block. */
function countAt(act: Act): number | undefined {
  const index = countOperandOf(act);
  return index === undefined ? undefined : numberIn(act, index);
}

/** The threads that must run this very instruction. With a count, other warps may come by other instructions. */
function alignedWith(act: Act): Threads {
  if (!isArrival(act.effects) || !act.effects.aligned) return 0n;
  return countAt(act) === undefined ? act.live : wholeWarpsOf(act.threads) & act.live;
}

/** Where warps have roles, each role has its own copy of a barrier on purpose, and the machine counts whole warps. */
function isSpecialized(trial: Trial): boolean {
  return trial.acts.some(
    (act) =>
      act.effects.waits === "mbarrier" ||
      (isArrival(act.effects) && (countAt(act) !== undefined || numberOf(act) !== 0)),
  );
}

function passedBy(trial: Trial, skip: Skip): Finding | undefined {
  for (const act of skip.waiting) {
    const thread = witnessOf(trial, act, skip.threads & alignedWith(act), act.threads);
    const work = thread === undefined ? undefined : workAfter(trial, skip);
    if (thread === undefined || !work) continue;
    const message = `${threadName(trial, firstOf(act.threads))} waits at this barrier, but ${threadName(trial, thread)} passes it by and goes on${inBlockOf(trial)}`;
    return hazard(trial, "divergent-barrier", act, message, [work, "it goes on here"]);
  }
  return undefined;
}

function metApart(trial: Trial, { arrivals }: Meeting, hasRoles: boolean): Finding | undefined {
  const [act] = arrivals.toSorted((a, b) => a.start - b.start) as [Act];
  const other = arrivals.find(({ start, threads }) => start !== act.start && threads & alignedWith(act));
  if (!other || isGuessed(other) || (!(other.threads & wholeWarpsOf(act.threads)) && hasRoles))
    return undefined;
  const thread = witnessOf(trial, act, other.threads & alignedWith(act), act.threads);
  if (thread === undefined) return undefined;
  const message = `${threadName(trial, firstOf(act.threads))} waits at this barrier, but ${threadName(trial, thread)} at another: an aligned barrier must be one instruction for all`;
  return hazard(trial, "divergent-barrier", act, message, [other, "the other is here"]);
}

function countsDiffer(trial: Trial, arrivals: readonly Act[]): Finding | undefined {
  const known = arrivals.filter((act) => !isGuessed(act) && countAt(act));
  const [act] = known;
  const other =
    act && known.find((each) => numberOf(each) === numberOf(act) && countAt(each) !== countAt(act));
  if (!act || !other) return undefined;
  const message = `barrier ${numberOf(act)} is told to count ${countAt(act)} threads here, and ${countAt(other)} by ${threadName(trial, firstOf(other.threads))}`;
  return hazard(trial, "barrier-count", act, message, [other, "the other count is here"]);
}

/** The threads that have come to an act's barrier since it last opened, whether they wait or not. */
function comersOf(trial: Trial, hang: Hang, act: Act): Act[] {
  const pending = new Set<Act>();
  for (const event of trial.events.slice(0, trial.events.indexOf(hang))) {
    if (event.kind === "act" && isArrival(event.effects) && numberOf(event) === numberOf(act))
      pending.add(event);
    if (
      event.kind === "meeting" &&
      event.of === "barrier" &&
      numberOf(event.arrivals[0] as Act) === numberOf(act)
    )
      pending.clear();
  }
  return [...pending, act];
}

/** Those that exit count as having come, unless they had a part of their own first. */
function idleLeavers(trial: Trial, hang: Hang, come: Threads): Threads {
  const before = trial.events.slice(0, trial.events.indexOf(hang));
  const busy = before.flatMap((event) => {
    if (event.kind === "skip") return workAfter(trial, event) ? event : [];
    return event.kind === "act" && event.effects.arrives && !(event.threads & come) ? event : [];
  });
  return firstThreads(blockSize(trial)) & ~unionOf([...busy, ...hang.waiting]) & ~come;
}

function unmet(trial: Trial, hang: Hang, act: Act): Finding | undefined {
  const count = countAt(act);
  if (!count) return undefined;
  const waits = `barrier ${numberOf(act)} waits for ${counted(count, "thread")}`;
  const most = trial.launch.basis === "guessed" ? MAX_THREADS : blockSize(trial);
  // The machine counts whole warps.
  const isEnough = (threads: Threads) => warpsIn(threads).length * WARP_SIZE >= count;
  if (!isEnough(firstThreads(most)))
    return hazard(trial, "barrier-count", act, `${waits}, but the block has at most ${most}`);
  const come = unionOf(comersOf(trial, hang, act));
  const mayCome = gapsOf(trial, isArrival).some(({ time, threads }) => time < act.time && threads & ~come);
  if (!hang.isCertain || mayCome || mayVary(trial, come, isArrival)) return undefined;
  if (isEnough(come | idleLeavers(trial, hang, come))) return undefined;
  const other = hang.waiting.find(({ threads }) => !(threads & come));
  const related = other ? [[other, `${threadName(trial, firstOf(other.threads))} waits here`] as const] : [];
  return hazard(trial, "barrier-count", act, `${waits}, but only ${countOf(come)} come`, ...related);
}

/** Each of two barriers waits for the whole block. */
function deadlocked(trial: Trial, { waiting, isCertain }: Hang): Finding | undefined {
  const [act, ...others] = waiting.filter((each) => isArrival(each.effects) && countAt(each) === undefined);
  const thread =
    act &&
    witnessOf(trial, act, unionOf(others.filter((each) => numberOf(each) !== numberOf(act))), act.threads);
  if (!act || thread === undefined || !isCertain) return undefined;
  const other = placeOfThread(others, thread) as Act;
  const message = `barrier ${numberOf(act)} waits for the whole block, but ${threadName(trial, thread)} waits at barrier ${numberOf(other)}`;
  return hazard(trial, "barrier-count", act, message, [other, "it waits here"]);
}

function checkHang(trial: Trial, hang: Hang): Finding | undefined {
  const { of, acts } = culpritsOf(hang);
  for (const act of of === "barrier" ? acts.filter(({ effects }) => isArrival(effects)) : []) {
    const finding =
      (hang.isCertain && countsDiffer(trial, comersOf(trial, hang, act))) || unmet(trial, hang, act);
    if (finding) return finding;
  }
  return of === "barrier" ? deadlocked(trial, hang) : undefined;
}

/** The threads are out of step after the first mistake, so there is one finding at most. */
function* checkBarriers(trial: Trial): Findings {
  let hasRoles: boolean | undefined;
  for (const event of trial.events) {
    let finding: Finding | undefined;
    if (event.kind === "hang") finding = hangOf(trial) && checkHang(trial, event);
    else if (event.kind === "skip" && event.isCertain) finding = passedBy(trial, event);
    else if (
      event.kind === "meeting" &&
      event.of === "barrier" &&
      event.isCertain &&
      event.arrivals.length > 1
    ) {
      hasRoles ??= isSpecialized(trial);
      finding = metApart(trial, event, hasRoles) ?? countsDiffer(trial, event.arrivals);
    }
    if (finding) yield finding;
    if (finding || event.kind === "hang") return;
  }
}

const STORE = "st.shared.b32 [s], 1;";

export const BARRIERS = defineRule({
  explains: {
    "divergent-barrier": {
      severity: "warning",
      summary: "Some threads wait at an aligned barrier, and others pass it by and go on.",
      details:
        "`bar.sync`, which is `__syncthreads()`, must be the same instruction for every thread of the block, or of the warp if it has a count. Otherwise the kernel may hang, or its threads fall out of step. Threads that exit count as arrived, so an early return is not reported. Nor is a branch that an input could make the same for all.",
      wrong: inBlock(64, ".shared .b32 s;", `setp.lt.u32 p, t, 32;\n@p bar.sync 0;\n${STORE}`),
      right: inBlock(64, ".shared .b32 s;", `bar.sync 0;\n${STORE}`),
    },
    "barrier-count": {
      severity: "warning",
      summary: "A numbered barrier waits for more threads than come to it, or is given two counts.",
      details:
        "The kernel hangs. Without `.maxntid` or `.reqntid`, a count that a larger block could meet is not reported.",
      wrong: inBlock(64, "", "bar.sync 1, 128;"),
      right: inBlock(64, "", "bar.sync 1, 64;"),
    },
  },
  trial: checkBarriers,
});
