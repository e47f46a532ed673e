// Finds the one most likely mistake in a mnemonic that fits no form.
import {
  everyModifier,
  knows,
  OPCODES,
  offeredWords,
  orderedGroup,
  orderedKind,
  takes,
  type Variant,
  variantsOf,
} from "./catalog.ts";
import { DATA_TYPES } from "./data-types.ts";
import { type Fit, fit, isExact, isNamed, namedWords, usesAll } from "./fit.ts";
import type { Rule } from "./notation/modifiers.ts";
import type { Problem, ProblemCode } from "./types.ts";
import { alternatives, didYouMean, quote, similarWords } from "./wording.ts";

/** What other assembly languages call these instructions. */
const FOREIGN_OPCODES = new Map(
  Object.entries({
    load: "ld",
    store: "st",
    jmp: "bra",
    br: "bra",
    return: "ret",
    shuffle: "shfl",
    cmp: "setp",
  }),
);

/** A wrong mnemonic: the part of a name that it begins with, and the current forms of the names that do so too. */
interface Context {
  readonly name: string;
  readonly variants: readonly Variant[];
  readonly modifiers: readonly string[];
}

function atModifier(code: ProblemCode, index: number, message: string, suggestion?: string): Problem {
  return { code, message: message + didYouMean(suggestion), at: { part: "modifier", index }, suggestion };
}

function unknownOpcode(opcode: string, modifiers: readonly string[]): Problem {
  const similar = similarWords(opcode, OPCODES.keys());
  const suggestion =
    FOREIGN_OPCODES.get(opcode) ??
    similar.find((other) => variantsOf(other).some((variant) => isExact(fit(variant, modifiers)))) ??
    similar[0];
  const message = `unknown instruction ${quote(opcode)}${didYouMean(suggestion)}`;
  return { code: "unknown-opcode", message, at: { part: "opcode" }, suggestion };
}

function isValid(variants: readonly Variant[], modifiers: readonly string[]): boolean {
  return variants.some((variant) => isNamed(variant, modifiers) && isExact(fit(variant, modifiers)));
}

/** The words that would make the mnemonic right, in place of the one at `index`. */
function repairs(variants: readonly Variant[], modifiers: readonly string[], index: number): string[] {
  const others = modifiers.toSpliced(index, 1);
  const possible = variants.filter((variant) => others.every((other) => takes(variant, other)));
  const words = new Set(possible.flatMap(({ slots }) => slots.flatMap(offeredWords)));
  return [...words].filter((word) => {
    const repaired = modifiers.with(index, word);
    return possible.some(
      (variant) => isNamed(variant, repaired) && usesAll(fit(variant, repaired), repaired),
    );
  });
}

function itTakes(words: readonly string[]): string {
  return words.length > 0 ? `; it takes ${alternatives(words.map(quote))}` : "";
}

function unknownModifier({ name, variants, modifiers }: Context, index: number): Problem {
  const modifier = modifiers[index] ?? "";
  const kind = orderedKind(modifier);
  const valid = repairs(variants, modifiers, index).filter((word) => !kind || orderedKind(word) === kind);
  const known =
    valid.length > 0 ? valid : new Set(variants.flatMap(({ slots }) => slots.flatMap(offeredWords)));
  // Types all look alike, so a real one is taken only for a slip for another of its width.
  const suggestion = DATA_TYPES.has(modifier)
    ? valid.find((word) => word.slice(2) === modifier.slice(2))
    : similarWords(modifier, known)[0];
  const isNeedless = !kind && isValid(variants, modifiers.toSpliced(index, 1));
  const message = `${quote(name)} has no ${kind ?? "modifier"} ${quote(modifier)}`;
  const advice = suggestion || isNeedless ? "" : itTakes(valid);
  const isCertain = valid.includes(suggestion ?? "") && isMisspelling(modifier, suggestion ?? "");
  return {
    ...atModifier("unknown-modifier", index, message + advice, suggestion),
    ...(isCertain && { isCertain }),
  };
}

/** A long word that no instruction takes, and that is one slip from `meant` and from no other modifier. */
function isMisspelling(word: string, meant: string): boolean {
  if (!/^\.[a-z]{5,}$/.test(word) || /\d/.test(meant)) return false;
  return !everyModifier().has(word) && similarWords(word, everyModifier(), 1).join() === meant;
}

function misplacedName({ variant, filledBy }: Fit, unspaced: readonly string[]): Problem {
  const wrong = namedWords(variant, unspaced);
  const word = quote(variant.nameWords[wrong] ?? "");
  const message = `${word} is part of the name ${quote(variant.instruction.name)}, which comes first and has no spaces`;
  return atModifier("misplaced-modifier", filledBy[wrong] ?? 0, message);
}

function brokenRule({ variant }: Fit, { present, absent }: Rule, modifiers: readonly string[]): Problem {
  const indexes = present.map((words) => modifiers.findIndex((modifier) => words.has(modifier)));
  const [first = "", ...others] = indexes.map((index) => quote(modifiers[index] ?? ""));
  const index = indexes[0] ?? 0;
  const name = quote(variant.instruction.name);
  if (absent.size === 0) {
    return atModifier(
      "conflicting-modifier",
      index,
      `${name} cannot have ${first} with ${others.join(" and ")}`,
    );
  }
  const subject = `${name} with ${[first, ...others].join(" and ")}`;
  const wanted = [...absent];
  const message = `${subject} needs ${alternatives(wanted.map(quote))}`;
  return { ...atModifier("missing-modifier", index, message), wanted };
}

function missingModifier(nearest: readonly Fit[], mnemonic: string): Problem {
  const wanted = [...new Set(nearest.flatMap(({ missing }) => missing.slice(0, 1).flatMap(offeredWords)))];
  const message = `${quote(mnemonic)} needs ${alternatives(wanted.map(quote))}`;
  return { code: "missing-modifier", message, at: { part: "mnemonic" }, wanted };
}

/** The modifier that the one at `index` clashes with: one never found with it, or one that took its slot. */
function rivalOf(
  { variant, filledBy, missing }: Fit,
  { variants, modifiers }: Context,
  index: number,
): string | undefined {
  const modifier = modifiers[index] ?? "";
  const goesWith = (other: string) => variants.some((each) => takes(each, modifier) && takes(each, other));
  const slot = missing.length === 0 ? variant.slots.findIndex(({ words }) => words.has(modifier)) : -1;
  return modifiers.find((other) => !goesWith(other)) ?? modifiers[filledBy[slot] ?? -1];
}

function extraModifier(best: Fit, context: Context): Problem {
  const { name, variants, modifiers } = context;
  const { variant, extra, filledBy, missing } = best;
  const index = extra[0] ?? 0;
  const modifier = modifiers[index] ?? "";
  const kind = orderedGroup(modifier);
  const ownSlot = missing.find((slot) => slot.words.has(modifier));
  if (ownSlot && kind) {
    const inOrder = variant.slots.map((slot, at) =>
      slot === ownSlot ? modifier : (modifiers[filledBy[at] ?? -1] ?? ""),
    );
    const wanted = inOrder.filter((word) => orderedGroup(word) === kind).join("");
    return atModifier(
      "misplaced-modifier",
      index,
      `${quote(name)} takes these in the order ${quote(wanted)}`,
    );
  }
  if (missing.length === 0 && modifiers.indexOf(modifier) < index) {
    return atModifier("repeated-modifier", index, `${quote(modifier)} is repeated`);
  }
  const company =
    rivalOf(best, context, index) ?? modifiers.toSpliced(index, 1).slice(variant.nameWords.length).join("");
  const message = `${quote(name)} cannot have ${quote(modifier)} ${company ? `with ${quote(company)}` : "alone"}`;
  const instead = missing.length > 0 ? itTakes(repairs(variants, modifiers, index)) : "";
  return atModifier("conflicting-modifier", index, message + instead);
}

/** The number of modifiers to add, remove or replace; on a tie, trust the name, the types and what comes first. */
function cost({ variant, extra, missing, broken }: Fit, modifiers: readonly string[]): number {
  const edits = Math.max(extra.length, missing.length) + (broken ? 0.9 : 0);
  const wrongTypes = extra.filter((index) => orderedKind(modifiers[index] ?? "") === "type").length;
  const nameDoubt = isNamed(variant, modifiers) ? -variant.nameWords.length : 1;
  return edits + extra.length / 20 + wrongTypes / 50 + nameDoubt / 200 - (extra[0] ?? 0) / 10_000;
}

/** `unspaced` is the modifiers up to the first space. */
export function diagnose(opcode: string, modifiers: readonly string[], unspaced: readonly string[]): Problem {
  if (!OPCODES.has(opcode)) return unknownOpcode(opcode, modifiers);
  const ofOpcode = variantsOf(opcode);
  // Trust as much of the name as is right: `mul.wide.s64` has a wrong type, and is no slip for `mul.lo.s64`.
  const trusted = ofOpcode.filter((each) => isNamed(each, unspaced)).map(({ nameWords }) => nameWords.length);
  const nameLength = Math.max(0, ...trusted);
  const name = opcode + modifiers.slice(0, nameLength).join("");
  const all = ofOpcode.filter((each) => namedWords(each, unspaced) >= nameLength);
  const variants = all.filter(({ hidden, needs }) => !hidden && !needs.some((need) => need.removed));
  const context = { name, variants, modifiers };
  const unknown = modifiers.findIndex((word) => !all.some((each) => knows(each, word)));
  if (unknown >= 0) return unknownModifier(context, unknown);

  const fits = variants.map((variant) => fit(variant, modifiers));
  const costs = fits.map((each) => cost(each, modifiers));
  const lowest = Math.min(...costs);
  const best = fits[costs.indexOf(lowest)];
  if (!best) return unknownOpcode(opcode, modifiers);
  if (isExact(best)) return misplacedName(best, unspaced);
  if (best.extra.length > 0) return extraModifier(best, context);
  if (best.broken && best.missing.length === 0) return brokenRule(best, best.broken, modifiers);
  const nearest = fits.filter(
    (each) => each.extra.length === 0 && each.missing.length === best.missing.length,
  );
  return missingModifier(nearest, opcode + modifiers.join(""));
}
