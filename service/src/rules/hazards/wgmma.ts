// A `wgmma` claims its accumulators and its registers of A: forwards until the wait for its group, and backwards until
// a `wgmma.fence`. No other instruction may use them while a claim lasts.
import { addTo, counted, firstIndex, type Steps, scaled } from "../../document/index.ts";
import { certain, type Finding, warning, withFix, withRelated } from "../../findings/index.ts";
import { backwards, forwards, solve } from "../../flow/index.ts";
import { effectsOf } from "../../isa/index.ts";
import type { Instruction } from "../../model/index.ts";
import { inKernel } from "../examples.ts";
import { insertion } from "../insertion.ts";
import { defineRule, type Findings } from "../rule.ts";
import { isEarlierInSource, isOptimized } from "./compiled.ts";
import { alongCourse, type Course, type Sightings, type Step } from "./course.ts";
import { uncommittedIn } from "./missing-commit.ts";
import { type Holder, type Mention, type Traffic, type TrafficOf, trafficIn } from "./register-traffic.ts";

const FENCE = "wgmma.fence.sync.aligned";
const WAIT = "wgmma.wait_group.sync.aligned 0";
/** Older groups count as this old, so that a loop of commits comes to an end. */
const MAX_AGE = 8;
/** With more, all are forgotten, so that time stays linear. A thread has 255 real registers. */
const MAX_CLAIMS = 2048;

interface Claim {
  readonly product: Instruction;
  /** Others may read an `input`, as the product does, and a `source`, which is copied into one of its registers. */
  readonly role: "accumulator" | "input" | "source";
  /** How many commits have come since. */
  readonly age: number;
  /** The latest that it has outlasted. */
  readonly wait?: Step;
  /** Some path has no such product. */
  readonly isPartial: boolean;
}

/** One that is released on any path is released, since the branches could be correlated. */
type Claims = ReadonlyMap<Holder, Claim | "released">;

interface Clash {
  readonly claim: Claim;
  readonly mention: Mention;
  readonly instruction: Instruction;
}

function isProduct(instruction: Instruction): boolean {
  return effectsOf(instruction).starts === "wgmma";
}

function shapeOf({ mnemonic }: Instruction): string | undefined {
  return mnemonic.modifiers.find((word) => word.startsWith(".m64"));
}

function roleIn(product: Instruction, { operand }: Mention): Claim["role"] | undefined {
  if (operand === 0) return "accumulator";
  return operand === 1 && product.operands[1]?.value.kind === "vector" ? "input" : undefined;
}

/** Undefined if the first says as much. */
function joined(
  own: Claim | "released" | undefined,
  other: Claim | "released" | undefined,
): Claim | "released" | undefined {
  if (own === "released" || own === other) return undefined;
  if (other === "released") return other;
  const age = Math.max(own?.age ?? 0, other?.age ?? 0);
  const isPartial = (own?.isPartial ?? true) || (other?.isPartial ?? true);
  return age === own?.age && isPartial === own.isPartial
    ? undefined
    : { ...((own ?? other) as Claim), age, isPartial };
}

function join(known: Claims, incoming: Claims): Claims {
  if (known === incoming) return known;
  let changed: Map<Holder, Claim | "released"> | undefined;
  const meet = (holder: Holder, claim: Claim | "released" | undefined) => {
    if (!claim) return;
    changed ??= new Map(known);
    changed.set(holder, claim);
  };
  known.forEach((own, holder) => {
    meet(holder, joined(own, incoming.get(holder)));
  });
  incoming.forEach((other, holder) => {
    if (!known.has(holder)) meet(holder, joined(undefined, other));
  });
  return changed ?? known;
}

function bearsOnClaims({ effects }: Step): boolean {
  return !effects || effects.commits === "wgmma" || effects.waits === "wgmma" || effects.fences === "wgmma";
}

/** What a step leaves of a claim that runs forwards. */
function afterStep(step: Step, claim: Claim): Claim | "released" {
  const { effects, pending } = step;
  if (effects?.commits === "wgmma") return { ...claim, age: Math.min(claim.age + 1, MAX_AGE) };
  if (effects && effects.waits !== "wgmma") return claim;
  return !effects || claim.age > Math.min(pending, MAX_AGE - 1) ? "released" : { ...claim, wait: step };
}

function beforeStep({ effects }: Step, claim: Claim): Claim | "released" {
  return !effects || effects.fences === "wgmma" ? "released" : claim;
}

function copy(claims: Map<Holder, Claim | "released">, { copies }: Traffic, isForwards: boolean): void {
  for (const [to, from] of copies) {
    const own = claims.get(to);
    if (isForwards) {
      const source = from.map((each) => claims.get(each)).find((each) => each !== undefined);
      const carried = typeof source === "object" && source.role === "input" ? undefined : source;
      if (carried ?? own) claims.set(to, carried ?? "released");
    } else if (own) {
      claims.set(to, "released");
      for (const each of from) claims.set(each, own === "released" ? own : { ...own, role: "source" });
    }
  }
}

function isClash(
  { product, role }: Claim,
  instruction: Instruction,
  mention: Mention,
  use: Claim["role"] | undefined,
  isForwards: boolean,
): boolean {
  if (!use) return mention.isWrite || role === "accumulator";
  if (use !== role) return role !== "source";
  // Products on one accumulator run in order, though those of two shapes need a fence.
  return (
    role === "accumulator" &&
    !isForwards &&
    product.mnemonic !== instruction.mnemonic &&
    shapeOf(product) !== shapeOf(instruction)
  );
}

/** By block, in the direction of the search. */
function* clashesIn(course: Course, trafficOf: TrafficOf, isForwards: boolean): Steps<Clash[][]> {
  const clashes: Clash[][] = [];
  const inOrder = <Item>(items: readonly Item[]) => (isForwards ? items : items.toReversed());
  const through = (block: number, entering: Claims): Claims => {
    const found: Clash[] = [];
    clashes[block] = found;
    const steps = course.stepsIn(block);
    const isIdle = [...entering.values()].every((each) => each === "released");
    if (isIdle && !steps.some(({ effects }) => effects?.starts === "wgmma")) return entering;
    const claims = new Map(entering);
    const stepsAt = new Map<number, Step[]>();
    for (const step of steps) addTo(stepsAt, step.start, step);
    for (const traffic of inOrder(trafficOf(block))) {
      const { instruction, mentions } = traffic;
      if (claims.size > MAX_CLAIMS) claims.clear();
      copy(claims, traffic, isForwards);
      const isOwn = isProduct(instruction);
      for (const mention of mentions) {
        const claim = claims.get(mention.holder);
        const role = isOwn ? roleIn(instruction, mention) : undefined;
        if (typeof claim === "object" && isClash(claim, instruction, mention, role, isForwards))
          found.push({ claim, mention, instruction });
        if (role)
          claims.set(mention.holder, { product: instruction, role, age: 0, isPartial: !!instruction.guard });
      }
      const here = isOwn ? undefined : stepsAt.get(instruction.start);
      for (const step of here ? inOrder(here).filter(bearsOnClaims) : [])
        claims.forEach((claim, holder) => {
          if (claim !== "released") claims.set(holder, (isForwards ? afterStep : beforeStep)(step, claim));
        });
    }
    return claims;
  };
  const { graph } = course.flow;
  const direction = isForwards ? forwards(graph) : backwards(graph);
  yield* scaled(solve<Claims>(direction, { initial: new Map(), through, join }), () => course.body.start);
  return clashes;
}

/** Whether the second can surely run after the first, whatever ties there are between branches. */
type Follows = (first: Instruction, second: Instruction) => boolean;

function* followsIn({ flow }: Course): Steps<Follows> {
  const [dominators, postDominators] = [yield* flow.dominators(), yield* flow.postDominators()];
  return (first, second) => {
    if (first.guard || second.guard) return false;
    const [from, to] = [flow.blockAt(first.start), flow.blockAt(second.start)];
    const isNextTurn =
      flow.loopOf(from) !== undefined &&
      flow.loopOf(from) === flow.loopOf(to) &&
      dominators.dominates(to, from) &&
      postDominators.dominates(from, to);
    return (
      isNextTurn ||
      (postDominators.reaches(from) && postDominators.dominates(to, from)) ||
      dominators.dominates(from, to)
    );
  };
}

/** One for a product, and one for a block, since a single step mends them all. */
function distinct(clashes: readonly (readonly Clash[])[], isReal: (clash: Clash) => boolean): Clash[] {
  const told = new Set<Instruction>();
  return clashes.flatMap((all) => {
    const real = all.filter((clash) => isReal(clash) && !told.has(clash.claim.product));
    for (const { claim } of real) told.add(claim.product);
    return real[0] ?? [];
  });
}

function subjectOf({ claim, mention }: Clash): string {
  const noun = { accumulator: "an accumulator", input: "a register of A", source: "an operand" }[claim.role];
  return `${noun} is ${mention.isWrite ? "written" : "read"}`;
}

function inFlight({ model, flow }: Course, clash: Clash): Finding {
  const { claim, mention, instruction } = clash;
  const { wait } = claim;
  const message = `${subjectOf(clash)} while its \`wgmma\` is in flight`;
  const finding = withRelated(
    warning("wgmma-in-flight", mention.name, message),
    claim.product,
    "it starts here",
  );
  if (wait) {
    const reason =
      claim.age > 0
        ? `this leaves the newest ${counted(wait.pending, "group")} pending`
        : "it is in no group yet at this wait";
    return withRelated(finding, wait, reason);
  }
  // A wait is for the whole warpgroup, and another block may be one thread's.
  const canFix = claim.age > 0 && flow.blockAt(instruction.start) === flow.blockAt(claim.product.start);
  return withFix(
    finding,
    canFix ? certain(insertion(model.document, WAIT, "before", instruction)) : undefined,
  );
}

function unfenced({ model }: Course, product: Step | Instruction, message: string): Finding {
  const fix =
    "isCalled" in product && product.isCalled
      ? undefined
      : insertion(model.document, FENCE, "before", product);
  return withFix(warning("missing-wgmma-fence", product, message), certain(fix));
}

function* checkFlights(
  course: Course,
  products: readonly Step[],
  trafficOf: TrafficOf,
  follows: Follows,
): Findings {
  const seeWaits = (step: Step, beyond: { wait?: Step }) =>
    !step.effects || step.effects.waits === "wgmma" ? { wait: step } : beyond;
  const ahead = yield* course.look("ahead", seeWaits);
  const uncommitted = new Set((yield* uncommittedIn(course, "wgmma")).map(({ start }) => start.start));
  const clashes = distinct(yield* clashesIn(course, trafficOf, true), ({ claim, instruction }) => {
    if (uncommitted.has(claim.product.start)) return false;
    const isLastUse = !ahead.get(course.flow.blockAt(instruction.start))?.wait;
    return !claim.isPartial || isLastUse || follows(claim.product, instruction);
  });
  for (const clash of clashes) yield inFlight(course, clash);
  // A callee's registers are not followed.
  const lost = products.findLast((step) => step.isCalled && !ahead.get(step)?.wait);
  if (lost) yield warning("wgmma-in-flight", lost, "no `wgmma.wait_group` follows the `wgmma` of this call");
}

/**
 * A product that the kernel can come to with no fence. No other path may have one since the last wait either, but
 * for fences that only the first product leads to, which come too late for it.
 */
function* firstUnfenced(course: Course, products: readonly Step[]): Steps<Step | undefined> {
  if (course.kind !== "kernel") return undefined;
  const { flow, steps } = course;
  const mayFence = ({ effects }: Step) => !effects || effects.fences === "wgmma";
  const first = products[0] as Step;
  const [dominators, place] = [yield* flow.dominators(), steps.indexOf(first)];
  const isLate = (step: Step, index: number) =>
    index > place && dominators.dominates(flow.blockAt(first.start), flow.blockAt(step.start));
  if (steps.every((step, index) => !mayFence(step) || isLate(step, index))) return first;
  const past = (step: Step, beyond: Sightings<"entry" | "fence">) => {
    if (mayFence(step)) return { fence: step };
    return step.effects?.waits === "wgmma" ? { ...(beyond.entry && { entry: step }) } : beyond;
  };
  const behind = yield* course.look("behind", past, { entry: first });
  return products.find((step) => behind.get(step)?.entry && !behind.get(step)?.fence);
}

/** An optimizer moves arithmetic and constants down to their use, past a fence, and they may then take the use's line. */
function mayHaveSunk({ model, body, steps }: Course, { instruction, claim }: Clash): boolean {
  if (!isOptimized(model, body) || effectsOf(instruction).accesses.length > 0) return false;
  let index = firstIndex(steps, ({ start }) => start > instruction.start) - 1;
  while (index >= 0 && (steps[index]?.effects?.fences ?? steps[index]?.effects?.waits) !== "wgmma") index--;
  const fence = steps[index];
  if (!fence?.effects?.fences) return false;
  const isBetween =
    isEarlierInSource(model, fence, instruction) && isEarlierInSource(model, instruction, claim.product);
  return instruction.name === "mov" || !isBetween;
}

function* checkFences(
  course: Course,
  products: readonly Step[],
  trafficOf: TrafficOf,
  follows: Follows,
): Findings {
  const first = yield* firstUnfenced(course, products);
  if (first) return yield unfenced(course, first, "no `wgmma.fence` comes before the first `wgmma`");
  const isReal = (clash: Clash) =>
    (!clash.claim.isPartial || follows(clash.instruction, clash.claim.product)) &&
    !mayHaveSunk(course, clash);
  for (const clash of distinct(yield* clashesIn(course, trafficOf, false), isReal)) {
    const message = `${subjectOf(clash)} with no \`wgmma.fence\` before this \`wgmma\``;
    yield withRelated(unfenced(course, clash.claim.product, message), clash.mention.name, "it is used here");
  }
}

function* checkProducts(course: Course): Findings {
  const products = course.stepsThat(({ starts }) => starts === "wgmma");
  if (products.length === 0) return;
  const [trafficOf, follows] = [yield* trafficIn(course), yield* followsIn(course)];
  yield* checkFences(course, products, trafficOf, follows);
  yield* checkFlights(course, products, trafficOf, follows);
}

function example(fence: boolean, wait: boolean): string {
  const lines = [
    ".reg .f32 d<4>;\n.reg .b64 a;\nmov.b64 a, 0;",
    fence && `${FENCE};`,
    "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {d0, d1, d2, d3}, a, a, 0, 1, 1, 0, 0;",
    "wgmma.commit_group.sync.aligned;",
    wait && `${WAIT};`,
    "st.global.f32 [a], d0;",
  ];
  return inKernel(lines.filter(Boolean).join("\n"), "sm_90a");
}

export const WGMMA = defineRule({
  explains: {
    "wgmma-in-flight": {
      severity: "warning",
      summary: "An accumulator is used, or a register of A is written, before the wait for its `wgmma`.",
      details:
        "The behaviour is undefined. Where ptxas notices, it adds a wait of its own, which costs speed. Groups are counted, so `wait_group 1` does not cover the newest. A use that some path waits for is not reported, nor are a compiler's copies from one register to another.",
      wrong: example(true, false),
      right: example(true, true),
    },
    "missing-wgmma-fence": {
      severity: "warning",
      summary:
        "No `wgmma.fence` comes before the first `wgmma`, or between a use of its registers and a later one.",
      details:
        "The behaviour is undefined. Where ptxas notices, it adds the fence. Products of one shape need none between them to share an accumulator. Arithmetic that a compiler may have moved past the fence is not reported.",
      wrong: example(false, true),
      right: example(true, true),
    },
  },
  ...alongCourse(checkProducts),
});
