// Inlay hints, and telling the client when they are out of date.
import { handler } from "./handler.ts";
import type { Inbox } from "./inbox.ts";
import type { Session } from "./session.ts";

/** Returns a function that has the client ask for its hints again. */
export function serveHints({ connection, workspace, client }: Session, inbox: Inbox): () => void {
  let hasHints = false;
  let isOutdated = false;
  let unanswered = 0;
  // VS Code and Monaco drop a refresh that comes while they wait for hints.
  const refreshIfIdle = () => {
    if (!isOutdated || unanswered > 0) return;
    hasHints = false;
    isOutdated = false;
    if (client().refreshesHints) connection.languages.inlayHint.refresh().catch(() => {});
  };
  connection.languages.inlayHint.on(
    handler(async (uri, { range }, token) => {
      hasHints = true;
      unanswered++;
      try {
        return await workspace.ask(uri, "inlayHints", [range], token);
      } finally {
        unanswered--;
        // That takes some turns, in which the answer is sent.
        if (isOutdated) void inbox.cleared().then(refreshIfIdle);
      }
    }),
  );
  return () => {
    isOutdated = hasHints;
    refreshIfIdle();
  };
}
