// What a run must know of every instruction before it starts. The checker notes it as it reads, so that a run reads
// again only the instructions whose operands it needs.
import { DATA_TYPES, type DataType, type Effects, effectsOf } from "../isa/index.ts";
import type { Declaration, Instruction, Model, Name } from "../model/index.ts";

/** What all the instructions of one form have in common. */
export interface Traits {
  readonly effects: Effects;
  /** Its results are floats, or follow from them. */
  readonly isOpaque: boolean;
  readonly isAct: boolean;
  /** An act that synchronizes, or names the shared state space. */
  readonly isWatched: boolean;
  readonly isGeneric: boolean;
  /** The first that its modifiers name. */
  readonly type: DataType | undefined;
}

export function synchronizes(effects: Effects): boolean {
  const { starts, commits, waits, arrives, fences, aligned, maskOperand, kind } = effects;
  return (
    (starts ?? commits ?? waits ?? arrives ?? fences ?? aligned ?? maskOperand) !== undefined ||
    kind === "barrier"
  );
}

/** A copy keeps a value's bits, and so shows that two threads store the same. */
function isOpaque({ mnemonic: { opcode, modifiers } }: Instruction, { group }: Effects): boolean {
  if (group === "tensor-core") return true;
  return (
    opcode !== "mov" && modifiers.some((word) => DATA_TYPES.get(word)?.kind === "float") && opcode !== "ld"
  );
}

function traitsOf(instruction: Instruction, effects: Effects): Traits {
  const spaces = effects.accesses.map(({ space }) => space);
  return {
    effects,
    isOpaque: isOpaque(instruction, effects),
    isAct: synchronizes(effects) || spaces.some((space) => space !== ".param" && space !== "any"),
    isWatched: synchronizes(effects) || spaces.includes(".shared"),
    isGeneric: spaces.includes("generic"),
    type: instruction.mnemonic.modifiers.map((word) => DATA_TYPES.get(word)).find(Boolean),
  };
}

const isShared = ({ declaration }: Name): boolean => declaration?.space === ".shared";

function noTraitsYet(): Map<Effects, Traits> {
  return new Map();
}

/** Of some instructions in a row. */
export class Listing {
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly traits: Traits[] = [];
  /** One for each call. */
  readonly callees: (Declaration | undefined)[] = [];
  actCount = 0;
  namesShared = false;
  #known: Map<Effects, Traits> | undefined;

  add(model: Model, instruction: Instruction): void {
    this.#known ??= model.fact(noTraitsYet, undefined);
    const effects = effectsOf(instruction);
    let traits = this.#known.get(effects);
    if (!traits) {
      traits = traitsOf(instruction, effects);
      this.#known.set(effects, traits);
    }
    this.starts.push(instruction.start);
    this.ends.push(instruction.end);
    this.traits.push(traits);
    if (traits.isAct) this.actCount++;
    if (effects.control === "call") this.callees.push(instruction.syntax.callee?.declaration);
    this.namesShared ||= instruction.names.some(isShared);
  }
}

/** Add `shift` to its offsets. */
export interface Listed {
  readonly notes: Listing;
  readonly shift: number;
}
