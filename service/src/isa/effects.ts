// What an instruction does: the effects that its entry states, and those that its modifiers and operands show.
import { LISTINGS } from "./catalog.ts";
import { DATA_TYPES } from "./data-types.ts";
import { instructionNamedBy, type Mnemonic } from "./mnemonic.ts";
import { CHOICES, parseEffects, type Stated } from "./notation/effects.ts";
import type { Pattern } from "./notation/operands.ts";
import type { Form, InstructionClass, OperandRole } from "./types.ts";

export type InstructionGroup = InstructionClass | NonNullable<Stated["group"]> | "floating-point" | "integer";

export interface MemoryAccess {
  /** The index of the operand that says where. */
  readonly operand: number;
  readonly access: OperandRole["access"];
  /** A state space, `generic`, `tensor`, or `any` where a handle or a tensor map stands for the memory. */
  readonly space: string;
  /** The operand of a `matrix` is a descriptor, not an address. An `mbarrier` has 8 bytes. */
  readonly of: "data" | "mbarrier" | "matrix";
}

/** `notation/effects.ts` says what the stated ones mean. */
export interface Effects extends Omit<Stated, "group" | "bytes" | "accessesNothing" | "readsDescriptors"> {
  readonly group: InstructionGroup;
  /** Empty if the instruction has no form. */
  readonly accesses: readonly MemoryAccess[];
  /** What one thread moves at the address of its data, if the mnemonic tells. */
  readonly bytes?: number;
  /** The index of the operand that tells it instead. */
  readonly sizeOperand?: number;
  /** The index of the mask of the lanes that must all come. */
  readonly maskOperand?: number;
  /** The indices of the operands that may name a variable or a function outside brackets. */
  readonly symbolOperands: readonly number[];
}

/** The model's instructions are such. */
interface Resolved {
  readonly mnemonic: Mnemonic;
  readonly form?: Form | undefined;
}

const PRIVATE_SPACE = /^\.(param|local)/;
/** In the notation of operands. */
const WRITTEN_ADDRESS = /[=+]\[/;

function groupOf(
  stated: Stated,
  family: InstructionClass | undefined,
  types: readonly string[],
): InstructionGroup {
  if (stated.group || family !== "other" || types.length === 0) return stated.group ?? family ?? "other";
  return types.every((type) => /^\.([bsu]\d+(x\d)?|pred)$/.test(type)) ? "integer" : "floating-point";
}

function bytesOf(
  { bytes }: Stated,
  modifiers: readonly string[],
  [type = ""]: readonly string[],
): number | undefined {
  if (bytes !== "type") return Number(bytes) || undefined;
  const length = modifiers.find((modifier) => /^\.v\d+$/.test(modifier))?.slice(".v".length);
  const bits = DATA_TYPES.get(type)?.bits;
  return bits && (bits / 8) * Number(length ?? 1);
}

function accessesOf(stated: Stated, patterns: readonly Pattern[]): MemoryAccess[] {
  return patterns.flatMap(({ name, shape, access, space }, operand): MemoryAccess[] => {
    if (stated.readsDescriptors && name.startsWith("descriptor"))
      return [{ operand, access, space: ".shared", of: "matrix" }];
    if (stated.accessesNothing || (shape !== "address" && shape !== "coordinates")) return [];
    return [{ operand, access, space, of: name === "mbarrier" ? "mbarrier" : "data" }];
  });
}

function workOut({ mnemonic, form }: Resolved): Effects {
  const { opcode, modifiers, candidates } = mnemonic;
  const listings = LISTINGS.filter(({ instruction }) => instruction.opcode === opcode);
  // A wrong or newer mnemonic still does what its name says.
  const named = form?.instruction ?? instructionNamedBy(mnemonic);
  const listing = listings.find(({ instruction }) => instruction === named || listings.length === 1);
  const family = (listing ?? listings[0])?.family;
  const stated = parseEffects(`${family?.effects ?? ""}, ${listing?.entry.effects ?? ""}`, modifiers);
  const patterns = candidates.find((candidate) => candidate.form === form)?.patterns ?? [];
  const types = modifiers.filter((modifier) => DATA_TYPES.has(modifier));
  const written = <Word extends string>(words: readonly Word[]) =>
    words.find((word) => modifiers.includes(`.${word}`));
  const indicesOf = (test: (pattern: Pattern) => boolean) =>
    patterns.flatMap((each, index) => (test(each) ? index : []));

  const { accessesNothing, readsDescriptors, ...kept } = stated;
  const accesses = accessesOf(stated, patterns);
  const order = stated.order && (written(CHOICES.order) ?? stated.order);
  const isStrong = order !== undefined && order !== "weak";
  const mayWrite = form
    ? accesses.some(({ access }) => access !== "read")
    : listing?.entry.forms.some((text) => WRITTEN_ADDRESS.test(text));
  const isSeen =
    isStrong ||
    (stated.starts ?? stated.commits ?? stated.waits ?? stated.arrives ?? stated.fences) !== undefined ||
    (mayWrite && !modifiers.some((modifier) => PRIVATE_SPACE.test(modifier)));
  return {
    ...kept,
    group: groupOf(stated, family?.class, types),
    accesses,
    bytes: bytesOf(stated, modifiers, types),
    sizeOperand: stated.bytes === "size" ? indicesOf(({ name }) => name === "size")[0] : undefined,
    maskOperand: modifiers.includes(".sync") ? indicesOf(({ name }) => name === "mask")[0] : undefined,
    symbolOperands: indicesOf(({ flags, shape }) => flags.symbol || shape === "callee"),
    order,
    scope: isStrong ? (written(CHOICES.scope) ?? stated.scope) : undefined,
    hasSideEffect: stated.hasSideEffect ?? (isSeen || undefined),
  };
}

const known = new WeakMap<Form | Mnemonic, Effects>();

/** After the first call for a form, this is one look-up. */
export function effectsOf(instruction: Resolved): Effects {
  const key = instruction.form ?? instruction.mnemonic;
  let effects = known.get(key);
  if (!effects) {
    effects = workOut(instruction);
    known.set(key, effects);
  }
  return effects;
}

/** The opcodes that may have an effect, as the table spells it. To ask this is much quicker than `effectsOf`. */
export function opcodesWith(...effects: string[]): Set<string> {
  const listings = LISTINGS.filter(({ family, entry }) =>
    effects.some((effect) => `${family.effects} ${entry.effects}`.includes(effect)),
  );
  return new Set(listings.map(({ instruction }) => instruction.opcode));
}

/** The opcodes that pass control on in one of these ways, for a search of the text. */
export function opcodesThat(...controls: NonNullable<Effects["control"]>[]): string[] {
  return [...opcodesWith(...controls.map((each) => `control=${each}`))];
}
