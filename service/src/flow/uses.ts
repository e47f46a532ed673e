// What each instruction of a segment does to registers. Guards and the parts of vectors are read here, and only here.
import { finish, type Span } from "../document/index.ts";
import {
  type Access,
  accessTo,
  type Declaration,
  type Instruction,
  indexOf,
  type Model,
  type Name,
  type Segment,
  type Statement,
  specialRegisterOf,
} from "../model/index.ts";
import { jumpOf } from "./marks.ts";

export interface Register {
  /** Its declaration or, in a fragment that does not declare it, its spelling. A placeholder is such a one. */
  readonly family: Declaration | string;
  /** The 3 of `%r3` or `%r03`, out of `%r<10>`. 0 for a plain name. */
  readonly member: number;
}

export function registerOf({ declaration, text }: Pick<Name, "declaration" | "text">): Register {
  return { family: declaration ?? text, member: memberOf(declaration, text) };
}

export function isSameRegister(a: Register, b: Register): boolean {
  return a.family === b.family && a.member === b.member;
}

/** Whether a name holds a value. A fragment may use registers that it does not declare. */
export function isRegister(name: Name, model: Model): boolean {
  if (name.declaration) return name.declaration.space === ".reg";
  return name.kind === "register" && !specialRegisterOf(name, model.moduleAt(name.start).header);
}

function memberOf(declaration: Declaration | undefined, text: string): number {
  return declaration?.count === undefined ? 0 : indexOf(text) >>> 0;
}

const COMPONENTS = ["xr", "yg", "zb", "wa"];

/** A bit for each component of a vector register. A scalar has one. */
export function allParts({ family }: Pick<Register, "family">): number {
  return typeof family === "string" ? 1 : (1 << Math.min(family.vector ?? 1, 8)) - 1;
}

/** Those that a name stands for. */
export function partsOf({ declaration, end }: Name, { text, start }: Instruction): number {
  if (!declaration?.vector) return 1;
  const selected = /^\s*\.([xyzwrgba])\b/.exec(text.slice(end - start))?.[1];
  return selected
    ? 1 << COMPONENTS.findIndex((letters) => letters.includes(selected))
    : allParts({ family: declaration });
}

/** The columns of a row. The lowest byte of `FLAGS` holds the parts. */
const [FAMILY, MEMBER, START, END, FLAGS, WIDTH] = [0, 1, 2, 3, 4, 5];
const PARTS = 0xff;
const READS = 1 << 8;
const WRITES = 1 << 9;
const UNKNOWN_FORM = 1 << 10;
const GUARDED = 1 << 11;
const GUARD = 1 << 12;
const NEGATED = 1 << 13;
const JUMPS = 1 << 14;
const FIRST = 1 << 15;

function flagsOf(access: Access): number {
  return access === "read" ? READS : access === "write" ? WRITES : READS | WRITES;
}

/** A row of numbers for each register that is named, in the order of the text. Objects would outweigh the tree. */
export class UseTable {
  readonly segment: Segment;
  readonly families: Register["family"][] = [];
  /** Offsets count from the segment's start. */
  readonly cells: Uint32Array;
  length = 0;

  constructor(segment: Segment, statements: readonly Statement[]) {
    const instructions = statements.filter((statement) => statement.kind === "instruction");
    this.segment = segment;
    this.cells = new Uint32Array(WIDTH * instructions.reduce((sum, { names }) => sum + names.length, 0));
    const numbers = new Map<Register["family"], number>();
    for (const instruction of instructions) this.#add(instruction, numbers);
  }

  /** Makes no objects, so that it can sweep a whole function. `family` is an index into `families`. */
  forEach(kind: "writes" | "reads", visit: (family: number, member: number, row: number) => void): void {
    const { cells, length } = this;
    const wantsWrites = kind === "writes";
    for (let row = 0, at = 0; row < length; row++, at += WIDTH) {
      const mayWrite = ((cells[at + FLAGS] as number) & (WRITES | UNKNOWN_FORM)) !== 0;
      if (mayWrite === wantsWrites) visit(cells[at + FAMILY] as number, cells[at + MEMBER] as number, row);
    }
  }

  /** `numbers` has the index of each of the families. */
  #add(instruction: Instruction, numbers: Map<Register["family"], number>): void {
    const { guard, form, names } = instruction;
    const { cells, families } = this;
    const origin = this.segment.start;
    const unknown = form ? 0 : UNKNOWN_FORM;
    let place = guard ? FIRST | GUARDED : FIRST;
    for (let index = 0; index < names.length; index++) {
      const name = names[index] as Name;
      const { declaration, text } = name;
      if (declaration && declaration.space !== ".reg") continue;
      const role =
        name === guard?.predicate
          ? flagsOfGuard(instruction)
          : flagsOf(accessTo(name, instruction)) | unknown;
      const family = declaration ?? text;
      let number = numbers.get(family);
      if (number === undefined) {
        number = families.push(family) - 1;
        numbers.set(family, number);
      }
      const at = this.length++ * WIDTH;
      cells[at + FAMILY] = number;
      cells[at + MEMBER] = memberOf(declaration, text);
      cells[at + START] = name.start - origin;
      cells[at + END] = name.end - origin;
      cells[at + FLAGS] = role | place | partsOf(name, instruction);
      place &= ~FIRST;
    }
  }
}

function flagsOfGuard(instruction: Instruction): number {
  const isNegated = instruction.guard?.text.includes("!");
  return READS | GUARD | (isNegated ? NEGATED : 0) | (jumpOf(instruction) ? JUMPS : 0);
}

/** A view of one row. Its span is that of the name, and moves with the text. */
export class Use implements Register, Span {
  readonly #table: UseTable;
  readonly #at: number;

  constructor(table: UseTable, row: number) {
    this.#table = table;
    this.#at = row * WIDTH;
  }

  get family(): Register["family"] {
    return this.#table.families[this.#cell(FAMILY)] as Register["family"];
  }

  get member(): number {
    return this.#cell(MEMBER);
  }

  get start(): number {
    return this.#cell(START) + this.#table.segment.start;
  }

  get end(): number {
    return this.#cell(END) + this.#table.segment.start;
  }

  get instruction(): Span {
    const { start, end } = this.#table.segment.extentAt(this.start) as Span;
    return { start, end };
  }

  get parts(): number {
    return this.#cell(FLAGS) & PARTS;
  }

  get access(): Access {
    return !this.#has(WRITES) ? "read" : this.#has(READS) ? "read-write" : "write";
  }

  /** An instruction that the ISA table lacks may write any of its operands. */
  get mayWrite(): boolean {
    return this.#has(WRITES | UNKNOWN_FORM);
  }

  /** Its instruction has a guard, which is then the instruction's first use. */
  get isGuarded(): boolean {
    return this.#has(GUARDED);
  }

  get isFirstOfInstruction(): boolean {
    return this.#has(FIRST);
  }

  /** For a guard's predicate, the value that lets the instruction run. */
  get runsIf(): boolean | undefined {
    return this.#has(GUARD) ? !this.#has(NEGATED) : undefined;
  }

  /** It is the guard of the jump that ends its block. */
  get guardsJump(): boolean {
    return this.#has(JUMPS);
  }

  #cell(column: number): number {
    return this.#table.cells[this.#at + column] as number;
  }

  #has(flags: number): boolean {
    return (this.#cell(FLAGS) & flags) !== 0;
  }
}

/** It is replaced when the segment's text or the meaning of its names changes, even if it was never filled. */
export interface TableHolder {
  table?: UseTable;
}

function emptyHolder(): TableHolder {
  return {};
}

export function holderOf(segment: Segment): TableHolder {
  return segment.resolvedFact(emptyHolder, undefined);
}

/** Whoever has read all of a segment's instructions can spare the flow from reading them again. */
export function keepUses(segment: Segment, statements: readonly Statement[]): UseTable {
  const holder = holderOf(segment);
  holder.table ??= new UseTable(segment, statements);
  return holder.table;
}

export function usesOf(segment: Segment, model: Model): UseTable {
  const known = holderOf(segment).table;
  if (known) return known;
  const extents = segment.extents().filter(({ kind }) => kind === "instruction");
  return keepUses(segment, finish(model.read(segment, extents)));
}
