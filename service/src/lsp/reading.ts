// The requests that explain a document and find the way around it.
import { type FoldingRange, MessageType, ShowMessageNotification } from "vscode-languageserver";
import { handler } from "./handler.ts";
import type { Session } from "./session.ts";

/** The `limit` largest folds, in their order. */
function largest(all: FoldingRange[], limit = all.length): FoldingRange[] {
  if (all.length <= limit) return all;
  const size = ({ startLine, endLine }: FoldingRange) => endLine - startLine;
  const kept = new Set(all.toSorted((a, b) => size(b) - size(a)).slice(0, limit));
  return all.filter((fold) => kept.has(fold));
}

export function serveReading({ connection, workspace, client, locateFor }: Session): void {
  connection.onHover(
    handler((uri, { position }, token) =>
      workspace.askWithSources(uri, "hover", [position, { markup: client().markup }], locateFor(uri), token),
    ),
  );
  connection.onDefinition(
    handler(async (uri, { position }, token) => {
      const links = await workspace.askWithSources(
        uri,
        "definition",
        [position, { uri }],
        locateFor(uri),
        token,
      );
      return client().takesLinks
        ? links
        : links?.map((link) => ({ uri: link.targetUri, range: link.targetSelectionRange }));
    }),
  );
  connection.onReferences(
    handler(async (uri, { position, context }, token) => {
      const found = await workspace.ask(uri, "references", [position, context.includeDeclaration], token);
      if (found?.notice)
        await connection.sendNotification(ShowMessageNotification.type, {
          type: MessageType.Info,
          message: found.notice,
        });
      return found?.ranges.map((range) => ({ uri, range }));
    }),
  );
  connection.onDocumentHighlight(
    handler((uri, { position }, token) => workspace.ask(uri, "documentHighlights", [position], token)),
  );
  connection.onDocumentSymbol(
    handler(async (uri, _, token) => {
      const symbols = await workspace.ask(uri, "documentSymbols", [], token);
      if (client().takesNestedSymbols) return symbols;
      return symbols?.map(({ name, kind, range }) => ({ name, kind, location: { uri, range } }));
    }),
  );
  connection.onFoldingRanges(
    handler(async (uri, _, token) => {
      const folds = await workspace.ask(uri, "folds", [], token);
      return folds && largest(folds, client().mostFolds);
    }),
  );
}
