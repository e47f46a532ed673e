// The value that an instruction writes, given those of its operands.
import type { Loop } from "../flow/index.ts";
import { DATA_TYPES, type DataType, effectsOf, stateSpace } from "../isa/index.ts";
import { type Instruction, type Name, partsOf, type Syntax, sizeOf } from "../model/index.ts";
import { baseOf } from "./addresses.ts";
import type { Algebra, Traits } from "./algebra.ts";
import { Assumes } from "./assumptions.ts";
import { shiftLeft, shiftRight } from "./bits.ts";
import { COMPUTATIONS } from "./computations.ts";
import { withRemainders } from "./division.ts";
import { and, equal, less, not, or, PREDICATE, select, xor } from "./predicates.ts";
import { entryOf, Spread, WARP_SIZE, wider } from "./tables.ts";
import {
  boundsOfType,
  constant,
  constantOf,
  isFixed,
  keyOf,
  numberAt,
  ofEntries,
  ofUnknown,
  spreadOf,
  spreadOfUnknowns,
  unknownsOf,
  type Value,
} from "./value.ts";

/** One write of one register. */
export interface Write {
  readonly algebra: Algebra;
  readonly instruction: Instruction;
  readonly target: Name;
  /** What a formula may call its value. */
  readonly name: string | undefined;
  /** Of the register. Undefined for a predicate. */
  readonly bits: number | undefined;
  /** The innermost around it. */
  readonly loop: Loop | undefined;
  readonly isInKernel: boolean;
  /** An operand or an address, cut to a width. Without one, a predicate. */
  read(operand: Syntax | undefined, bits?: number): Value;
}

/** What they do to a float they would do to an integer. */
const MOVES = new Set(["mov", "ld", "ldu"]);
const LINEAR = new Set(["add", "sub", "neg", "mul.lo", "mad.lo", "shl", "mov", "selp"]);
const LOGIC = new Map(Object.entries({ and, or, xor }));
/** Each order, as whether its operands are swapped and its result is negated. */
const ORDERS = new Map<string | undefined, readonly [boolean, boolean]>(
  Object.entries({
    ".lt": [false, false],
    ".lo": [false, false],
    ".gt": [true, false],
    ".hi": [true, false],
    ".ge": [false, true],
    ".hs": [false, true],
    ".le": [true, true],
    ".ls": [true, true],
  }),
);
/** How many low bits of a window's start are 0, so that `cvta` keeps any alignment that a variable can ask for. */
const WINDOW_ZEROS = 16;

function isInteger(type: DataType | undefined): type is DataType {
  return (type?.kind === "integer" || type?.kind === "bits") && type.bits >= 8 && type.bits <= 64;
}

const isSignedType = ({ name }: DataType): boolean => name.startsWith(".s");

/** An unknown that stands for the whole register. */
function anything({ algebra, bits, loop, name }: Write, traits: Traits = {}): Value {
  const { min, max } = bits === undefined ? PREDICATE : traits;
  const { spread, isSeldom } = traits;
  return algebra.unknown(bits ?? 32, { name, loop, min, max, spread, isSeldom });
}

/** Where the target stands in a vector or a pair. */
function placeOf({ instruction, target }: Write): number {
  const destination = instruction.operands[0]?.syntax as Syntax;
  return destination === target ? 0 : Math.max(partsOf(destination).indexOf(target), 0);
}

function compared(write: Write, type: DataType): Value | undefined {
  const { algebra, instruction, read } = write;
  const { operands, mnemonic } = instruction;
  const { modifiers } = mnemonic;
  const a = withRemainders(algebra, read(operands[1]?.syntax, type.bits));
  const b = withRemainders(algebra, read(operands[2]?.syntax, type.bits));
  const order = ORDERS.get(modifiers.find((word) => ORDERS.has(word)));
  const test = order
    ? less(algebra, order[0] ? b : a, order[0] ? a : b, isSignedType(type))
    : equal(algebra, a, b);
  const isNegated = (order ? order[1] : modifiers.includes(".ne")) !== (placeOf(write) === 1);
  const result = isNegated ? not(algebra, test) : test;
  const combine = operands[3] && modifiers.map((word) => LOGIC.get(word.slice(1))).find(Boolean);
  return combine ? combine(algebra, result, read(operands[3]?.syntax)) : result;
}

/** Known for the generic address of a variable. A kernel's parameters lie within the global window. */
function isInSpace({ instruction, read }: Write): Value | undefined {
  const base = baseOf(read(instruction.operands[1]?.syntax, 64));
  if (base?.unknown.kind !== "variable" || !base.isGeneric || base.space === ".param") return undefined;
  return constant(Number(base.space === instruction.mnemonic.modifiers.map(stateSpace).find(Boolean)));
}

function predicateOf(write: Write, type: DataType | undefined): Value | undefined {
  const { algebra, instruction, read } = write;
  const { opcode } = instruction.mnemonic;
  if (opcode === "setp") return isInteger(type) ? compared(write, type) : undefined;
  if (opcode === "isspacep") return isInSpace(write);
  // These pick a leader, or tell each lane of its own partner.
  if (effectsOf(instruction).maskOperand !== undefined) return anything(write, { isSeldom: true });
  if (type?.kind !== "predicate") return undefined;
  const [, a, b] = instruction.operands.map(({ syntax }) => syntax);
  if (opcode === "mov") return read(a);
  return opcode === "not" ? not(algebra, read(a)) : LOGIC.get(opcode)?.(algebra, read(a), read(b));
}

function moved(write: Write, type: DataType): Value | undefined {
  const { algebra, instruction, read } = write;
  const destination = instruction.operands[0]?.syntax;
  const source = instruction.operands[1]?.syntax;
  if (source?.kind === "vector") {
    const width = type.bits / source.children.length;
    return source.children.reduce(
      (sum, part, index) => {
        const widened = algebra.widen(read(part, width), type.bits, false);
        return algebra.add(sum, shiftLeft(algebra, widened, constant(index * width)));
      },
      constant(0, type.bits),
    );
  }
  const value = read(source, type.bits);
  if (destination?.kind !== "vector") return value;
  const width = type.bits / destination.children.length;
  return algebra.resize(shiftRight(algebra, value, constant(placeOf(write) * width), false), width, false);
}

function convertedAddress({ algebra, instruction, read }: Write, { bits }: DataType): Value {
  const { modifiers } = instruction.mnemonic;
  const space = modifiers.map(stateSpace).find(Boolean);
  const address = read(instruction.operands[1]?.syntax, bits);
  // A global address is its own generic one.
  if (space === ".global") return address;
  const traits = { kind: "window", space, spread: Spread.block, zeros: WINDOW_ZEROS } as const;
  const window = algebra.unknown(bits, traits, `window ${space} ${bits}`);
  return modifiers.includes(".to") ? algebra.subtract(address, window) : algebra.add(address, window);
}

function loaded(write: Write, type: DataType): Value | undefined {
  const { algebra, instruction, isInKernel, read, bits = 0 } = write;
  const { accesses, order, readsOnlyConstantData } = effectsOf(instruction);
  const access = accesses[0];
  if (!access || (order ?? "weak") !== "weak" || access.space === ".local") return undefined;
  const address = read(instruction.operands[access.operand]?.syntax, access.space === ".shared" ? 32 : 64);
  const base = baseOf(address);
  const space = access.space === "generic" ? base?.space : access.space;
  const { declaration } = base?.unknown ?? {};
  if (space === ".param" && (!isInKernel || declaration?.kind !== "parameter")) return undefined;
  if (space === undefined || space === ".local") return undefined;
  const offset = Number(address.constant) + (placeOf(write) * type.bits) / 8;
  if (space === ".param" && declaration && address.terms.length === 1 && offset >= 0) {
    const key = `${keyOf(address)} ${offset} ${type.bits}`;
    const known = algebra.known(key);
    if (known) return known;
    const short = declaration.name.replace(/^.*_(?=param_\d+$)/, "");
    const name =
      offset === 0 && !declaration.dimensions && 8 * sizeOf(declaration) === type.bits
        ? short
        : `${short}[${offset}]`;
    const traits = { kind: "parameter", declaration, name, spread: Spread.block } as const;
    return algebra.unknown(type.bits, traits, key);
  }
  // Memory that can change may do so between one warp's load and another's.
  const isFrozen = readsOnlyConstantData || space === ".const" || space === ".param";
  const spread = wider(spreadOf(address), isFrozen ? Spread.block : Spread.warp);
  if (spread < Spread.thread && !isFrozen) algebra.assumed |= Assumes.lockstep;
  if (spread < Spread.thread && access.space === "generic" && base?.unknown.kind === "parameter")
    algebra.assumed |= Assumes.globalPointer;
  return anything(
    write,
    bits > type.bits ? { spread, ...boundsOfType(type.bits, isSignedType(type)) } : { spread },
  );
}

/** A `shfl.idx` in which the whole warp reads one lane. */
function broadcast(write: Write): Value | undefined {
  const { algebra, instruction, read } = write;
  if (!instruction.mnemonic.modifiers.includes(".idx")) return undefined;
  const [lane, clamp] = [2, 3].map((index) => read(instruction.operands[index]?.syntax, 32)) as [
    Value,
    Value,
  ];
  if (constantOf(clamp) !== BigInt(WARP_SIZE - 1) || spreadOf(lane) === Spread.thread) return undefined;
  const value = read(instruction.operands[1]?.syntax, 32);
  // Lanes that have gone different ways can still meet, each at its own `shfl`.
  algebra.assumed |= Assumes.lockstep;
  if (spreadOf(value) <= Spread.warp) return value;
  if (!isFixed(lane) || spreadOfUnknowns({ unknowns: unknownsOf(value) }) === Spread.thread)
    return anything(write, { spread: Spread.warp });
  const { tables } = algebra;
  const sourceOf = (thread: number) => (thread & -WARP_SIZE) + (numberAt(lane, thread) & (WARP_SIZE - 1));
  let result = constant(value.constant);
  for (const { unknowns, factor } of value.terms) {
    const own = tables.of(`shfl ${keyOf(ofEntries(factor))} ${keyOf(lane)}`, (thread) =>
      entryOf(factor, sourceOf(thread)),
    );
    if (own === undefined) return anything(write, { spread: Spread.warp });
    result = algebra.add(
      result,
      unknowns.reduce((all, each) => algebra.multiply(all, ofUnknown(each, 32)), ofEntries(own)),
    );
  }
  return result;
}

/** Any integer instruction that touches nothing but its operands gives equal results for equal operands. */
function someFunction(write: Write): Value | undefined {
  const { instruction, read } = write;
  const { group, readsCarry, hasSideEffect, accesses, maskOperand, aligned } = effectsOf(instruction);
  if (
    group !== "integer" ||
    readsCarry ||
    hasSideEffect ||
    accesses.length > 0 ||
    maskOperand !== undefined ||
    aligned
  )
    return undefined;
  const sources = instruction.operands.slice(1).map(({ syntax, value }) => {
    const type = value.kind === "register" && !value.selector ? DATA_TYPES.get(value.type ?? "") : undefined;
    return value.kind === "integer"
      ? Spread.block
      : isInteger(type)
        ? spreadOf(read(syntax, type.bits))
        : Spread.thread;
  });
  return sources.length > 0 ? anything(write, { spread: sources.reduce(wider) }) : undefined;
}

/** In the width of the instruction's type, or of the register. */
function integerOf(write: Write, types: readonly DataType[]): Value | undefined {
  const { algebra, instruction, read } = write;
  const { mnemonic, operands } = instruction;
  const type = types[0] as DataType;
  const from = types[1];
  const { bits } = type;
  const operand = (index: number, width = bits) => {
    const value = read(operands[index + 1]?.syntax, width);
    return LINEAR.has(instruction.name) ? value : withRemainders(algebra, value);
  };
  const isPlain = mnemonic.modifiers.length === types.length;
  switch (mnemonic.opcode) {
    case "mov":
      return moved(write, type);
    case "cvt":
      return from && isPlain ? algebra.resize(operand(0, from.bits), bits, isSignedType(from)) : undefined;
    case "cvta":
      return convertedAddress(write, type);
    case "selp":
      return select(algebra, read(operands[3]?.syntax), operand(0), operand(1));
    case "shfl":
      return broadcast(write);
    case "ld":
    case "ldu":
      return loaded(write, type);
  }
  const computation = COMPUTATIONS.get(instruction.name);
  const isUnderstood =
    operands[0]?.syntax.start === write.target.start &&
    (isPlain ||
      mnemonic.modifiers.every(
        (word) =>
          DATA_TYPES.has(word) || instruction.name.endsWith(word) || computation?.takes?.includes(word),
      ));
  return isUnderstood
    ? computation?.result({
        algebra,
        bits,
        isSigned: isSignedType(type),
        modifiers: mnemonic.modifiers,
        operand,
      })
    : undefined;
}

/** What the target holds afterwards, if the instruction runs. */
export function writtenValue(write: Write): Value {
  const { algebra, instruction, bits } = write;
  if (instruction.problem || !instruction.form) return anything(write);
  const types: DataType[] = [];
  for (const word of instruction.mnemonic.modifiers) {
    const named = DATA_TYPES.get(word);
    if (named) types.push(named);
  }
  const type = types[0];
  if (bits === undefined) return predicateOf(write, type) ?? anything(write);
  const movesBits =
    MOVES.has(instruction.mnemonic.opcode) && (type?.name === ".f32" || type?.name === ".f64");
  if (!type || !(movesBits || types.every(isInteger))) return anything(write);
  const value = integerOf(write, types);
  return value ? algebra.resize(value, bits, isSignedType(type)) : (someFunction(write) ?? anything(write));
}
