import type { DocumentSymbol, SymbolKind } from "vscode-languageserver-types";
import { outline, type PtxDocument } from "../document/index.ts";
import { shortName } from "./demangle.ts";

const symbolKinds = { kernel: 12, function: 12, variable: 13 } satisfies Record<string, SymbolKind>;

/** The outline, with short C++ names in place of mangled ones. */
export function documentSymbols(document: PtxDocument): DocumentSymbol[] {
  return outline(document).map((item) => ({
    name: shortName(item.name),
    detail: item.detail,
    kind: symbolKinds[item.kind],
    range: document.rangeOf(item),
    selectionRange: document.rangeOf(item.nameSpan),
  }));
}
