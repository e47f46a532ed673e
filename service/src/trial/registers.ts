// The registers of a run. An instruction's results come from `values/`, when they are asked for.
import { type Header, type Name, type Syntax, specialRegisterOf } from "../model/index.ts";
import {
  type Algebra,
  type BlockShape,
  constant,
  isFixed,
  type Names,
  not,
  operandValue,
  select,
  selectPredicate,
  specialValue,
  type Value,
  writtenValue,
} from "../values/index.ts";
import {
  type Compute,
  Content,
  type Contents,
  chosen,
  type Inputs as Held,
  type Share,
  withShare,
} from "./contents.ts";
import type { Reading } from "./events.ts";
import type { Inputs } from "./inputs.ts";
import { NO_REGISTER, type Operation, type Program, type Region } from "./program.ts";
import type { Threads } from "./threads.ts";

/** They are 0 in the first block, which every launch has. */
const BLOCK_INDEX = /^%(?:ctaid|clusterid|cluster_ctaid|cluster_ctarank)$/;

export interface Setting {
  readonly algebra: Algebra;
  readonly contents: Contents;
  readonly inputs: Inputs;
  readonly shape: BlockShape;
  readonly header: Header;
  readonly live: Threads;
}

/** What the registers of one instruction held as it began. Its nodes are those of the template. */
export class Operands implements Names {
  readonly algebra: Algebra;
  /** Calls are followed, so a function's variables are as fixed as the kernel's. */
  readonly isInKernel = true;
  readonly operation: Operation;
  /** For each of its inputs. */
  readonly held: Held;
  readonly #setting: Setting;
  /** Of all that has been read, since it was last cleared. */
  #isChosen = false;

  constructor(setting: Setting, operation: Operation, held: Held) {
    this.algebra = setting.algebra;
    this.operation = operation;
    this.held = held;
    this.#setting = setting;
  }

  register(name: Name, _: number, bits: number | undefined): Value | undefined {
    const content = this.held[this.operation.template.names.indexOf(name)];
    const type = name.declaration?.type;
    if (!content || (type === ".pred") !== !bits || type === ".b128") return undefined;
    const { value } = content;
    this.#isChosen ||= content.isChosen;
    return value;
  }

  special(name: Name, selector?: string): Value | undefined {
    const special = specialRegisterOf(name, this.#setting.header);
    // An inline statement may run in any thread of any block.
    if (!special || this.#setting.header.isFragment) return undefined;
    return BLOCK_INDEX.test(special)
      ? constant(0)
      : specialValue(this.algebra, this.#setting.shape, special, selector);
  }

  anything(_: number, bits: number | undefined): Value {
    return this.#setting.contents.anything(bits);
  }

  /** Without `bits`, a predicate. */
  read(node: Syntax | undefined, bits?: number): Reading {
    this.#isChosen = false;
    const value = operandValue(this, node, 0, bits);
    return { value, isChosen: this.#isChosen };
  }

  /** The same, to be worked out later. */
  contentOf(node: Syntax | undefined, bits: number): Content {
    const { template, inputs, program } = this.operation;
    const { names } = template;
    const place = names.indexOf(node as Name);
    const whole = program.widths[inputs[place] ?? NO_REGISTER] === bits && this.held[place];
    if (whole) return whole;
    const own = node ? this.held.filter((_, index) => isWithin(names[index] as Name, node)) : [];
    return Content.of(() => operandValue(this, node, 0, bits), undefined, own);
  }

  /** Whether the instruction runs. */
  guard(): Reading {
    const content = this.held[0] ?? this.#setting.contents.unknown(undefined);
    const { value } = content;
    return this.operation.runsIf ? content : { value: not(this.algebra, value), isChosen: content.isChosen };
  }

  /** Of one of its outputs. `old` stays where a guard is false. */
  result(place: number, own: Content, old: Content | undefined): Value {
    const { algebra, operation } = this;
    const bits = operation.program.widths[operation.outputs[place] as number];
    const read = (node: Syntax | undefined, width?: number) => {
      const value = operandValue(this, node, 0, width);
      return bits && !width ? this.#decided(own, value) : value;
    };
    const value = writtenValue({
      algebra,
      instruction: operation.template.instruction,
      target: operation.template.targets[place] as Name,
      bits,
      read,
      name: undefined,
      loop: undefined,
      isInKernel: true,
    });
    if (!old) return value;
    return (bits ? select : selectPredicate)(
      algebra,
      this.#decided(own, this.guard().value),
      value,
      old.value,
    );
  }

  /** A choice between two numbers is a decision like that of a branch. */
  #decided(own: Content, predicate: Value): Value {
    own.isChosen ||= !isFixed(predicate);
    return this.#setting.inputs.put(predicate);
  }
}

function isWithin({ start }: Name, node: Syntax): boolean {
  return node.start <= start && start < node.end;
}

/** Those of one function. It is never entered twice by one thread, as recursion is not followed. */
export class Registers {
  readonly #setting: Setting;
  readonly #program: Program;
  readonly #shares: (Share | undefined)[];
  /** By the place of an output. What a guard may leave in it comes after the operation's inputs. */
  readonly #results: Compute<Operation>[] = [];

  constructor(setting: Setting, program: Program) {
    this.#setting = setting;
    this.#program = program;
    this.#shares = Array(program.widths.length).fill(undefined);
  }

  read(register: number, threads: Threads): Content {
    const { contents, live } = this.#setting;
    const bits = this.#program.widths[register];
    this.#shares[register] ??= withShare(undefined, live, contents.unknown(bits));
    return contents.of(this.#shares[register], threads, bits);
  }

  write(register: number, threads: Threads, content: Content): void {
    this.#shares[register] = withShare(this.#shares[register], threads, content);
  }

  forget(register: number, threads: Threads): void {
    const { live, contents } = this.#setting;
    if (!this.#shares[register] || threads === live) this.#shares[register] = undefined;
    else this.write(register, threads, contents.unknown(this.#program.widths[register]));
  }

  forgetOutputs({ outputs }: Operation, threads: Threads): void {
    for (let place = 0; place < outputs.length; place++) this.forget(outputs[place] as number, threads);
  }

  forgetWritten({ blocks }: Region, threads: Threads): void {
    for (const block of blocks)
      for (const register of this.#program.writtenIn(block)) this.forget(register, threads);
  }

  /** What a region writes then holds only for the inputs of this run. */
  markChosen({ blocks }: Region, threads: Threads): void {
    for (const block of blocks)
      for (const register of this.#program.writtenIn(block))
        if (this.#shares[register]) this.write(register, threads, chosen(this.read(register, threads)));
  }

  operandsOf(operation: Operation, threads: Threads): Operands {
    return new Operands(this.#setting, operation, this.#held(operation, threads));
  }

  /** `isGuardSettled` says that all the threads pass its guard. */
  compute(operation: Operation, threads: Threads, isGuardSettled: boolean): void {
    const { outputs } = operation;
    if (operation.traits.isOpaque || outputs.length === 0) {
      this.forgetOutputs(operation, threads);
      return;
    }
    const held = this.#held(operation, threads);
    const mayKeep = operation.runsIf !== undefined && !isGuardSettled;
    for (let place = 0; place < outputs.length; place++) {
      const register = outputs[place] as number;
      if ((this.#program.widths[register] ?? 0) > 64) this.forget(register, threads);
      else {
        const inputs = mayKeep ? [...held, this.read(register, threads)] : held;
        this.write(register, threads, Content.of(this.#resultAt(place), operation, inputs));
      }
    }
  }

  #held({ inputs }: Operation, threads: Threads): Held {
    const held = new Array<Content | undefined>(inputs.length);
    for (let place = 0; place < inputs.length; place++) {
      const register = inputs[place] as number;
      held[place] = register === NO_REGISTER ? undefined : this.read(register, threads);
    }
    return held;
  }

  #resultAt(place: number): Compute<Operation> {
    this.#results[place] ??= (operation, held, own) =>
      new Operands(this.#setting, operation, held).result(place, own, held[operation.inputs.length]);
    return this.#results[place];
  }
}
