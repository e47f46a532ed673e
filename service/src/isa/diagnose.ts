// Finds the one most likely mistake in a mnemonic that fits no form.
import { offeredWords, opcodes, orderedKind, type Variant, variantsOf } from "./catalog.ts";
import { type Fit, fit, isExact, isNamed, namedWords } from "./fit.ts";
import type { Rule } from "./notation/modifiers.ts";
import type { Problem, ProblemCode } from "./types.ts";
import { alternatives, didYouMean, quote, similarWords } from "./wording.ts";

/** What other assembly languages call these instructions. */
const foreignOpcodes = new Map(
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

function atModifier(code: ProblemCode, index: number, message: string, suggestion?: string): Problem {
  return { code, message: message + didYouMean(suggestion), at: { part: "modifier", index }, suggestion };
}

function takes({ slots }: Variant, modifier: string): boolean {
  return slots.some((slot) => slot.words.has(modifier));
}

function unknownOpcode(opcode: string, modifiers: readonly string[]): Problem {
  const similar = similarWords(opcode, opcodes.keys());
  const suggestion =
    foreignOpcodes.get(opcode) ??
    similar.find((other) => variantsOf(other).some((variant) => isExact(fit(variant, modifiers)))) ??
    similar[0];
  const message = `unknown instruction ${quote(opcode)}${didYouMean(suggestion)}`;
  return { code: "unknown-opcode", message, at: { part: "opcode" }, suggestion };
}

/** The words that would make the mnemonic right, in place of the one at `index`. */
function repairs(variants: readonly Variant[], modifiers: readonly string[], index: number): string[] {
  const others = modifiers.toSpliced(index, 1);
  const found = variants
    .filter((variant) => others.every((other) => takes(variant, other)))
    .flatMap((variant) =>
      variant.slots.flatMap(offeredWords).filter((word) => {
        const repaired = modifiers.with(index, word);
        return !others.includes(word) || orderedKind(word)
          ? isNamed(variant, repaired) && isExact(fit(variant, repaired))
          : false;
      }),
    );
  return [...new Set(found)];
}

function unknownModifier(variants: readonly Variant[], modifiers: readonly string[], index: number): Problem {
  const modifier = modifiers[index] ?? "";
  const named = variants.filter((variant) => isNamed(variant, modifiers));
  const longest = named.toSorted((a, b) => b.nameWords.length - a.nameWords.length)[0];
  const name = longest?.instruction.name ?? variants[0]?.instruction.opcode ?? "";
  const valid = repairs(variants, modifiers, index);
  const all = new Set(variants.flatMap(({ slots }) => slots.flatMap(offeredWords)));
  const kind = orderedKind(modifier);
  const sameKind = kind ? valid.filter((word) => orderedKind(word) === kind) : [];
  // A real type is a slip only for another type, and one of its own width is the likeliest.
  const sameWidth = sameKind.find((word) => word.slice(2) === modifier.slice(2));
  const suggestion = kind ? sameWidth : similarWords(modifier, valid.length > 0 ? valid : all)[0];
  const hint = !suggestion && sameKind.length > 0 ? `; it takes ${alternatives(sameKind.map(quote))}` : "";
  const message = `${quote(name)} has no ${kind ?? "modifier"} ${quote(modifier)}${hint}`;
  return atModifier("unknown-modifier", index, message, suggestion);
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
  return atModifier("missing-modifier", index, `${subject} needs ${alternatives([...absent].map(quote))}`);
}

function missingModifier(nearest: readonly Fit[], mnemonic: string): Problem {
  const words = new Set(nearest.flatMap(({ missing }) => missing.slice(0, 1).flatMap(offeredWords)));
  const message = `${quote(mnemonic)} needs ${alternatives([...words].map(quote))}`;
  return { code: "missing-modifier", message, at: { part: "mnemonic" } };
}

function extraModifier(best: Fit, variants: readonly Variant[], modifiers: readonly string[]): Problem {
  const { variant, extra, filledBy, missing } = best;
  const index = extra[0] ?? 0;
  const modifier = modifiers[index] ?? "";
  const name = quote(variant.instruction.name);
  if (missing.some((slot) => slot.words.has(modifier)) && orderedKind(modifier)) {
    const order = filledBy.map((at, slot) =>
      at >= 0 ? modifiers[at] : missing.some((empty) => empty === variant.slots[slot]) ? modifier : undefined,
    );
    const wanted = order.filter((word) => word && orderedKind(word) === orderedKind(modifier)).join("");
    return atModifier("misplaced-modifier", index, `${name} takes these in the order ${quote(wanted)}`);
  }
  if (missing.length === 0 && modifiers.indexOf(modifier) < index) {
    return atModifier("repeated-modifier", index, `${quote(modifier)} is repeated`);
  }
  const rival =
    modifiers.find(
      (other) => other !== modifier && !variants.some((each) => takes(each, modifier) && takes(each, other)),
    ) ??
    (missing.length === 0
      ? modifiers[filledBy[variant.slots.findIndex((slot) => slot.words.has(modifier))] ?? -1]
      : undefined);
  const context = rival ?? modifiers.toSpliced(index, 1).slice(variant.nameWords.length).join("");
  const instead = missing[0]
    ? `; it takes ${alternatives(repairs(variants, modifiers, index).map(quote))}`
    : "";
  const message = `${name} cannot have ${quote(modifier)} ${context ? `with ${quote(context)}` : "alone"}`;
  return atModifier("conflicting-modifier", index, instead.endsWith("takes ") ? message : message + instead);
}

/** The number of modifiers to add, remove or replace; on a tie, trust the name and then the types. */
function cost({ variant, extra, missing, broken }: Fit, modifiers: readonly string[]): number {
  const edits = Math.max(extra.length, missing.length) + (broken ? 0.9 : 0);
  const wrongTypes = extra.filter((index) => orderedKind(modifiers[index] ?? "") === "type").length;
  const nameDoubt = isNamed(variant, modifiers) ? -variant.nameWords.length : 1;
  return edits + extra.length / 20 + wrongTypes / 50 + nameDoubt / 200;
}

/** `unspaced` is the modifiers up to the first space. */
export function diagnose(opcode: string, modifiers: readonly string[], unspaced: readonly string[]): Problem {
  if (!opcodes.has(opcode)) return unknownOpcode(opcode, modifiers);
  const all = variantsOf(opcode);
  const variants = all.filter(({ hidden, needs }) => !hidden && !needs.some((need) => need.removed));
  const unknown = modifiers.findIndex(
    (word) => !all.some((each) => takes(each, word) || each.tolerated.has(word)),
  );
  if (unknown >= 0) return unknownModifier(variants, modifiers, unknown);

  const fits = variants.map((variant) => fit(variant, modifiers));
  const costs = fits.map((each) => cost(each, modifiers));
  const lowest = Math.min(...costs);
  const best = fits[costs.indexOf(lowest)];
  if (!best) return unknownOpcode(opcode, modifiers);
  if (isExact(best)) return misplacedName(best, unspaced);
  if (best.extra.length > 0) return extraModifier(best, variants, modifiers);
  if (best.broken && best.missing.length === 0) return brokenRule(best, best.broken, modifiers);
  const nearest = fits.filter(
    (each) => each.extra.length === 0 && each.missing.length === best.missing.length,
  );
  return missingModifier(nearest, opcode + modifiers.join(""));
}
