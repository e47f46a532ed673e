// An mbarrier must be set up before its use, and each phase must get the arrivals and the bytes that it expects.
import { addTo, counted, finish } from "../../document/index.ts";
import type { Finding } from "../../findings/index.ts";
import { flowOf } from "../../flow/index.ts";
import { type Effects, effectsOf } from "../../isa/index.ts";
import type { Unit } from "../../model/index.ts";
import {
  type Act,
  firstOf,
  fitTogether,
  type Gap,
  isOrdered,
  type Phase,
  type Place,
  type Threads,
  type Trial,
  threadsIn,
  totalOf,
} from "../../trial/index.ts";
import { inBlock } from "../examples.ts";
import { defineRule, type Findings } from "../rule.ts";
import {
  culpritsOf,
  gapsOf,
  hangOf,
  isGuessed,
  isThinned,
  mayVary,
  unionOf,
  witnessOf,
} from "./attendance.ts";
import { hazard, inBlockOf, threadName, variableName } from "./witness.ts";

/** A longer loop does more than wait. */
const MAX_SPIN_LENGTH = 48;

/** The threads of an act that use one mbarrier. */
interface Use {
  readonly act: Act;
  readonly place: Place;
  readonly offset: number;
  readonly threads: Threads;
}

const setsUp = ({ accesses }: Effects): boolean =>
  accesses.some(({ of, access }) => of === "mbarrier" && access === "write");
const arrives = (effects: Effects): boolean => effects.arrives === "mbarrier";
const addsToPhase = (effects: Effects): boolean =>
  !effects.waits && effects.accesses.some(({ of }) => of === "mbarrier");

function placeOf(act: Act): Place | undefined {
  const access = act.effects.accesses.find(({ of }) => of === "mbarrier");
  return access && act.place(access);
}

function usesOf(act: Act): Use[] {
  const place = placeOf(act);
  if (!place?.isExact || place.space !== ".shared") return [];
  return [...place.offsets.split(act.threads)].map(([offset, threads]) => ({ act, place, offset, threads }));
}

function nameOf({ place: { variable }, offset }: Use): string {
  return `the mbarrier ${offset > 0 ? `at byte ${offset} of ` : ""}${variable ? variableName(variable) : "shared memory"}`;
}

/** The time from which on an input, a larger block, a call or an unknown address could have set up any mbarrier. */
function doubtOfInits(trial: Trial, acts: readonly Act[]): number {
  const isUnsure = (act: Act) => usesOf(act).length === 0 || placeOf(act)?.isChosen || isThinned(act);
  if (!trial.isWhole || trial.unseen.some(setsUp) || acts.some((act) => setsUp(act.effects) && isUnsure(act)))
    return 0;
  return gapsOf(trial, setsUp)[0]?.time ?? Infinity;
}

function checkInits(trial: Trial, acts: readonly Act[]): Finding | undefined {
  const keyOf = ({ place, offset }: Use) => `${place.region} ${offset}`;
  const inits = new Map<string, Use[]>();
  for (const act of acts)
    for (const use of act.template.name === "mbarrier.init" ? usesOf(act) : []) addTo(inits, keyOf(use), use);
  const until = doubtOfInits(trial, acts);
  const seen = new Map<string, Threads>();
  for (const use of acts.flatMap((act) =>
    act.time > until || setsUp(act.effects) || isGuessed(act) ? [] : usesOf(act),
  )) {
    const { act, place, threads } = use;
    const known = seen.get(keyOf(use)) ?? 0n;
    if (place.isChosen || !(threads & ~known)) continue;
    seen.set(keyOf(use), known | threads);
    const own = inits.get(keyOf(use)) ?? [];
    const [init] = own;
    if (!init) {
      // A larger block may set up more.
      const isSure = inits.size === 0 || !mayVary(trial, unionOf([...inits.values()].flat()), setsUp);
      if (!isSure || witnessOf(trial, act, threads) === undefined) continue;
      return hazard(trial, "uninitialized-mbarrier", act, `no \`mbarrier.init\` sets up ${nameOf(use)}`);
    }
    const sees = (thread: number) =>
      own.some((each) =>
        (each.threads >> BigInt(thread)) & 1n
          ? each.act.time < act.time
          : isOrdered(each.act, firstOf(each.threads), act, thread),
      );
    const first = threadsIn(threads & ~known).find((thread) => !sees(thread));
    const thread =
      first === undefined || !fitTogether(init.act, act)
        ? undefined
        : witnessOf(trial, act, 1n << BigInt(first));
    if (thread === undefined) continue;
    const message = `${threadName(trial, thread)} uses ${nameOf(use)} with no barrier after ${threadName(trial, firstOf(init.threads))} sets it up`;
    return hazard(trial, "uninitialized-mbarrier", act, message, [init.act, "it is set up here"]);
  }
  return undefined;
}

/** Whether other inputs could give a phase other parts. */
function mayDiffer({ parts }: Phase, gaps: readonly Gap[], acts: readonly Act[]): boolean {
  const own = parts.map(({ act }) => act);
  const [first, last, threads] = [own[0] as Act, own.at(-1) as Act, unionOf(own)];
  const others = acts.filter((act) => act.threads & threads);
  const since = others.findLast(({ time }) => time < first.time)?.time ?? 0;
  const until = others.find(({ time }) => time > last.time)?.time ?? Infinity;
  return (
    own.some((act) => isGuessed(act) || isThinned(act) || act.decision !== first.decision) ||
    gaps.some((gap) => (gap.threads & ~threads ? gap.time < until : gap.time > since && gap.time < until))
  );
}

/** The phase may be over before such a copy starts, so no wait need ever see them together. */
function neverExpected(trial: Trial, acts: readonly Act[]): Finding | undefined {
  const copy = acts.find(({ effects }) => effects.starts === "mbarrier");
  if (!copy?.phases.length || !trial.isWhole || acts.some(({ template }) => template.name.includes("_tx")))
    return undefined;
  if (trial.unseen.some(addsToPhase) || gapsOf(trial, addsToPhase).length > 0) return undefined;
  const message = "this copy reports its bytes to an mbarrier, but no `expect_tx` announces them";
  return hazard(trial, "mbarrier-bytes", copy, message);
}

function wrongBytes(trial: Trial, acts: readonly Act[]): Finding | undefined {
  const gaps = gapsOf(trial, ({ starts }) => starts === "mbarrier");
  // A phase that a wait has seen the end of was followed to its end.
  for (const phase of new Set(acts.flatMap(({ effects, phases }) => (effects.waits ? phases : [])))) {
    const [expected, brought] = [totalOf(phase, "expects"), totalOf(phase, "brings")];
    const isWrong = Math.abs(expected - brought) > 0 && (expected > 0 || phase.number === 0);
    if (!isWrong || mayDiffer(phase, gaps, acts)) continue;
    const parts = phase.parts.filter(({ expects, brings }) => expects || brings);
    if (mayVary(trial, unionOf(parts.map(({ act }) => act)), addsToPhase)) continue;
    const [expecting, bringing] = [parts.find(({ expects }) => expects), parts.find(({ brings }) => brings)];
    const message = `the mbarrier expects ${counted(expected, "byte")} in this phase, but its copies bring ${brought}`;
    const related = expecting && bringing ? [[bringing.act, "the first copy is here"] as const] : [];
    return hazard(trial, "mbarrier-bytes", (expecting ?? bringing)?.act as Act, message, ...related);
  }
  return undefined;
}

function wrongCount(trial: Trial, { count, init }: Phase, act: Act, comers: string): Finding {
  const message = `the mbarrier expects ${counted(count, "arrival")} in a phase, but ${comers}${inBlockOf(trial)}`;
  return hazard(trial, "mbarrier-count", act, message, [init, "its count is set here"]);
}

function tooManyArrivals(trial: Trial, acts: readonly Act[]): Finding | undefined {
  for (const phase of new Set(acts.flatMap(({ phases }) => phases))) {
    const part = phase.parts.find(({ arrivals }) => arrivals > phase.count);
    if (!part || isThinned(part.act)) continue;
    const { threads } = part.act;
    const isEveryone = phase.count === 1 && threads === part.act.live;
    if (!isEveryone && mayVary(trial, threads, arrives)) continue;
    if (witnessOf(trial, part.act, threads & (threads - 1n)) !== undefined)
      return wrongCount(trial, phase, part.act, `${part.arrivals} come here at once`);
  }
  return undefined;
}

/** A thread may test a phase once and go on, whatever the answer. */
function spinsAt({ model }: Trial, { start }: Act): boolean {
  const flow = finish(flowOf(model, model.unitAt(start) as Unit));
  const loop = flow.loopOf(flow.blockAt(start));
  if (!loop || loop.inner.length > 0 || loop.instructions > MAX_SPIN_LENGTH) return false;
  return [...model.statementsIn(flow.spanOf(loop.first, loop.last))].every(
    (each) => each.kind !== "instruction" || !arrives(effectsOf(each)),
  );
}

function tooFewArrivals(trial: Trial, acts: readonly Act[]): Finding | undefined {
  const hang = hangOf(trial);
  const waits = hang?.waiting.filter(({ effects }) => effects.waits === "mbarrier") ?? [];
  if (!hang || culpritsOf(hang).of !== "mbarrier") return undefined;
  const arrivals = acts.filter(({ effects }) => arrives(effects));
  const mayArriveLater = (wait: Act) =>
    !spinsAt(trial, wait) && arrivals.some(({ time, threads }) => time > wait.time && threads & wait.threads);
  if (waits.some(mayArriveLater)) return undefined;
  for (const wait of waits) {
    const phase = wait.phases[0] as Phase;
    const comers = phase.parts.flatMap((part) => (part.arrivals > 0 ? part.act : []));
    const come = unionOf(comers);
    if ([wait, ...comers].some((act) => isGuessed(act) || isThinned(act)) || mayVary(trial, come, arrives))
      continue;
    // With no arrival at all, the cause lies elsewhere, unless no thread has any to make.
    const isUsed = arrivals.some(({ phases }) => phases.some(({ init }) => init === phase.init));
    if (come === 0n && (isUsed || trial.unseen.some(arrives))) continue;
    const mayAdd = ({ threads, time }: Gap) => time < wait.time && (threads & ~come || !wait.decision);
    if (gapsOf(trial, arrives).some(mayAdd)) continue;
    const some = come ? `only ${totalOf(phase, "arrivals")}` : "none";
    return wrongCount(trial, phase, wait, `${some} can come before this wait`);
  }
  return undefined;
}

/** One mistake leads to the next kinds. Other blocks of a cluster may arrive and bring bytes. */
function* checkMbarriers(trial: Trial): Findings {
  const acts = trial.acts.filter(({ effects }) => effects.accesses.some(({ of }) => of === "mbarrier"));
  const counts = trial.launch.isInCluster ? [] : [neverExpected, wrongBytes, tooManyArrivals, tooFewArrivals];
  for (const check of acts.length > 0 ? [checkInits, ...counts] : []) {
    const finding = check(trial, acts);
    if (finding) return yield finding;
    yield 0;
  }
}

const MBARRIER = ".shared .align 8 .b64 m;\n.shared .align 16 .b8 s[16];\n.global .align 16 .b8 g[16];";
const WAIT = "again:\nmbarrier.try_wait.parity.shared.b64 p, [m], 0;\n@!p bra again;";

function example(count: number, ...steps: string[]): string {
  return inBlock(
    64,
    MBARRIER,
    ["setp.eq.u32 p, t, 0;", `@p mbarrier.init.shared.b64 [m], ${count};`, ...steps, WAIT].join("\n"),
  );
}

const ARRIVE = "mbarrier.arrive.shared.b64 _, [m];";

function copying(bytes: number): string {
  return example(
    1,
    "fence.proxy.async;\nbar.sync 0;",
    `@p mbarrier.arrive.expect_tx.shared.b64 _, [m], ${bytes};`,
    "@p cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [s], [g], 16, [m];",
  );
}

export const MBARRIERS = defineRule({
  explains: {
    "uninitialized-mbarrier": {
      severity: "warning",
      summary: "An `mbarrier` is used with no `mbarrier.init`, or before that thread can see it.",
      details: "One thread sets it up, so a barrier must come between that and its use by any other.",
      wrong: example(64, ARRIVE),
      right: example(64, "bar.sync 0;", ARRIVE),
    },
    "mbarrier-bytes": {
      severity: "warning",
      summary: "A phase of an `mbarrier` expects other bytes than its copies bring.",
      details:
        "With too many expected, the wait never ends. With too few, it may end before the data is there. The size of a tensor copy is in its tensor map, so it is not checked. Nor is a kernel that deals with other blocks of its cluster.",
      wrong: copying(32),
      right: copying(16),
    },
    "mbarrier-count": {
      severity: "warning",
      summary: "An `mbarrier` expects more arrivals than can come, or fewer than come at once.",
      details:
        "With too many expected, the wait never ends. With too few, one round of arrivals ends several phases. A kernel that deals with other blocks of its cluster is not checked.",
      wrong: example(128, "bar.sync 0;", ARRIVE),
      right: example(64, "bar.sync 0;", ARRIVE),
    },
  },
  trial: checkMbarriers,
});
