// Follows `#if` lines: around a statement, and among its pieces.
import { MAX_TEXT_LENGTH } from "../../document/index.ts";
import type { Token } from "./tokens.ts";

/** Each variant is checked in full, so a statement with more branches has the rest left out. */
const MAX_VARIANTS = 16;
/** A longer condition is taken to be unknown. */
const MAX_CONDITION_LENGTH = 200;

/** A constant that is a whole operand of `&&` or `||`. With none, macros decide. */
const LONE_CONSTANT = /(?:^|[(!&|])\s*(?:\d+|true|false)[uUlL]*\s*(?:$|[)&|])/;

/** Undefined where a macro decides. */
type Truth = boolean | undefined;

/** Understands constants, `!`, `&&`, `||` and parentheses. */
function truthOf(condition: string): Truth {
  if (condition.length > MAX_CONDITION_LENGTH || condition.includes("?") || !LONE_CONSTANT.test(condition))
    return undefined;
  const flatter = condition.replace(/\(([^()]*)\)/, (_, inner) => ` ${truthOf(inner) ?? "unknown"} `);
  if (flatter !== condition) return truthOf(flatter);
  for (const [operator, decisive] of [
    ["||", true],
    ["&&", false],
  ] as const) {
    if (!condition.includes(operator)) continue;
    const parts = condition.split(operator).map(truthOf);
    return parts.includes(decisive) ? decisive : parts.includes(undefined) ? undefined : !decisive;
  }
  const [, nots = "", constant] = /^([\s!]*)(\d+|true|false)[uUlL]*\s*$/.exec(condition) ?? [];
  const isNegated = nots.split("!").length % 2 === 0;
  return constant ? /^(0+|false)$/.test(constant) === isNegated : undefined;
}

function parse(line: string): { name: string; rest: string; truth: Truth } {
  const [, name = "", after = ""] = /^#\s*(\w*)([\s\S]*)/.exec(line) ?? [];
  const rest = after.replace(/\/\/[\s\S]*|\/\*[\s\S]*?(?:\*\/|$)|\\(?=[\r\n])/g, " ").trim();
  return { name, rest, truth: name === "else" || (/^(el)?if$/.test(name) ? truthOf(rest) : undefined) };
}

export interface Branch {
  /** The offset of the line that closes it. Until then it is no `Infinity`, which would make V8 box the ends of all spans. */
  end: number;
  readonly isDead: boolean;
  readonly isConditional: boolean;
  /** Whether it or an earlier branch of its `#if` is taken. */
  readonly isAnyTaken: Truth;
}

/** The `#if` lines that are open at a place in a file. */
export class Conditions {
  /** Each entry speaks for those around it too. */
  readonly #open: Branch[] = [];
  /** The name in an `#ifndef` on the directive before, which a `#define` shows to be an include guard. */
  #guard: string | undefined;

  /** Under `#if 0`, or after the `#else` of `#if 1`. */
  get isDead(): boolean {
    return this.#open.at(-1)?.isDead ?? false;
  }

  get isConditional(): boolean {
    return this.#open.at(-1)?.isConditional ?? false;
  }

  get innermost(): Branch | undefined {
    return this.#open.at(-1);
  }

  /** Whether a `#define` of this name would only give it a default, or make an include guard. */
  isGuard(name: string): boolean {
    return name === this.#guard;
  }

  follow(line: string, offset: number): void {
    const { name, rest, truth } = parse(line);
    const isGuard = name === "define" && this.isGuard(rest.split(/\s/, 1)[0] ?? "");
    const last = isGuard || /^(el|endif)/.test(name) ? this.#open.pop() : undefined;
    if (last) last.end = offset;
    if (isGuard || /^(if|el)/.test(name)) {
      const [earlier, own] = [name.startsWith("el") && last?.isAnyTaken, isGuard || truth];
      this.#open.push({
        end: MAX_TEXT_LENGTH,
        isDead: this.isDead || earlier === true || own === false,
        isConditional: this.isConditional || earlier === undefined || own === undefined,
        isAnyTaken: earlier || own || (earlier === false ? own : undefined),
      });
    }
    this.#guard = name === "ifndef" ? rest : undefined;
  }
}

/** The branch that is taken under each `#if` line, by the line's text. */
type Choices = ReadonlyMap<string, number>;

interface Chosen {
  /** With one `directive` token in place of each `#if` that the choices leave open. */
  readonly tokens: Token[];
  /** The choices that would settle one more. */
  readonly further: Choices[];
}

function choose(tokens: readonly Token[], choices: Choices): Chosen {
  const kept: Token[] = [];
  const further: Choices[] = [];
  const open: { key: string; branch: number; isReached: boolean; isOver?: boolean }[] = [];
  const isKept = () => {
    const innermost = open.at(-1);
    return !innermost || (innermost.isReached && choices.get(innermost.key) === innermost.branch);
  };
  for (const token of tokens) {
    if (token.kind !== "directive") {
      if (isKept()) kept.push(token);
      continue;
    }
    const { name, rest, truth } = parse(token.text);
    if (name.startsWith("if")) {
      const key = `${name} ${rest}`;
      if (isKept() && !choices.has(key)) kept.push(token);
      open.push({ key, branch: 0, isReached: isKept() });
    } else if (name.startsWith("el")) {
      // The `#if` came before the statement, which is in its earlier branch.
      if (open.length === 0) open.push({ key: "", branch: 0, isReached: false });
      (open.at(-1) as { branch: number }).branch++;
    } else {
      if (name === "endif") open.pop();
      else if (name === "include" && isKept()) kept.push(token);
      continue;
    }
    const innermost = open.at(-1) as (typeof open)[number];
    const { key, branch, isReached, isOver } = innermost;
    if (isReached && !isOver && truth !== false && !choices.has(key) && further.length < MAX_VARIANTS)
      further.push(new Map([...choices, [key, branch]]));
    innermost.isOver ||= truth;
  }
  return { tokens: kept, further };
}

/**
 * The tokens under each branch. Two conditions may exclude each other, so a variant takes one branch and those
 * around it, and leaves every other `#if` unknown.
 */
export function branchesOf(tokens: readonly Token[]): (readonly Token[])[] {
  if (!tokens.some(({ kind }) => kind === "directive")) return [tokens];
  const whole = choose(tokens, new Map());
  const variants: Token[][] = [];
  const work = whole.further.map((choices) => ({ choices, known: whole.further }));
  for (const { choices, known } of work) {
    if (variants.length === MAX_VARIANTS) break;
    const { tokens: chosen, further } = choose(tokens, choices);
    variants.push(chosen);
    const seen = new Set(known.flatMap((each) => [...each.keys()]));
    for (const nested of further)
      if ([...nested.keys()].some((key) => !seen.has(key)))
        work.push({ choices: nested, known: [...known, ...further] });
  }
  return variants.length > 0 ? variants : [whole.tokens];
}
