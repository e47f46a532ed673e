// The requests that join PTX to its source.
import { handler } from "./handler.ts";
import type { Session } from "./session.ts";

export function serveSource({ connection, workspace, locateFor }: Session): void {
  connection.languages.inlayHint.on(
    handler((uri, { range }, token) =>
      workspace.askWithSources(uri, "inlayHints", [range], locateFor(uri), token),
    ),
  );
}
