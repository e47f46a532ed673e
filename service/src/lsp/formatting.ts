import { handler } from "./handler.ts";
import type { Session } from "./session.ts";

export function serveFormatting({ connection, workspace }: Session): void {
  connection.onDocumentFormatting(
    handler((uri, { options }, token) => workspace.ask(uri, "formatting", [undefined, options], token)),
  );
  connection.onDocumentRangeFormatting(
    handler((uri, { range, options }, token) => workspace.ask(uri, "formatting", [range, options], token)),
  );
}
