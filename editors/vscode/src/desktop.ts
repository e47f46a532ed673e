// The entry on the desktop and on remote hosts. The server runs on VS Code's own Node.
import type { ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { CLIENT_OPTIONS, start } from "./client.ts";

export function activate(context: ExtensionContext): Promise<void> {
  const server = { module: context.asAbsolutePath("dist/server.mjs"), transport: TransportKind.stdio };
  return start(context, new LanguageClient("ptx", "PTX", server, CLIENT_OPTIONS));
}
