// Runs a function's threads on real numbers, one after another, until they end, meet at a `shfl` or are blocked.
// An instruction that it does not know writes arbitrary numbers.
import { finish } from "../../../src/document/index.ts";
import { type Body, type Flow, flowOf, type Loop } from "../../../src/flow/index.ts";
import {
  type Declaration,
  evaluate,
  type Instruction,
  isName,
  type Model,
  type Name,
  partsOf,
  type Syntax,
  specialRegisterOf,
} from "../../../src/model/index.ts";
import {
  ARITHMETIC,
  asType,
  COMPARISONS,
  clamped,
  PRED,
  shuffledLane,
  type Type,
  U32,
} from "./arithmetic.ts";
import type { Launch } from "./launch.ts";

/** What can have happened on the way to a number. A set of them has a bit for each. */
export const OVERFLOWED = 1;
export const SHUFFLED_APART = 2;

export interface Datum {
  /** Never negative. */
  readonly value: bigint;
  readonly history: number;
}

export class Thread {
  /** In its block, with `%tid.x` changing fastest. */
  readonly index: number;
  readonly registers = new Map<string, Datum>();
  /** The turns that it has done of each loop around it, from the outermost. */
  turns = new Map<Loop, number>();
  /** The same as text. */
  turn = "";
  /** Of the conditions of the jumps that it has come by. */
  history = 0;
  /** It is `waiting` at a `shfl`, `blocked` by its observer, and `stopped` by a trap, a hang, undefined behaviour or the limit on steps. */
  state: "running" | "waiting" | "blocked" | "ended" | "stopped" = "running";
  next = 0;
  steps = 0;

  constructor(index: number) {
    this.index = index;
  }
}

export interface Observer {
  /** Its guard has let it run. `history` is that of the guard and of the way there. */
  before(instruction: Instruction, thread: Thread, history: number): void;
  after(instruction: Instruction, thread: Thread): void;
  /** Without it, shared memory holds anything. */
  loadShared?(address: bigint, bytes: number): bigint;
}

const U64: Type = { bits: 64, isSigned: false };
/** They give equal results for equal operands, though the machine may not know which. */
const PURE =
  /^(?:add|sub|mul|mad|fma|div|rem|abs|neg|min|max|cvt|mov|set|setp|selp|slct|sad|bfind|fns|bmsk|szext|dp[24]a|prmt|lop3|m(?:ul|ad)24|rcp|r?sqrt|sin|cos|lg2|ex2|tanh|testp|copysign|v(?:add|sub|absdiff|min|max|shl|shr|mad|set|avrg)[24]?)$/;

function typeOf(word: string): Type | undefined {
  const [, kind, bits] = /^\.([bsu])(8|16|32|64)$/.exec(word) ?? [];
  return word === ".pred" ? PRED : kind ? { bits: Number(bits), isSigned: kind === "s" } : undefined;
}

/** What an instruction's mnemonic says. Its `type` is undefined if it works on other things than integers. */
function decode({ mnemonic: { opcode, modifiers } }: Instruction) {
  const types = modifiers.filter((word) => /^\.([bsufe]\d|bf\d|tf|ue|pred)/.test(word)).map(typeOf);
  const bitsOnly = /^(mov|selp|ldu?)$/.test(opcode) && modifiers.find((word) => /^\.f(32|64)$/.test(word));
  const [type, from] = bitsOnly
    ? [typeOf(bitsOnly.replace("f", "b"))]
    : types.includes(undefined)
      ? []
      : types;
  const space = modifiers.find((word) => /^\.(global|shared|local|const|param)/.test(word))?.split("::")[0];
  const signed = type && { ...type, isSigned: true };
  const readsIndex =
    /^(shr|div|rem|bfe|min|max)$/.test(opcode) || modifiers.some((word) => /^\.(hi|wide)$/.test(word));
  return { type, from, signed, space, readsIndex };
}

function cached<Key extends object, Result>(make: (key: Key) => Result): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) => known.get(key) ?? (known.set(key, make(key)).get(key) as Result);
}

const decoded = cached(decode);
const storageOf = cached(({ declaration, text }: Name) => {
  const type = declaration?.type ?? (/^%p\d/.test(text) ? ".pred" : "");
  const bits = type === ".pred" ? 1 : Number(/\d+/.exec(type)?.[0] ?? 64) * (type.endsWith("x2") ? 2 : 1);
  return { key: declaration ? `${text} ${declaration.start}` : text, bits };
});

export class Program {
  readonly model: Model;
  readonly flow: Flow;
  readonly isKernel: boolean;
  readonly instructions: Instruction[] = [];
  /** The instruction after each label, and the labels of each list. */
  readonly places = new Map<Declaration | undefined, number>();
  readonly lists = new Map<Declaration | undefined, (Declaration | undefined)[]>();
  /** For each instruction, the labels between it and the one before. */
  readonly labels: Declaration[][] = [[]];
  /** By their spelling, unless several share it. */
  readonly registers = new Map<string, Name | undefined>();

  constructor(model: Model, body: Body) {
    this.model = model;
    this.flow = finish(flowOf(model, body));
    this.isKernel = "kind" in body && body.kind === "kernel_definition";
    for (const statement of body.segments.flatMap((segment) => finish(model.read(segment)))) {
      if (statement.kind === "instruction") this.labels[this.instructions.push(statement)] = [];
      if (statement.kind === "label" && statement.name?.declaration) {
        this.places.set(statement.name.declaration, this.instructions.length);
        this.labels[this.instructions.length]?.push(statement.name.declaration);
      }
      if (statement.kind === "branch_targets_directive")
        this.lists.set(
          statement.name?.declaration,
          statement.target.map((each) => (isName(each) ? each.declaration : undefined)),
        );
    }
    for (const name of this.instructions.flatMap(({ names }) =>
      names.filter((each) => this.isRegister(each)),
    )) {
      const isAlone =
        !this.registers.has(name.text) || this.registers.get(name.text)?.declaration === name.declaration;
      this.registers.set(name.text, isAlone ? name : undefined);
    }
  }

  isRegister(name: Name): boolean {
    if (name.declaration) return name.declaration.space === ".reg" && !name.declaration.vector;
    return name.kind === "register" && !specialRegisterOf(name, this.model.moduleAt(name.start).header);
  }
}

export class Machine {
  readonly program: Program;
  readonly launch: Launch;
  readonly #observer: Observer;
  readonly #maxSteps: number;
  /** Of what the present instruction has read. */
  #history = 0;

  constructor(program: Program, launch: Launch, observer: Observer, maxSteps: number) {
    this.program = program;
    this.launch = launch;
    this.#observer = observer;
    this.#maxSteps = maxSteps;
  }

  runWarp(warp: number): Thread[] {
    const lanes = this.start(warp);
    this.advance(lanes);
    for (const thread of lanes) if (thread.state === "waiting") thread.state = "stopped";
    return lanes;
  }

  start(warp: number): Thread[] {
    const count = Math.min(32, this.launch.size - 32 * warp);
    const lanes = Array.from({ length: count }, (_, lane) => new Thread(32 * warp + lane));
    for (const thread of lanes) {
      // Not all need call a function.
      if (!this.program.isKernel && this.launch.hash(`${thread.index}`) % 8 === 0) thread.state = "ended";
      this.#fallTo(thread, 0);
    }
    return lanes;
  }

  /** Runs a warp's lanes as far as they can go. */
  advance(lanes: readonly Thread[]): void {
    do {
      for (const thread of lanes) while (thread.state === "running") this.#step(thread);
    } while (this.#shuffle(lanes));
  }

  /** Until it is written, it holds anything. */
  register(thread: Thread, name: Name): Datum {
    const { key } = storageOf(name);
    if (!thread.registers.has(key))
      this.#set(thread, name, this.launch.arbitrary(`${key} ${thread.index}`), 0);
    return thread.registers.get(key) as Datum;
  }

  operand(thread: Thread, node: Syntax, type: Type): Datum {
    this.#history = 0;
    const value = this.#read(thread, node, type);
    return { value, history: this.#history };
  }

  #set(thread: Thread, name: Syntax | undefined, value: bigint, history: number): void {
    if (!name || !isName(name)) return;
    const { key, bits } = storageOf(name);
    thread.registers.set(key, { value: BigInt.asUintN(bits, value), history });
  }

  #read(thread: Thread, node: Syntax | undefined, type: Type): bigint {
    return node ? asType(this.#whole(thread, node, type), type) : 0n;
  }

  #whole(thread: Thread, node: Syntax, type: Type): bigint {
    const { launch, program } = this;
    const part = (each: Syntax | undefined) => this.#read(thread, each, type);
    if (isName(node) && (program.isRegister(node) || (node.kind === "identifier" && !node.declaration))) {
      const { value, history } = this.register(thread, node);
      this.#history |= history;
      return value;
    }
    if (isName(node) && node.declaration?.space && node.declaration.space !== ".reg")
      return launch.addressOf(node.declaration);
    if (node.kind === "negation")
      return node.operator?.text === "!" ? 1n - part(node.operand) : -part(node.operand);
    if (node.kind === "address" || node.kind === "offset_expression") {
      const sign = node.kind === "address" && node.operator?.text === "-" ? -1n : 1n;
      const [base = 0n, offset = 0n] = [node.base, node.offset].map((each) =>
        BigInt.asIntN(type.bits, part(each)),
      );
      // A short register is widened, as by `cvt`.
      if (node.base && isName(node.base) && program.isRegister(node.base))
        this.#noted(base, Math.min(storageOf(node.base).bits, type.bits));
      return this.#noted(base + sign * offset, type.bits);
    }
    if (node.kind === "array_element") {
      const { type: element = "", vector = 1 } = node.base?.declaration ?? {};
      return (
        part(node.base) + part(node.index) * BigInt((vector * Number(/\d+/.exec(element)?.[0] ?? 8)) / 8)
      );
    }
    if (node.kind === "vector") {
      const bits = Math.ceil(type.bits / node.children.length);
      return node.children.reduceRight(
        (high, each) => (high << BigInt(bits)) | this.#read(thread, each, { bits, isSigned: false }),
        0n,
      );
    }
    const constant = isName(node) || node.kind === "selection" ? undefined : evaluate(node);
    if (constant?.kind === "integer" && constant.value !== undefined)
      return type === PRED ? BigInt(constant.value !== 0n) : constant.value;
    if (node.kind === "float_literal") return launch.arbitrary(node.text);
    return launch.special(node.text, thread.index) ?? this.#anything(thread, node);
  }

  #anything(thread: Thread, { start }: { start: number }): bigint {
    return this.launch.arbitrary(`${start} ${thread.index} ${thread.steps}`);
  }

  #noted(value: bigint, bits: number): bigint {
    if (bits >= 32 && BigInt.asIntN(bits, value) !== value) this.#history |= OVERFLOWED;
    return value;
  }

  /** Counts a turn if `block` heads a loop, and forgets the loops that it is outside. */
  #enter(thread: Thread, block: number, isAtStart: boolean): void {
    const loops: Loop[] = [];
    for (let loop = this.program.flow.loopOf(block); loop; loop = loop.outer) loops.unshift(loop);
    const turnOf = (loop: Loop) => {
      const done = thread.turns.get(loop);
      return done === undefined ? 0 : done + Number(isAtStart && loop.header === block);
    };
    if (loops.length + thread.turns.size === 0) return;
    thread.turns = new Map(loops.map((loop) => [loop, turnOf(loop)]));
    thread.turn = [...thread.turns.values()].join();
  }

  #passLabel(thread: Thread, label: Declaration): void {
    const { flow } = this.program;
    const block = flow.blockAt(label.start);
    this.#enter(thread, block, flow.graph.blocks[block]?.label === label);
  }

  #fallTo(thread: Thread, place: number, from?: Declaration): void {
    const labels = this.program.labels[place] ?? [];
    for (const label of labels.slice(from ? labels.indexOf(from) : 0)) this.#passLabel(thread, label);
    thread.next = place;
  }

  #step(thread: Thread): void {
    const { instructions, flow } = this.program;
    const instruction = instructions[thread.next];
    if (!instruction || thread.steps++ > this.#maxSteps) {
      thread.state = instruction ? "stopped" : "ended";
      return;
    }
    const [innermost, block] = [[...thread.turns.keys()].at(-1), flow.blockAt(instruction.start)];
    if (innermost !== flow.loopOf(block)) this.#enter(thread, block, false);
    const { guard, mnemonic } = instruction;
    this.#history = thread.history;
    const runs = !guard || (this.#read(thread, guard.predicate, PRED) === 1n) !== Boolean(guard.operator);
    const history = this.#history;
    const isJump =
      ["bra", "brx", "ret", "exit", "trap"].includes(mnemonic.opcode) ||
      instruction.syntax.callee?.declaration?.signature?.directives.includes(".noreturn");
    // A thread that a guard keeps from an instruction is where it is because of that guard.
    if (isJump || !runs) thread.history = history;
    if (runs) this.#observer.before(instruction, thread, history);
    this.#history = history;
    if (runs && isJump) this.#jump(thread, instruction);
    else if (runs && mnemonic.opcode === "shfl") thread.state = "waiting";
    else {
      if (runs) this.#execute(thread, instruction);
      if (runs) this.#observer.after(instruction, thread);
      this.#fallTo(thread, thread.next + 1);
    }
  }

  #jump(thread: Thread, { mnemonic: { opcode }, syntax, operands }: Instruction): void {
    const { lists, places, flow } = this.program;
    let label = syntax.target?.declaration;
    if (opcode === "brx") {
      const list = flow.graph.blocks.findIndex((block) => block.label === label);
      label = lists.get(label)?.[Number(this.#read(thread, operands[0]?.syntax, U32))];
      thread.history = this.#history;
      if (list >= 0) this.#enter(thread, list, true);
    }
    const place = places.get(label);
    if (place !== undefined) this.#fallTo(thread, place, label);
    else thread.state = opcode === "ret" || opcode === "exit" ? "ended" : "stopped";
  }

  #execute(thread: Thread, instruction: Instruction): void {
    const { operands, mnemonic, names, form, problem } = instruction;
    const destination = operands[0]?.syntax;
    const targets = !destination || isName(destination) ? [destination] : partsOf(destination);
    const results = problem ? undefined : this.#results(thread, instruction, targets.length);
    if (results) {
      for (const [index, each] of targets.entries())
        this.#set(thread, each, results[index] ?? this.#anything(thread, each ?? instruction), this.#history);
      return;
    }
    const isPure = form && PURE.test(mnemonic.opcode);
    const inputs = isPure && operands.slice(1).flatMap(({ syntax }) => this.#inputsIn(thread, syntax));
    const written = operands.filter(
      ({ access, syntax }) => (!form || access !== "read") && !/^\[/.test(syntax.text),
    );
    for (const name of names) {
      if (!written.some(({ syntax }) => syntax.start <= name.start && name.end <= syntax.end)) continue;
      const value = inputs ? this.launch.arbitrary(`${name.start} ${inputs}`) : this.#anything(thread, name);
      this.#set(thread, name, value, this.#history);
    }
  }

  #inputsIn(thread: Thread, node: Syntax): bigint[] {
    return node.kind === "vector"
      ? node.children.map((each) => this.#read(thread, each, U64))
      : [this.#read(thread, node, node.kind === "negation" ? PRED : U64)];
  }

  /** One for each part of the destination. Undefined if the instruction is not known. */
  #results(thread: Thread, instruction: Instruction, count: number): bigint[] | undefined {
    const { opcode, modifiers } = instruction.mnemonic;
    const has = (word: string) => modifiers.includes(word);
    const { type, from, signed, space, readsIndex } = decoded(instruction);
    if (opcode === "isspacep")
      return [
        BigInt(this.launch.spaceAt(this.#read(thread, instruction.operands[1]?.syntax, U64)) === space),
      ];
    if (!type) return undefined;
    const at = (index: number, as = type) => this.#read(thread, instruction.operands[index + 1]?.syntax, as);
    const each = (make: (index: number) => bigint) =>
      Array.from({ length: count }, (_, index) => make(index));
    // An index that is negative, where it is read as unsigned, has overflowed too.
    const asIndex = (index: number, as: Type) => this.#noted(at(index, as), as.bits);
    switch (opcode) {
      case "mov": {
        const bits = type.bits / count;
        if (count > 1) this.#noted(at(0), bits);
        return each((index) => BigInt.asUintN(bits, at(0) >> BigInt(index * bits)));
      }
      case "cvt":
        if (!from || has(".pack")) return undefined;
        if (from.bits < type.bits) asIndex(0, from);
        this.#noted(at(0, { ...from, isSigned: true }), type.bits);
        return [has(".sat") ? clamped(at(0, from), type) : asType(at(0, from), type)];
      case "cvta":
        return [asType(at(0) + (has(".to") ? -1n : 1n) * this.launch.windowOf(space ?? ""), type)];
      case "ld":
      case "ldu":
        return each((index) => asType(this.#load(thread, instruction, space, (index * type.bits) / 8), type));
      case "setp": {
        const holds =
          COMPARISONS[modifiers.find((word) => word in COMPARISONS) ?? ""]?.(at(0), at(1)) ?? false;
        const other = at(2, PRED);
        return [BigInt(holds), BigInt(!holds)].map((own) =>
          has(".and") ? own & other : has(".or") ? own | other : has(".xor") ? own ^ other : own,
        );
      }
    }
    if (count > 1) return undefined;
    if (readsIndex) asIndex(0, type);
    if (has(".wide")) asIndex(1, type);
    const result = ARITHMETIC[opcode]?.({
      bits: type.bits,
      isSigned: type.isSigned,
      second: from,
      has,
      at,
      exact: (compute, length) =>
        this.#noted(compute(...Array.from({ length }, (_, index) => at(index, signed))), type.bits),
      narrow: (value, bits) => {
        if (bits >= Math.max(type.bits - 8, 24) && value >> BigInt(bits) !== 0n) this.#history |= OVERFLOWED;
      },
      unspecified: () => this.launch.arbitrary(`${opcode} ${at(0)} ${at(1)}`),
    });
    const bits = has(".wide") ? 2 * type.bits : /^(popc|clz)$/.test(opcode) ? 32 : type.bits;
    return result === undefined
      ? undefined
      : [BigInt.asUintN(bits, has(".wide") ? this.#noted(result, bits) : result)];
  }

  /** Memory that can be written may change between one warp's load and another's. */
  #load(thread: Thread, instruction: Instruction, stated: string | undefined, offset: number): bigint {
    const { launch, program } = this;
    const { modifiers, opcode } = instruction.mnemonic;
    const type = stated === ".shared" ? U32 : U64;
    const address = this.#read(thread, instruction.operands[1]?.syntax, type) + BigInt(offset);
    const space = stated ?? launch.spaceAt(address);
    const within = stated ? address : address - launch.windowOf(space);
    if (space === ".shared" && this.#observer.loadShared) return this.#observer.loadShared(within, 8);
    const variable = space === ".param" && program.isKernel ? launch.variableAt(within) : undefined;
    if (variable?.kind === "parameter")
      return launch.parameter(variable, Number(within - launch.addressOf(variable)));
    const isStrong = modifiers.some((word) => /^\.(volatile|relaxed|acquire)/.test(word));
    if (space === ".local" || space === ".param" || isStrong)
      return this.#anything(thread, { start: instruction.start + offset });
    const isFrozen = space === ".const" || opcode === "ldu" || modifiers.includes(".nc");
    return launch.arbitrary(`${address} ${isFrozen || [instruction.start, thread.index >> 5, thread.turn]}`);
  }

  /** Lets the lanes go on that have all come which their mask names. They need not be at one instruction. */
  #shuffle(lanes: readonly Thread[]): boolean {
    const waiting = lanes.filter(({ state }) => state === "waiting");
    const requests = waiting.map((thread) => {
      const instruction = this.program.instructions[thread.next] as Instruction;
      const { operands, mnemonic, guard } = instruction;
      this.#history = thread.history;
      this.#read(thread, guard?.predicate, PRED);
      const [value = 0n, b, c, mask = 0n] = [1, 2, 3, 4].map((index) =>
        this.#read(thread, operands[index]?.syntax, U32),
      );
      const mode = mnemonic.modifiers.find((word) => /^\.(up|down|bfly|idx)$/.test(word)) ?? "";
      const source = shuffledLane(mode, thread.index % 32, Number(b), Number(c));
      const place = `${thread.next} ${thread.turn}`;
      const group = `${mode} ${operands[4] ? mask : place}`;
      return { thread, instruction, value, mask, source, place, group, history: this.#history };
    });
    const byLane = new Map(requests.map((request) => [request.thread.index % 32, request]));
    const ready = requests.filter(({ mask, group }) =>
      lanes.every(
        ({ state }, lane) =>
          state === "ended" || !((mask >> BigInt(lane)) & 1n) || byLane.get(lane)?.group === group,
      ),
    );
    for (const request of ready) {
      const { thread, instruction, source, group, place, history } = request;
      const partner = source === undefined ? request : byLane.get(source);
      thread.state = partner?.group === group ? "running" : "stopped";
      if (!partner || thread.state === "stopped") continue;
      const destination = instruction.operands[0]?.syntax as Syntax;
      const [first, second] = isName(destination) ? [destination] : partsOf(destination);
      const all = history | partner.history | (partner.place === place ? 0 : SHUFFLED_APART);
      this.#set(thread, first, partner.value, all);
      this.#set(thread, second, BigInt(source !== undefined), all);
      this.#observer.after(instruction, thread);
      this.#fallTo(thread, thread.next + 1);
    }
    return ready.length > 0;
  }
}
