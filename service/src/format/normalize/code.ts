// Reads a module as lines of code, without comments and debug data, and with a slot for each name that may change.

import { type Steps, Tokens } from "../../document/index.ts";
import type { Extent, Model, Module, Segment } from "../../model/index.ts";
import { indentation } from "../gaps.ts";
import { Depths, type Item, isStatement, itemsOf } from "../items.ts";
import { isVerbatim } from "../layout.ts";
import { LineBreaks } from "../line-breaks.ts";
import { Spacing } from "../spacing.ts";
import { shownPartOf } from "./comments.ts";
import { LINE_MARKER, type Local, Locals } from "./locals.ts";

export interface Line {
  readonly kind: Item["kind"];
  readonly level: number;
  /** The text around the names: one more than there are `locals`. */
  readonly texts: readonly string[];
  readonly locals: readonly Local[];
}

const DEBUG_KINDS: ReadonlySet<string> = new Set([
  "file_directive",
  "location_directive",
  "intermediate_location_directive",
  "intermediate_source_directive",
  "dwarf_directive",
]);
const DEBUG_SECTION = /^\.section \.(?:nv_)?debug/;
/** The statements in which a name is never a register or a label. */
const NAMELESS: ReadonlySet<string> = new Set(["target_directive", "alias_directive"]);
const PARTS_IN_A_JOIN = 4096;

function withPlainLineEnds(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n");
}

/** Of a comment or a preprocessor line, what the normal form shows. */
function shownPart(kind: string, text: string): string {
  if (kind === "preprocessor") return LINE_MARKER.test(text) ? "" : withPlainLineEnds(text);
  return kind === "comment" ? withPlainLineEnds(shownPartOf(text)) : "";
}

class LineWriter {
  readonly texts: string[] = [];
  readonly locals: Local[] = [];
  #text = "";
  #parts: string[] = [];

  add(part: string | Local): void {
    if (typeof part !== "string") {
      this.end();
      this.locals.push(part);
    } else if (this.#parts.push(part) === PARTS_IN_A_JOIN) this.#text += this.#parts.splice(0).join("");
  }

  end(): void {
    this.texts.push(this.#text + this.#parts.join(""));
    this.#text = "";
    this.#parts = [];
  }
}

class CodeReader {
  readonly lines: Line[] = [];
  readonly locals: Locals;
  readonly #model: Model;
  /** Where the debug section ends that is being passed over. */
  #skipTo = 0;

  constructor(model: Model, module: Module) {
    this.#model = model;
    this.locals = new Locals(model, module);
  }

  read(segment: Segment): void {
    if (segment.end <= this.#skipTo) return;
    const depths = new Depths(this.#model, segment);
    this.locals.enter(segment.declarations);
    for (const item of itemsOf(segment)) {
      const level = depths.levelOf(item);
      const { kind } = item;
      if (item.start < this.#skipTo || (isStatement(item) && !item.hasError && DEBUG_KINDS.has(kind)))
        continue;
      if (isStatement(item) && !isVerbatim(item)) this.#readStatement(segment, item, level);
      else {
        const own = segment.textOf(item);
        const text =
          isStatement(item) || kind === "{" || kind === "}" ? withPlainLineEnds(own) : shownPart(kind, own);
        if (text) this.lines.push({ kind, level, texts: [text], locals: [] });
      }
    }
  }

  #readStatement(segment: Segment, extent: Extent, level: number): void {
    const { kind, hasError } = extent;
    const spacing = new Spacing(kind);
    const breaks = new LineBreaks(segment, extent, true);
    const writer = new LineWriter();
    let isParted = false;
    const tokens = new Tokens(segment, extent);
    while (tokens.next()) {
      const { text } = tokens;
      if (!tokens.isCode && (tokens.kind !== "odd" || !hasError)) {
        const line = shownPart(tokens.kind, text);
        if (line) writer.add(`\n${line}\n`);
        isParted = true;
        continue;
      }
      const hasSpace = spacing.take(tokens);
      const inner = breaks.take(tokens, spacing, false);
      isParted ||= tokens.gap !== "";
      if (hasError) writer.add(isParted ? " " : "");
      else if (inner !== undefined) writer.add(`\n${indentation("\t", level + inner)}`);
      else if (spacing.isMnemonic && tokens.kind === "dotted" ? isParted && !this.#fits(extent) : hasSpace)
        writer.add(" ");
      isParted = false;

      if (tokens.kind !== "name" || spacing.isMnemonic || NAMELESS.has(kind)) writer.add(text);
      else if (kind === "data_directive") writer.add(this.locals.pin(text));
      else if (hasError || kind === "instruction") writer.add(this.locals.at(text, tokens.start));
      else this.#readName(tokens, kind, writer);
    }
    writer.end();
    const { texts, locals } = writer;
    const unit = kind === "section_directive" && this.#model.unitAt(extent.start);
    if (unit && !unit.closing.isMissing && DEBUG_SECTION.test(texts[0] as string)) this.#skipTo = unit.end;
    else this.lines.push({ kind, level, texts, locals });
  }

  /** `ld .global` is `ld.global`, but `mul .wide` is an error. */
  #fits({ start }: Extent): boolean {
    const statement = this.#model.statementAt(start);
    return statement?.kind === "instruction" && statement.form !== undefined;
  }

  /** A name outside an instruction may have a count: `%r<10>` in a declaration, or `L<3>` for three labels. */
  #readName(tokens: Tokens, kind: string, writer: LineWriter): void {
    const { text, start } = tokens;
    const ahead = tokens.rest();
    const count = ahead.nextCode() === "<" ? ahead.nextCode() : undefined;
    const names =
      count === undefined || ahead.nextCode() !== ">"
        ? []
        : kind === "branch_targets_directive"
          ? this.locals.labelsOfRange(start)
          : this.locals.stemAt(start);
    if (names.length === 0) writer.add(this.locals.at(text, start));
    else tokens.end = ahead.end;
    for (const [index, name] of names.entries()) {
      if (index > 0) writer.add(", ");
      writer.add(name);
    }
  }
}

export function* readCode(model: Model, module: Module): Steps<{ lines: Line[]; locals: Locals }> {
  const reader = new CodeReader(model, module);
  for (const segment of module.segments) {
    yield segment.start;
    reader.read(segment);
  }
  return reader;
}
