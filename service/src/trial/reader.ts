// Lays a kernel out, with all the functions that it calls.
import type { Steps } from "../document/index.ts";
import { type Body, flowOf, usesOf } from "../flow/index.ts";
import type { Declaration, Model, Segment } from "../model/index.ts";
import type { Listed, Traits } from "./listing.ts";
import { Operation, Program } from "./program.ts";

/** With its callees. */
export const MAX_INSTRUCTIONS = 200_000;
/** Deeper calls are not followed. */
const MAX_CALL_DEPTH = 64;

/** Functions of the runtime that neither wait for other threads nor touch shared memory. */
export const HARMLESS_CALLS: ReadonlySet<string> = new Set(["vprintf", "malloc", "free", "__assertfail"]);

/** Each lies within one segment. Undefined for a function that has an error. */
export type ListingsOf = (body: Body) => readonly Listed[] | undefined;

export class Reader {
  /** The instructions read so far. */
  size = 0;
  /** Those of the callees too. */
  readonly programs = new Map<Body, Program>();
  readonly watched: Operation[] = [];
  /** Those being read. Recursion is not followed. */
  readonly #calling = new Set<Body>();
  /** The accesses that may be of shared memory, if the kernel names any. */
  readonly #generic: Operation[] = [];
  #namesShared = false;
  readonly #model: Model;
  readonly #listingsOf: ListingsOf;

  constructor(model: Model, listingsOf: ListingsOf) {
    this.#model = model;
    this.#listingsOf = listingsOf;
  }

  /** Undefined if it is too large. */
  *readKernel(kernel: Body): Steps<Program | undefined> {
    const program = yield* this.#read(kernel, this.#listingsOf(kernel) ?? []);
    for (const operation of this.#namesShared ? this.#generic : []) {
      operation.isWatched = true;
      this.watched.push(operation);
    }
    return program;
  }

  *#read(unit: Body, listings: readonly Listed[]): Steps<Program | undefined> {
    for (const { notes } of listings) this.size += notes.starts.length;
    if (this.size > MAX_INSTRUCTIONS) return undefined;
    const model = this.#model;
    const flow = yield* flowOf(model, unit);
    const declaration = "declaration" in unit ? unit.declaration : undefined;
    const { header } = model.moduleAt(unit.start);
    const program = new Program(model, declaration, header, flow, yield* flow.postDominators());
    this.programs.set(unit, program);
    this.#calling.add(unit);
    for (const listed of listings) {
      for (const [index, call] of this.#layOut(program, listed).entries())
        call.callee = yield* this.#calleeOf(listed.notes.callees[index]);
      yield unit.start;
    }
    this.#calling.delete(unit);
    return this.size > MAX_INSTRUCTIONS ? undefined : program;
  }

  /** It gives the calls. */
  #layOut(program: Program, { notes: { starts, ends, traits, namesShared }, shift }: Listed): Operation[] {
    const { flow } = program;
    const calls: Operation[] = [];
    const table = usesOf(this.#model.segmentAt((starts[0] as number) + shift) as Segment, this.#model);
    this.#namesShared ||= namesShared;
    let row = 0;
    let block = flow.blockAt((starts[0] as number) + shift);
    let room = flow.instructionsIn(block) - (program.blocks[block] as Operation[]).length;
    for (let index = 0; index < starts.length; index++) {
      while (room === 0) room = flow.instructionsIn(++block);
      room--;
      const own = traits[index] as Traits;
      const start = (starts[index] as number) + shift;
      const operation = new Operation(program, own, start, (ends[index] as number) + shift, table, row);
      program.add(block, operation);
      row += operation.inputs.length;
      if (own.isWatched) this.watched.push(operation);
      else if (own.isGeneric && !program.usesStack(operation)) this.#generic.push(operation);
      if (own.effects.control === "call") calls.push(operation);
    }
    return calls;
  }

  *#calleeOf(named: Declaration | undefined): Steps<Operation["callee"]> {
    if (!named?.isCode) return "unknown";
    const definition = this.#model.moduleAt(named.start).definitionOf(named);
    if (!definition.hasBody) return HARMLESS_CALLS.has(named.name) ? undefined : "unknown";
    const unit = this.#model.unitAt(definition.start);
    if (!unit || this.#calling.has(unit) || this.#calling.size >= MAX_CALL_DEPTH) return "unknown";
    if (this.programs.has(unit)) return this.programs.get(unit);
    const listings = this.#listingsOf(unit);
    return listings ? yield* this.#read(unit, listings) : "unknown";
  }
}
