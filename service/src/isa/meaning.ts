// Finds the line that explains a modifier, or a word outside instructions.
import { COMMON } from "./glossary/common.ts";
import type { Mnemonic } from "./mnemonic.ts";

/** The line for the modifier at `index`. The mnemonic may be unfinished or wrong. Code is in backquotes. */
export function meaningOf(mnemonic: Mnemonic, index: number): string | undefined {
  return meaningOfWord(mnemonic.modifiers[index] ?? "");
}

/** The line for a type, a state space, a target, or a pragma's name without its quotes. */
export function meaningOfWord(word: string): string | undefined {
  return Object.hasOwn(COMMON, word) ? COMMON[word] : undefined;
}
