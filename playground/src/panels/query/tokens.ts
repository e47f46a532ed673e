import type { Span } from "ptx-language-service";

export interface Token extends Span {
  readonly text: string;
}

/** A query's brackets, strings and words. tree-sitter tells where neither a predicate nor a bracket is. */
export function tokensOf(source: string): Token[] {
  return [...source.matchAll(/;.*|"(?:[^"\\\n]|\\.)*"?|[()[\]]|@[\p{L}\p{N}_.?!-]*|[^\s()[\]";@]+/gu)]
    .map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }))
    .filter(({ text }) => !text.startsWith(";"));
}

/** The innermost bracket that is open after these tokens. */
export function openBracket(tokens: Token[]): Token | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (token.text === "(" || token.text === "[") open.push(token);
    if (token.text === ")" || token.text === "]") open.pop();
  }
  return open.at(-1);
}
