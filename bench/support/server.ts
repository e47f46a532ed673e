// Runs the built `ptx-ls` as an editor or a shell would, and learns its peak memory.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import {
  createMessageConnection,
  type MessageConnection,
  type PublishDiagnosticsParams,
  type Range,
} from "vscode-languageserver/node";
import { ROOT } from "../../scripts/tools.ts";

const COMMAND = process.env.PTX_LS ?? join(ROOT, "service/bin/ptx-ls.js");
const REPORT_MEMORY = `data:text/javascript,import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS * 1024)));`;

/** `peakBytes` is known once the process has ended. */
export function start(...args: string[]): { child: ChildProcess; peakBytes: Promise<number> } {
  const child = spawn(process.execPath, ["--import", REPORT_MEMORY, COMMAND, ...args], {
    stdio: ["pipe", "pipe", "ignore", "pipe"],
  });
  return { child, peakBytes: text(child.stdio[3] as Readable).then(Number) };
}

/** Told of each set of a version's diagnostics. Returns whether that is the one to wait for. */
type IsLast = (found: PublishDiagnosticsParams) => boolean;

const CAPABILITIES = {
  textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
};

export class Editor {
  readonly #connection: MessageConnection;
  readonly #peakBytes: Promise<number>;
  readonly #checked = new Map<string, (found: PublishDiagnosticsParams) => void>();
  readonly #pid: string;
  #version = 0;

  private constructor() {
    const { child, peakBytes } = start("--stdio");
    this.#peakBytes = peakBytes;
    this.#pid = String(child.pid);
    this.#connection = createMessageConnection(
      child.stdout as Readable,
      child.stdin as NodeJS.WritableStream,
    );
    this.#connection.onNotification("textDocument/publishDiagnostics", (found: PublishDiagnosticsParams) =>
      this.#checked.get(`${found.uri} ${found.version}`)?.(found),
    );
    this.#connection.listen();
  }

  static async start(rootUri: string | null = null): Promise<Editor> {
    const editor = new Editor();
    const params = { processId: null, rootUri, capabilities: CAPABILITIES };
    await editor.#connection.sendRequest("initialize", params);
    return editor;
  }

  /** Resolves to the text's diagnostics. */
  open(uri: string, text: string, isLast?: IsLast): Promise<PublishDiagnosticsParams> {
    const textDocument = { uri, languageId: "", version: ++this.#version, text };
    return this.#notify("didOpen", { textDocument }, isLast);
  }

  /** Resolves to the new text's diagnostics, unless another change comes first. */
  change(
    uri: string,
    contentChanges: readonly { range: Range; text: string }[],
  ): Promise<PublishDiagnosticsParams> {
    return this.#notify("didChange", { textDocument: { uri, version: ++this.#version }, contentChanges });
  }

  close(uri: string): void {
    void this.#connection.sendNotification("textDocument/didClose", { textDocument: { uri } });
  }

  get residentBytes(): number {
    return 1024 * Number(execFileSync("ps", ["-o", "rss=", "-p", this.#pid], { encoding: "utf8" }));
  }

  ask(uri: string, method: string, params: object = {}): Promise<unknown> {
    return this.#connection.sendRequest(method, { textDocument: { uri }, ...params });
  }

  /** Resolves to the server's peak memory, in bytes. */
  async stop(): Promise<number> {
    await this.#connection.sendRequest("shutdown");
    await this.#connection.sendNotification("exit");
    const bytes = await this.#peakBytes;
    this.#connection.dispose();
    return bytes;
  }

  #notify<Params extends { textDocument: { uri: string } }>(
    method: string,
    params: Params,
    isLast: IsLast = () => true,
  ): Promise<PublishDiagnosticsParams> {
    void this.#connection.sendNotification(`textDocument/${method}`, params);
    return new Promise((resolve) =>
      this.#checked.set(
        `${params.textDocument.uri} ${this.#version}`,
        (found) => isLast(found) && resolve(found),
      ),
    );
  }
}
