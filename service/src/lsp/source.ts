// The requests that join PTX to its source.
import type { TextDocumentPositionParams } from "vscode-languageserver";
import { handler } from "./handler.ts";
import { instructionsFrom } from "./instructions-from.ts";
import type { Session } from "./session.ts";

export function serveSource(session: Session): void {
  const { connection, workspace, locateFor } = session;
  connection.languages.inlayHint.on(
    handler((uri, { range }, token) =>
      workspace.askWithSources(uri, "inlayHints", [range], locateFor(uri), token),
    ),
  );
  connection.onRequest(
    "ptx/instructionsFrom",
    handler((_, params: TextDocumentPositionParams, token) => instructionsFrom(session, params, token)),
  );
}
