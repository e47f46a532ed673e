// After a syntax error, recovery can lose a bracket and then blame its partner. Such errors are echoes.
import { firstIndex } from "../analysis/search.ts";
import type { Span } from "../document/index.ts";
import type { Diagnostic } from "./types.ts";

const BRACKET_ERROR = /never closed|has no closing `[)\]}]`|unmatched/;
const TOKENS = /\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\r\n]*"|[{}()[\]]/g;
const SECTION_DATA = /^\.b(8|16|32|64)\s/;
const PAIRS = ["{}", "()", "[]"];

/** Where each outermost `{ }` ends, and the kinds of bracket that do not pair up in the text. */
function scan(text: string): { ends: number[]; unbalanced: string } {
  const ends: number[] = [];
  const depths = [0, 0, 0];
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    const kind = token.length === 1 ? PAIRS.findIndex((pair) => pair.includes(token)) : -1;
    const depth = depths[kind] ?? -1;
    // A bracket that closes nothing leaves its kind unbalanced for good.
    if (depth < 0) continue;
    depths[kind] = depth + ("{([".includes(token) ? 1 : -1);
    if (token === "}" && depth === 1) ends.push(index + 1);
  }
  return { ends, unbalanced: PAIRS.filter((_, kind) => depths[kind] !== 0).join("") };
}

export function isMissingBrace(text: string): boolean {
  return scan(text).unbalanced.includes("{");
}

/**
 * Keeps a complaint about a bracket that has a partner only if nothing else in its function is wrong.
 * The same goes for the lines of a section whose `{` was lost.
 */
export function withoutEchoes(text: string, problems: readonly Diagnostic[]): readonly Diagnostic[] {
  const isAboutBracket = ({ message }: Diagnostic) => BRACKET_ERROR.test(message);
  const isStrayData = ({ start }: Diagnostic) => SECTION_DATA.test(text.slice(start, start + 8));
  if (problems.length < 2 || !problems.some((each) => isAboutBracket(each) || isStrayData(each)))
    return problems;
  const { ends, unbalanced } = scan(text);
  const isEcho = (problem: Diagnostic) =>
    isStrayData(problem) || (isAboutBracket(problem) && !unbalanced.includes(text.charAt(problem.start)));
  const regionOf = ({ start }: Span) => firstIndex(ends, (end) => end > start);
  const explained = new Set(problems.filter((problem) => !isEcho(problem)).map(regionOf));
  return problems.filter((problem) => {
    if (!isEcho(problem)) return true;
    const region = regionOf(problem);
    if (explained.has(region)) return false;
    explained.add(region);
    return true;
  });
}
