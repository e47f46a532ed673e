// What the desktop and the web entry share: which documents the server gets, and what it may do in them.
import { type ExtensionContext, workspace } from "vscode";
import type { BaseLanguageClient, LanguageClientOptions, StaticFeature } from "vscode-languageclient";
import { leavePretextAlone } from "./pretext.ts";

const PTX_ONLY = [{ language: "ptx" }];
const HOST_LANGUAGES = ["c", "cpp", "cuda-cpp", "python", "rust"];

export const CLIENT_OPTIONS: LanguageClientOptions = {
  documentSelector: [...PTX_ONLY, ...HOST_LANGUAGES.map((language) => ({ language }))],
  // Settings are proxies, which cannot be posted to a worker.
  initializationOptions: () => JSON.parse(JSON.stringify({ ptx: workspace.getConfiguration().get("ptx") })),
  synchronize: { configurationSection: "ptx" },
};

/** VS Code takes a file's tokens from one provider alone, so ours would wipe the host language's. */
const WHOLE_FILE_FEATURES: StaticFeature = {
  fillClientCapabilities() {},
  preInitialize(server) {
    const inPtx = { documentSelector: PTX_ONLY };
    server.documentSymbolProvider &&= { ...inPtx, label: "PTX" };
    server.foldingRangeProvider &&= inPtx;
    // After one full answer VS Code asks for no ranges, even once the file has grown too long for another.
    server.semanticTokensProvider &&= { ...server.semanticTokensProvider, ...inPtx, full: false };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};

export async function start(context: ExtensionContext, client: BaseLanguageClient): Promise<void> {
  context.subscriptions.push(leavePretextAlone(), client);
  client.registerFeature(WHOLE_FILE_FEATURES);
  await client.start();
}
