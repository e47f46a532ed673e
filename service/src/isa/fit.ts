// Places a mnemonic's modifiers in the slots of one variant.
import { orderedGroup, type Variant } from "./catalog.ts";
import { applies, type Rule, type Slot } from "./notation/modifiers.ts";
import { REPEATABLE } from "./table/sets.ts";

export interface Fit {
  readonly variant: Variant;
  /** For each slot, the index of its modifier, or -1. */
  readonly filledBy: readonly number[];
  /** The indexes of the modifiers that found no slot. */
  readonly extra: readonly number[];
  /** The required slots that are left empty. */
  readonly missing: readonly Slot[];
  readonly broken?: Rule;
}

export function fit(variant: Variant, modifiers: readonly string[]): Fit {
  const { slots } = variant;
  const filledBy = slots.map(() => -1);
  const extra: number[] = [];
  const lastOfKind = new Map<string | undefined, number>();
  modifiers.forEach((modifier, index) => {
    const kind = orderedGroup(modifier);
    const after = lastOfKind.get(kind) ?? -1;
    const place = slots.findIndex(
      (slot, at) => at > after && filledBy[at] === -1 && slot.words.has(modifier),
    );
    if (place >= 0) {
      filledBy[place] = index;
      if (kind) lastOfKind.set(kind, place);
      return;
    }
    const isHarmlessRepeat =
      REPEATABLE.has(modifier) && filledBy.some((other) => modifiers[other] === modifier);
    // A modifier whose own slot is still empty is out of order, and not merely needless.
    const isIgnored =
      variant.tolerated.has(modifier) &&
      !slots.some((slot, at) => filledBy[at] === -1 && slot.words.has(modifier));
    if (!isHarmlessRepeat && !isIgnored) extra.push(index);
  });
  return {
    variant,
    filledBy,
    extra,
    missing: slots.filter((slot, at) => !slot.optional && filledBy[at] === -1),
    broken: variant.rules.find((rule) => rule.outcome === "never" && applies(rule, modifiers)),
  };
}

export function isExact({ extra, missing, broken }: Fit): boolean {
  return extra.length === 0 && missing.length === 0 && !broken;
}

/** How many of the first modifiers are the words of the variant's name. */
export function namedWords({ nameWords }: Variant, modifiers: readonly string[]): number {
  const wrong = nameWords.findIndex((word, index) => modifiers[index] !== word);
  return wrong === -1 ? nameWords.length : wrong;
}

/** Whether the whole name is at the start of `modifiers`. */
export function isNamed(variant: Variant, modifiers: readonly string[]): boolean {
  return namedWords(variant, modifiers) === variant.nameWords.length;
}

/** Whether the fit is exact with no modifier repeated or merely tolerated. */
export function usesAll(found: Fit, modifiers: readonly string[]): boolean {
  return isExact(found) && found.filledBy.filter((index) => index >= 0).length === modifiers.length;
}
