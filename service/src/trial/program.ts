// A function, laid out for running.
import type { DominatorTree, Flow, Register, Use } from "../flow/index.ts";
import { DATA_TYPES, type Effects } from "../isa/index.ts";
import {
  accessTo,
  type Declaration,
  type Header,
  type Instruction,
  type Model,
  type Name,
} from "../model/index.ts";
import { bitsOf } from "../values/index.ts";
import type { Traits } from "./listing.ts";

/** For a name that is only written, or that is not followed. */
export const NO_REGISTER = -1;
const NO_REGISTERS: readonly number[] = [];

/** One instruction. Most are only passed over, so it is read from the text when it is first asked for. */
export class Operation {
  readonly program: Program;
  readonly start: number;
  readonly traits: Traits;
  /** For each of its `names`, the number of the register that it reads. */
  inputs = NO_REGISTERS;
  outputs = NO_REGISTERS;
  /** For one with a guard, which is then the first input: the value that lets it run. */
  runsIf: boolean | undefined;
  /** An act that synchronizes, or may use shared memory. */
  isWatched: boolean;
  /** It is `unknown` if it may do anything. */
  callee: Program | "unknown" | undefined;
  #instruction: Instruction | undefined;
  #names: readonly Name[] | undefined;

  constructor(program: Program, start: number, traits: Traits) {
    this.program = program;
    this.start = start;
    this.traits = traits;
    this.isWatched = traits.isWatched;
  }

  get instruction(): Instruction {
    this.#instruction ??= this.program.model.statementAt(this.start) as Instruction;
    return this.#instruction;
  }

  /** Those that may be registers. */
  get names(): readonly Name[] {
    const { names } = this.instruction;
    this.#names ??= names.every(mayBeRegister) ? names : names.filter(mayBeRegister);
    return this.#names;
  }

  /** The name of one of its outputs. */
  target(place: number): Name {
    let rest = place;
    for (const name of this.names)
      if (
        this.program.follows(name.declaration ?? name.text) &&
        accessTo(name, this.instruction) !== "read" &&
        rest-- === 0
      )
        return name;
    throw new RangeError(`No output ${place}`);
  }
}

function mayBeRegister({ declaration }: Name): boolean {
  return !declaration || declaration.space === ".reg";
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

/** Debug builds reach their stack through this register, and their other memory through generic addresses too. */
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
  readonly #families = new Map<Register["family"], Family | undefined>();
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
    this.declaration = declaration;
    this.flow = flow;
    this.postDominators = postDominators;
    this.blocks = flow.graph.blocks.map(() => []);
  }

  /** Ask only once the kernel has been read. */
  get whole(): Region {
    return this.regionFrom("whole", 0, () => true);
  }

  add(block: number, start: number, traits: Traits, uses: readonly Use[]): Operation {
    const operation = new Operation(this, start, traits);
    const inputs = new Array<number>(uses.length);
    let outputs: number[] | undefined;
    for (let place = 0; place < uses.length; place++) {
      const use = uses[place] as Use;
      const { access } = use;
      const register = this.#numberOf(use);
      inputs[place] = access === "write" ? NO_REGISTER : register;
      if (register === NO_REGISTER) continue;
      const isNew = register === this.#homes.length;
      if (isNew) this.#homes.push(access === "write" && !use.isGuarded ? block : NO_HOME);
      if (this.#homes[register] !== block || outputs?.includes(register)) this.#homes[register] = NO_HOME;
      if (access === "read") continue;
      if (outputs) outputs.push(register);
      else outputs = [register];
    }
    operation.inputs = inputs;
    operation.outputs = outputs ?? NO_REGISTERS;
    operation.runsIf = uses[0]?.runsIf;
    this.blocks[block]?.push(operation);
    return operation;
  }

  /** A call can change a register of the module, and the parts of a vector are not followed. */
  follows(family: Register["family"]): boolean {
    const { isFragment, placeholders } = this.header;
    if (typeof family === "string") return placeholders?.has(family) ?? false;
    return (isFragment || !family.isModuleLevel) && !family.vector;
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
    if (!this.#families.has(family)) this.#families.set(family, this.#newFamily(family));
    const known = this.#families.get(family);
    if (!known) return NO_REGISTER;
    known.numbers[member] ??= this.widths.push(known.bits) - 1;
    if (known.isStackPointer) this.#stackPointer = known.numbers[member];
    return known.numbers[member];
  }

  #newFamily(family: Register["family"]): Family | undefined {
    if (!this.follows(family)) return undefined;
    if (typeof family !== "string")
      return {
        numbers: [],
        bits: bitsOf({ declaration: family }),
        isStackPointer: family.name === STACK_POINTER,
      };
    const placeholder = this.header.placeholders?.get(family);
    const given = placeholder?.kind === "register" ? DATA_TYPES.get(placeholder.type ?? "")?.bits : undefined;
    return { numbers: [], bits: given ?? 64, isStackPointer: false };
  }
}

interface Family {
  /** By member. */
  readonly numbers: number[];
  readonly bits: number | undefined;
  readonly isStackPointer: boolean;
}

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
