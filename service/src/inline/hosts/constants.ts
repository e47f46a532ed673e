// Puts the values of a file's constants in place of their names, so that a statement reads as if written out.
import type { Span } from "../../document/index.ts";
import type { Edit } from "../../findings/index.ts";
import { MappedText } from "../mapped-text.ts";
import { type Literal, Source } from "../source.ts";
import { MAX_DEPTH, StatementText, type Token } from "./tokens.ts";

/** How far one constant may lead to another. */
const MAX_NESTING = 8;
/** All the copies of a file's constants may be this much longer than twice the file. Further names stay unknown. */
const MAX_ADDED_LENGTH = 2_000_000;
/** What a copy costs apart from its length, in characters. */
const COST_OF_COPY = 100;

/** A name that has one value. */
export class Constant {
  readonly tokens: readonly Token[];
  /** How many tokens a use of it has. */
  readonly width: number;
  uses = 0;

  constructor(tokens: readonly Token[], width = 1) {
    this.tokens = tokens;
    this.width = width;
  }
}

/** By name. One that is bound twice, or to what is not known, has no constant. */
export class Bindings extends Map<string, Constant | undefined> {
  bind(name: string, constant?: Constant): void {
    this.set(name, this.has(name) ? undefined : constant);
  }
}

export interface Lookup {
  /** The constant that a token names, among those beside it. */
  constantAt(tokens: readonly Token[], index: number): Constant | undefined;
  /** Whether a literal may name a constant in a field. */
  hasFields?(literal: Token): boolean;
  /** What stands for the fields of such a literal, where that is known. */
  fieldsOf?(literal: Token): readonly Edit[];
  /** A value is one expression, as if in parentheses. A macro's is not. */
  readonly isGrouped?: boolean;
}

/** A statement's source, and its tokens with their places in `text`. */
export interface Inlined {
  readonly source: Source;
  readonly text: StatementText;
  readonly tokens: readonly Token[];
}

/** A statement as it is written. */
export function slice(file: string, { start, end }: Span, tokens: readonly Token[] = []): Inlined {
  const template = new MappedText();
  template.append(file.slice(start, end), start);
  const literals = [{ start, end, isRaw: true, escape: (text: string) => text }];
  const source = new Source([{ template, literals }], [{ start, end }]);
  return { source, text: new StatementText(file, start), tokens };
}

export class Inliner {
  readonly #file: string;
  #allowance: number;

  constructor(file: string) {
    this.#file = file;
    this.#allowance = 2 * file.length + MAX_ADDED_LENGTH;
  }

  #affords(length: number): boolean {
    this.#allowance -= length + COST_OF_COPY;
    return this.#allowance >= 0;
  }

  /** Names are followed in the tokens of `followed`, which are among the statement's at any depth. */
  inline(statement: Span, all: readonly Token[], followed: readonly Token[], lookup: Lookup): Inlined {
    const { constantAt, hasFields, fieldsOf, isGrouped } = lookup;
    if (followed.every((token) => token.kind === "string" && !hasFields?.(token)))
      return slice(this.#file, statement, all);
    const marked = new Set(followed);
    const template = new MappedText();
    const literals: Literal[] = [];
    const parts: Span[] = [];

    const copy = (part: Span, tokens: readonly Token[], within: readonly Constant[]): Token[] => {
      parts.push({ start: part.start, end: part.end });
      let from = part.start;
      const moved = (offset: number) => template.text.length + Math.max(offset - from, 0);
      // What mends one statement may break another that shares the text.
      const spell: Literal["escape"] = (text, at) =>
        at && within.some(({ uses }) => uses > 1) ? undefined : text;
      const copyUpTo = (end: number, next: number) => {
        template.append(this.#file.slice(from, end), from);
        literals.push({ start: from, end, isRaw: true, escape: spell });
        from = next;
      };
      const walk = (list: readonly Token[], isFollowed: boolean, depth: number): Token[] =>
        list.flatMap((token, index) => {
          if (token.start < from) return [];
          const mayBeName = isFollowed || marked.has(token);
          const constant = mayBeName && within.length < MAX_NESTING ? constantAt(list, index) : undefined;
          const value = { start: constant?.tokens[0]?.start ?? 0, end: constant?.tokens.at(-1)?.end ?? 0 };
          const start = moved(token.start);
          if (constant && !within.includes(constant) && this.#affords(value.end - value.start)) {
            constant.uses++;
            copyUpTo(token.start, list[index + constant.width - 1]?.end ?? token.end);
            const inner =
              constant.tokens.length > 0 ? copy(value, constant.tokens, [...within, constant]) : [];
            return isGrouped ? { kind: "group", text: "(", start, end: moved(from), inner } : inner;
          }
          let { text } = token;
          const fields =
            mayBeName && token.kind === "string" && hasFields?.(token) ? fieldsOf?.(token) : undefined;
          if (fields?.length && this.#affords(fields.reduce((sum, field) => sum + field.text.length, 0))) {
            let at = token.start;
            text = "";
            for (const field of fields) {
              copyUpTo(field.start, field.end);
              template.append(field.text, field.start, field.end);
              text += this.#file.slice(at, field.start) + field.text;
              at = field.end;
            }
            text += this.#file.slice(at, token.end);
          }
          const inner = token.inner && (depth < MAX_DEPTH ? walk(token.inner, mayBeName, depth + 1) : []);
          return { kind: token.kind, text, start, end: moved(token.end), inner };
        });
      const copied = walk(tokens, within.length > 0, 0);
      copyUpTo(part.end, part.end);
      return copied;
    };

    const tokens = copy(statement, all, []);
    literals.sort((a, b) => a.start - b.start);
    const source = new Source([{ template, literals }], parts);
    return { source, text: new StatementText(template.text, 0), tokens };
  }
}
