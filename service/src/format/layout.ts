// Puts statements, braces and comments on their lines.

import { firstIndex, type Span, type Steps } from "../document/index.ts";
import type { Model, Segment } from "../model/index.ts";
import { beginsRun, isTrailingComment, runWidths, type Widths } from "./alignment.ts";
import { afterBreaks, hasBlankLine, hasBreak, indentation, lineBreakAt, tidyBreaks } from "./gaps.ts";
import { Depths, type Item, isStatement, itemsOf } from "./items.ts";
import { formatStatement, isGapFixed, keepsIndentation } from "./statement.ts";
import { findUntouched, type IsUntouched } from "./untouched.ts";

const ITEMS_IN_A_STEP = 1024;
/** Compilers write these by the million, and mostly the same few. On one line, their place does not change their form. */
const REPEATED: ReadonlySet<string> = new Set([
  "location_directive",
  "data_directive",
  "variable_declaration",
]);
const [MAX_REMEMBERED, MAX_REMEMBERED_LENGTH] = [10_000, 200];
const BYTE_ORDER_MARK = "\uFEFF";
/** GCC's assembler and its offload tool look for these in the first column. */
const GCC_MARKER = /^\/\/(?::\w+_MAP | (?:BEGIN|END) PREAMBLE| BEGIN (?:GLOBAL )?(?:FUNCTION|VAR) DE)/;

/** `text` is the span's own, but for white space. */
export interface Formatted extends Span {
  readonly text: string;
}

interface Placed {
  readonly kind: Item["kind"];
  readonly text: string;
  readonly level: number;
  readonly isUntouched: boolean;
}

class Layout {
  readonly #model: Model;
  readonly #unit: string;
  readonly #span: Span;
  readonly #isUntouched: IsUntouched;
  #start = 0;
  #end = 0;
  #text = "";
  /** Undefined at the start of the text. */
  #last: Placed | undefined;
  /** What ended the segment before. */
  #gap = "";
  #widths: Widths | undefined;
  /** The formatted text of statements that are `REPEATED`. */
  readonly #remembered = new Map<string, string>();

  constructor(model: Model, unit: string, span: Span, isUntouched: IsUntouched) {
    this.#model = model;
    this.#unit = unit;
    this.#span = span;
    this.#isUntouched = isUntouched;
  }

  *format(): Steps<Formatted> {
    const { segments } = this.#model;
    let index = firstIndex(segments, ({ end }) => end >= this.#span.start);
    this.#start = this.#end = segments[index]?.start ?? 0;
    for (; index < segments.length && this.#end <= this.#span.end; index++) {
      yield this.#end;
      yield* this.#formatSegment(index);
    }
    return { start: this.#start, end: this.#end, text: this.#text };
  }

  *#formatSegment(index: number): Steps<void> {
    const { document, segments } = this.#model;
    const segment = segments[index] as Segment;
    const runs = yield* runWidths(this.#model, index, this.#widths);
    this.#widths = runs.at(-1);
    const depths = new Depths(this.#model, segment);
    const items = itemsOf(segment);
    const parts: string[] = [];
    let run = 0;
    for (let count = 0; count < items.length; count++) {
      const item = items[count] as Item;
      if (count % ITEMS_IN_A_STEP === ITEMS_IN_A_STEP - 1) yield item.start;
      if (beginsRun(item, items[count - 1])) run++;
      if (item.kind === "end" && item.end < document.length) {
        this.#gap = item.gap;
        break;
      }
      const placed = this.#place(segment, item, depths.levelOf(item));
      if (item.end < this.#span.start) this.#start = item.end;
      else parts.push(this.#gapBefore(placed, this.#gap + item.gap, item.start));
      this.#last = placed;
      this.#gap = "";
      this.#end = item.end;
      if (item.end < this.#span.start) continue;
      if (item.start > this.#span.end) {
        this.#end = item.start;
        break;
      }
      const next = items[count + 1];
      const hasComment = next !== undefined && isTrailingComment(next) && !this.#isUntouched(next);
      if (!isStatement(item) || placed.isUntouched || isVerbatim(item)) parts.push(placed.text);
      else {
        const { text, level } = placed;
        const isRepeated = !hasComment && REPEATED.has(item.kind) && text.length <= MAX_REMEMBERED_LENGTH;
        let formatted = isRepeated ? this.#remembered.get(text) : undefined;
        if (formatted === undefined) {
          const widths = runs[run] as Widths;
          formatted = yield* formatStatement(item, {
            document,
            segment,
            unit: this.#unit,
            level,
            widths,
            hasComment,
          });
          if (isRepeated && !hasBreak(text)) this.#remember(text, formatted);
        }
        parts.push(formatted);
      }
    }
    this.#text += parts.join("");
  }

  #remember(text: string, formatted: string): void {
    if (this.#remembered.size === MAX_REMEMBERED) this.#remembered.clear();
    this.#remembered.set(text, formatted);
  }

  #place(segment: Segment, item: Item, level: number): Placed {
    const isUntouched = (isStatement(item) && item.hasError) || this.#isUntouched(item);
    return { kind: item.kind, text: segment.textOf(item), level, isUntouched };
  }

  #gapBefore(next: Placed, gap: string, offset: number): string {
    const last = this.#last;
    if (!last || (last.text === BYTE_ORDER_MARK && offset === gap.length + 1))
      return next.kind === "end" ? "" : this.#indentationOf(next, gap);
    if (isGapFixed(last.kind, last.text, next.kind, gap)) return gap;
    // A banner takes in each line after it that begins with a letter.
    if (last.kind === "dump_banner" && !hasBlankLine(gap)) return gap;
    if (!hasBreak(gap)) {
      if (last.isUntouched || (next.isUntouched && next.kind !== "end")) return gap;
      if (next.kind === "comment") return " ";
      return lineBreakAt(this.#model.document, offset) + this.#indentationOf(next, "");
    }
    const mayBeBlank = last.kind !== "{" && next.kind !== "}" && next.kind !== "end";
    const breaks = last.isUntouched ? gap.slice(0, afterBreaks(gap)) : tidyBreaks(gap, mayBeBlank);
    return breaks + this.#indentationOf(next, gap);
  }

  #indentationOf({ kind, text, level, isUntouched }: Placed, gap: string): string {
    if (kind === "end") return "";
    const isFixed = kind === "comment" && (keepsIndentation(text) || GCC_MARKER.test(text));
    if (isUntouched || isFixed) return gap.slice(afterBreaks(gap));
    return kind === "preprocessor" || kind === "dump_banner" ? "" : indentation(this.#unit, level);
  }
}

/** These hold text that is not PTX. */
export function isVerbatim({ kind }: Item): boolean {
  return kind === "dump_banner" || kind === "intermediate_source_directive";
}

/** Formats at least `span`, just as the whole text would be there. It yields the offset reached. */
export function* layOut(model: Model, span: Span, unit: string): Steps<Formatted> {
  return yield* new Layout(model, unit, span, yield* findUntouched(model)).format();
}
