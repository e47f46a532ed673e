// Decodes string literals, and joins them into a template.
import { type Span, shifted } from "../../document/index.ts";
import { HOLE, MappedText } from "../mapped-text.ts";
import type { Literal } from "../source.ts";
import type { HostString } from "../types.ts";
import type { Token } from "./tokens.ts";

export interface Quoting {
  /** How many characters stand before the literal's inside, and after it. */
  readonly opening: number;
  readonly closing: number;
  /** What would close it. */
  readonly mark: string;
  readonly isRaw: boolean;
  /** Global. Finds what does not stand for itself. */
  readonly special: RegExp;
  /** Has fields in braces, as an f-string does, so that a brace is written twice. */
  readonly hasFields?: boolean | "unknown";
  /** Has fields such as `%s`. */
  readonly hasPercentFields?: boolean;
  /** Has fields such as `$name`. */
  readonly hasDollarFields?: boolean;
}

export const PERCENT_FIELD: string = String.raw`%%|%(?:\(\w*\))?[-+#\d.]{0,9}[a-zA-Z]`;
/** How much of a literal, on each side of an edit, could join with it into an escape or a field. */
const MAX_CONTEXT = 100;

const ESCAPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    n: "\n",
    t: "\t",
    r: "\r",
    f: "\f",
    v: "\v",
    a: "\x07",
    b: "\b",
    e: "\x1b",
  }),
);

function decode(special: string): string {
  if (special === "\r" || special === "\r\n") return "\n";
  if (special === "{{" || special === "}}" || special === "%%") return special.charAt(0);
  if (special[0] !== "\\") return HOLE;
  const rest = special.slice(1);
  const escaped = ESCAPES.get(rest);
  if (escaped) return escaped;
  if (/^[\r\n]/.test(rest)) return "";
  if (/^[0-7]/.test(rest)) return String.fromCharCode(Number.parseInt(rest, 8));
  if (rest.length === 1) return rest;
  return String.fromCharCode(Number.parseInt(rest.replace(/^.\{?/, ""), 16));
}

/** None if such a literal cannot hold the text. */
export function spell(
  text: string,
  { mark, isRaw, hasFields, hasPercentFields, hasDollarFields }: Quoting,
): string | undefined {
  if (hasFields === "unknown" && /[{}]/.test(text)) return undefined;
  const isShort = mark.length === 1;
  if (isRaw && isShort && (text.includes(mark) || text.includes("\n"))) return undefined;
  let spelled = isRaw ? text : text.replaceAll("\\", "\\\\").replaceAll("\n", "\\n");
  if (isShort) spelled = spelled.replaceAll(mark, "\\$&");
  if (hasDollarFields) spelled = spelled.replaceAll("$", "\\$&");
  if (hasFields) spelled = spelled.replace(/[{}]/g, "$&$&");
  return hasPercentFields ? spelled.replaceAll("%", "%%") : spelled;
}

/** Whether `spelled` still means `text` in place of a span of a literal's inside, and leaves the rest's meaning alone. */
function fits(
  text: string,
  spelled: string,
  inside: string,
  { start, end }: Span,
  { mark, special }: Quoting,
): boolean {
  const [before, after] = [
    inside.slice(Math.max(start - MAX_CONTEXT, 0), start),
    inside.slice(end, end + MAX_CONTEXT),
  ];
  const reach = mark.length - 1;
  if (reach > 0 && (before.slice(-reach) + spelled + (after + mark).slice(0, reach)).includes(mark))
    return false;
  // Even in a raw literal of Python or Julia, a backslash keeps a quote from closing it.
  const endsInEscape = (middle: string) => (before + middle).replace(/\\[\s\S]/g, "").endsWith("\\");
  if (["", spelled, inside.slice(start, end)].some(endsInEscape)) return false;
  const meaning = (written: string) => written.replace(special, decode);
  return meaning(before + spelled + after) === meaning(before) + text + meaning(after);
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
      escape(plain, at) {
        const spelled = spell(plain, quoting);
        if (spelled === undefined || !at) return spelled;
        return fits(plain, spelled, inside, shifted(at, -start), quoting) ? spelled : undefined;
      },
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

  /** For text that is decoded already. */
  addText(at: number, text: string): void {
    this.addLiteral(at, text, { opening: 0, closing: 0, mark: "", isRaw: true, special: /(?!)/g });
  }

  addHole({ start, end }: Span): void {
    this.template.append(HOLE, start, end);
  }
}

/** Of at least one literal. */
export function stringOf(literals: readonly Token[], quotingOf: (literal: string) => Quoting): HostString {
  return {
    start: (literals[0] as Token).start,
    end: (literals.at(-1) as Token).end,
    decode() {
      const decoded = new Template();
      for (const { start, text } of literals) decoded.addLiteral(start, text, quotingOf(text));
      return decoded;
    },
  };
}
