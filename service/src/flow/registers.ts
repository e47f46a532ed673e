// An index of the writes of a function's registers. It fills as it is asked, so a question about one register reads
// only the segments that spell it, and an edit costs only the segments that it changed.

import { type Steps, sameItems } from "../document/index.ts";
import { type Model, type Segment, type Slot, spellingOf, spellingsOf } from "../model/index.ts";
import { Definitions, type Room } from "./definitions.ts";
import type { DominatorTree } from "./dominators.ts";
import { type Body, type Flow, flowOf, keeperOf } from "./flow.ts";
import { NONE } from "./loops.ts";
import { holderOf, type Register, type TableHolder, Use, type UseTable, usesOf } from "./uses.ts";

/** By family, and then by member. */
class ByRegister<Value> extends Map<Register["family"], (Value | undefined)[]> {
  membersOf(family: Register["family"]): (Value | undefined)[] {
    return this.get(family) ?? (this.set(family, []).get(family) as Value[]);
  }
}

/** The columns of an entry for a possible write. `EARLIER` is the register's entry before it, or `NONE`. */
const [TABLE, ROW, EARLIER] = [0, 1, 2];
const REGISTERS: Slot<Registers> = {};
/** Thousands of registers that are each written all over a function would need quadratically many merges. */
const MAX_MERGED_TO_A_SEGMENT = 2000;

export class Registers {
  readonly #model: Model;
  #body: Body;
  #holders: readonly TableHolder[] = [];
  #unread = new Map<TableHolder, Segment>();
  /** Where the table of each segment that has been read is in `#tables`. */
  readonly #numbers = new Map<TableHolder, number>();
  /** A table that an edit has outdated leaves a gap, and its entries are passed over. */
  readonly #tables: (UseTable | undefined)[] = [];
  readonly #entries: number[] = [];
  readonly #latest = new ByRegister<number>();
  readonly #definitions = new ByRegister<Definitions>();
  readonly #possible = new ByRegister<Definitions>();
  #room: Room = { inputs: 0 };

  /** It holds until the next edit. */
  static of(model: Model, body: Body): Registers {
    const keeper = keeperOf(model, body);
    const old = keeper.kept(REGISTERS);
    const isCompact = old && old.#tables.length <= 2 * old.#numbers.size;
    const registers = isCompact ? old : keeper.keep(REGISTERS, new Registers(model, body));
    registers.#follow(body);
    return registers;
  }

  private constructor(model: Model, body: Body) {
    this.#model = model;
    this.#body = body;
  }

  /** Call it before asking about many registers: each question then costs only that register's writes. */
  readAll(): Steps<void> {
    return this.#read();
  }

  /** Links the reads of a register to its writes. The answer is kept until the function changes. */
  *definitionsOf(register: Register): Steps<Definitions> {
    const { family, member } = register;
    if (this.#unread.size > 0 && !this.#definitions.membersOf(family)[member])
      yield* this.#read(
        new RegExp(typeof family === "string" ? spellingOf(family) : spellingsOf(family, member)),
      );
    const flow = yield* flowOf(this.#model, this.#body);
    const dominators = yield* flow.dominators();
    const known = this.#definitions.membersOf(family);
    known[member] ??= new Definitions(
      flow,
      dominators,
      this.#writesOf(register).filter(({ access }) => access !== "read"),
    );
    return known[member];
  }

  /**
   * The same at once, after `readAll`, for an analysis of all registers: the operands of unknown instructions count as
   * written, and the merges are bounded by the function's length.
   */
  possible(register: Register, flow: Flow, dominators: DominatorTree): Definitions {
    const known = this.#possible.membersOf(register.family);
    known[register.member] ??= new Definitions(flow, dominators, this.#writesOf(register), this.#room);
    return known[register.member] as Definitions;
  }

  /** All that may be, in order. */
  #writesOf({ family, member }: Register): Use[] {
    const writes: Use[] = [];
    const entries = this.#entries;
    for (
      let at = this.#live(this.#latest.get(family)?.[member]);
      at !== NONE;
      at = this.#live(entries[at + EARLIER])
    )
      writes.push(
        new Use(this.#tables[entries[at + TABLE] as number] as UseTable, entries[at + ROW] as number),
      );
    return writes.length > 1 ? writes.sort((a, b) => a.start - b.start) : writes;
  }

  #follow(body: Body): void {
    this.#body = body;
    const { segments } = body;
    const holders = segments.map(holderOf);
    if (sameItems(holders, this.#holders)) return;
    this.#holders = holders;
    this.#definitions.clear();
    this.#possible.clear();
    this.#room = { inputs: MAX_MERGED_TO_A_SEGMENT * segments.length };
    this.#unread = new Map(holders.map((holder, place) => [holder, segments[place] as Segment]));
    for (const [holder, number] of this.#numbers) {
      if (this.#unread.delete(holder)) continue;
      this.#numbers.delete(holder);
      this.#tables[number] = undefined;
    }
  }

  *#read(spelling?: RegExp): Steps<void> {
    for (const [holder, segment] of this.#unread) {
      if (spelling && !spelling.test(segment.text)) continue;
      yield segment.start;
      // Another question may have read it during the pause.
      if (this.#unread.delete(holder)) this.#numbers.set(holder, this.#index(usesOf(segment, this.#model)));
    }
  }

  #index(table: UseTable): number {
    const number = this.#tables.push(table) - 1;
    const latest = table.families.map((family) => this.#latest.membersOf(family));
    const entries = this.#entries;
    table.forEach("writes", (family, member, row) => {
      const members = latest[family] as number[];
      const at = entries.length;
      entries.push(number, row, this.#live(members[member]));
      members[member] = at;
    });
    return number;
  }

  /** The first entry from this one back that is not outdated. */
  #live(entry = NONE): number {
    let at = entry;
    while (at !== NONE && !this.#tables[this.#entries[at + TABLE] as number])
      at = this.#entries[at + EARLIER] as number;
    return at;
  }
}

/** The reads of registers that nothing in a function writes, in order. It keeps nothing, as most have none. */
export function* neverWritten(model: Model, { segments }: Body): Steps<Use[]> {
  const written = new ByRegister<true>();
  const found: Use[] = [];
  for (const kind of ["writes", "reads"] as const) {
    for (const segment of segments) {
      const table = usesOf(segment, model);
      const members = table.families.map((family) => written.membersOf(family));
      table.forEach(kind, (family, member, row) => {
        const own = members[family] as (true | undefined)[];
        if (kind === "writes") own[member] = true;
        else if (!own[member]) found.push(new Use(table, row));
      });
      yield segment.start;
    }
  }
  return found;
}
