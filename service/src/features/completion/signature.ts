import type { Position, SignatureHelp } from "vscode-languageserver-types";
import type { PtxDocument } from "../../document/index.ts";

export function signatureHelp(_document: PtxDocument, _position: Position): SignatureHelp | undefined {
  return undefined;
}
