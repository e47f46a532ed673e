// Publishes diagnostics. A source file has its own, and those of each open PTX that was compiled from it.
import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import { firstOfEach } from "../document/index.ts";
import { addressOf, type Report } from "../workspace/index.ts";
import type { Session } from "./session.ts";

interface Shown {
  /** As the client spells it. */
  uri: string;
  version: number;
  /** Counts its checks, since a later one ends an earlier. */
  turn: number;
  /** Its last report, and the version that this is of. */
  last?: { readonly version: number; readonly report: Report };
  /** What it adds to its sources, by their addresses. Undefined if no source bears on it. */
  inSources?: Map<string, { readonly uri: string; readonly diagnostics: Diagnostic[] }>;
}

/** Whether a quick report is worth showing before the full one. Editors move their marks with the text. */
function isNews(quick: Report, last: Report | undefined): boolean {
  const words = (report?: Report) => report?.diagnostics.map(({ message }) => message).join("\n") ?? "";
  const hasError = quick.diagnostics.some(({ severity }) => severity === DiagnosticSeverity.Error);
  return hasError || words(quick) !== words(last);
}

export class Publisher {
  readonly #session: Session;
  /** The open documents, by address. */
  readonly #shown = new Map<string, Shown>();

  constructor(session: Session) {
    this.#session = session;
  }

  get uris(): string[] {
    return [...this.#shown.values()].map(({ uri }) => uri);
  }

  /** For a document that has been opened or edited. Resolves to whether its check has ended before the next edit. */
  check(uri: string, version: number): Promise<boolean> {
    const address = addressOf(uri);
    const old = this.#shown.get(address);
    const shown = Object.assign(old ?? { turn: 0 }, { uri, version });
    this.#shown.set(address, shown);
    // An edited source is not the one that was compiled, unless `checkSources` finds the edit undone.
    if (old) for (const { inSources } of this.#shown.values()) inSources?.delete(address);
    return this.#check(shown);
  }

  checkAll(): void {
    for (const shown of this.#shown.values()) void this.#check(shown);
  }

  /** For when any source may have changed, or any PTX been built again. */
  checkSources(): void {
    for (const shown of this.#shown.values()) if (shown.inSources) void this.#check(shown);
  }

  close(uri: string): void {
    const shown = this.#shown.get(addressOf(uri));
    this.#shown.delete(addressOf(uri));
    for (const each of [{ uri }, ...(shown?.inSources?.values() ?? [])]) this.#send(each.uri);
  }

  async #check(shown: Shown): Promise<boolean> {
    const { connection, workspace } = this.#session;
    const { uri, version } = shown;
    const turn = ++shown.turn;
    const cancellation = {
      get isCancellationRequested() {
        return turn !== shown.turn;
      },
    };
    let early: Report | undefined;
    const onQuick = (report: Report) => {
      if (!isNews(report, shown.last?.report)) return;
      early = report;
      this.#show(shown, version, report);
    };
    try {
      const report = await workspace.diagnose(uri, { onQuick, cancellation });
      const contents = (each?: Report) =>
        each && JSON.stringify([each.diagnostics, ...(each.inSources ?? [])]);
      if (report && !(early && contents(early) === contents(report))) this.#show(shown, version, report);
      const refusal = report && (await workspace.prepareForEdits(uri));
      if (refusal) this.#show(shown, shown.version, refusal);
      return report !== undefined;
    } catch (error) {
      connection.console.error(`Could not check ${uri}: ${(error as Error).stack}`);
      return false;
    }
  }

  #show(shown: Shown, version: number, report: Report): void {
    const before = shown.inSources ?? [];
    shown.last = { version, report };
    shown.inSources =
      report.inSources &&
      new Map([...report.inSources].map(([uri, diagnostics]) => [addressOf(uri), { uri, diagnostics }]));
    this.#send(shown.uri);
    for (const { uri } of new Map([...before, ...(shown.inSources ?? [])]).values()) this.#send(uri);
  }

  #send(uri: string): void {
    const address = addressOf(uri);
    const shown = this.#shown.get(address);
    // Its own check is under way, and will send these too.
    if (shown && shown.last?.version !== shown.version) return;
    const { diagnostics: own = [], leftOut, faultyStatements = [] } = shown?.last?.report ?? {};
    // A mistake within one inline statement is found there too, and a `.loc` may name any of its lines.
    const isOwn = ({ code, range: { start } }: Diagnostic) =>
      faultyStatements.some(
        (each) =>
          each.code === code && each.range.start.line <= start.line && start.line <= each.range.end.line,
      );
    const compiled = [...this.#shown.values()].flatMap(
      ({ inSources }) => inSources?.get(address)?.diagnostics ?? [],
    );
    const distinct = firstOfEach(compiled, ({ code, range }) => `${code} ${range.start.line}`);
    const diagnostics = [...own, ...distinct.filter((each) => !isOwn(each))];
    const published = { uri: shown?.uri ?? uri, version: shown?.version, diagnostics, leftOut };
    // It fails only once the client has gone.
    this.#session.connection.sendDiagnostics(published).catch(() => {});
  }
}
