// Which names of a Python file have one value. Whatever may bind a name counts as another value.
import { firstIndex } from "../../document/index.ts";
import { Bindings, Constant } from "./constants.ts";
import type { Line } from "./python-lines.ts";
import { listsIn, split, type Token } from "./tokens.ts";

interface Scope {
  readonly indent: number;
  /** Its `def` or `class`. */
  readonly header?: Line;
  /** With the headers of the scopes in it, and their `global` and `nonlocal` lines. */
  readonly lines: Line[];
  readonly outer?: Scope;
  /** Worked out when first needed. */
  names?: Bindings;
}

const HEADER = /(?:async[\s\\]+)?(?:def|class)\b/y;
const FOR_OUTER = /(?:global|nonlocal)\b/y;
/** Any word of such a line may be bound by it. */
const BINDS_ALL = /^(import|from|del|case|type|global|nonlocal)$/;
/** The words from each of these up to its partner are bound. */
const CLAUSES: ReadonlyMap<string, RegExp> = new Map([
  ["for", /^in$/],
  ["lambda", /^:$/],
  ["as", /^[:,]$/],
]);

function wordsIn(tokens: readonly Token[]): string[] {
  const words: string[] = [];
  for (const list of listsIn(tokens))
    for (const { kind, text } of list) if (kind === "word") words.push(text);
  return words;
}

/** What loops, comprehensions, lambdas, `as` and `:=` bind. */
function boundWithin(line: readonly Token[]): string[] {
  const bound: Token[] = [];
  for (const list of listsIn(line)) {
    let closing: RegExp | undefined;
    list.forEach((token, index) => {
      if (closing !== undefined || list[index + 1]?.text === ":=") bound.push(token);
      closing = closing?.test(token.text) ? undefined : (closing ?? CLAUSES.get(token.text));
    });
  }
  return wordsIn(bound);
}

function noteBindings(line: readonly Token[], names: Bindings): void {
  const [first, second] = line;
  if (!first) return;
  const [targets = [], value, ...others] = split(line, "=");
  for (const name of boundWithin(line)) names.set(name, undefined);
  const isPlain =
    (targets.length === 1 || second?.text === ":") && !/^(else|try|finally|except)$/.test(first.text);
  if (value && isPlain && others.length === 0 && line.every(({ text }) => text !== ";"))
    names.bind(first.text, new Constant(value));
  else {
    const last = BINDS_ALL.test(first.text) ? line.length : line.findLastIndex(({ text }) => text === "=");
    for (const name of wordsIn(line.slice(0, Math.max(last, 0)))) names.set(name, undefined);
  }
}

/** From its keyword on. */
function headerOf(tokens: readonly Token[]): readonly Token[] | undefined {
  const header = tokens[0]?.text === "async" ? tokens.slice(1) : tokens;
  return header[0]?.text === "def" || header[0]?.text === "class" ? header : undefined;
}

function namesOf({ header, lines }: Scope): Bindings {
  const names = new Bindings();
  for (const parameter of wordsIn(headerOf(header?.tokens ?? [])?.slice(2) ?? [])) names.bind(parameter);
  for (const { tokens } of lines) {
    const name = headerOf(tokens)?.[1];
    if (name) names.bind(name.text);
    else noteBindings(tokens, names);
  }
  return names;
}

/** Gives the constant that a name means at an offset. */
export function constantsOf(
  text: string,
  lines: readonly Line[],
): (name: string, offset: number) => Constant | undefined {
  const beginsWith = (pattern: RegExp, { start }: Line) => {
    pattern.lastIndex = start;
    return pattern.test(text);
  };
  let scope: Scope = { indent: -1, lines: [] };
  const scopes = lines.map((line) => {
    let indent = 0;
    while (text[line.start - indent - 1] === " " || text[line.start - indent - 1] === "\t") indent++;
    while (scope.outer && indent <= scope.indent) scope = scope.outer;
    const isForOuter = beginsWith(FOR_OUTER, line);
    for (let each: Scope | undefined = scope; each; each = isForOuter ? each.outer : undefined)
      each.lines.push(line);
    if (beginsWith(HEADER, line)) scope = { indent, header: line, lines: [], outer: scope };
    return scope;
  });
  return (name, offset) => {
    const own = scopes[firstIndex(lines, ({ start }) => start > offset) - 1];
    for (let each = own; each; each = each.outer) {
      if (each !== own && each.header?.tokens[0]?.text === "class") continue;
      each.names ??= namesOf(each);
      if (each.names.has(name)) return each.names.get(name);
    }
    return undefined;
  };
}
