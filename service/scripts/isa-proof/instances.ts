// Builds instructions from the table: instances that it offers, and near misses of those.
import { offeredWords, opcodes, type Variant, variantsOf } from "../../src/isa/catalog.ts";
import { dataTypes } from "../../src/isa/data-types.ts";
import { resolveMnemonic, specialRegisters } from "../../src/isa/index.ts";
import type { Pattern } from "../../src/isa/notation/operands.ts";
import { availability } from "../../src/isa/platform.ts";
import { bitsRegister, discards, otherSamples, plainSample, type Sample, special } from "./samples.ts";

export interface Statement {
  readonly opcode: string;
  readonly modifiers: readonly string[];
  readonly operands: readonly Sample[];
}

export interface Instance extends Statement {
  readonly name: string;
  readonly patterns: readonly Pattern[];
}

export interface NearMiss extends Statement {
  readonly kind: string;
  readonly change: string;
}

/** Gives a whole number below its argument. */
export type Random = (limit: number) => number;

export function spell({ opcode, modifiers, operands }: Statement): string {
  return `${opcode}${modifiers.join("")} ${operands.map(({ text }) => text).join(", ")};`;
}

export function pick<Item>(items: readonly Item[], count: number, random: Random): Item[] {
  const rest = [...items];
  return Array.from({ length: Math.min(count, rest.length) }, () =>
    rest.splice(random(rest.length), 1),
  ).flat();
}

/** The offered words of each slot that ptxas can know. */
function provableWords({ slots }: Variant): string[][] {
  return slots.map((slot) =>
    offeredWords(slot).filter((word) => !availability(slot.words.get(word)?.needs ?? []).manualOnly),
  );
}

function instancesFor(variant: Variant, modifiers: readonly string[]): Instance[] {
  const { opcode, name } = variant.instruction;
  return resolveMnemonic(opcode + modifiers.join(""))
    .candidates.filter(({ hidden, form }) => !hidden && !form.availability.manualOnly)
    .filter(({ patterns }) => !patterns.some(({ shape, access }) => shape === "list" && access === "write"))
    .map(({ patterns }) => ({
      name,
      opcode,
      modifiers,
      patterns,
      operands: patterns.map((pattern) => plainSample(pattern, modifiers)),
    }));
}

/** Instances that use every word of every slot, each `rounds` times, in random company. */
export function instancesOf(variant: Variant, rounds: number, random: Random): Instance[] {
  if (variant.hidden || availability(variant.needs).manualOnly) return [];
  const words = provableWords(variant);
  const found = new Map<string, Instance>();
  const attempt = (fixedSlot: number, word: string, optionalOdds: number): boolean => {
    const modifiers = variant.slots.flatMap((slot, index) => {
      if (index === fixedSlot) return [word];
      return slot.optional && random(100) >= optionalOdds ? [] : pick(words[index] ?? [], 1, random);
    });
    const instances = instancesFor(variant, modifiers);
    for (const instance of instances) found.set(spell(instance), instance);
    return instances.length > 0;
  };
  attempt(-1, "", 0);
  for (let round = 0; round < rounds; round++) {
    words.forEach((choices, slot) => {
      if (choices.length === 1 && !variant.slots[slot]?.optional) return;
      // The table's rules forbid some company, so a word gets several tries.
      for (const word of choices) for (let tries = 0; tries < 30 && !attempt(slot, word, 35); tries++);
    });
  }
  return [...found.values()];
}

export function specialRegisterInstances(): Instance[] {
  return specialRegisters
    .filter((register) => !register.availability.manualOnly)
    .map(({ name, type, vector }) => {
      const operands = [
        bitsRegister(dataTypes.get(type)?.bits ?? 0),
        special(name, vector ? ".x" : undefined),
      ];
      return { name, opcode: "mov", modifiers: [type], operands, patterns: [] };
    });
}

function vocabularyOf(variants: readonly Variant[]): string[] {
  const provable = variants.filter(({ needs }) => !availability(needs).manualOnly);
  // One wgmma shape stands for the hundreds.
  return [...new Set(provable.flatMap(provableWords).flat())].filter((word) => !/^\.m64n(?!8k)/.test(word));
}

const vocabulary = vocabularyOf([...opcodes.keys()].flatMap(variantsOf));
const relatives = new Map([...opcodes.keys()].map((opcode) => [opcode, vocabularyOf(variantsOf(opcode))]));

/**
 * Changes one thing at a time. `breadth` bounds each kind of change that has very many cases.
 * What depends on the instruction more than on its form is tried in full only if `isThorough`.
 */
export function nearMissesOf(
  instance: Instance,
  breadth: number,
  isThorough: boolean,
  random: Random,
): NearMiss[] {
  const { opcode, modifiers, operands, patterns } = instance;
  const found: NearMiss[] = [];
  const withModifiers = (kind: string, change: string, changed: string[]) =>
    found.push({ kind, change, opcode, modifiers: changed, operands });
  const withOperands = (kind: string, change: string, changed: Sample[]) =>
    found.push({ kind, change, opcode, modifiers, operands: changed });
  const related = relatives.get(opcode) ?? [];

  modifiers.forEach((modifier, index) => {
    const rest = modifiers.toSpliced(index, 1);
    withModifiers("modifier dropped", `-${modifier}`, rest);
    withModifiers("modifier repeated", `2${modifier}`, [...modifiers, modifier]);
    withModifiers("modifier moved", `>${modifier}`, [...rest, modifier]);
    withModifiers("modifier misspelt", `${modifier}q`, modifiers.with(index, `${modifier}q`));
    for (const word of pick(related, breadth / 4, random)) {
      withModifiers("modifier replaced", `${modifier}/${word}`, modifiers.with(index, word));
    }
  });
  for (const word of [
    ...pick(related, breadth, random),
    ...pick(vocabulary, isThorough ? breadth : 4, random),
  ]) {
    withModifiers("modifier added", `+${word}`, [...modifiers, word]);
  }

  withOperands("operand count", "one more", [...operands, bitsRegister(32)]);
  if (operands.length > 0) withOperands("operand count", "one fewer", operands.slice(0, -1));
  patterns.forEach((pattern, index) => {
    for (const sample of pick(
      otherSamples(pattern, operands[index] as Sample, index === 0),
      breadth / 2,
      random,
    )) {
      withOperands(
        "operand replaced",
        `${pattern.name}=${sample.text.slice(0, 24)}`,
        operands.with(index, sample),
      );
    }
  });
  if (isThorough && patterns[0]?.shape === "value" && patterns[0].access !== "read") {
    for (const sample of discards) withOperands("operand replaced", sample.text, operands.with(0, sample));
  }
  return found;
}
