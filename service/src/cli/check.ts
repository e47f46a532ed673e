// `ptx-ls check`: diagnostics on standard output; progress, trouble and a summary on standard error.
import { modelOf } from "../analysis/index.ts";
import { type Grammar, loadGrammar, PtxDocument } from "../document/index.ts";
import { diagnosticsInSlices } from "../features/index.ts";
import { excerpt } from "./excerpt.ts";
import { findInputs, type Input, reasonFor } from "./inputs.ts";
import { readPieces, TOO_LARGE } from "./pieces.ts";
import { type Progress, progressOn } from "./progress.ts";
import { type Report, toProblem } from "./report.ts";
import { printable } from "./terminal.ts";

/** Output is written in batches of about this length, each awaited, so that a slow reader holds us back. */
const BATCH_LENGTH = 64 * 1024;

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** What a text turned out to hold. */
type Contents = "nothing" | "fragment" | "modules";

function contentsOf(document: PtxDocument): Contents {
  const filled = modelOf(document).modules.filter(({ segments }) =>
    segments.some((segment) => segment.extents().some(({ kind }) => kind !== "dump_banner")),
  );
  return filled.length === 0
    ? "nothing"
    : filled.some(({ header }) => header.isFragment)
      ? "fragment"
      : "modules";
}

class Run {
  readonly #counts = { error: 0, warning: 0, checked: 0, fragments: 0, unchecked: 0 };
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

  async check({ name, open }: Input, index: number): Promise<void> {
    const onProgress = (fraction: number) => this.#progress.show(index, name, fraction);
    const found = new Set<Contents | "too large">();
    try {
      onProgress(0);
      for await (const { text, line } of readPieces(open())) {
        if (text === undefined) this.#tell(`ptx-ls: ${name}: the module at line ${line + 1} is ${TOO_LARGE}`);
        found.add(text === undefined ? "too large" : await this.#checkText(name, text, line, onProgress));
        if (this.isOver) break;
      }
      if (found.has("too large")) this.#counts.unchecked++;
      else if (found.has("modules") || found.has("fragment")) {
        this.#counts.checked++;
        if (found.has("fragment")) this.#counts.fragments++;
      } else throw new Error("there is no PTX in it");
    } catch (error) {
      this.#counts.unchecked++;
      this.#tell(`ptx-ls: ${name}: ${reasonFor(error)}`);
    }
  }

  async #checkText(
    name: string,
    text: string,
    line: number,
    onProgress: (fraction: number) => void,
  ): Promise<Contents> {
    const document = new PtxDocument(this.#grammar, text);
    try {
      const diagnostics = await diagnosticsInSlices(document, { onProgress });
      let batch = "";
      for (const diagnostic of diagnostics) {
        const problem = toProblem(name, line, diagnostic);
        this.#counts[problem.severity]++;
        if (!this.#outputError)
          batch += this.#report.add(problem, () => excerpt(document, document.spanOf(diagnostic.range)));
        if (batch.length < BATCH_LENGTH) continue;
        await this.#print(batch);
        batch = "";
      }
      await this.#print(batch);
      // A file of another format has not been parsed, and has had its answer.
      return diagnostics[0]?.code === "not-ptx" ? "modules" : contentsOf(document);
    } finally {
      document.dispose();
    }
  }

  async end(withSummary: boolean): Promise<void> {
    await this.#print(this.#report.end());
    this.#progress.clear();
    const { error, warning, checked, fragments, unchecked } = this.#counts;
    if (this.#outputError) {
      if (this.#outputError.code !== "EPIPE")
        this.#tell(`ptx-ls: cannot write: ${reasonFor(this.#outputError)}`);
    } else if (withSummary && checked > 0) {
      const found = [error && counted(error, "error"), warning && counted(warning, "warning")].filter(
        Boolean,
      );
      const headless =
        fragments > 0
          ? `; ${fragments} checked only as a fragment, for lack of \`.version\` and \`.target\``
          : "";
      const rest = headless + (unchecked > 0 ? `; ${unchecked} not checked` : "");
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
  const inputs = findInputs(paths);
  const run = new Run(await loadGrammar(), report, progressOn(process.stderr, inputs.length));
  for (const [index, input] of inputs.entries()) {
    if (!run.isOver) await run.check(input, index);
  }
  await run.end(withSummary);
  return run.status;
}
