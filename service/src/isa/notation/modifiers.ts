// Reads the modifier notation, and flattens its nested choices into plain lists of slots.
import { parseRequirement, type Requirement } from "../platform.ts";

/** What comes with writing a modifier, or a whole list of them. */
export interface Terms {
  readonly needs: readonly Requirement[];
  /** Accepted, but neither offered nor shown. */
  readonly hidden: boolean;
}

/** A place for one modifier. */
export interface Slot {
  readonly name?: string;
  readonly optional: boolean;
  readonly words: ReadonlyMap<string, Terms>;
}

export interface Sequence extends Terms {
  readonly slots: readonly Slot[];
}

export type Sets = Readonly<Record<string, string>>;

const NO_TERMS: Terms = { needs: [], hidden: false };
const EMPTY: Sequence = sequenceOf(NO_TERMS, []);
// A requirement that follows a space belongs to the whole sequence, so that space is kept.
const TOKEN = /\.[\w:]+|\$\w+|(?:^|\s)?@[<~\d./:,af]+|\S/g;
const ENDS_SEQUENCE = new Set(["|", ")", "}", undefined]);

function joinTerms(a: Terms, b: Terms): Terms {
  return { needs: b.needs.length > 0 ? a.needs.concat(b.needs) : a.needs, hidden: a.hidden || b.hidden };
}

function sequenceOf({ needs, hidden }: Terms, slots: readonly Slot[]): Sequence {
  return { needs, hidden, slots };
}

function setNamed(token: string, sets: Sets): string {
  const text = sets[token.slice(1)];
  if (text === undefined) throw new Error(`There is no set ${token} in the ISA table`);
  return text;
}

/** Choices of one word each share a slot; only longer choices need a sequence of their own. */
function choose(choices: readonly Sequence[], optional: boolean, terms: Terms, name?: string): Sequence[] {
  const words = new Map<string, Terms>();
  const longer: Sequence[] = [];
  for (const choice of choices) {
    const [slot, second] = choice.slots;
    const shared = joinTerms(terms, choice);
    if (!slot || second || slot.optional) longer.push(sequenceOf(shared, choice.slots));
    else for (const [word, own] of slot.words) words.set(word, joinTerms(shared, own));
  }
  if (words.size === 0) return optional ? [EMPTY, ...longer] : longer;
  const inherited = choices.length === 1 ? choices[0]?.slots[0]?.name : undefined;
  return [sequenceOf(NO_TERMS, [{ name: name ?? inherited, optional, words }]), ...longer];
}

export function parseModifiers(text: string, sets: Sets): Sequence[] {
  const tokens = text.match(TOKEN) ?? [];
  let position = 0;
  const fail = (): never => {
    throw new Error(`Bad modifiers in the ISA table, at "${tokens[position - 1]}": ${text}`);
  };

  function choices(closer: string | undefined): Sequence[] {
    const found = sequence();
    while (tokens[position] === "|") {
      position++;
      found.push(...sequence());
    }
    return tokens[position++] === closer ? found : fail();
  }

  function sequence(): Sequence[] {
    let found: Sequence[] | undefined;
    while (!ENDS_SEQUENCE.has(tokens[position])) {
      const next = item();
      found =
        found?.flatMap((a) => next.map((b) => sequenceOf(joinTerms(a, b), a.slots.concat(b.slots)))) ?? next;
    }
    return found ?? [EMPTY];
  }

  function item(): Sequence[] {
    const hidden = tokens[position] === "~";
    if (hidden) position++;
    const token = tokens[position++]?.trim() ?? fail();
    if (token.startsWith("@")) return [{ needs: [parseRequirement(token)], hidden, slots: [] }];
    const found = atom(token);
    const needs: Requirement[] = [];
    while (tokens[position]?.startsWith("@")) needs.push(parseRequirement(tokens[position++] ?? fail()));
    if (token[0] === "." && needs.length === 0 && !hidden) return found;
    return choose(
      found,
      token === "{",
      { needs, hidden },
      token.startsWith("$") ? token.slice(1) : undefined,
    );
  }

  function atom(token: string): Sequence[] {
    if (token === "(") return choices(")");
    if (token === "{") return choices("}");
    if (token.startsWith("$")) return parseModifiers(setNamed(token, sets), sets);
    if (!token.startsWith(".")) fail();
    return [
      sequenceOf(NO_TERMS, [{ name: undefined, optional: false, words: new Map().set(token, NO_TERMS) }]),
    ];
  }

  return choices(undefined);
}

/** Every modifier that a piece of notation mentions. */
export function wordsIn(text: string, sets: Sets, words = new Set<string>()): Set<string> {
  for (const token of text.match(TOKEN) ?? []) {
    if (token[0] === ".") words.add(token);
    else if (token[0] === "$") wordsIn(setNamed(token, sets), sets, words);
  }
  return words;
}

/** Applies to a mnemonic that has a word of each `present` set and none of `absent`. */
export interface Rule {
  readonly present: readonly ReadonlySet<string>[];
  readonly absent: ReadonlySet<string>;
  /** `never` is an error. `avoid` is accepted but not offered. */
  readonly outcome: Requirement | "never" | "avoid";
}

export function parseRule(text: string, sets: Sets): Rule {
  const [conditions = "", outcome = ""] = text.split(" -> ");
  const parts = conditions.split(" ");
  return {
    present: parts.filter((part) => !part.startsWith("!")).map((part) => wordsIn(part, sets)),
    absent: wordsIn(parts.flatMap((part) => (part.startsWith("!") ? part.slice(1) : [])).join("|"), sets),
    outcome: outcome === "never" || outcome === "avoid" ? outcome : parseRequirement(outcome),
  };
}

export function applies({ present, absent }: Rule, modifiers: readonly string[]): boolean {
  return (
    present.every((words) => modifiers.some((modifier) => words.has(modifier))) &&
    !modifiers.some((modifier) => absent.has(modifier))
  );
}
