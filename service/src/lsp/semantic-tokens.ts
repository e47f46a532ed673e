import {
  type CancellationToken,
  type Connection,
  LSPErrorCodes,
  type Range,
  ResponseError,
} from "vscode-languageserver";
import type { Workspace } from "../workspace/index.ts";
import type { Client } from "./capabilities.ts";
import { handler } from "./handler.ts";

export function serveSemanticTokens(
  connection: Connection,
  workspace: Workspace,
  client: () => Client,
): void {
  const tokensIn = async (uri: string, range: Range | undefined, token: CancellationToken) => {
    const tokens = await workspace.ask(uri, "semanticTokens", [range, client().hasColours], token);
    // A client takes null for "there are none": it would wipe the colours that it has, and ask for no more ranges.
    if (tokens === null)
      throw new ResponseError(LSPErrorCodes.ServerCancelled, "Too many tokens: ask for a shorter range.");
    return tokens;
  };
  const { semanticTokens } = connection.languages;
  semanticTokens.on(handler((uri, _, token) => tokensIn(uri, undefined, token)));
  semanticTokens.onRange(handler((uri, { range }, token) => tokensIn(uri, range, token)));
}
