// The requests that help with the statement being typed.
import { withKnownKind } from "./capabilities.ts";
import { handler } from "./handler.ts";
import type { Session } from "./session.ts";

export function serveCompletion({ connection, workspace, client }: Session): void {
  connection.onCompletion(
    handler(async (uri, { position }, token) => {
      const list = await workspace.ask(uri, "completion", [position], token);
      return list && { ...list, items: list.items.map((item) => withKnownKind(client(), item)) };
    }),
  );
}
