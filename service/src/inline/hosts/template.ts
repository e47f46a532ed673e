// Decodes string literals, and joins them into a template.
import type { Span } from "../../document/index.ts";
import { MappedText } from "../mapped-text.ts";
import { HOLE, type Literal } from "../types.ts";

export interface Quoting {
  /** How many characters stand before the literal's inside, and after it. */
  readonly opening: number;
  readonly closing: number;
  readonly isRaw: boolean;
  /** Global. Finds what does not stand for itself. */
  readonly special: RegExp;
  /** Has fields in braces, as an f-string does, so that a brace is written twice. */
  readonly hasFields?: boolean;
  /** Has fields such as `%s`. */
  readonly hasPercentFields?: boolean;
}

const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  t: "\t",
  r: "\r",
  f: "\f",
  v: "\v",
  a: "\x07",
  b: "\b",
};

function decode(special: string): string {
  if (/^\r\n?$/.test(special)) return "\n";
  if (/^(\{\{|\}\}|%%)$/.test(special)) return special.charAt(0);
  if (!special.startsWith("\\")) return HOLE;
  const rest = special.slice(1);
  if (/^[\r\n]/.test(rest)) return "";
  if (/^[0-7]/.test(rest)) return String.fromCharCode(Number.parseInt(rest, 8));
  if (rest.length === 1) return ESCAPES[rest] ?? rest;
  return String.fromCharCode(Number.parseInt(rest.replace(/^.\{?/, ""), 16));
}

function spell(text: string, { isRaw, hasFields, hasPercentFields }: Quoting): string {
  let spelled = isRaw ? text : text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n");
  if (hasFields) spelled = spelled.replace(/[{}]/g, "$&$&");
  return hasPercentFields ? spelled.replaceAll("%", "%%") : spelled;
}

export class Template {
  readonly template = new MappedText();
  readonly literals: Literal[] = [];

  addLiteral(at: number, text: string, quoting: Quoting): void {
    const start = at + quoting.opening;
    const inside = text.slice(quoting.opening, text.length - quoting.closing);
    this.literals.push({
      start,
      end: start + inside.length,
      isRaw: quoting.isRaw,
      escape: (plain) => spell(plain, quoting),
    });
    let from = 0;
    const { special } = quoting;
    special.lastIndex = 0;
    for (let match = special.exec(inside); match; match = special.exec(inside)) {
      this.template.append(inside.slice(from, match.index), start + from);
      from = special.lastIndex;
      this.template.append(decode(match[0]), start + match.index, start + from);
    }
    this.template.append(inside.slice(from), start + from);
  }

  addHole({ start, end }: Span): void {
    this.template.append(HOLE, start, end);
  }
}
