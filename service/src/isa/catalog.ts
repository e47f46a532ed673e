// Indexes the table by opcode. An opcode's notation is read when it is first needed.
import { dataTypes, stateSpace } from "./data-types.ts";
import type { Entry, Family } from "./notation/entry.ts";
import { parseModifiers, parseRule, type Rule, type Sequence, type Slot } from "./notation/modifiers.ts";
import { parseRequirement } from "./platform.ts";
import { families } from "./table/index.ts";
import { commonSets, ignoredEverywhere } from "./table/sets.ts";
import type { Instruction, InstructionClass } from "./types.ts";

/** A form with its nested choices settled. Its first slots are the dotted words of the name. */
export interface Variant extends Sequence {
  readonly instruction: Instruction;
  readonly nameWords: readonly string[];
  readonly summary: string;
  readonly operands: string;
  readonly rules: readonly Rule[];
  readonly tolerated: ReadonlySet<string>;
  readonly computed: Entry["computed"];
}

const listings = families.flatMap((family) =>
  family.entries.map((entry) => {
    const { name, summary } = entry;
    const instruction: Instruction = { name, opcode: name.replace(/\..*/, ""), summary, class: family.class };
    return { family, entry, instruction };
  }),
);

/** Every instruction, by family. */
export const instructions: readonly Instruction[] = listings.map(({ instruction }) => instruction);

/** Every opcode, with its class. */
export const opcodes: ReadonlyMap<string, InstructionClass> = new Map(
  instructions.map((instruction) => [instruction.opcode, instruction.class]),
);

function compile(family: Family, entry: Entry, instruction: Instruction): Variant[] {
  const sets = { ...commonSets, ...family.sets };
  const nameWords = entry.name.match(/\.[^.]+/g) ?? [];
  const shared = {
    instruction,
    nameWords,
    rules: entry.rules?.map((rule) => parseRule(rule, sets)) ?? [],
    tolerated: new Set(
      parseModifiers(`${ignoredEverywhere} ${entry.tolerates ?? ""}`, sets).flatMap(({ slots }) =>
        slots.flatMap((slot) => [...slot.words.keys()]),
      ),
    ),
    computed: entry.computed,
  };
  const needs = entry.needs?.split(" ").map(parseRequirement) ?? [];
  return entry.forms.flatMap((form) => {
    const [modifiers = "", operands = "", summary = entry.summary] = form
      .split(";")
      .map((part) => part.trim());
    const hidden = modifiers.startsWith("~ ") || modifiers === "~";
    return parseModifiers(`${nameWords.join("")} ${modifiers.slice(hidden ? 1 : 0)}`, sets).map(
      (sequence) => ({
        ...shared,
        slots: sequence.slots,
        needs: [...needs, ...sequence.needs],
        hidden: hidden || sequence.hidden,
        summary,
        operands,
      }),
    );
  });
}

const compiled = new Map<string, readonly Variant[]>();

export function variantsOf(opcode: string): readonly Variant[] {
  if (!opcodes.has(opcode)) return [];
  const variants =
    compiled.get(opcode) ??
    listings
      .filter(({ instruction }) => instruction.opcode === opcode)
      .flatMap(({ family, entry, instruction }) => compile(family, entry, instruction));
  compiled.set(opcode, variants);
  return variants;
}

/** The choices of a slot that are meant to be written. */
export function offeredWords(slot: Slot): string[] {
  return [...slot.words].filter(([, terms]) => !terms.hidden).map(([word]) => word);
}

/** Modifiers may come in any order, except among those of one of these kinds. */
export function orderedKind(modifier: string): string | undefined {
  if (dataTypes.has(modifier)) return "type";
  if (stateSpace(modifier)) return "state space";
  return modifier === ".row" || modifier === ".col" ? "layout" : undefined;
}
