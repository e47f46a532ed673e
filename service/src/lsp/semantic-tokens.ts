import type { Connection } from "vscode-languageserver";
import type { Workspace } from "../workspace/index.ts";
import type { Client } from "./capabilities.ts";
import { handler } from "./handler.ts";

export function serveSemanticTokens(
  connection: Connection,
  workspace: Workspace,
  client: () => Client,
): void {
  const { semanticTokens } = connection.languages;
  semanticTokens.on(
    handler((uri, _, token) => workspace.ask(uri, "semanticTokens", [undefined, client().hasColours], token)),
  );
  semanticTokens.onRange(
    handler((uri, { range }, token) =>
      workspace.ask(uri, "semanticTokens", [range, client().hasColours], token),
    ),
  );
}
