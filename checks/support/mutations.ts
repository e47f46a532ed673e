// The slips that people make in an `asm` statement.
import type { Random } from "../../test/support/random.ts";

export function misspell(word: string, random: Random): string {
  const at = random.between(0, word.length - 1);
  const [before, first, second, after] = [
    word.slice(0, at),
    word.charAt(at),
    word.charAt(at + 1),
    word.slice(at + 2),
  ];
  const slips = [first + first + second, first, second + first].map((pair) => before + pair + after);
  return random.pick(slips.filter((slip) => slip !== word));
}

type Mutation = readonly [pattern: RegExp, change: (found: string, random: Random) => string];

const remove = () => "";

/** These change the template. */
const OF_TEMPLATE: Readonly<Record<string, Mutation>> = {
  "misspelt opcode": [/(?<=["\s]|\\[nt])[a-z]\w+(?=\.[a-z])/g, misspell],
  "misspelt modifier": [/(?<=\.)[a-z]\w+/g, misspell],
  "dropped modifier": [/\.[a-z][\w:]*/g, remove],
  "other type": [
    /(?<=\.)[bsuf](?:16|32|64)\b/g,
    (_, random) => random.pick("bsuf") + random.pick([16, 32, 64]),
  ],
  "dropped operand": [/, *%\d+/g, remove],
  "extra operand": [/%\d+(?=[,;}])/g, (found) => `${found}, ${found}`],
  "other index": [/(?<=%)\d+/g, (found, random) => String(Number(found) + random.between(1, 3))],
  "dropped punctuation": [/[,;{}]/g, remove],
  "dropped brackets": [/\[%\d+\]/g, (found) => found.slice(1, -1)],
  "wrong percent": [/%+(?=\w)/g, (found) => (found === "%" ? "%%" : "%")],
  "misspelt name": [/(?<=[,@] ?%*)[A-Za-z_]\w*/g, (found) => `${found}x`],
};

/** These change the operands. */
const OF_OPERANDS: Readonly<Record<string, Mutation>> = {
  "other constraint": [/(?<="[=+]?)[hrlfdn](?=")/g, (_, random) => random.pick("hrlfd")],
  "dropped `=`": [/(?<=")[=+](?=\w")/g, remove],
};

/** Undefined if the slip that was drawn cannot be made in this statement. */
export function mutate(
  statement: string,
  templateEnd: number,
  random: Random,
): { kind: string; text: string } | undefined {
  const [kind, [pattern, change]] = random.pick(Object.entries({ ...OF_TEMPLATE, ...OF_OPERANDS }));
  const places = [...statement.matchAll(pattern)].filter(
    ({ index }) => index < templateEnd === kind in OF_TEMPLATE,
  );
  if (places.length === 0) return undefined;
  const { 0: found, index } = random.pick(places);
  const text = statement.slice(0, index) + change(found, random) + statement.slice(index + found.length);
  return text === statement ? undefined : { kind, text };
}
