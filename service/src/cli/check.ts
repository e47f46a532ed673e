// `ptx-ls check`: diagnostics on standard output; progress, trouble and a summary on standard error.
import { type Grammar, loadGrammar, MAX_TEXT_LENGTH, PtxDocument } from "../document/index.ts";
import { diagnosticsInSlices } from "../features/index.ts";
import { findInputs, type Input, reasonFor } from "./inputs.ts";
import { type Progress, progressOn } from "./progress.ts";
import { type Report, toProblem } from "./report.ts";
import { printable } from "./terminal.ts";

/** Output is written in pieces of about this length, each awaited, so that a slow reader holds us back. */
const pieceLength = 64 * 1024;

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

class Run {
  readonly #counts = { error: 0, warning: 0, checked: 0, unchecked: 0 };
  readonly #grammar: Grammar;
  readonly #report: Report;
  readonly #progress: Progress;
  #outputError: NodeJS.ErrnoException | undefined;

  constructor(grammar: Grammar, report: Report, progress: Progress) {
    this.#grammar = grammar;
    this.#report = report;
    this.#progress = progress;
  }

  get status(): number {
    const lostOutput = this.#outputError !== undefined && this.#outputError.code !== "EPIPE";
    return lostOutput || this.#counts.unchecked > 0 ? 2 : this.#counts.error > 0 ? 1 : 0;
  }

  /** With nobody reading, as after `| head`, we go on only until it is known that the run has failed. */
  get isOver(): boolean {
    return this.#outputError !== undefined && this.status !== 0;
  }

  async check({ name, read }: Input, index: number): Promise<void> {
    let document: PtxDocument | undefined;
    try {
      const onProgress = (fraction: number) => this.#progress.show(index, name, fraction);
      onProgress(0);
      document = new PtxDocument(this.#grammar, await read());
      let piece = "";
      for (const diagnostic of await diagnosticsInSlices(document, { onProgress })) {
        const problem = toProblem(name, diagnostic);
        this.#counts[problem.severity]++;
        if (!this.#outputError) piece += this.#report.add(problem, document);
        if (piece.length < pieceLength) continue;
        await this.#print(piece);
        piece = "";
      }
      await this.#print(piece);
      this.#counts.checked++;
    } catch (error) {
      this.#counts.unchecked++;
      this.#tell(`ptx-ls: ${name}: ${reasonFor(error)}`);
    } finally {
      document?.dispose();
    }
  }

  async end(withSummary: boolean): Promise<void> {
    await this.#print(this.#report.end());
    this.#progress.clear();
    const { error, warning, checked, unchecked } = this.#counts;
    if (this.#outputError) {
      if (this.#outputError.code !== "EPIPE")
        this.#tell(`ptx-ls: cannot write: ${reasonFor(this.#outputError)}`);
    } else if (withSummary && checked > 0) {
      const found = [error && counted(error, "error"), warning && counted(warning, "warning")].filter(
        Boolean,
      );
      const rest = unchecked > 0 ? `; ${unchecked} not checked` : "";
      this.#tell(`${found.join(" and ") || "No problems"} in ${counted(checked, "file")}${rest}.`);
    }
  }

  async #print(text: string): Promise<void> {
    if (text === "" || this.#outputError) return;
    this.#progress.clear();
    this.#outputError = await new Promise((resolve) =>
      process.stdout.write(text, (error) => resolve(error ?? undefined)),
    );
  }

  #tell(line: string): void {
    this.#progress.clear();
    process.stderr.write(`${printable(line)}\n`);
  }
}

/** Returns the exit status. */
export async function checkPaths(
  paths: readonly string[],
  report: Report,
  withSummary: boolean,
): Promise<number> {
  const inputs = findInputs(paths, MAX_TEXT_LENGTH);
  const run = new Run(await loadGrammar(), report, progressOn(process.stderr, inputs.length));
  for (const [index, input] of inputs.entries()) {
    if (!run.isOver) await run.check(input, index);
  }
  await run.end(withSummary);
  return run.status;
}
