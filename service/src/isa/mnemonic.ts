// Resolves an opcode with its modifiers to the forms that it can be. This is the slow half, and is cached.
import { INSTRUCTIONS, type Variant, variantsKnowing } from "./catalog.ts";
import { DATA_TYPES, type DataType } from "./data-types.ts";
import { diagnose } from "./diagnose.ts";
import { type Fit, fit, isExact, isNamed } from "./fit.ts";
import { applies } from "./notation/modifiers.ts";
import { operandLists, type Pattern, parseOperands } from "./notation/operands.ts";
import { availability, type Requirement } from "./platform.ts";
import { modifierGroups, syntaxLine } from "./syntax-line.ts";
import type {
  Form,
  InstructionPart,
  Match,
  ModifierGroup,
  NamedInstruction,
  Operand,
  Problem,
} from "./types.ts";

/** A requirement, with the part of the instruction that brings it. */
export interface PlacedRequirement {
  readonly need: Requirement;
  readonly at: InstructionPart;
}

export interface Candidate {
  readonly variant: Variant;
  readonly form: Form;
  readonly patterns: readonly Pattern[];
  readonly needs: readonly PlacedRequirement[];
  /** Accepted, but not a spelling that the table offers. */
  readonly hidden: boolean;
  /** The result when all is well, made once. */
  readonly success: Match;
  /** For each operand, the last register that fitted. All those of one declaration are one object. */
  readonly fitted: (Operand | undefined)[];
}

/** The result of `resolveMnemonic`, to be passed to `matchInstruction`. */
export interface Mnemonic {
  readonly opcode: string;
  readonly modifiers: readonly string[];
  /** The forms that the modifiers allow, whatever the operands and the platform. */
  readonly forms: readonly Form[];
  readonly candidates: readonly Candidate[];
  /** Why no current form fits. */
  readonly problem?: Problem;
}

/** No instruction has half as many; the limit bounds the work spent on rubbish. */
const MAX_MODIFIERS = 40;

/** The operands of a variant, for the modifiers that fill its slots. */
export function patternsOf(variant: Variant, modifiers: readonly string[]): Pattern[] {
  const chosen = { modifiers, types: modifiers.filter((modifier) => DATA_TYPES.has(modifier)) };
  const computed = variant.computed?.(chosen);
  const text = variant.operands.replace(/<(\w+)>/g, (_, name: string) => String(computed?.[name]));
  return parseOperands(text, chosen);
}

function candidatesOf(found: Fit, modifiers: readonly string[]): Candidate[] {
  const { variant, filledBy } = found;
  const whole: InstructionPart = { part: "mnemonic" };
  const needs: PlacedRequirement[] = variant.needs.map((need) => ({ need, at: whole }));
  const placed = modifiers.filter((_, index) => filledBy.includes(index));
  let hidden = variant.hidden || placed.length < modifiers.length;
  filledBy.forEach((index, slot) => {
    const terms = variant.slots[slot]?.words.get(modifiers[index] ?? "");
    hidden ||= terms?.hidden ?? false;
    for (const need of terms?.needs ?? []) needs.push({ need, at: { part: "modifier", index } });
  });
  for (const { outcome } of variant.rules.filter((rule) => applies(rule, modifiers))) {
    if (typeof outcome === "string") hidden = true;
    else needs.push({ need: outcome, at: whole });
  }

  const all = patternsOf(variant, placed);
  // Only hover wants the groups, and they are slow to work out.
  let groups: ModifierGroup[] | undefined;

  return operandLists(all).map((patterns) => {
    const ofOperands = patterns.flatMap((pattern, index) =>
      pattern.needs.map((need): PlacedRequirement => ({ need, at: { part: "operand", index } })),
    );
    const allNeeds = [...needs, ...ofOperands];
    const form: Form = {
      instruction: variant.instruction,
      summary: variant.summary,
      get syntax() {
        return syntaxLine(variant, form.modifiers, all);
      },
      get modifiers() {
        groups ??= modifierGroups(found, modifiers);
        return groups;
      },
      operands: patterns.map(({ name, shape, access, type }) => ({ name, shape, access, type })),
      get availability() {
        return availability(allNeeds.map(({ need }) => need));
      },
    };
    return {
      variant,
      form,
      patterns,
      needs: allNeeds,
      hidden,
      success: { form },
      fitted: patterns.map(() => undefined),
    };
  });
}

export function splitMnemonic(text: string): { opcode: string; modifiers: string[]; unspaced: string[] } {
  const [opcode = "", ...modifiers] = text.replace(/\s+/g, "").split(/(?=\.)/, MAX_MODIFIERS);
  const unspaced = modifiers.slice(0, text.trim().replace(/\s.*/s, "").split(".").length - 1);
  return { opcode, modifiers, unspaced };
}

function resolve(text: string): Mnemonic {
  const { opcode, modifiers, unspaced } = splitMnemonic(text);
  const candidates = variantsKnowing(opcode, modifiers)
    .filter((variant) => isNamed(variant, unspaced))
    .map((variant) => fit(variant, modifiers))
    .filter(isExact)
    .flatMap((each) => candidatesOf(each, modifiers))
    .sort((a, b) => Number(a.hidden) - Number(b.hidden));
  let problem: Problem | undefined;
  return {
    opcode,
    modifiers,
    forms: candidates.map(({ form }) => form),
    candidates,
    get problem() {
      if (candidates.some(({ needs }) => needs.every(({ need }) => !need.removed))) return undefined;
      problem ??= diagnose(opcode, modifiers, unspaced);
      return problem;
    },
  };
}

/** The type that a constant has as an operand of one of a mnemonic's forms, or as an element of that operand. */
export function constantType({ candidates }: Mnemonic, form: Form, index: number): DataType | undefined {
  const pattern = candidates.find((candidate) => candidate.form === form)?.patterns[index];
  const isPlain = pattern?.shape === "value" || pattern?.shape === "constant";
  // The elements of a packed vector share the type's bits between them.
  return isPlain && !pattern.flags.packed ? pattern.types[0] : undefined;
}

const cache = new Map<string, Mnemonic>();
/** Far more than a real module uses, and few enough that a long session's typing does not pile up. */
const CACHE_LIMIT = 5000;

/**
 * Resolves the text from an opcode to its last modifier, as in `ld.global.u32`. Keep a space wherever the
 * source has white space or a comment: `mul .wide.s32` is wrong. After the first call this is one look-up.
 */
export function resolveMnemonic(text: string): Mnemonic {
  const known = cache.get(text);
  if (known) return known;
  if (cache.size >= CACHE_LIMIT) cache.clear();
  // A slice of a document would keep the whole document alive, so the cache holds a copy.
  const copy = [...text].join("");
  const mnemonic = resolve(copy);
  cache.set(copy, mnemonic);
  return mnemonic;
}

/** The instruction with the longest name that a mnemonic begins with, even if the rest is wrong or unfinished. */
export function instructionNamedBy({ opcode, modifiers }: Mnemonic): NamedInstruction | undefined {
  const text = `${opcode}${modifiers.join("")}.`;
  return INSTRUCTIONS.filter((each) => each.opcode === opcode && text.startsWith(`${each.name}.`)).sort(
    (a, b) => b.name.length - a.name.length,
  )[0];
}
