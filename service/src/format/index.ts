// The formatter.
import type { FormattingOptions, Range, TextEdit } from "vscode-languageserver-types";
import type { PtxDocument, Steps } from "../document/index.ts";

export function* formatEditsInSteps(
  _document: PtxDocument,
  _range: Range | undefined,
  _options: FormattingOptions,
): Steps<TextEdit[]> {
  yield 0;
  return [];
}
