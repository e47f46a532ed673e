// The modifiers that can follow a partly written mnemonic, and the operands that can follow a whole one.
import { offeredWords, orderedKind, type Variant, variantsOf } from "./catalog.ts";
import { DATA_TYPES } from "./data-types.ts";
import { fit, isNamed, namedWords } from "./fit.ts";
import { splitMnemonic } from "./mnemonic.ts";
import { applies, type Slot } from "./notation/modifiers.ts";
import { type Platform, type Requirement, shortfall } from "./platform.ts";
import type { ModifierCompletion } from "./types.ts";

export type { Candidate } from "./mnemonic.ts";
export type { Pattern } from "./notation/operands.ts";
export { formsAfter, type Nesting, type OperandSlot, slotsIn } from "./operand-slots.ts";

/** Types go first: they keep their order, so a dead end among them would be met again for each of many shapes. */
function wordsToTry(missing: readonly Slot[]): string[] | undefined {
  const slot = missing.find(({ words }) => DATA_TYPES.has(words.keys().next().value ?? "")) ?? missing[0];
  return slot && offeredWords(slot);
}

/** Whether more modifiers can still make this a form that is offered on the platform. */
function canBeFinished(variant: Variant, modifiers: readonly string[], on: Platform): boolean {
  const isMet = (need: Requirement) => !shortfall(need, on);
  const { filledBy, extra, missing } = fit(variant, modifiers);
  const placed = filledBy.flatMap(
    (index, slot) => variant.slots[slot]?.words.get(modifiers[index] ?? "") ?? [],
  );
  if (extra.length > 0 || placed.length < modifiers.length) return false;
  if (![variant, ...placed].every(({ hidden, needs }) => !hidden && needs.every(isMet))) return false;
  const broken = variant.rules.find(
    (rule) => applies(rule, modifiers) && (typeof rule.outcome === "string" || !isMet(rule.outcome)),
  );
  const next = broken ? [...broken.absent] : wordsToTry(missing);
  const isNew = (word: string) => !modifiers.includes(word) || orderedKind(word) !== undefined;
  return !next || next.some((word) => isNew(word) && canBeFinished(variant, [...modifiers, word], on));
}

function nextWords(
  variant: Variant,
  modifiers: readonly string[],
  unspaced: readonly string[],
): [string, boolean][] {
  if (!isNamed(variant, unspaced)) {
    const word = namedWords(variant, unspaced) === modifiers.length && variant.nameWords[modifiers.length];
    return word ? [[word, true]] : [];
  }
  const { filledBy, extra } = fit(variant, modifiers);
  if (extra.length > 0) return [];
  const last = filledBy.findLastIndex((index) => index >= 0);
  const required = variant.slots.findIndex((slot, at) => at > last && !slot.optional);
  return variant.slots.flatMap((slot, at) => {
    const customary = at > last && (required === -1 || at <= required);
    return filledBy[at] === -1 ? offeredWords(slot).map((word): [string, boolean] => [word, customary]) : [];
  });
}

/**
 * The modifiers that may follow `prefix`, which is an opcode and whole modifiers, as in `ld.global`.
 * Each can still lead to an instruction that is valid on the platform. The customary ones come first.
 */
export function modifiersAfter(
  prefix: string,
  on: Platform = { newerThanTable: false },
): ModifierCompletion[] {
  const { opcode, modifiers, unspaced } = splitMnemonic(prefix);
  const found = new Map<string, ModifierCompletion>();
  const variants = variantsOf(opcode).toSorted((a, b) => a.nameWords.length - b.nameWords.length);
  for (const variant of variants) {
    for (const [modifier, customary] of nextWords(variant, modifiers, unspaced)) {
      const known = found.get(modifier);
      if (known && (known.customary || !customary)) continue;
      if (!canBeFinished(variant, [...modifiers, modifier], on)) continue;
      found.set(modifier, { modifier, instruction: variant.instruction, customary });
    }
  }
  return [...found.values()].sort((a, b) => Number(b.customary) - Number(a.customary));
}
