// Changes one thing in an instance. Most results are wrong, and those that are not show what the table lacks.
import { OPCODES, type Variant, variantsOf } from "../../service/src/isa/catalog.ts";
import { patternsOf } from "../../service/src/isa/mnemonic.ts";
import type { Random } from "../../test/support/random.ts";
import type { Instance, Statement } from "./instances.ts";
import { abridge, bitsRegister, DISCARDS, otherSamples, plainSamples } from "./samples.ts";

function vocabularyOf(variants: readonly Variant[]): string[] {
  // One wgmma shape stands for the hundreds.
  return [
    ...new Set(variants.flatMap(({ slots }) => slots.flatMap(({ words }) => [...words.keys()]))),
  ].filter((word) => !/^\.m64n(?!8k)/.test(word));
}

const VOCABULARY = vocabularyOf([...OPCODES.keys()].flatMap(variantsOf));
const RELATIVES = new Map([...OPCODES.keys()].map((opcode) => [opcode, vocabularyOf(variantsOf(opcode))]));

/** The operands that the form would have with other modifiers, so that a new type is not refused for them. */
function refitted(
  { candidate: { variant, patterns }, operands }: Instance,
  modifiers: readonly string[],
): readonly string[] {
  try {
    const kept = patternsOf(variant, modifiers).filter(
      ({ optional, name }) => !optional || patterns.some((pattern) => pattern.name === name),
    );
    return plainSamples(kept, modifiers);
  } catch {
    // The operands depend on a type or a shape that is now gone.
    return operands;
  }
}

function modifierMisses(
  instance: Instance,
  breadth: number,
  isThorough: boolean,
  random: Random,
): Statement[] {
  const { opcode, modifiers, candidate } = instance;
  const found: Statement[] = [];
  const add = (kind: string, change: string, changed: string[]) =>
    found.push({ ...instance, kind, change, modifiers: changed, operands: refitted(instance, changed) });
  const related = RELATIVES.get(opcode) ?? [];
  const slots = variantsOf(opcode).flatMap((each) => each.slots);
  const nameLength = candidate.variant.nameWords.length;

  modifiers.forEach((modifier, index) => {
    const rest = modifiers.toSpliced(index, 1);
    add("modifier dropped", `-${modifier}`, rest);
    add("modifier repeated", `2${modifier}`, [...modifiers, modifier]);
    add("modifier moved", `>${modifier}`, [...rest, modifier]);
    if (isThorough) add("modifier misspelt", `${modifier}q`, modifiers.with(index, `${modifier}q`));
    if (index < nameLength) return;
    // The likeliest replacements are the words that take turns with this one in other forms.
    const rivals = slots.filter(({ words }) => words.has(modifier));
    const likely = related.filter((word) => rivals.some(({ words }) => words.has(word)));
    for (const word of [...random.sample(likely, breadth / 2), ...random.sample(related, breadth / 8)]) {
      add("modifier replaced", `${modifier}/${word}`, modifiers.with(index, word));
    }
  });
  const shuffled = random.sample(modifiers.slice(nameLength), Infinity);
  add("modifier moved", "shuffled", [...modifiers.slice(0, nameLength), ...shuffled]);
  const strangers = random.sample(VOCABULARY, isThorough ? breadth * 4 : 2);
  for (const word of [...random.sample(related, breadth), ...strangers]) {
    add("modifier added", `+${word}`, [...modifiers, word]);
  }
  return found;
}

function operandMisses(
  instance: Instance,
  breadth: number,
  isThorough: boolean,
  random: Random,
): Statement[] {
  const { operands } = instance;
  const { patterns } = instance.candidate;
  const changed = (kind: string, change: string, operands: string[]) => ({
    ...instance,
    kind,
    change,
    operands,
  });
  const replaced = patterns.flatMap((pattern, index) => {
    const samples = random.sample(otherSamples(pattern, operands[index] as string, index === 0), breadth / 2);
    if (isThorough && index === 0 && pattern.shape === "value") samples.push(...DISCARDS);
    return samples.map((sample) =>
      changed("operand replaced", `${pattern.name}=${abridge(sample)}`, operands.with(index, sample)),
    );
  });
  return [
    ...[1, 32, 64].map((bits) => changed("operand count", `+b${bits}`, [...operands, bitsRegister(bits)])),
    ...patterns.map(({ name }, index) => changed("operand count", `-${name}`, operands.toSpliced(index, 1))),
    ...replaced,
  ];
}

/**
 * `breadth` bounds each kind of change that has very many cases. What depends on the instruction more
 * than on its form is tried only if `isThorough`.
 */
export function nearMissesOf(
  instance: Instance,
  breadth: number,
  isThorough: boolean,
  random: Random,
): Statement[] {
  return [modifierMisses, operandMisses].flatMap((misses) => misses(instance, breadth, isThorough, random));
}
