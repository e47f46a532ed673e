// Indexes the table by opcode. A form's notation is read when a mnemonic first may fit it.
import { once } from "../document/index.ts";
import { DATA_TYPES, stateSpace } from "./data-types.ts";
import type { Entry, Family } from "./notation/entry.ts";
import {
  parseModifiers,
  parseRule,
  type Rule,
  type Sequence,
  type Slot,
  wordsIn,
} from "./notation/modifiers.ts";
import { parseRequirement } from "./platform.ts";
import { FAMILIES } from "./table/index.ts";
import { COMMON_RULES, COMMON_SETS, ignoredModifiers } from "./table/sets.ts";
import type { InstructionClass, NamedInstruction } from "./types.ts";

/** A form with its nested choices settled. Its first slots are the dotted words of the name. */
export interface Variant extends Sequence {
  readonly instruction: NamedInstruction;
  readonly nameWords: readonly string[];
  readonly summary: string;
  readonly operands: string;
  readonly rules: readonly Rule[];
  readonly tolerated: ReadonlySet<string>;
  readonly computed: Entry["computed"];
}

export const LISTINGS = FAMILIES.flatMap((family) =>
  family.entries.map((entry) => {
    const { name, summary } = entry;
    const instruction: NamedInstruction = {
      name,
      opcode: name.replace(/\..*/, ""),
      summary,
      class: family.class,
    };
    return { family, entry, instruction };
  }),
);

/** Every instruction, by family. */
export const INSTRUCTIONS: readonly NamedInstruction[] = LISTINGS.map(({ instruction }) => instruction);

/** Every opcode, with its class. */
export const OPCODES: ReadonlyMap<string, InstructionClass> = new Map(
  INSTRUCTIONS.map((instruction) => [instruction.opcode, instruction.class]),
);

/** A line of an entry's `forms`. */
interface ListedForm {
  /** The modifiers that it takes and tolerates, which are known without reading its notation. */
  readonly words: ReadonlySet<string>;
  readonly tolerated: ReadonlySet<string>;
  variants(): readonly Variant[];
}

function formsOf(family: Family, entry: Entry, instruction: NamedInstruction): ListedForm[] {
  const sets = { ...COMMON_SETS, ...family.sets };
  const nameWords = entry.name.match(/\.[^.]+/g) ?? [];
  const forms = entry.forms.map((form) => {
    const [notation = "", operands = "", summary = entry.summary] = form
      .split(";")
      .map((part) => part.trim());
    const hidden = notation.startsWith("~ ");
    const modifiers = `${nameWords.join("")} ${notation.slice(hidden ? 1 : 0)}`;
    return { modifiers, words: wordsIn(modifiers, sets), operands, summary, hidden };
  });
  const ignored = [...wordsIn(ignoredModifiers(entry.name), sets)].filter(
    (word) => !forms.some(({ words }) => words.has(word)),
  );
  const tolerated = wordsIn(entry.tolerates ?? "", sets, new Set(ignored));
  const rules = once(() => [...(entry.rules ?? []), ...COMMON_RULES].map((rule) => parseRule(rule, sets)));
  const needs = entry.needs?.split(" ").map(parseRequirement) ?? [];
  return forms.map(({ modifiers, words, operands, summary, hidden }) => ({
    words,
    tolerated,
    variants: once(() =>
      parseModifiers(modifiers, sets).map((sequence) => ({
        instruction,
        nameWords,
        rules: rules(),
        tolerated,
        computed: entry.computed,
        slots: sequence.slots,
        needs: [...needs, ...sequence.needs],
        hidden: hidden || sequence.hidden,
        summary,
        operands,
      })),
    ),
  }));
}

const listed = new Map<string, readonly ListedForm[]>();

function formsOfOpcode(opcode: string): readonly ListedForm[] {
  if (!OPCODES.has(opcode)) return [];
  const forms =
    listed.get(opcode) ??
    LISTINGS.filter(({ instruction }) => instruction.opcode === opcode).flatMap(
      ({ family, entry, instruction }) => formsOf(family, entry, instruction),
    );
  listed.set(opcode, forms);
  return forms;
}

export function variantsOf(opcode: string): readonly Variant[] {
  return formsOfOpcode(opcode).flatMap((form) => form.variants());
}

/** Those that take or tolerate each of these modifiers. */
export function variantsKnowing(opcode: string, modifiers: readonly string[]): Variant[] {
  return formsOfOpcode(opcode)
    .filter(({ words, tolerated }) =>
      modifiers.every((modifier) => words.has(modifier) || tolerated.has(modifier)),
    )
    .flatMap((form) => form.variants())
    .filter((variant) => modifiers.every((modifier) => knows(variant, modifier)));
}

/** All that some instruction takes. */
export const everyModifier: () => ReadonlySet<string> = once(
  () => new Set([...OPCODES.keys()].flatMap(formsOfOpcode).flatMap(({ words }) => [...words])),
);

export function takes({ slots }: Variant, modifier: string): boolean {
  return slots.some((slot) => slot.words.has(modifier));
}

export function knows(variant: Variant, modifier: string): boolean {
  return takes(variant, modifier) || variant.tolerated.has(modifier);
}

/** The choices of a slot that are meant to be written. */
export function offeredWords(slot: Slot): string[] {
  return [...slot.words].filter(([, terms]) => !terms.hidden).map(([word]) => word);
}

/** Modifiers may come in any order, except among those of one of these kinds. */
export function orderedKind(modifier: string): string | undefined {
  if (DATA_TYPES.has(modifier)) return "type";
  if (stateSpace(modifier)) return "state space";
  return modifier === ".row" || modifier === ".col" ? "layout" : undefined;
}

/** A kind, or one of the few other groups whose modifiers keep their order, as in `.and.popc`. */
export function orderedGroup(modifier: string): string | undefined {
  if ([".and", ".xor", ".popc"].includes(modifier)) return "operation";
  return [".b8x16", ".b6x16_p32", ".b4x16_p64"].includes(modifier) ? "format" : orderedKind(modifier);
}
