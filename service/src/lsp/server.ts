// Connects a workspace to LSP. All that depends on the platform comes from the host.
import {
  type CancellationToken,
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Connection,
  type ConnectionOptions,
  DidChangeWorkspaceFoldersNotification,
  type FoldingRange,
  MessageType,
  ShowMessageNotification,
} from "vscode-languageserver";
import { loadGrammar, type WasmLocations } from "../document/index.ts";
import { hostLanguageOf } from "../inline/index.ts";
import { type LocateSource, Workspace } from "../workspace/index.ts";
import { readClient, serverCapabilities, withKnownKind } from "./capabilities.ts";
import { handler } from "./handler.ts";
import { Inbox, REFUSED } from "./inbox.ts";
import { serveSemanticTokens } from "./semantic-tokens.ts";
import { readSettings } from "./settings.ts";

// Node, pages and workers all have it; the core is checked without the types of any of them.
declare function setTimeout(callback: () => void): unknown;

export interface ServerHost {
  /** Calls the `createConnection` of `vscode-languageserver/node` or `/browser`, with these options. */
  connect(options: ConnectionOptions): Connection;
  /** Finds the source files that a document names. Without it, none is found. */
  sourcesFor?(documentUri: string, workspaceUris: readonly string[]): LocateSource;
  /** Resolves in the next turn of the event loop, if there is a quicker way than a timer. */
  nextTurn?(): Promise<unknown>;
  readonly wasm?: WasmLocations;
  /** What the client is told of the server's version. */
  readonly version?: string;
}

/** The `limit` largest folds, in their order. */
function largest(all: FoldingRange[], limit = all.length): FoldingRange[] {
  if (all.length <= limit) return all;
  const size = ({ startLine, endLine }: FoldingRange) => endLine - startLine;
  const kept = new Set(all.toSorted((a, b) => size(b) - size(a)).slice(0, limit));
  return all.filter((fold) => kept.has(fold));
}

function configure(connection: Connection, workspace: Workspace, sent: unknown): void {
  const settings = readSettings(sent, (message) => {
    void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
  });
  if (settings) workspace.configure(settings);
}

function synchronize(connection: Connection, workspace: Workspace): void {
  const versions = new Map<string, number>();
  const publish = async (uri: string, version: number) => {
    versions.set(uri, version);
    try {
      const report = await workspace.diagnose(uri);
      if (report) await connection.sendDiagnostics({ uri, version, diagnostics: report.diagnostics });
    } catch (error) {
      connection.console.error(`Could not check ${uri}: ${(error as Error).stack}`);
    }
  };
  connection.onDidOpenTextDocument(({ textDocument: { uri, version, text, languageId } }) => {
    workspace.open(uri, text, hostLanguageOf(uri.replace(/[?#].*/s, ""), languageId));
    void publish(uri, version);
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    workspace.edit(uri, contentChanges);
    void publish(uri, version);
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    workspace.close(uri);
    versions.delete(uri);
    return connection.sendDiagnostics({ uri, diagnostics: [] });
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    configure(connection, workspace, settings);
    for (const [uri, version] of versions) void publish(uri, version);
  });
  connection.onShutdown(() => workspace.closeAll());
}

/** They come from our own check, since a client need not keep a diagnostic's `data`. */
async function codeActions(
  workspace: Workspace,
  { textDocument: { uri }, range, context }: CodeActionParams,
  token: CancellationToken,
): Promise<CodeAction[] | undefined> {
  const kind = CodeActionKind.QuickFix;
  if (context.only && !context.only.some((wanted) => wanted === kind || wanted === CodeActionKind.Empty))
    return [];
  const ranges = [range, ...context.diagnostics.map((diagnostic) => diagnostic.range)];
  const fixes = await workspace.ask(uri, "quickFixes", [ranges, workspace.settings], token);
  return fixes?.map(({ title, edit, diagnostic }) => ({
    title,
    kind,
    diagnostics: [diagnostic],
    edit: { changes: { [uri]: [edit] } },
  }));
}

/** Serves one client, until it exits. */
export async function serve(host: ServerHost): Promise<void> {
  const inbox = new Inbox(host.nextTurn ?? (() => new Promise<void>((resolve) => setTimeout(resolve))));
  const connection = host.connect({ messageStrategy: inbox.messageStrategy });
  // At once, since a worker loses the messages that come before it listens for them.
  connection.listen();
  const workspace = new Workspace(await loadGrammar(host.wasm), inbox.cleared);
  let client = readClient({});
  let folders: string[] = [];
  const locateFor = (uri: string): LocateSource => host.sourcesFor?.(uri, folders) ?? (async () => undefined);

  connection.onRequest(REFUSED, inbox.refuse);
  connection.onInitialize((params) => {
    const { capabilities, clientInfo, workspaceFolders, rootUri, initializationOptions } = params;
    configure(connection, workspace, initializationOptions);
    client = readClient(capabilities, clientInfo?.name);
    folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    // The library puts its own handler here as it initializes, so this one cannot be set earlier.
    connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event: { added, removed } }) => {
      const kept = folders.filter((uri) => !removed.some((folder) => folder.uri === uri));
      folders = [...kept, ...added.map(({ uri }) => uri)];
    });
    return {
      capabilities: serverCapabilities(client),
      serverInfo: { name: "ptx-ls", version: host.version },
    };
  });
  synchronize(connection, workspace);

  connection.onHover(
    handler((uri, { position }, token) =>
      workspace.hover(uri, position, client.markup, locateFor(uri), token),
    ),
  );
  connection.onDefinition(
    handler(async (uri, { position }, token) => {
      const links = await workspace.definition(uri, position, uri, locateFor(uri), token);
      return client.takesLinks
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
  connection.onPrepareRename(
    handler((uri, { position }, token) => workspace.ask(uri, "prepareRename", [position], token)),
  );
  connection.onRenameRequest(
    handler(async (uri, { position, newName }, token) => {
      const edits = await workspace.ask(uri, "rename", [position, newName], token);
      return edits && { changes: { [uri]: edits } };
    }),
  );
  connection.onCompletion(
    handler(async (uri, { position }, token) => {
      const list = await workspace.ask(uri, "completion", [position], token);
      return list && { ...list, items: list.items.map((item) => withKnownKind(client, item)) };
    }),
  );
  connection.onDocumentSymbol(
    handler(async (uri, _, token) => {
      const symbols = await workspace.ask(uri, "documentSymbols", [], token);
      if (client.takesNestedSymbols) return symbols;
      return symbols?.map(({ name, kind, range }) => ({ name, kind, location: { uri, range } }));
    }),
  );
  connection.onFoldingRanges(
    handler(async (uri, _, token) => {
      const folds = await workspace.ask(uri, "folds", [], token);
      return folds && largest(folds, client.mostFolds);
    }),
  );
  connection.languages.inlayHint.on(
    handler((uri, { range }, token) => workspace.ask(uri, "inlayHints", [range], token)),
  );
  connection.onCodeAction(handler((_, params, token) => codeActions(workspace, params, token)));
  serveSemanticTokens(connection, workspace, () => client);

  inbox.open();
}
