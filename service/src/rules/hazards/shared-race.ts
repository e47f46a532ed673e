// Warns of two threads that touch one place in shared memory in no order, where one of them writes.
import { type Finding, withFix } from "../../findings/index.ts";
import { type Act, type Event, includes, isOrdered, type Trial, warpOf } from "../../trial/index.ts";
import { WARP_SIZE } from "../../values/index.ts";
import { inBlock } from "../examples.ts";
import { defineRule, type Findings } from "../rule.ts";
import { Evidence, isOnData } from "./evidence.ts";
import { unlessExplained } from "./explained.ts";
import { barrierBefore } from "./remedies.ts";
import { Shadow } from "./shadow.ts";
import { StoredValues } from "./stored-values.ts";
import { deedOf, isOneAddress, type Party, type Touch, touchesOf, twinsOf, writes } from "./touches.ts";
import { hasSourceLine, hazard, inBlockOf, threadName, VERBS } from "./witness.ts";

const CODE = "shared-race";
/** Before it, the lanes of a warp run in step. */
const INDEPENDENT_LANES = 70;

const isAtomic = ({ act }: Touch) => act.effects.kind === "atomic";
const isStrong = ({ act }: Touch) => (act.effects.order ?? "weak") !== "weak";
const isVolatile = (touch: Touch) => isStrong(touch) && !isAtomic(touch);

function isBlockBarrier(event: Event): boolean {
  if (event.kind !== "meeting" || event.of !== "barrier") return false;
  const waiting = event.arrivals.reduce(
    (all, { threads, effects }) => (effects.waits ? all | threads : all),
    0n,
  );
  return event.arrivals.some(({ live }) => includes(waiting, live));
}

/** From each barrier of the whole block to the next. */
function stretchesOf({ events }: Trial, touches: ReadonlyMap<Act, readonly Touch[]>): Touch[][] {
  const stretches: Touch[][] = [[]];
  for (const event of events) {
    if (event.kind === "act") stretches.at(-1)?.push(...(touches.get(event) ?? []));
    else if (isBlockBarrier(event)) stretches.push([]);
  }
  return stretches;
}

/** By region, the first and the last byte of some touches. */
class Hulls {
  readonly #byRegion = new Map<string | undefined, { start: number; end: number }>();

  add({ place, start, end }: Touch): void {
    const hull = this.#byRegion.get(place.region);
    if (!hull) this.#byRegion.set(place.region, { start, end });
    else {
      hull.start = Math.min(hull.start, start);
      hull.end = Math.max(hull.end, end);
    }
  }

  meets({ place, start, end }: Touch): boolean {
    const hull = this.#byRegion.get(place.region);
    return hull !== undefined && start < hull.end && hull.start < end;
  }
}

/** Most reads lie apart from all that their stretch writes. */
function nearWrites(stretch: readonly Touch[]): Touch[] {
  const written = new Hulls();
  for (const touch of stretch) if (writes(touch)) written.add(touch);
  return stretch.filter((touch) => written.meets(touch));
}

/** Those that a later one may race with. No other need be remembered. */
function metLater(stretch: readonly Touch[]): Set<Touch> {
  const [touched, written] = [new Hulls(), new Hulls()];
  const met = new Set<Touch>();
  for (const touch of stretch.toReversed()) {
    if ((writes(touch) ? touched : written).meets(touch)) met.add(touch);
    touched.add(touch);
    if (writes(touch)) written.add(touch);
  }
  return met;
}

/** A plain load often tells whether an atomic is worth trying, or what to compare with. */
function leadsToAtomic({ touch, thread }: Party, stretch: readonly Touch[]): boolean {
  const { act, place, start, end } = touch;
  const isNear = (other: Touch) =>
    other.place.region === place.region && other.start < end && start < other.end;
  const first = stretch.find((each) => each.act.start === act.start) ?? touch;
  return stretch.some(
    (each) =>
      isAtomic(each) && each.act.time > first.act.time && isNear(each) && each.threads.includes(thread),
  );
}

/** Its threads store to the same places, which speaks against the shape unless data picks one of them. */
function mayShowOtherPlane(touch: Touch): boolean {
  return touch.access === "write" && touch.overlapsItself && !isOneAddress(touch) && isOnData(touch);
}

class Judge {
  readonly #trial: Trial;
  readonly #evidence: Evidence;
  readonly #isInStep: boolean;
  readonly #isPlaneChosen: boolean;
  /** By act, a time before which all is in order if the block is one warp, and if it may be. */
  readonly #inOneWarp = new Map<Act, number>();
  #values: StoredValues | undefined;
  /** Two stores have overlapped in a plane that was only chosen, so the real one is likely another. */
  isShapeWrong = false;

  constructor(trial: Trial, evidence: Evidence) {
    const acts = trial.acts;
    const { platform } = trial.model.moduleAt(acts[0]?.start ?? 0).header;
    this.#trial = trial;
    this.#evidence = evidence;
    this.#isInStep = (platform.architecture?.number ?? 0) < INDEPENDENT_LANES;
    this.#isPlaneChosen = trial.launch.basis !== "required" && trial.launch.dimensions[1] > 1;
    if (trial.launch.basis !== "guessed" || trial.leastSize > WARP_SIZE) return;
    // One warp that runs in step has no use for a barrier.
    const isLoneWarp = this.#isInStep && !acts.some(({ effects }) => effects.waits === "barrier");
    let time = 0;
    for (const act of acts) {
      if (isLoneWarp || act.effects.waits === "warp") time = act.time + 1;
      this.#inOneWarp.set(act, time);
    }
  }

  isUnordered(earlier: Touch, earlierThread: number, later: Touch, laterThread: number): boolean {
    if (isOrdered(earlier.act, earlierThread, later.act, laterThread)) return false;
    if (warpOf(earlierThread) !== warpOf(laterThread))
      return earlier.act.time >= (this.#inOneWarp.get(later.act) ?? 0);
    if (earlier === later) return earlierThread !== laterThread;
    // The lanes of a warp meet at an `ldmatrix`. Volatile accesses are how older code shares within a warp.
    return !this.#isInStep && !later.act.effects.aligned && !isVolatile(earlier) && !isVolatile(later);
  }

  /** For two that are unordered. */
  isRace(earlier: Party, later: Party, stretch: readonly Touch[]): boolean {
    const [a, b] = [earlier.touch, later.touch];
    if (isStrong(a) && isStrong(b)) return false;
    if (this.#isPlaneChosen && (mayShowOtherPlane(a) || mayShowOtherPlane(b))) return false;
    if (a.access === "write" && b.access === "write") return this.#overwrites(earlier, later);
    if (!this.#evidence.bothHappen(earlier, later)) return false;
    if (writes(a) && writes(b)) return !isOnData(isAtomic(a) ? b : a);
    const [reader, writer] = writes(a) ? [later, earlier] : [earlier, later];
    // A volatile load of one word is how threads watch a flag.
    if (isStrong(reader.touch)) return reader === later && !isOneAddress(b);
    if (isAtomic(writer.touch)) return !leadsToAtomic(reader, stretch);
    if (reader === earlier || isOnData(a)) return true;
    return twinsOf(writer).every((twin) => this.isUnordered(a, twin, b, reader.thread));
  }

  #overwrites(earlier: Party, later: Party): boolean {
    // An input or the data may pick one winner, and a guessed block may have threads to spare.
    if (earlier.touch.act.decision?.isPerThread && later.touch.act.decision?.isPerThread) return false;
    const { basis } = this.#trial.launch;
    this.isShapeWrong ||= this.#isPlaneChosen && earlier.touch !== later.touch && !isOneAddress(later.touch);
    if (basis === "guessed" && Math.max(earlier.thread, later.thread) >= WARP_SIZE) return false;
    this.#values ??= new StoredValues(this.#trial);
    return this.#evidence.bothHappen(earlier, later) && this.#values.differ(earlier, later);
  }
}

/** At the later access, unless the compiler has moved that one away from its line. */
function report(trial: Trial, earlier: Party, later: Party): Finding {
  const isMoved = !hasSourceLine(trial, later.touch.act) && hasSourceLine(trial, earlier.touch.act);
  const [own, other] = isMoved ? [earlier, later] : [later, earlier];
  const deed = deedOf(trial, own, other, VERBS[own.touch.access]);
  const rival = `${threadName(trial, other.thread)} ${VERBS[other.touch.access]}`;
  if (own.touch === other.touch)
    return hazard(trial, CODE, own.touch.act, `${deed} as ${rival} another value there${inBlockOf(trial)}`);
  const message = `${deed}, which ${rival} with no barrier between${inBlockOf(trial)}`;
  const finding = hazard(trial, CODE, own.touch.act, message, [other.touch.act, `${rival} here`]);
  return withFix(finding, barrierBefore(trial, later.touch.act));
}

function* checkRaces(trial: Trial): Findings {
  const touches = yield* touchesOf(trial);
  const stretches = stretchesOf(trial, touches).map(nearWrites);
  if (stretches.every((stretch) => stretch.length === 0)) return;
  const judge = new Judge(trial, new Evidence(trial, touches));
  for (const stretch of stretches) {
    const [read, written] = [new Shadow(), new Shadow()];
    const met = metLater(stretch);
    for (const later of stretch) {
      // What excuses one pair of threads will excuse the next.
      const excused = new Set<Touch>();
      const races = (touch: Touch, thread: number, laterThread: number) => {
        if (!judge.isUnordered(touch, thread, later, laterThread) || excused.has(touch)) return false;
        excused.add(touch);
        return judge.isRace({ touch, thread }, { touch: later, thread: laterThread }, stretch);
      };
      // What follows the start of a copy is another rule's.
      const own = later.act.effects.starts ? undefined : writes(later) ? written : read;
      let race =
        written.find(later, races, true) ?? (writes(later) ? read.find(later, races, true) : undefined);
      // One missing barrier gets one warning.
      if (race) for (const shadow of [read, written]) shadow.clear();
      const mayRaceItself = own === written && later.overlapsItself && !isStrong(later);
      if (mayRaceItself || met.has(later)) own?.add(later);
      if (mayRaceItself) race ??= written.find(later, races, true);
      yield race ? report(trial, ...race) : 0;
      if (judge.isShapeWrong) return;
    }
  }
}

const example = (barrier: string) =>
  inBlock(
    64,
    ".shared .align 4 .b8 s[256];",
    `mov.u32 a, s;\nmad.lo.u32 a, t, 4, a;\nst.shared.u32 [a], t;\n${barrier}ld.shared.u32 v, [s];`,
  );

export const SHARED_RACE = defineRule({
  explains: {
    [CODE]: {
      severity: "warning",
      summary: "Two threads touch one place in shared memory, one of them writes, and nothing orders them.",
      details:
        "The result then depends on which runs first. A loop needs a barrier between one turn's reads and the next turn's writes too. From `sm_70` on, the lanes of one warp need `bar.warp.sync`. Two atomic or volatile accesses are no race, and neither are two stores of what may be the same value. An address that rests on data is not judged.",
      wrong: example(""),
      right: example("bar.sync 0;\n"),
    },
  },
  trial: checkRaces,
  review: unlessExplained(CODE, "stale-spin"),
});
