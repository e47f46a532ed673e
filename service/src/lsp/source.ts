// The requests that join PTX to its source.
import type { TextDocumentPositionParams } from "vscode-languageserver";
import { listInstructions } from "../requests/index.ts";
import { handler } from "./handler.ts";
import type { Session } from "./session.ts";

export interface InstructionsFromParams extends TextDocumentPositionParams {
  /** The documents to look in, for a client that keeps some open after the user has closed them. */
  readonly among?: readonly string[];
}

export function serveSource({ connection, workspace }: Session): void {
  connection.onRequest(
    "ptx/instructionsFrom",
    handler(async (uri, { position, among }: InstructionsFromParams, token) => {
      const line = position.line + 1;
      return listInstructions(
        uri,
        line,
        await workspace.askEach("instructionsFrom", [uri, line], token, among),
      );
    }),
  );
  connection.onRequest(
    "ptx/missingSource",
    handler((uri, { position }: TextDocumentPositionParams, token) =>
      workspace.ask(uri, "missingSource", [position], token),
    ),
  );
}
