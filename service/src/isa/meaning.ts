// Finds the line that explains a modifier of an instruction.
import { OPCODES, orderedKind, takes, variantsOf } from "./catalog.ts";
import { DATA_TYPES } from "./data-types.ts";
import { fit } from "./fit.ts";
import { PASSAGES } from "./glossary/index.ts";
import type { Mnemonic } from "./mnemonic.ts";
import { leadingName, matchKey, type Passage, TOLERATED } from "./notation/glossary.ts";
import { meaningOfWord } from "./words.ts";

/** Completion asks about each of a hundred modifiers, so the passages on other opcodes are sifted out once. */
const byOpcode = new Map<string, readonly Passage[]>();

function passagesOfOpcode(opcode: string): readonly Passage[] {
  const known = byOpcode.get(opcode);
  if (known) return known;
  const passages = PASSAGES.filter(
    ({ on }) => on === undefined || on.split(/\s+/).some((name) => name.split(".")[0] === opcode),
  );
  if (OPCODES.has(opcode)) byOpcode.set(opcode, passages);
  return passages;
}

/** The passages about a mnemonic, from that of the longest name to those of all instructions. */
function passagesOn(opcode: string, modifiers: readonly string[]): Passage[] {
  const text = opcode + modifiers.join("");
  const ranked = passagesOfOpcode(opcode).flatMap((passage) => {
    const name = passage.on === undefined ? "" : leadingName(passage.on, text);
    return name === undefined ? [] : { passage, rank: name.length };
  });
  return ranked.sort((a, b) => b.rank - a.rank).map(({ passage }) => passage);
}

/** The glossary's line for a modifier, and where it stands there. */
export function findLine(
  { opcode, modifiers }: Mnemonic,
  word: string,
): { passage: Passage; key: string; line: string } | undefined {
  for (const passage of passagesOn(opcode, modifiers)) {
    for (const [key, line] of Object.entries(passage.lines ?? {})) {
      const numbers = matchKey(key, word, modifiers);
      if (numbers) return { passage, key, line: typeof line === "string" ? line : line(...numbers) };
    }
  }
  return undefined;
}

/** For each modifier, whether ptxas merely lets it pass. */
function tolerances({ opcode, modifiers, candidates: [best] }: Mnemonic): boolean[] {
  if (best) {
    const { filledBy } = fit(best.variant, modifiers);
    return modifiers.map((word, index) => !filledBy.includes(index) && best.variant.tolerated.has(word));
  }
  const variants = variantsOf(opcode);
  return modifiers.map(
    (word) =>
      !variants.some((each) => takes(each, word)) && variants.some((each) => each.tolerated.has(word)),
  );
}

/** What a type, a state space or a layout is there for, which its place among those of its kind tells. */
function roleOf(opcode: string, modifiers: readonly string[], index: number): string | undefined {
  const kind = orderedKind(modifiers[index] ?? "");
  if (!kind) return undefined;
  const place = modifiers.slice(0, index).filter((word) => orderedKind(word) === kind).length;
  const field = kind === "type" ? "types" : kind === "layout" ? "layouts" : "spaces";
  const roles = passagesOn(opcode, modifiers).find((passage) => passage[field])?.[field];
  const types = modifiers.filter((word) => DATA_TYPES.has(word));
  const role = (typeof roles === "function" ? roles({ modifiers, types }) : roles)?.[place];
  return role && `The ${kind} of ${role}`;
}

/** The line for the modifier at `index`. The mnemonic may be unfinished or wrong. Code is in backquotes. */
export function meaningOf(mnemonic: Mnemonic, index: number): string | undefined {
  const { opcode, modifiers } = mnemonic;
  const word = modifiers[index];
  if (word === undefined) return undefined;
  const isTolerated = tolerances(mnemonic);
  if (isTolerated[index]) return TOLERATED;
  const isTaken = variantsOf(opcode).some((variant) => takes(variant, word));
  // A type or a state space is what it is, even where it does not belong.
  const line = (isTaken && findLine(mnemonic, word)?.line) || (orderedKind(word) && meaningOfWord(word));
  if (!line) return undefined;
  const meant = modifiers.map((each, at) => (isTolerated[at] ? "" : each));
  const role = roleOf(opcode, meant, index);
  return role ? `${role}: ${line.charAt(0).toLowerCase()}${line.slice(1)}` : line;
}
