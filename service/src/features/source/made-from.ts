import type { Range } from "vscode-languageserver-types";
import { withModel } from "../../analysis/index.ts";
import type { PtxDocument, Steps } from "../../document/index.ts";

export function instructionsFromInSteps(document: PtxDocument, _path: string, _line: number): Steps<Range[]> {
  return withModel(document, function* () {
    yield 0;
    return [];
  });
}
