// A lost brace of a body shows far from where it was lost. This marks the place, where the text leaves no doubt.

import { lastStarted, type Span } from "../document/index.ts";
import { replacement } from "../findings/index.ts";
import { type Extent, lineNumberAt, type Model, type Scope, type Unit } from "../model/index.ts";
import { linesOf } from "./damage.ts";
import { neverClosed, neverOpened, type TreeError } from "./wording.ts";

const MAX_INDENT = 200;

function lineBreakOf({ segments }: Model): string {
  return segments[0]?.text.includes("\r\n") ? "\r\n" : "\n";
}

/** The statements that begin in a span. */
function extentsIn(model: Model, span: Span): Extent[] {
  return model
    .segmentsIn(span)
    .flatMap((segment) => segment.extents())
    .filter(({ start }) => span.start <= start && start < span.end);
}

function withOpening(model: Model, at: number): TreeError {
  return { ...neverOpened(at), suggestion: `${lineBreakOf(model)}{` };
}

/** The white space that the line of an offset begins with, and whether that is all before the offset. */
function indentAt({ document }: Model, offset: number): { width: number; isFirst: boolean } {
  const start = document.offsetAt({ ...document.positionAt(offset), character: 0 });
  const head = document.getText({ start, end: Math.min(offset, start + MAX_INDENT) });
  const [indent = ""] = /^[ \t]*/.exec(head) ?? [];
  return { width: indent.replaceAll("\t", "        ").length, isFirst: start + indent.length === offset };
}

/** A block that lost its `}` takes that of the block around it, and so on out to the function. Indentation shows it. */
function blockThatLostClosing(model: Model, unit: Unit): Scope | undefined {
  const widthOf = ({ opening }: Scope) => indentAt(model, opening.end - 1).width;
  const [body, ...blocks] = unit.scopes.all;
  // The function goes on over what follows it in the module, but no instruction stands there.
  const lastInstruction = extentsIn(model, unit).findLast(({ kind }) => kind === "instruction")?.start ?? 0;
  let culprit = body as Scope;
  for (const block of blocks) {
    if (block.parent !== culprit || block.closing?.isMissing) continue;
    const { width, isFirst } = indentAt(model, block.end - 1);
    if (!isFirst || width !== widthOf(culprit)) continue;
    if (culprit === body ? block.end > lastInstruction : widthOf(block) > width) culprit = block;
  }
  return culprit === body ? undefined : culprit;
}

/** If the block's statements are indented more than those around it, the `}` goes before the first line after them. */
function unclosedBlock(model: Model, block: Scope): TreeError {
  const { document } = model;
  const brace = block.opening.end - 1;
  const own = indentAt(model, brace).width;
  const isOutside = ({ start }: Span) => indentAt(model, start).width <= own;
  const code = extentsIn(model, block).filter(({ kind, start }) => kind !== "label" && start > brace);
  const next = code.findIndex(isOutside);
  const last = next < 0 ? code.at(-1) : code[next - 1];
  const previous = extentsIn(model, { start: block.parent?.opening.end ?? 0, end: brace }).findLast(
    ({ kind }) => kind !== "label",
  );
  if (!last || (previous && !isOutside(previous)) || model.unitAt(brace)?.scopes.at(last.start) !== block)
    return neverClosed(brace);
  const at = endOfLineAfter(model, last.end);
  const line = linesOf(document, { start: brace, end: brace });
  const text = `${lineBreakOf(model)}${/^[ \t]*/.exec(document.getText(line))?.[0]}}`;
  const title = `Close it after line ${lineNumberAt(document, at)}`;
  return { ...neverClosed(brace), fix: replacement({ start: at, end: at }, text, title) };
}

/** Past a `//` comment, but not past other code. */
function endOfLineAfter({ document }: Model, offset: number): number {
  const { end } = linesOf(document, { start: offset, end: offset });
  return /^\s*(\/\/|$)/.test(document.getText({ start: offset, end })) ? end : offset;
}

function lostClosing(model: Model, error: TreeError): TreeError | undefined {
  const unit = model.unitAt(error.start);
  if (!unit?.closing.isMissing || unit.opening.end !== error.end) return undefined;
  if (unit.scopes.all.length > 1) {
    const block = blockThatLostClosing(model, unit);
    return block && unclosedBlock(model, block);
  }
  const { document } = model;
  const message = `missing \`}\` to close the \`{\` on line ${lineNumberAt(document, error.start)}`;
  const at = endOfLineAfter(model, unit.start + document.getText(unit).trimEnd().length);
  return { start: at, end: at, message, suggestion: `${lineBreakOf(model)}}`, loneBracket: "{" };
}

/** The header with neither body nor `;` that a lone `}` was meant to close, unless another `}` did. */
function openHeader(model: Model, brace: number, from: number): Extent | undefined {
  const header = extentsIn(model, { start: from, end: brace }).findLast(
    ({ kind }) => kind === "kernel_declaration" || kind === "function_declaration",
  );
  return header && model.document.getText({ start: header.end - 1, end: header.end }) !== ";"
    ? header
    : undefined;
}

/** The parser ends such a header with a `;`, but only a definition can have directives. */
function lostBody(model: Model, error: TreeError): TreeError | undefined {
  const header =
    error.suggestion === ";" && error.start === error.end ? model.statementAt(error.start - 1) : undefined;
  if (header?.kind !== "kernel_declaration" || header.directive.length === 0) return undefined;
  return neverOpened(error.start);
}

/** A `{` is the whole remedy only if the body has its `}`. */
function lostOpening(model: Model, error: TreeError): TreeError | undefined {
  const unit = model.unitAt(error.start - 1);
  if (!unit?.opening.isMissing || unit.opening.end !== error.start || unit.closing.isMissing)
    return undefined;
  return withOpening(model, error.start);
}

export function placeBraces(model: Model, errors: readonly TreeError[]): TreeError[] {
  if (errors.length === 0) return [];
  const bodies = model.units.filter(({ kind }) => kind !== "block");
  const placed: TreeError[] = [];
  let lastBrace = 0;
  for (const error of errors) {
    const isLoneBrace = model.document.getText(error) === "}" && !model.unitAt(error.start);
    const from = Math.max(lastStarted(bodies, error.start)?.end ?? 0, lastBrace);
    const header = isLoneBrace ? openHeader(model, error.start, from) : undefined;
    if (isLoneBrace) lastBrace = error.end;
    if (header) {
      const own = placed.findIndex(({ start }) => start === header.end);
      if (own >= 0) placed.splice(own, 1);
      placed.push(withOpening(model, header.end));
    } else if (isLoneBrace && model.document.getText({ start: from, end: error.start }).trim() !== "") {
      // It closes what a `{` further up should have opened, or a `}` there closed too soon.
      placed.push({ start: error.start, end: error.end, message: "unmatched `}`", loneBracket: "}" });
    } else
      placed.push(
        (error.loneBracket === "{" && lostClosing(model, error)) ||
          lostOpening(model, error) ||
          lostBody(model, error) ||
          error,
      );
  }
  return placed.sort((a, b) => a.start - b.start);
}
