// Looks up a word outside instructions: a type, a state space, a target, a pragma or a directive.
import { findDirective } from "./directives.ts";
import { describeTarget } from "./glossary/targets.ts";
import { PRAGMAS_BY_SECTION, WORDS_BY_SECTION } from "./glossary/words.ts";
import { manualAt, manualOn } from "./manual.ts";
import { findTarget } from "./platform.ts";
import type { Availability } from "./types.ts";

export interface Word {
  /** Code is in backquotes. */
  readonly meaning: string;
  /** The address of its section in NVIDIA's manual. */
  readonly manual?: string;
  readonly availability?: Availability;
}

const LISTED: ReadonlyMap<string, Word> = new Map(
  Object.entries({ ...WORDS_BY_SECTION, ...PRAGMAS_BY_SECTION }).flatMap(([section, lines]) =>
    Object.entries(lines).map(([word, meaning]) => [word, { meaning, manual: manualAt(section) }] as const),
  ),
);

export function isPragma(name: string): boolean {
  return Object.values(PRAGMAS_BY_SECTION).some((lines) => Object.hasOwn(lines, name));
}

/** A pragma is known by its name, without quotes or arguments. */
export function findWord(text: string): Word | undefined {
  const target = findTarget(text);
  if (target) return { meaning: describeTarget(target.name), manual: manualOn(".target") };
  const directive = findDirective(text);
  return (
    LISTED.get(text.replace(/^\.const\[\d+\]$/, ".const[N]")) ??
    (directive && {
      meaning: directive.summary,
      manual: manualOn(text),
      availability: directive.availability,
    })
  );
}

export function meaningOfWord(word: string): string | undefined {
  return findWord(word)?.meaning;
}
