// A function, laid out for running.
import { type DominatorTree, type Flow, type Register, Use, type UseTable } from "../flow/index.ts";
import { DATA_TYPES, type Effects } from "../isa/index.ts";
import type { Declaration, Header, Instruction, Model } from "../model/index.ts";
import { bitsOf } from "../values/index.ts";
import type { Traits } from "./listing.ts";
import { isFollowed, type Template, Templates, type Whereabouts } from "./templates.ts";

/** For a name that is only written, or that is not followed. */
export const NO_REGISTER = -1;
const NO_REGISTERS: readonly number[] = [];

/** One instruction. Most are only passed over, so nothing is read of it until that is asked for. */
export class Operation implements Whereabouts {
  readonly program: Program;
  readonly traits: Traits;
  readonly start: number;
  readonly end: number;
  readonly table: UseTable;
  readonly firstRow: number;
  /** For each row, the number of the register that it reads. */
  inputs = NO_REGISTERS;
  outputs = NO_REGISTERS;
  /** For one with a guard, which is then the first input: the value that lets it run. */
  runsIf: boolean | undefined;
  /** An act that synchronizes, or may use shared memory. */
  isWatched: boolean;
  /** It is `unknown` if it may do anything. */
  callee: Program | "unknown" | undefined;
  #instruction: Instruction | undefined;
  #template: Template | undefined;

  constructor(
    program: Program,
    traits: Traits,
    start: number,
    end: number,
    table: UseTable,
    firstRow: number,
  ) {
    this.program = program;
    this.traits = traits;
    this.start = start;
    this.end = end;
    this.table = table;
    this.firstRow = firstRow;
    this.isWatched = traits.isWatched;
  }

  get instruction(): Instruction {
    this.#instruction ??= this.program.model.statementAt(this.start) as Instruction;
    return this.#instruction;
  }

  get template(): Template {
    this.#template ??= this.program.templates.at(this);
    return this.#template;
  }
}

/** What some blocks may do, with the functions that they call. */
export interface Region {
  readonly blocks: readonly number[];
  /** Of the watched acts. Undefined if they could be any. */
  readonly effects: ReadonlySet<Effects> | undefined;
  readonly size: number;
}

export function mayHave({ effects }: Pick<Region, "effects">, test: (effects: Effects) => boolean): boolean {
  return !effects || [...effects].some(test);
}

/** Debug builds reach their stack through it, with generic addresses. */
const STACK_POINTER = "%SP";
/** The home of a register that passes a value from one block to another. */
const NO_HOME = -1;

export class Program {
  readonly model: Model;
  readonly flow: Flow;
  readonly postDominators: DominatorTree;
  readonly blocks: Operation[][];
  /** The width of each register, by its number. Undefined for a predicate. */
  readonly widths: (number | undefined)[] = [];
  /** An inline statement has none. */
  readonly declaration: Declaration | undefined;
  readonly header: Header;
  readonly templates: Templates;
  readonly #families = new Map<Register["family"], Family>();
  /** By register, the one block that names it and begins by writing it. */
  readonly #homes: number[] = [];
  readonly #summaries: Summary[] = [];
  readonly #lasting: (readonly number[])[] = [];
  readonly #regions = new Map<unknown, Region>();
  #stackPointer: number | undefined;

  constructor(
    model: Model,
    declaration: Declaration | undefined,
    header: Header,
    flow: Flow,
    postDominators: DominatorTree,
  ) {
    this.model = model;
    this.header = header;
    this.templates = Templates.of(model, header);
    this.declaration = declaration;
    this.flow = flow;
    this.postDominators = postDominators;
    this.blocks = flow.graph.blocks.map(() => []);
  }

  /** Ask only once the kernel has been read. */
  get whole(): Region {
    return this.regionFrom("whole", 0, () => true);
  }

  /** Gives an operation its registers, from the rows that lie within it. */
  add(block: number, operation: Operation): void {
    const { table, firstRow, end } = operation;
    const homes = this.#homes;
    const inputs: number[] = [];
    let outputs: number[] | undefined;
    for (let row = firstRow; row < table.length; row++) {
      const use = new Use(table, row);
      if (row === firstRow ? use.start >= end : use.isFirstOfInstruction) break;
      if (row === firstRow) operation.runsIf = use.runsIf;
      const { access } = use;
      const register = this.#numberOf(use);
      inputs.push(access === "write" ? NO_REGISTER : register);
      if (register === NO_REGISTER) continue;
      if (register === homes.length)
        homes.push(access === "write" && operation.runsIf === undefined ? block : NO_HOME);
      else if (homes[register] !== block || outputs?.includes(register)) homes[register] = NO_HOME;
      if (access === "read") continue;
      if (outputs) outputs.push(register);
      else outputs = [register];
    }
    // An array that has grown keeps room to spare.
    operation.inputs = inputs.slice();
    operation.outputs = outputs ?? NO_REGISTERS;
    this.blocks[block]?.push(operation);
  }

  usesStack({ inputs }: Operation): boolean {
    return inputs.includes(this.#stackPointer as number);
  }

  /** All that can be reached from a block while `isInside` holds. `key` tells it from other regions. */
  regionFrom(key: unknown, start: number, isInside: (block: number) => boolean): Region {
    let region = this.#regions.get(key);
    if (!region) {
      const blocks = new Set(isInside(start) ? [start] : []);
      for (const block of blocks)
        for (const next of this.flow.graph.blocks[block]?.successors ?? [])
          if (isInside(next)) blocks.add(next);
      region = this.#summarize([...blocks]);
      this.#regions.set(key, region);
    }
    return region;
  }

  /** The registers that a block writes, and that may be read after it. */
  writtenIn(block: number): readonly number[] {
    if (!this.#lasting[block]) {
      const written = new Set<number>();
      for (const { outputs } of this.blocks[block] as Operation[])
        for (const register of outputs) if (this.#homes[register] === NO_HOME) written.add(register);
      this.#lasting[block] = [...written];
    }
    return this.#lasting[block];
  }

  #summarize(blocks: readonly number[]): Region {
    const effects = new Set<Effects>();
    let size = 0;
    let isKnown = true;
    for (const block of blocks) {
      const own = this.#effectsIn(block);
      size += (this.blocks[block] as Operation[]).length;
      if (!own) isKnown = false;
      else if (own.size > 0) for (const each of own) effects.add(each);
    }
    return { blocks, effects: isKnown ? effects : undefined, size };
  }

  #effectsIn(block: number): Region["effects"] {
    this.#summaries[block] ??= summaryOf(this.blocks[block] as Operation[]);
    return this.#summaries[block].effects;
  }

  #numberOf({ family, member }: Use): number {
    const known = this.#families.get(family) ?? this.#newFamily(family);
    if (known === UNFOLLOWED) return NO_REGISTER;
    known.numbers[member] ??= this.widths.push(known.bits) - 1;
    if (known.isStackPointer) this.#stackPointer = known.numbers[member];
    return known.numbers[member];
  }

  #newFamily(family: Register["family"]): Family {
    const isStackPointer = typeof family !== "string" && family.name === STACK_POINTER;
    const own = isFollowed(family, this.header)
      ? { numbers: [], bits: this.#bitsOf(family), isStackPointer }
      : UNFOLLOWED;
    this.#families.set(family, own);
    return own;
  }

  #bitsOf(family: Register["family"]): number | undefined {
    if (typeof family !== "string") return bitsOf({ declaration: family });
    const placeholder = this.header.placeholders?.get(family);
    return (
      (placeholder?.kind === "register" ? DATA_TYPES.get(placeholder.type ?? "")?.bits : undefined) ?? 64
    );
  }
}

interface Family {
  /** By member. */
  readonly numbers: number[];
  readonly bits: number | undefined;
  readonly isStackPointer: boolean;
}

const UNFOLLOWED: Family = { numbers: [], bits: undefined, isStackPointer: false };

type Summary = Pick<Region, "effects">;

const NOTHING_WATCHED: Summary = { effects: new Set() };

function summaryOf(operations: readonly Operation[]): Summary {
  if (!operations.some(({ isWatched, callee }) => isWatched || callee)) return NOTHING_WATCHED;
  const effects = new Set<Effects>();
  for (const { isWatched, traits, callee } of operations) {
    if (isWatched) effects.add(traits.effects);
    if (!callee) continue;
    const called = callee === "unknown" ? undefined : callee.whole.effects;
    if (!called) return { effects: undefined };
    for (const each of called) effects.add(each);
  }
  return { effects };
}
