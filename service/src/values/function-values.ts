// The values of one function's registers. Each is worked out when it is asked for, backwards from its use.
import type { Steps } from "../document/index.ts";
import {
  type Body,
  type Definition,
  type Definitions,
  type Flow,
  flowOf,
  isRegister,
  Registers,
  registerOf,
} from "../flow/index.ts";
import { DATA_TYPES } from "../isa/index.ts";
import {
  type Instruction,
  type Model,
  type Name,
  type Segment,
  type Slot,
  type Syntax,
  specialRegisterOf,
} from "../model/index.ts";
import { Algebra, isWithin } from "./algebra.ts";
import { type BlockShape, blockShapeOf, specialValue } from "./block-shape.ts";
import { Control, type Outline, outlineOf, type Reach } from "./control.ts";
import { withRemainders } from "./division.ts";
import { writtenValue } from "./instructions.ts";
import { Memo } from "./memo.ts";
import { Merges } from "./merges.ts";
import { type Names, operandValue } from "./operands.ts";
import { not, PREDICATE, select, selectPredicate, TRUE } from "./predicates.ts";
import { Tables } from "./tables.ts";
import type { Value } from "./value.ts";

/** An answer, with the set of `Assumes` that it rests on. */
export type Answer<Result> = Result & { readonly assumes: number };

/** A register that a question has come to. */
interface Followed {
  readonly name: string;
  /** Undefined for a predicate. */
  readonly bits: number | undefined;
  readonly definitions: Definitions;
}

const MAX_RECENT = 256;
/** Each loop costs as much as all that it holds. */
const MAX_LOOP_DEPTH = 64;

/** By their size. The kernels of a module compute much the same tables. */
function tablesBySize(): Map<number, Tables> {
  return new Map();
}

export function tablesOf(model: Model, size: number): Tables {
  const known = model.fact(tablesBySize, undefined);
  return known.get(size) ?? (known.set(size, new Tables(size)).get(size) as Tables);
}

/** A formula may call a value by its register only if that never holds another. */
function nameFor({ name, definitions: { writes } }: Followed, definition: Definition): string | undefined {
  const isOnly = definition.kind === "write" && writes.length === 1 && !definition.use.isGuarded;
  return isOnly || writes.length === 0 ? name : undefined;
}

export class FunctionValues {
  readonly model: Model;
  readonly body: Body;
  readonly flow: Flow;
  readonly shape: BlockShape;
  readonly algebra: Algebra;
  readonly #registers: Registers;
  readonly #outline: Outline;
  readonly #memo: Memo;
  readonly #control: Control;
  readonly #merges: Merges;
  readonly #names: Names;
  /** Each guess at a loop goes through its instructions again. Keeping more costs the collector what it saves. */
  readonly #recent = new Map<number, Instruction>();
  /** Those that no declaration gives a width keep the first that is found. */
  readonly #undeclared = new Map<string, Followed>();

  constructor(model: Model, body: Body, flow: Flow, registers: Registers, outline: Outline) {
    this.model = model;
    this.body = body;
    this.flow = flow;
    this.shape = blockShapeOf(model, body);
    this.#registers = registers;
    this.#outline = outline;
    const algebra = new Algebra(tablesOf(model, this.shape.size));
    const isInKernel = "kind" in body && body.kind === "kernel_definition";
    this.algebra = algebra;
    this.#memo = new Memo(algebra);
    this.#control = new Control(algebra, this.#memo, flow, outline, isInKernel, (block) => {
      const endsInJump = block + 1 < flow.graph.textBlocks && !flow.graph.blocks[block + 1]?.label;
      const last = endsInJump ? this.instructionAt(flow.spanOf(block).end - 1) : undefined;
      return last?.guard && this.#guardOf(last);
    });
    this.#merges = new Merges(algebra, this.#memo, flow, this.#control);
    this.#names = {
      algebra,
      isInKernel,
      register: (name, offset, bits) => this.#register(name, offset, bits),
      special: (name, selector) => {
        const special = specialRegisterOf(name, model.moduleAt(name.start).header);
        return special ? specialValue(algebra, this.shape, special, selector) : undefined;
      },
      anything: (offset, bits) => this.#anything(bits, flow.blockAt(offset)),
    };
  }

  /** What an operand, an address or a name holds as its instruction begins. Without `bits`, it is a predicate. */
  read(instruction: Instruction, operand: Syntax, bits?: number): Answer<{ readonly value: Value }> {
    return this.#answer(operand, instruction.start, bits);
  }

  /** What a register holds once the instruction that writes it has ended. */
  written(instruction: Instruction, name: Name): Answer<{ readonly value: Value }> {
    const { bits } = this.#followed(name, 32);
    return this.#answer(name, instruction.end - 1, bits && Math.min(bits, 64));
  }

  /** The threads that run an instruction, its guard included. */
  reach(instruction: Instruction): Answer<Reach> {
    const { threads, isSure, spread, isSeldom } = this.#memo.ask(() => {
      const reach = this.#control.reachInLoops(this.flow.blockAt(instruction.start));
      return instruction.guard ? this.#control.narrowed(reach, this.#guardOf(instruction)) : reach;
    });
    return { threads, isSure, spread, isSeldom, assumes: this.algebra.assumed };
  }

  /** The one that holds the character at an offset. The latest are kept. */
  instructionAt(offset: number): Instruction | undefined {
    const extent = this.model.segmentAt(offset)?.extentAt(offset);
    if (extent?.kind !== "instruction") return undefined;
    const instruction = this.#recent.get(extent.start) ?? (this.model.statementAt(offset) as Instruction);
    if (this.#recent.size >= MAX_RECENT) this.#recent.clear();
    this.#recent.set(extent.start, instruction);
    return instruction;
  }

  #answer(operand: Syntax, offset: number, bits: number | undefined): Answer<{ readonly value: Value }> {
    const value = this.#memo.ask(() =>
      withRemainders(this.algebra, operandValue(this.#names, operand, offset, bits)),
    );
    return { value, assumes: this.algebra.assumed };
  }

  #guardOf({ guard, start }: Instruction): Value {
    if (!guard) return TRUE;
    const value = operandValue(this.#names, guard.predicate, start, undefined);
    return guard.operator ? not(this.algebra, value) : value;
  }

  #anything(bits: number | undefined, block: number, name?: string): Value {
    const loop = this.flow.loopOf(block);
    return this.algebra.unknown(bits ?? 32, bits ? { name, loop } : { name, loop, ...PREDICATE });
  }

  #register(name: Name, offset: number, wanted: number | undefined): Value | undefined {
    const register =
      isRegister(name, this.model) || name.kind !== "register" ? this.#followed(name, wanted) : undefined;
    if (!register || !register.bits !== !wanted) return undefined;
    // An undeclared register may be wider than its writes show, and hold their sign there.
    const { bits = 32, definitions } = register;
    if (bits > 64 || (!name.declaration && bits < (wanted ?? 32))) return undefined;
    return this.#seenFrom(this.flow.blockAt(offset), register, definitions.at(offset));
  }

  /** `wanted` is the width of a register that neither a declaration nor its first write gives one. */
  #followed(name: Name, wanted: number | undefined): Followed {
    const { text, declaration } = name;
    const definitions = this.#registers.possible(registerOf(name), this.flow, this.#outline.dominators);
    if (declaration) return { name: text, bits: bitsOf(name), definitions };
    if (!this.#undeclared.has(text))
      this.#undeclared.set(text, { name: text, bits: this.#bitsByUse(definitions, wanted), definitions });
    return this.#undeclared.get(text) as Followed;
  }

  #bitsByUse({ writes: [first] }: Definitions, wanted: number | undefined): number | undefined {
    const instruction = first && this.instructionAt(first.use.start);
    const role = instruction?.form?.operands[0];
    const isAlone = instruction?.operands[0]?.syntax.start === first?.use.start;
    const isWhole = isAlone && instruction?.operands[0]?.syntax.end === first?.use.end;
    const type = isWhole ? DATA_TYPES.get(/^\.\w+/.exec(role?.type ?? "")?.[0] ?? "") : undefined;
    return !type ? wanted : type.kind === "predicate" ? undefined : type.bits;
  }

  #seenFrom(block: number, register: Followed, definition: Definition): Value {
    if (definition.kind === "unplaced") return this.#anything(register.bits, block);
    const home = definition.kind === "entry" ? 0 : definition.block;
    const anything = () => this.#anything(register.bits, home, nameFor(register, definition));
    const value = this.#memo.get(
      definition.kind === "entry" ? register.definitions : definition,
      () => this.#define(register, definition) ?? anything(),
      anything,
    );
    if (block === home) return value;
    const here = this.flow.loopOf(block);
    return isWithin(here, this.flow.loopOf(home)) ? value : this.#merges.afterLoops(value, here);
  }

  #define(register: Followed, definition: Definition): Value | undefined {
    if (!("block" in definition) || !this.flow.graph.isReached[definition.block]) return undefined;
    const { block } = definition;
    const { bits, definitions } = register;
    const inputs = definitions.inputsOf(definition);
    const input = (index: number) => this.#seenFrom(block, register, inputs[index] as Definition);
    if (definition.kind === "merge") return this.#merges.valueOf({ definition, bits, input });
    const { start } = definition.use;
    const instruction = this.instructionAt(start);
    const target = instruction?.names.find((name) => name.start === start);
    if (!instruction || !target) return undefined;
    const value = writtenValue({
      algebra: this.algebra,
      instruction,
      target,
      name: nameFor(register, definition),
      bits,
      loop: this.flow.loopOf(block),
      isInKernel: this.#names.isInKernel,
      read: (operand, width) => operandValue(this.#names, operand, instruction.start, width),
    });
    if (inputs.length === 0) return value;
    return (bits ? select : selectPredicate)(this.algebra, this.#guardOf(instruction), value, input(0));
  }
}

/** Undefined for a predicate, and for a register that is not declared. */
export function bitsOf({ declaration }: Pick<Name, "declaration">): number | undefined {
  const type = DATA_TYPES.get(declaration?.type ?? "");
  return type?.kind === "predicate" ? undefined : type?.bits;
}

function nestsTooDeep({ loops }: Flow): boolean {
  for (const loop of loops.values()) {
    let depth = 0;
    for (let outer = loop.outer; outer; outer = outer.outer) if (++depth >= MAX_LOOP_DEPTH) return true;
  }
  return false;
}

function needsPreprocessor({ text }: Segment): boolean {
  return text.includes("#") && /^[ \t]*#[ \t]*(?:if|define|include)/m.test(text);
}

/** Only the latest are kept, since those of a whole module would outweigh its tree. */
const LATEST: Slot<{ readonly version: number; readonly outline: Outline; readonly values: FunctionValues }> =
  {};

/**
 * They hold until the next edit. Undefined if a syntax error or a macro may hide a write or a jump, or if loops
 * nest too deep. It yields the offset reached.
 */
export function* valuesOf(model: Model, body: Body): Steps<FunctionValues | undefined> {
  const { version } = model.document;
  const latest = model.kept(LATEST);
  if (latest?.version === version && latest.values.body === body) return latest.values;
  if (body.segments.some(({ hasError }) => hasError) || hasMacros(model)) return undefined;
  const flow = yield* flowOf(model, body);
  if (nestsTooDeep(flow)) return undefined;
  const registers = Registers.of(model, body);
  yield* registers.readAll();
  const [dominators, postDominators] = [yield* flow.dominators(), yield* flow.postDominators()];
  const old = latest?.outline;
  const outline = old?.dominators === dominators ? old : outlineOf(flow, dominators, postDominators);
  return model.keep(LATEST, {
    version,
    outline,
    values: new FunctionValues(model, body, flow, registers, outline),
  }).values;
}

const MACROS: Slot<{ readonly version: number; readonly areThere: boolean }> = {};

function hasMacros(model: Model): boolean {
  const { version } = model.document;
  const known = model.kept(MACROS);
  if (known?.version === version) return known.areThere;
  const areThere = model.segments.some((segment) => segment.fact(needsPreprocessor, undefined));
  return model.keep(MACROS, { version, areThere }).areThere;
}
