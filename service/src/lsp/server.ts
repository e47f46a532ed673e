// Connects a workspace to LSP. All that depends on the platform comes from the host.
import {
  type Connection,
  type ConnectionOptions,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  DidChangeWorkspaceFoldersNotification,
} from "vscode-languageserver";
import { type Host, loadGrammar, NO_FILES, type WasmLocations } from "../document/index.ts";
import { hostLanguageOf } from "../inline/index.ts";
import { SETTINGS_FILE } from "../settings/index.ts";
import { Workspace } from "../workspace/index.ts";
import { readClient, serverCapabilities } from "./capabilities.ts";
import { serveCompletion } from "./completion.ts";
import { Publisher } from "./diagnostics.ts";
import { serveEditing } from "./editing.ts";
import { serveFormatting } from "./formatting.ts";
import { serveHints } from "./hints.ts";
import { Inbox, REFUSED } from "./inbox.ts";
import { serveMachineCode } from "./machine.ts";
import { servePictures } from "./pictures.ts";
import { Poller } from "./poller.ts";
import { ProjectFiles } from "./project-files.ts";
import { serveReading } from "./reading.ts";
import { serveSemanticTokens } from "./semantic-tokens.ts";
import type { Session } from "./session.ts";
import { ClientSettings, SECTION } from "./settings.ts";
import { serveSource } from "./source.ts";
import { hostOfSources, type LocateSource } from "./sources-for.ts";

// Node, pages and workers all have it; the core is checked without the types of any of them.
declare function setTimeout(callback: () => void): unknown;

export interface ServerOptions {
  /** Calls the `createConnection` of `vscode-languageserver/node` or `/browser`, with these options. */
  connect(options: ConnectionOptions): Connection;
  /** Without this or `sourcesFor`, no source is found. */
  readonly host?: Host;
  sourcesFor?(documentUri: string, workspaceUris: readonly string[]): LocateSource;
  /** Resolves in the next turn of the event loop, if there is a quicker way than a timer. */
  nextTurn?(): Promise<unknown>;
  /** Looks at the settings files and the open PTX files every second, in place of the client's watcher. */
  readonly pollsFiles?: boolean;
  readonly wasm?: WasmLocations;
  /** What the client is told of the server's version. */
  readonly version?: string;
}

/** Returns a function that checks all the open documents again, and has their hints asked for again. */
function synchronize(session: Session, refreshHints: () => void, polled: Host | undefined): () => void {
  const { connection, workspace } = session;
  const publisher = new Publisher(session);
  /** Hints and warnings depend on whether these are still what was compiled. */
  const sources = new Set<string>();
  const followSources = () => {
    publisher.checkSources();
    refreshHints();
  };
  const publish = async (uri: string, version: number) => {
    if ((await publisher.check(uri, version)) && sources.has(uri)) followSources();
  };
  const showProjects = () => void projectFiles.showProblems(publisher.uris);
  const checkAll = () => {
    publisher.checkAll();
    showProjects();
    refreshHints();
  };
  const projectFiles = new ProjectFiles(session, checkAll);
  const poller =
    polled &&
    new Poller(workspace, polled, {
      onSettings: () => projectFiles.reload(),
      onBuild: followSources,
      onForgotten: showProjects,
    });
  connection.onDidOpenTextDocument(({ textDocument: { uri, version, text, languageId } }) => {
    const language = hostLanguageOf(uri.replace(/[?#].*/s, ""), languageId);
    if (language) sources.add(uri);
    else poller?.follow(uri);
    workspace.open(uri, text, language);
    void publish(uri, version);
    showProjects();
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    workspace.edit(uri, contentChanges);
    void publish(uri, version);
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    workspace.close(uri);
    publisher.close(uri);
    poller?.noteClosed(uri);
    showProjects();
    if (sources.delete(uri)) followSources();
  });
  connection.onDidSaveTextDocument(followSources);
  connection.onDidChangeWatchedFiles(({ changes }) => {
    projectFiles.noteChanges(changes);
    // A build that gives the same text is no edit, and yet its sources may have changed.
    followSources();
  });
  connection.onShutdown(() => {
    poller?.stop();
    workspace.closeAll();
  });
  return checkAll;
}

function subscribe({ connection, client }: Session, pollsFiles = false): void {
  const refused = (error: Error) => connection.console.warn(error.message);
  if (client().registersForSettings)
    connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }).catch(refused);
  if (client().watchesFiles && !pollsFiles) {
    const watchers = [{ globPattern: "**/*.ptx" }, { globPattern: `**/${SETTINGS_FILE}` }];
    connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(refused);
  }
}

/** Serves one client, until it exits. */
export async function serve(options: ServerOptions): Promise<void> {
  const inbox = new Inbox(options.nextTurn ?? (() => new Promise<void>((resolve) => setTimeout(resolve))));
  const connection = options.connect({ messageStrategy: inbox.messageStrategy });
  // At once, since a worker loses the messages that come before it listens for them.
  connection.listen();
  const locateFor = (uri: string) => options.sourcesFor?.(uri, workspace.folders) as LocateSource;
  const host = options.host ?? (options.sourcesFor ? hostOfSources(locateFor) : NO_FILES);
  const workspace: Workspace = new Workspace(await loadGrammar(options.wasm), host, inbox.cleared);
  let client = readClient({});
  const session = { connection, workspace, client: () => client };
  const settings = new ClientSettings(
    session,
    synchronize(session, serveHints(session, inbox), options.pollsFiles ? host : undefined),
  );

  connection.onRequest(REFUSED, inbox.refuse);
  connection.onInitialize((params) => {
    const { capabilities, clientInfo, workspaceFolders, rootUri, initializationOptions } = params;
    settings.initialize(initializationOptions);
    client = readClient(capabilities, clientInfo?.name);
    workspace.folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    // The library puts its own handler here as it initializes, so this one cannot be set earlier.
    connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event: { added, removed } }) => {
      const kept = workspace.folders.filter((uri) => !removed.some((folder) => folder.uri === uri));
      workspace.folders = [...kept, ...added.map(({ uri }) => uri)];
    });
    return {
      capabilities: serverCapabilities(client),
      serverInfo: { name: "ptx-ls", version: options.version },
    };
  });
  connection.onInitialized(() => {
    subscribe(session, options.pollsFiles);
    void settings.update();
  });
  connection.onDidChangeConfiguration((params) => void settings.update(params.settings));

  for (const group of [
    serveReading,
    serveCompletion,
    serveEditing,
    serveFormatting,
    serveSemanticTokens,
    serveSource,
    servePictures,
    serveMachineCode,
  ])
    group(session);

  inbox.open();
}
