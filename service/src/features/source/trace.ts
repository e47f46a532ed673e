// Keeps the inlining chain of each `.loc`. A chain depends on all of its function that comes before it, so it is no
// fact of one segment; but an edit that leaves the function's `.loc`s alone leaves the chains too.
import type { Model, Segment } from "../../analysis/index.ts";
import { finish, firstIndex, type Span, type Steps } from "../../document/index.ts";
import { ChainReader, type Frame, framesIn, type Reading } from "./inlining.ts";
import { type Location, locationsOf } from "./positions.ts";

interface TracedSegment {
  readonly segment: Segment;
  /** How many of the function's `.loc`s come before it. */
  readonly first: number;
}

function isSame({ key, inlined }: Location, other: Location): boolean {
  return (
    key === other.key &&
    inlined?.key === other.inlined?.key &&
    inlined?.name?.base === other.inlined?.name?.base &&
    inlined?.name?.offset === other.inlined?.name?.offset
  );
}

/** The `.loc`s of one function, read as far as they have been asked for. Callers that overlap share the work. */
export class Trace {
  readonly #model: Model;
  #reader = new ChainReader();
  #read: { readonly location: Location; readonly follows: boolean; readonly reading: Reading }[] = [];
  /** Where in `#read` each segment's `.loc`s were last found to be. */
  #firsts = new WeakMap<Segment, number>();
  #version: number | undefined;
  #segments: readonly Segment[] = [];
  /** The first of `#segments`, as far as `#read` is known to hold for this version. */
  #traced: TracedSegment[] = [];

  private constructor(model: Model) {
    this.#model = model;
  }

  static readonly #all = new WeakMap<object, Trace>();

  /** That of the function at `offset`, or of the module for code that stands in no function. */
  static at(model: Model, offset: number): Trace {
    const unit = model.unitAt(offset);
    const owner = unit?.opening ?? model.moduleAt(offset);
    const trace = Trace.#all.get(owner) ?? new Trace(model);
    Trace.#all.set(owner, trace);
    trace.#follow(unit ?? model.moduleAt(offset));
    return trace;
  }

  /** Reads on until `before` can answer for offsets up to this one. */
  *reach(offset: number): Steps<void> {
    for (;;) {
      const segment = this.#segments[this.#traced.length];
      if (!segment || segment.start > offset) return;
      if (this.#advance(segment)) yield segment.start;
    }
  }

  /** The last `.loc` that begins before `offset`. */
  before(offset: number): Reading | undefined {
    const traced = this.#traced[firstIndex(this.#traced, ({ segment }) => segment.start > offset) - 1];
    if (!traced) return undefined;
    const { segment, first } = traced;
    const count = firstIndex(
      locationsOf(segment, this.#model),
      ({ start }) => segment.start + start >= offset,
    );
    return this.#read[first + count - 1]?.reading;
  }

  #follow(span: Span): void {
    if (this.#version === this.#model.document.version) return;
    this.#version = this.#model.document.version;
    this.#segments = this.#model.segmentsIn(span);
    this.#traced = [];
  }

  /** Takes in the next segment, and says whether that took any work. */
  #advance(segment: Segment): boolean {
    const last = this.#traced.at(-1);
    const first = last ? last.first + locationsOf(last.segment, this.#model).length : 0;
    const isKnown = this.#firsts.get(segment) === first;
    const locations = locationsOf(segment, this.#model);
    // Whether the first follows another depends on the segment before.
    for (const [index, location] of (isKnown ? locations.slice(0, 1) : locations).entries()) {
      const follows = location.followsLocation ?? endsInLocation(last?.segment);
      const old = this.#read[first + index];
      if (!old) this.#read.push({ location, follows, reading: this.#reader.read(location, follows) });
      else if (old.follows !== follows || !isSame(old.location, location)) {
        this.#startAgain();
        return true;
      }
    }
    this.#firsts.set(segment, first);
    this.#traced.push({ segment, first });
    return !isKnown;
  }

  #startAgain(): void {
    this.#reader = new ChainReader();
    this.#read = [];
    this.#firsts = new WeakMap();
    this.#traced = [];
  }
}

function endsInLocation(segment: Segment | undefined): boolean {
  return (
    !!segment?.statementCount && segment.extent(segment.statementCount - 1).kind === "location_directive"
  );
}

/** The position that the nearest `.loc` before `offset` states, then each call that it was inlined at. */
export function framesAt(model: Model, offset: number): Frame[] {
  const trace = Trace.at(model, offset - 1);
  finish(trace.reach(offset));
  const reading = trace.before(offset);
  return reading ? framesIn(reading) : [];
}
