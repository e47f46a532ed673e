// Instructions for several lanes at once: a member mask must name just those that come, and `.aligned` needs them all.
import { addTo } from "../../document/index.ts";
import type { Finding } from "../../findings/index.ts";
import { quote } from "../../isa/index.ts";
import {
  type Act,
  firstOf,
  firstThreads,
  lanesOf,
  type Meeting,
  type Site,
  type Skip,
  type Threads,
  type Trial,
  threadsIn,
  WARPGROUP_SIZE,
  warpOf,
  wholeWarpsOf,
} from "../../trial/index.ts";
import { constantOf, WARP_SIZE } from "../../values/index.ts";
import { inBlock } from "../examples.ts";
import { defineRule, type Findings } from "../rule.ts";
import {
  blockSize,
  culpritsOf,
  gapsOf,
  hangOf,
  isGuessed,
  numberIn,
  placeOfThread,
  unionOf,
  witnessOf,
} from "./attendance.ts";
import { hazard, inBlockOf, threadName } from "./witness.ts";

/** Where an absent thread is, and what it does there. */
type Elsewhere = readonly [Site, string];

/** By the start of their instruction. */
type Runs = ReadonlyMap<number, readonly Act[]>;

/**
 * The threads whose lanes are the same in the real block. If its width is not known, those are the first row's.
 * Rows of whole warps are tried only where nothing narrower fits.
 */
function placedThreads(trial: Trial): Threads {
  const { dimensions, basis } = trial.launch;
  const isKnown = basis === "required" || dimensions[0] % WARP_SIZE === 0;
  return firstThreads(isKnown ? blockSize(trial) : dimensions[0]);
}

/** A thread's member mask. Undefined if there is none, or an unknown has a say in it. */
function maskAt(act: Act, thread: number): number | undefined {
  const index = act.effects.maskOperand;
  const mask = index === undefined ? Number.NaN : numberIn(act, index, thread);
  return Number.isNaN(mask) ? undefined : mask;
}

/** The threads whose registers a shuffle reads, as far as that is known. */
function sourcesOf(act: Act): Threads {
  const { name, mnemonic } = act.template;
  if (name !== "shfl") return 0n;
  const has = (mode: string) => mnemonic.modifiers.includes(mode);
  return act.threadList.reduce((all, thread) => {
    const [given, clamp] = [numberIn(act, 2, thread), numberIn(act, 3, thread)];
    const [lane, step, segment] = [thread % WARP_SIZE, given & 31, (clamp >> 8) & 31];
    const bound = (lane & segment) | (clamp & 31 & ~segment);
    const picked = has(".idx") ? (lane & segment) | (step & ~segment) : lane ^ step;
    const source = has(".up") ? lane - step : has(".down") ? lane + step : picked;
    const isRead = !Number.isNaN(given + clamp) && (has(".up") ? source >= bound : source <= bound);
    return isRead ? all | lanesOf(warpOf(thread), 1 << source) : all;
  }, 0n);
}

function spelled(mask: number): string {
  return `0x${(mask >>> 0).toString(16).padStart(8, "0")}`;
}

function omitted(trial: Trial, act: Act): Finding | undefined {
  const index = act.effects.maskOperand;
  if (index === undefined || maskAt(act, 0) === undefined) return undefined;
  const full = constantOf(act.operand(index, 32).value);
  if (full !== undefined && BigInt.asIntN(32, full) === -1n) return undefined;
  const first = threadsIn(act.threads & placedThreads(trial)).find(
    (thread) => !(((maskAt(act, thread) as number) >> thread) & 1),
  );
  const thread = first === undefined ? undefined : witnessOf(trial, act, 1n << BigInt(first));
  if (thread === undefined) return undefined;
  // A template may be made for a block of one thread too.
  if (thread === 1 && maskAt(act, 1) === 1 && trial.launch.basis === "guessed") return undefined;
  const message = `${threadName(trial, thread)} runs this, but its lane ${thread % WARP_SIZE} is not in its mask ${spelled(maskAt(act, thread) as number)}`;
  return hazard(trial, "member-mask", act, message);
}

/** For the lanes of one warp that wait at an act. */
function awaited(
  trial: Trial,
  runs: Runs,
  act: Act,
  absent: Threads,
  elsewhere: (thread: number) => Elsewhere | undefined,
): Finding | undefined {
  const first = firstOf(act.threads);
  const mask = maskAt(act, first);
  if (mask === undefined && !act.effects.aligned) return undefined;
  const placed = placedThreads(trial);
  const missing = act.threads & placed && absent & placed & lanesOf(warpOf(first), mask) & ~act.threads;
  // The act has only one warp's share of those that came.
  const whole = missing ? runs.get(act.start)?.find(({ time }) => time === act.time) : undefined;
  const thread = witnessOf(trial, act, missing, whole?.threads);
  if (thread === undefined) return undefined;
  const other = elsewhere(thread);
  const [code, message] =
    mask === undefined
      ? [
          "partial-warp",
          `${quote(act.template.name)} needs the whole warp, but ${threadName(trial, thread)} does not run it`,
        ]
      : [
          "member-mask",
          `the mask ${spelled(mask)} names ${threadName(trial, thread)}, which does not come here`,
        ];
  return hazard(trial, code, act, message, ...(other ? [other] : []));
}

function waitingAt(acts: readonly Act[], thread: number): Elsewhere | undefined {
  const act = placeOfThread(acts, thread);
  return act && [act, "it waits here"];
}

/** Lanes with a mask may meet at two instructions of one kind, unless one of them is still to come for both. */
function isPair(a: Act, b: Act, runs: Runs): boolean {
  if (a.start === b.start) return true;
  if (a.effects.aligned || a.effects !== b.effects) return false;
  return !runs
    .get(b.start)
    ?.some(({ time, threads }) => time > b.time && threads & a.threads && !(threads & b.threads));
}

function checkMeeting(
  trial: Trial,
  { arrivals, exited }: Meeting,
  skips: readonly Skip[],
  runs: Runs,
): Finding | undefined {
  for (const act of arrivals) {
    const strangers = arrivals.filter((other) => !isGuessed(other) && !isPair(act, other, runs));
    const apart = awaited(trial, runs, act, unionOf(strangers), (thread) => waitingAt(strangers, thread));
    if (apart) return apart;
    // `.aligned` allows no lane to have exited. A mask does, and an early return often leaves a shuffle's result unused.
    const skip = exited
      ? skips.findLast(({ waiting, threads }) => threads & exited && waiting.includes(act))
      : undefined;
    const [work] = skip?.ahead() ?? [];
    const gone = act.effects.aligned ? exited : work && skip ? exited & skip.threads & sourcesOf(act) : 0n;
    const finding = awaited(trial, runs, act, gone, () => work && [work, "it goes on here"]);
    if (finding) return finding;
  }
  return undefined;
}

/** The warps of a group may come one by one, so this looks at the whole run. */
function partOfGroup(trial: Trial, acts: readonly Act[]): Finding | undefined {
  const [act] = acts as [Act];
  const come = unionOf(acts);
  const groups = new Set(threadsIn(come).map((thread) => Math.floor(thread / WARPGROUP_SIZE)));
  const needed = [...groups].reduce(
    (all, group) => all | (firstThreads(WARPGROUP_SIZE) << BigInt(group * WARPGROUP_SIZE)),
    0n,
  );
  const exists =
    trial.launch.basis === "guessed" || act.template.mnemonic.opcode !== "wgmma"
      ? firstThreads(blockSize(trial))
      : needed;
  const absent = needed & exists & ~wholeWarpsOf(come);
  if (absent === 0n || acts.some(isGuessed) || placedThreads(trial) !== firstThreads(blockSize(trial)))
    return undefined;
  const mayCome = gapsOf(trial, (each) => each === act.effects).some(({ threads }) => threads & absent);
  const thread = mayCome ? undefined : witnessOf(trial, act, absent, come);
  if (thread === undefined) return undefined;
  const message = `${quote(act.template.name)} needs all four warps of a warpgroup, but warp ${warpOf(thread)} does not run it${inBlockOf(trial)}`;
  return hazard(trial, "partial-warp", act, message);
}

/** The lanes are out of step after the first mistake, so there is one finding at most. */
function firstMistake(trial: Trial): Finding | undefined {
  const runs = new Map<number, Act[]>();
  for (const act of trial.acts)
    if (act.effects.aligned || act.effects.maskOperand !== undefined) addTo(runs, act.start, act);
  const skips: Skip[] = [];
  for (const event of runs.size > 0 ? trial.events : []) {
    let finding: Finding | undefined;
    if (event.kind === "act") finding = omitted(trial, event);
    else if (event.kind === "skip") skips.push(event);
    else if (event.kind === "meeting" && event.of === "warp" && event.isCertain)
      finding = checkMeeting(trial, event, skips, runs);
    else if (event.kind === "hang") {
      const { of, acts } = culpritsOf(event);
      for (const act of of === "warp" && hangOf(trial)?.isCertain ? acts : [])
        finding ??= awaited(trial, runs, act, unionOf(event.waiting), (thread) =>
          waitingAt(event.waiting, thread),
        );
      return finding;
    }
    if (finding) return finding;
  }
  for (const acts of trial.isWhole ? runs.values() : []) {
    const finding = acts[0]?.effects.aligned === "warpgroup" ? partOfGroup(trial, acts) : undefined;
    if (finding) return finding;
  }
  return undefined;
}

function* checkWarps(trial: Trial): Findings {
  const finding = firstMistake(trial);
  if (finding) yield finding;
}

const HALF = "setp.lt.u32 p, t, 16;";
const TILE = ".shared .align 16 .b8 s[16];";
const MATRIX = "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {v}, [s];";

export const WARPS = defineRule({
  explains: {
    "member-mask": {
      severity: "warning",
      summary:
        "The mask of a `shfl.sync`, a vote or the like names a lane that does not come, or leaves out one that does.",
      details:
        "The warp may hang, or the result is undefined. Lanes that exit need not come, so they are reported only if they pass by a shuffle that reads them. A mask or a branch that depends on an input is not reported.",
      wrong: inBlock(32, "", `${HALF}\n@p shfl.sync.bfly.b32 v, t, 1, 31, 0xffffffff;\nbar.sync 0;`),
      right: inBlock(32, "", `${HALF}\n@p shfl.sync.bfly.b32 v, t, 1, 31, 0x0000ffff;\nbar.sync 0;`),
    },
    "partial-warp": {
      severity: "warning",
      summary: "An `.aligned` instruction runs on part of a warp, or of a warpgroup.",
      details:
        "All 32 lanes must run the same `ldmatrix`, `mma` or `tcgen05.ld`, and none may have exited. `wgmma` needs four warps in a row, of which the first has a number that 4 divides.",
      wrong: inBlock(32, TILE, `${HALF}\n@p ${MATRIX}`),
      right: inBlock(32, TILE, MATRIX),
    },
  },
  trial: checkWarps,
});
