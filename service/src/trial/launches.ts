// Chooses the launches that a kernel is tried with: the shape of its block, and the number for its inputs.
import { type Steps, scaled } from "../document/index.ts";
import type { Body } from "../flow/index.ts";
import { FactHolder, type Model } from "../model/index.ts";
import { Algebra, tablesOf } from "../values/index.ts";
import type { Launch, Trial } from "./events.ts";
import { leastSizeOf, type Misfit, misfitOf } from "./fit.ts";
import type { Program } from "./program.ts";
import { type ListingsOf, Reader } from "./reader.ts";
import { Run } from "./run.ts";
import { shapesOf } from "./shapes.ts";
import { signsIn } from "./signs.ts";
import { State } from "./state.ts";

/**
 * The first is large and round, so that guards pass and loops turn. The second is for the code that the first does
 * not reach: remainders, edges and small cases.
 */
const INPUTS = [4096, 67];
/** The search for a shape takes at most this, plus as much for each instruction. */
const MAX_SEARCH_TIME = { base: 30_000, each: 10 };

interface Attempt {
  readonly launch: Launch;
  readonly run: Run;
}

class Attempts {
  readonly #model: Model;
  readonly #kernel: Program;
  readonly #size: number;

  constructor(model: Model, kernel: Program, size: number) {
    this.#model = model;
    this.#kernel = kernel;
    this.#size = size;
  }

  start({ dimensions, input }: Launch): Run {
    const model = this.#model;
    const size = dimensions[0] * dimensions[1] * dimensions[2];
    const { header } = this.#kernel;
    const state = new State(
      new Algebra(tablesOf(model, size)),
      { dimensions, size, assumes: 0 },
      header,
      input,
    );
    return new Run(state, this.#kernel, this.#size);
  }

  /** Runs until something speaks against the shape, and says after how many events. Repeats may be let pass. */
  *#tryShape(run: Run, takesRepeats: boolean): Steps<{ misfit: Misfit | undefined; at: number }> {
    const { events } = run.state;
    const steps = run.run();
    let [misfit, at]: [Misfit | undefined, number] = [undefined, 0];
    for (let isDone = false; !isDone; yield 0) {
      isDone = steps.next().done === true;
      for (; at < events.length; at++) {
        misfit = misfitOf(run.state, events[at]) ?? misfit;
        if (misfit && !(takesRepeats && misfit === "repeat")) return { misfit, at };
      }
    }
    return { misfit: run.isRefused ? "overlap" : misfit, at };
  }

  /** A guessed row shrinks to what a barrier's count asks for, if that fits: the threads beyond it would wait for ever. */
  *#withoutSurplus(attempt: Attempt): Steps<Attempt> {
    const { events, shape } = attempt.run.state;
    if (attempt.launch.basis !== "guessed" || attempt.launch.dimensions[0] !== shape.size) return attempt;
    const meeting = events.find((event) => event.kind === "meeting" && event.surplus > 0);
    if (meeting?.kind !== "meeting") return attempt;
    const launch: Launch = { ...attempt.launch, dimensions: [shape.size - meeting.surplus, 1, 1] };
    const run = this.start(launch);
    const { misfit } = yield* this.#tryShape(run, false);
    return misfit || run.state.events.some(({ kind }) => kind === "hang") ? attempt : { launch, run };
  }

  /** With the first shape that fits. If none does, the kernel is at fault, and the shape that gets furthest shows it. */
  *first(launches: readonly Launch[]): Steps<Attempt> {
    let [best, furthest] = [launches[0] as Launch, -1];
    let repeating: Attempt | undefined;
    let time = MAX_SEARCH_TIME.base + MAX_SEARCH_TIME.each * this.#size;
    for (const launch of launches.length === 1 ? [] : launches) {
      if (time < 0) {
        best = { ...(launch.basis === "guessed" ? (launches.at(-1) as Launch) : best), basis: "guessed" };
        break;
      }
      const run = this.start(launch);
      const takesRepeats: boolean = !repeating && launch.basis === "largest";
      const { misfit, at } = yield* this.#tryShape(run, takesRepeats);
      time -= run.state.time;
      if (!misfit) return yield* this.#withoutSurplus({ launch, run });
      if (misfit === "repeat" && takesRepeats) repeating = { launch, run };
      // A guess that does not fit must at least be small.
      if (launch.basis === "guessed" || (misfit === "outside" && at > furthest))
        [best, furthest] = [launch, at];
    }
    if (repeating) return repeating;
    const run = this.start(best);
    yield* run.run();
    // The shape is then in doubt, and so is all that follows the access that spoke against it.
    if (best.basis === "largest" && furthest >= 0) run.state.events.splice(furthest + 1);
    return { launch: best, run };
  }
}

function* tryKernel(model: Model, kernel: Body, listingsOf: ListingsOf): Steps<Trial[]> {
  const reader = new Reader(model, listingsOf);
  const program = yield* reader.readKernel(kernel);
  const units = [...reader.programs.keys()];
  if (!program) return [];
  const attempts = new Attempts(model, program, reader.size);
  const signs = signsIn(units);
  const rest = {
    isShapeRead: signs.has("shape"),
    isInCluster: signs.has("cluster"),
    input: INPUTS[0] as number,
  };
  const shapes = shapesOf(model, kernel, signs);
  const { launch, run } = yield* attempts.first(shapes.map((shape) => ({ ...shape, ...rest })));
  const { watched } = reader;
  const trialOf = ({ state: { events, spacings }, isWhole, visited }: Run, input: number): Trial => {
    return {
      model,
      facts: new FactHolder(),
      spacings,
      launch: { ...launch, input },
      events,
      acts: events.filter((event) => event.kind === "act"),
      unseen: [...new Set(watched.filter((each) => !visited.has(each)).map(({ traits }) => traits.effects))],
      leastSize: leastSizeOf(events),
      isWhole,
    };
  };
  const trials = [trialOf(run, launch.input)];
  const isUnseen = run.state.hasPassedBy && watched.some((each) => !run.visited.has(each));
  for (const input of isUnseen && run.isWhole ? INPUTS.slice(1) : []) {
    const other = attempts.start({ ...launch, input });
    yield* other.run();
    // The shape was chosen without the code that only this input reaches, which may speak against it.
    const { state } = other;
    if (shapes.length === 1 || !state.events.some((event) => misfitOf(state, event)))
      trials.push(trialOf(other, input));
  }
  return trials;
}

/** An inline statement is run by one thread. None if the kernel is too large. A call of a function with no listings may do anything. */
export function trialsOf(model: Model, kernel: Body, listingsOf: ListingsOf): Steps<Trial[]> {
  return scaled(tryKernel(model, kernel, listingsOf), () => kernel.start);
}
