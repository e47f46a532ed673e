import type { InlayHint, Range } from "vscode-languageserver-types";
import { withModel } from "../../analysis/index.ts";
import type { PtxDocument, Steps } from "../../document/index.ts";
import type { FindSource } from "./positions.ts";

export interface InlayHintOptions {
  readonly findSource?: FindSource;
}

export function inlayHintsInSteps(
  document: PtxDocument,
  _range: Range,
  _options: InlayHintOptions = {},
): Steps<InlayHint[]> {
  return withModel(document, function* () {
    yield 0;
    return [];
  });
}
