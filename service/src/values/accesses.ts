// The global and shared accesses of an instruction, each with its address and its pattern.
import { type Effects, effectsOf, type MemoryAccess } from "../isa/index.ts";
import type { Instruction } from "../model/index.ts";
import { baseOf } from "./addresses.ts";
import { Assumes } from "./assumptions.ts";
import { Clamps } from "./clamps.ts";
import type { Answer, FunctionValues } from "./function-values.ts";
import { Merging } from "./merging.ts";
import { type Addresses, type Allowance, type Pattern, Patterns, SECTOR_BYTES } from "./patterns.ts";
import { lanesBelow, type PerThread, Spread, WARP_SIZE } from "./tables.ts";
import { constantOf, isScattered, type Term, type Unknown, type Value } from "./value.ts";

export interface Access {
  /** The index of its operand. */
  readonly operand: number;
  readonly access: MemoryAccess["access"];
  /** It is `generic` where the address does not show which. */
  readonly space: ".global" | ".shared" | "generic";
  readonly address: Value;
  /** What one lane moves. If ptxas may merge it with its neighbours, what they move together. */
  readonly bytes: number | undefined;
  readonly pattern: Pattern | undefined;
  /** The set of `Assumes` that the address and the pattern rest on. */
  readonly assumes: number;
}

const ROWS_OF_A_MATRIX = 8;
/** One address can have 256 cases in each of 32 warps. A function may have a few such, and any number of plain ones. */
const MAX_WARPS_AT_FIRST = 60_000;
const MAX_WARPS_TO_AN_ACCESS = 64;

/** A conflict, or at least twice the sectors that it needs. One sector more is only a matter of alignment. */
export function isCostly({ space, pattern }: Access): boolean {
  return (
    pattern !== undefined &&
    pattern.cost >= 2 * pattern.ideal &&
    (space === ".shared" || pattern.cost > pattern.ideal + 1)
  );
}

/** Whether each lane gives an address of its own. */
export function isLaneAccess(
  { bytes, sizeOperand, proxy, reachesOtherGpus }: Effects,
  { of, space }: MemoryAccess,
): boolean {
  // What is wider than a sector is no element, but a tensor map or a line of the cache.
  const isElement = sizeOperand !== undefined || (bytes !== undefined && bytes <= SECTOR_BYTES);
  if (proxy || reachesOtherGpus || !isElement) return false;
  return of === "data" && (space === ".global" || space === ".shared" || space === "generic");
}

export function laneAccessesOf(effects: Effects): MemoryAccess[] {
  return effects.accesses.filter((access) => isLaneAccess(effects, access));
}

/** `ldmatrix` and `stmatrix` take an address from eight lanes for each matrix. Undefined for their other shapes. */
export function givingLanesOf(
  { mnemonic: { modifiers } }: Instruction,
  { aligned }: Effects,
): number | undefined {
  if (!aligned) return WARP_SIZE;
  const count = modifiers.find((word) => /^\.x[124]$/.test(word));
  return count && modifiers.includes(".m8n8") ? ROWS_OF_A_MATRIX * Number(count.slice(2)) : undefined;
}

/**
 * An unknown stride is taken for the length of a row only if something else moves along the row, as in `a[i * n + j]`.
 * By itself it is as likely to be 1, and one that changes in a loop, as a reduction's does, is small in some turn.
 */
function hasRows({ terms }: Value): boolean {
  const isStride = ({ unknowns, factor }: Term) =>
    unknowns.length > 0 && typeof factor !== "number" && factor.spread === Spread.thread;
  const isIndex = ({ kind, name = "" }: Unknown) => kind === "counter" || /^%n?(?:cta|t)id\./.test(name);
  return (
    terms.some((term) => !isStride(term) && term.unknowns.every(isIndex)) &&
    !terms.some((term) => isStride(term) && term.unknowns.some(({ loop }) => loop))
  );
}

function noPatternsYet(): Patterns {
  return new Patterns();
}

export class Accesses {
  readonly #values: FunctionValues;
  readonly #patterns: Patterns;
  readonly #allowance: Allowance = { warps: MAX_WARPS_AT_FIRST };
  readonly #clamps: Clamps;
  readonly #merging: Record<Addresses["space"], Merging>;

  constructor(values: FunctionValues) {
    this.#values = values;
    this.#patterns = values.model.fact(noPatternsYet, undefined);
    this.#clamps = new Clamps(values.algebra);
    const mergingIn = (wanted: string) =>
      new Merging(values, (instruction) => {
        const access = laneAccessesOf(effectsOf(instruction)).find(
          ({ space }) => space === wanted || space === "generic",
        );
        return access && this.#asItLies(this.#addressOf(instruction, access).value)?.value;
      });
    this.#merging = { ".global": mergingIn(".global"), ".shared": mergingIn(".shared") };
  }

  of(instruction: Instruction): Access[] {
    if (instruction.problem) return [];
    return laneAccessesOf(effectsOf(instruction))
      .map((access) => this.#access(instruction, access))
      .filter((access) => access !== undefined);
  }

  #addressOf(instruction: Instruction, { operand, space }: MemoryAccess): Answer<{ readonly value: Value }> {
    const { syntax } = instruction.operands[operand] as Instruction["operands"][number];
    const isShort =
      space === ".shared" || this.#values.model.moduleAt(instruction.start).header.addressSize === 32;
    return this.#values.read(instruction, syntax, isShort ? 32 : 64);
  }

  #constantAt(instruction: Instruction, index: number): number | undefined {
    const operand = instruction.operands[index];
    const value = operand && constantOf(this.#values.read(instruction, operand.syntax, 32).value);
    return value === undefined ? undefined : Number(value);
  }

  #access(instruction: Instruction, stated: MemoryAccess): Access | undefined {
    const effects = effectsOf(instruction);
    let { value: address, assumes } = this.#addressOf(instruction, stated);
    const base = baseOf(address);
    const space =
      stated.space !== "generic" ? stated.space : effects.aligned ? ".shared" : (base?.space ?? "generic");
    if (space !== ".global" && space !== ".shared" && space !== "generic") return undefined;
    const pointer = space === ".global" && base?.unknown.kind === "parameter" ? base.unknown : undefined;
    if (pointer && stated.space === "generic") assumes |= Assumes.globalPointer;
    const { sizeOperand } = effects;
    const bytes = sizeOperand === undefined ? effects.bytes : this.#constantAt(instruction, sizeOperand);
    const { operand, access } = stated;
    const lying = this.#asItLies(address);
    const found =
      space !== "generic" && bytes && lying
        ? this.#measure(instruction, { space, address: lying.value, bytes, pointer })
        : undefined;
    if (found && lying) assumes |= found.assumes | lying.assumes;
    return {
      operand,
      access,
      space,
      address,
      bytes: found?.bytes ?? bytes,
      pattern: found?.pattern,
      assumes,
    };
  }

  /** Undefined if nothing shows how the lanes' addresses lie. */
  #asItLies(address: Value): Answer<{ readonly value: Value }> | undefined {
    if (!isScattered(address)) return { value: address, assumes: 0 };
    const { algebra } = this.#values;
    algebra.assumed = Assumes.unclamped;
    const value = this.#clamps.without(address);
    return value && { value, assumes: algebra.assumed };
  }

  #measure(
    instruction: Instruction,
    { space, address, bytes, pointer }: Omit<Addresses, "threads" | "shape">,
  ): Answer<{ readonly pattern: Pattern; readonly bytes: number }> | undefined {
    const { shape, algebra } = this.#values;
    const effects = effectsOf(instruction);
    const lanes = givingLanesOf(instruction, effects);
    if (!lanes || bytes > SECTOR_BYTES) return undefined;
    const reach = this.#values.reach(instruction);
    let { threads, assumes } = reach;
    if (lanes < WARP_SIZE)
      threads = algebra.tables.combine(
        "min",
        threads,
        lanesBelow(algebra.tables, lanes),
        Math.min,
      ) as PerThread;
    if (space === ".global" && effects.sizeOperand !== undefined) {
      // `cp.async` may be told to read less than it writes.
      const limit = effects.sizeOperand + 1;
      const role = instruction.operands[limit] && instruction.form?.operands[limit]?.name;
      const read = role === "sourceSize" ? this.#constantAt(instruction, limit) : undefined;
      if (read !== undefined && read !== bytes) return undefined;
      if (read === undefined && role?.toLowerCase().includes("source")) assumes |= Assumes.allLanes;
    }
    const addresses: Addresses = { space, address, bytes, threads, shape, pointer };
    this.#allowance.warps += MAX_WARPS_TO_AN_ACCESS;
    const plain = this.#patterns.of(addresses, this.#allowance);
    if (!plain || (plain.assumes & Assumes.rowsApart && !hasRows(address))) return undefined;
    // Atomics on one word cannot share it. They take turns, unless ptxas has the warp add them up first.
    if (space === ".shared" && effects.kind === "atomic" && plain.hasBroadcast) return undefined;
    const merged = plain.cost > plain.ideal ? this.#merged(instruction, addresses, plain) : undefined;
    const pattern = merged?.pattern ?? plain;
    // With a few lanes of a warp, a pattern that is bad for all of them may cost nothing.
    if (reach.isSeldom && pattern.cost > 1) return undefined;
    assumes |= pattern.assumes | shape.assumes;
    if (pointer) assumes |= Assumes.alignedPointer;
    if (reach.spread === Spread.thread) assumes |= Assumes.allLanes;
    if (merged) assumes |= Assumes.merged;
    return { pattern, bytes: merged?.bytes ?? bytes, assumes };
  }

  /** Undefined unless ptxas may make it part of a vector that wastes less. At worst, it does not. */
  #merged(
    instruction: Instruction,
    addresses: Addresses,
    plain: Pattern,
  ): { readonly pattern: Pattern; readonly bytes: number } | undefined {
    const vector = this.#merging[addresses.space].vectorOf(instruction, addresses.address, addresses.bytes);
    // To refuse this one would be to claim a cost that merging removes.
    const merged = vector && this.#patterns.of({ ...addresses, ...vector }, { warps: Infinity });
    if (!merged || merged.cost * plain.ideal >= plain.cost * merged.ideal) return undefined;
    return {
      pattern: { ...merged, worstCost: Math.max(merged.worstCost, plain.worstCost) },
      bytes: vector.bytes,
    };
  }
}
