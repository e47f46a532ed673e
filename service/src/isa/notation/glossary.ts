// Reads the notation of the files in glossary/. The passage with the longest matching name wins, and in it the first key
// that fits, so a key with `if` goes before the plain one. A modifier that an entry only tolerates needs no line.
import type { Chosen } from "./entry.ts";

/** One or two sentences, with code in backquotes. A function is given the numbers that its key's `#` stand for. */
export type Line = string | ((...numbers: number[]) => string);

export interface Passage {
  /** Instruction names, each of which covers the longer names that begin with it. Absent for all instructions. */
  readonly on?: string;
  /** A key is `.a`, `.a|.b` or `.m#n#`, and then `if .c|.d` if the mnemonic must have one of those too. */
  readonly lines?: Readonly<Record<string, Line>>;
  /** What the first, the second and each further type is the type of. */
  readonly types?: readonly string[] | ((chosen: Chosen) => readonly string[]);
  /** The same for state spaces and for layouts. */
  readonly spaces?: readonly string[];
  readonly layouts?: readonly string[];
}

export const TOLERATED = "ptxas accepts it here, and the manual gives it no meaning on this instruction.";

/** The longest of `names` that a mnemonic's text begins with. */
export function leadingName(names: string, text: string): string | undefined {
  const found = names.split(/\s+/).filter((name) => `${text}.`.startsWith(`${name}.`));
  return found.sort((a, b) => b.length - a.length)[0];
}

/** The numbers that a key's `#` stand for in `word`, unless the key is not for that word in this mnemonic. */
export function matchKey(key: string, word: string, modifiers: readonly string[]): number[] | undefined {
  const [words = "", condition] = key.split(" if ");
  if (condition && !condition.split("|").some((other) => modifiers.includes(other))) return undefined;
  if (!words.includes("#")) return words.split("|").includes(word) ? [] : undefined;
  const pattern = new RegExp(`^${words.replaceAll(".", "\\.").replaceAll("#", "(\\d+)")}$`);
  return pattern.exec(word)?.slice(1).map(Number);
}
