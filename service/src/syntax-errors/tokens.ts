// Splits broken text into words and punctuation. The tree cannot be asked: it drops or hides what it skipped.
import type { Span } from "../document/index.ts";

export interface Token extends Span {
  readonly text: string;
  /** Nothing but comments follows it on its line. */
  readonly endsLine: boolean;
}

const GAP = /(?:[ \t\r\n\f]+|\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|\\[ntr])*/y;
const TOKEN = new RegExp(
  [
    /"[^"\r\n]*"/,
    /%\[\w+\]|\$\{[\w:]+\}/,
    /\d\w*(?:\.\d*(?:[eE][+-]?\d+)?\w*)?/,
    /(?:%%?|\.)?[\w$]+(?:::[\w:]*\w|%=)*/,
    /./,
  ]
    .map(({ source }) => source)
    .join("|"),
  "suy",
);

function endOfGap(text: string, from: number): number {
  GAP.lastIndex = from;
  GAP.test(text);
  return GAP.lastIndex;
}

export function* tokensOf(text: string): Generator<Token> {
  for (let start = endOfGap(text, 0); start < text.length; ) {
    TOKEN.lastIndex = start;
    const [own = ""] = TOKEN.exec(text) ?? [];
    const end = start + own.length;
    const next = endOfGap(text, end);
    yield { start, end, text: own, endsLine: next === text.length || /[\r\n]/.test(text.slice(end, next)) };
    start = next;
  }
}

export function isWord({ text }: Token): boolean {
  return text.length > 1 || /[\w$]/.test(text);
}

export const CLOSER_OF: ReadonlyMap<string, string> = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);

export const OPENER_OF: ReadonlyMap<string, string> = new Map(
  [...CLOSER_OF].map(([opener, closer]) => [closer, opener]),
);
