// The formatter, which changes white space only, and the normal form in which builds are compared.
import type { FormattingOptions, Range, TextEdit } from "vscode-languageserver-types";
import { finish, otherFormat, PtxDocument, type Span, type Steps, scaled } from "../document/index.ts";
import { type Model, withModel } from "../model/index.ts";
import { editsFor } from "./edits.ts";
import { layOut } from "./layout.ts";
import { withWholeComments } from "./normalize/comments.ts";
import { normalForm } from "./normalize/index.ts";
import { looksLikePtx } from "./not-ptx.ts";

export type Indent = Pick<FormattingOptions, "insertSpaces" | "tabSize">;

/** What compilers write, and the editor plugins set. */
const TABS: Indent = { insertSpaces: false, tabSize: 8 };
const MAX_INDENT_WIDTH = 16;

export class NotPtxError extends Error {
  override readonly name = "NotPtxError";
}

function unitOf({ insertSpaces, tabSize }: Indent): string {
  return insertSpaces ? " ".repeat(Math.min(Math.max(tabSize, 1), MAX_INDENT_WIDTH)) : "\t";
}

function* withPtx<Result>(document: PtxDocument, work: (model: Model) => Steps<Result>): Steps<Result> {
  const other = otherFormat(document);
  if (other) throw new NotPtxError(`this is not PTX; it looks like ${other}`);
  return yield* withModel(document, (model) => {
    if (!looksLikePtx(model)) throw new NotPtxError("this does not look like PTX");
    return work(model);
  });
}

/** A range's whole lines, and the whole of a statement that it cuts, since its lines may be joined. */
function spanFor(model: Model, range: Range): Span {
  const { document } = model;
  const endsBeforeLine = range.end.character === 0 && range.end.line > range.start.line;
  let { start, end } = document.spanOf({
    start: { line: range.start.line, character: 0 },
    end: { line: range.end.line - Number(endsBeforeLine), character: document.length },
  });
  // An initializer can be the whole file, and keeps its lines.
  const [first, last] = [start, end]
    .map((offset) => model.segmentAt(offset)?.extentAt(offset))
    .map((extent) => (extent?.kind === "variable_declaration" ? undefined : extent));
  if (first) start = document.offsetAt({ ...document.positionAt(first.start), character: 0 });
  if (last) end = document.offsetAt({ ...document.positionAt(last.end), character: document.length });
  return { start, end };
}

/** `formatEdits` in steps, each of which yields the fraction done. */
export function* formatEditsInSteps(
  document: PtxDocument,
  range: Range | undefined,
  indent: Indent,
): Steps<TextEdit[]> {
  try {
    return yield* withPtx(document, function* (model) {
      const span = range ? spanFor(model, range) : { start: 0, end: document.length };
      const formatted = yield* layOut(model, span, unitOf(indent));
      return yield* scaled(editsFor(document, formatted, span), () => formatted.end);
    });
  } catch (error) {
    if (error instanceof NotPtxError) return [];
    throw error;
  }
}

/** The edits that format a range or the whole document, all against the present text. None if it is not PTX. */
export function formatEdits(document: PtxDocument, range?: Range, indent = TABS): TextEdit[] {
  return finish(formatEditsInSteps(document, range, indent));
}

/** The formatted text. Throws a `NotPtxError`. */
export function format(document: PtxDocument, indent = TABS): string {
  const whole = { start: 0, end: document.length };
  return finish(withPtx(document, (model) => layOut(model, whole, unitOf(indent)))).text;
}

/** The text to compare with another build's. Throws a `NotPtxError`. */
export function normalize(document: PtxDocument): string {
  const text = document.getText();
  const whole = withWholeComments(text);
  const read = whole === text ? document : new PtxDocument(document.grammar, whole, { isReadOnce: true });
  try {
    return finish(withPtx(read, normalForm));
  } finally {
    if (read !== document) read.dispose();
  }
}
