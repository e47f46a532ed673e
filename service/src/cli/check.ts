// `ptx-ls check`: diagnostics on standard output; progress, trouble and a summary on standard error.
import { TOO_LARGE } from "../document/index.ts";
import type { Contents } from "../reports/index.ts";
import { LANGUAGES } from "../settings/index.ts";
import type { CheckedPiece, CheckRequest } from "./check-task.ts";
import { mayHaveFindings, piecesOf } from "./checker.ts";
import { type Options, UsageError } from "./command.ts";
import { explanationOf } from "./explain.ts";
import { assertLossless, fixedInput, held, holding, patchOf } from "./fix.ts";
import { targetAndThreads } from "./flags.ts";
import { inOrder, type Outcome, type Turn, type Work } from "./in-order.ts";
import { findInputs, type Input } from "./inputs.ts";
import { Output } from "./output.ts";
import { reasonFor } from "./reason.ts";
import { type Printer, REPORT_NAMES, REPORTS } from "./report.ts";
import { Summary } from "./summary.ts";
import { notesOnEndings } from "./unknown-endings.ts";

/** Output is written in batches of about this length, each awaited, so that a slow reader holds us back. */
const BATCH_LENGTH = 64 * 1024;

class Run {
  readonly summary = new Summary();
  readonly #work: Work<"check">;
  readonly #printer: Printer<unknown>;
  readonly #output: Output;
  readonly #options: Options;
  /** The mistakes in source files that have been reported. */
  readonly #mistakes = new Set<string>();
  #hasFailedToFix = false;

  constructor(request: CheckRequest, output: Output, options: Options) {
    this.#work = { task: "check", request, piecesOf, isWanted: mayHaveFindings };
    this.#printer = REPORTS[request.format].printer();
    this.#output = output;
    this.#options = options;
  }

  get status(): number {
    const { files, findings, fixes } = this.summary;
    if (this.#output.isLost || files.unchecked > 0 || this.#hasFailedToFix) return 2;
    const failures = findings.error + (this.#options["fail-on"]?.includes("warning") ? findings.warning : 0);
    return (this.#options.diff ? fixes : failures) > 0 ? 1 : 0;
  }

  /** With nobody reading, as after `| head`, we go on only until it is known that the run has failed. */
  get isOver(): boolean {
    return this.#output.isClosed && this.status !== 0 && !this.#options.fix;
  }

  async takeAll(inputs: readonly Input[]): Promise<void> {
    const fixes = this.#options.fix || this.#options.diff;
    for await (const turn of inOrder(fixes ? held(inputs) : inputs, this.#work, this.#output.progress)) {
      try {
        await (fixes ? this.#fixAndReport(turn) : this.#report(turn.input, turn.outcomes));
      } catch (error) {
        this.summary.files.unchecked++;
        this.#output.tell(`ptx-ls: ${turn.input.name}: ${reasonFor(error)}`);
      }
      if (this.isOver) break;
    }
  }

  /** Few inputs have something to fix, and only those are checked again. */
  async #fixAndReport({ input, outcomes }: Turn<CheckedPiece>): Promise<void> {
    const before: Outcome<CheckedPiece>[] = [];
    for await (const outcome of outcomes) before.push(outcome);
    const isFixable = before.some(({ result }) => result?.findings.some((each) => each.isFixable));
    const fixed = isFixable && (await this.#fix(input));
    if (this.#options.diff) return;
    if (!fixed) return this.#report(input, before);
    for await (const { outcomes } of inOrder([fixed], this.#work)) await this.#report(fixed, outcomes);
  }

  /** Gives the input as it now is, if it has changed. */
  async #fix(input: Input): Promise<Input | undefined> {
    const fixed = await fixedInput(input, this.#work.request.ignored);
    if (fixed.count === 0) return undefined;
    try {
      assertLossless(fixed);
      if (this.#options.diff) await this.#output.print(await patchOf(input.name, fixed));
      else await (await import("./rewrite.ts")).rewriteFile(input.name, fixed.before, fixed.after);
    } catch (error) {
      this.#hasFailedToFix = true;
      this.#output.tell(`ptx-ls: ${input.name}: cannot fix: ${reasonFor(error)}`);
      return undefined;
    }
    this.summary.fixes += fixed.count;
    this.summary.files.fixed++;
    return holding(input, fixed.after);
  }

  async #report(
    { name, language }: Input,
    outcomes: AsyncIterable<Outcome<CheckedPiece>> | Iterable<Outcome<CheckedPiece>>,
  ): Promise<void> {
    const { files } = this.summary;
    const found = new Set<Contents | "too large" | undefined>();
    for await (const { text, line, result } of outcomes) {
      if (text === undefined)
        this.#output.tell(`ptx-ls: ${name}: the module at line ${line + 1} is ${TOO_LARGE}`);
      found.add(text === undefined ? "too large" : result?.contents);
      if (result) await this.#print(result);
      if (this.isOver) break;
    }
    // A source file with no PTX in it is as good as checked, since hooks and folders hand us them all.
    if (language) files.hosts++;
    if (found.has("too large")) files.unchecked++;
    else if (language || found.has("modules") || found.has("fragment")) {
      files.checked++;
      if (found.has("fragment")) files.fragments++;
    } else throw new Error("there is no PTX in it");
  }

  async #print({ findings, statementCount, unchecked }: CheckedPiece): Promise<void> {
    this.summary.statements += statementCount;
    for (const { reason, place } of unchecked) this.summary.addUnchecked(reason, place);
    let batch = "";
    for (const finding of findings) {
      const { mistake, item } = finding;
      if (mistake && this.#mistakes.has(mistake)) continue;
      if (mistake) this.#mistakes.add(mistake);
      this.summary.addFinding(finding);
      if (!this.#output.isClosed) batch += this.#printer.add(item);
      if (batch.length < BATCH_LENGTH) continue;
      await this.#output.print(batch);
      batch = "";
    }
    await this.#output.print(batch);
  }

  /** `unknown` are the files that were passed over for their ending. */
  async end(unknown: readonly string[]): Promise<void> {
    const { summary } = this;
    const { format, fix, diff } = this.#options;
    await this.#output.print(this.#printer.end());
    this.#output.progress.clear();
    if (this.#output.isClosed || format === "json") return;
    const lines = diff
      ? [summary.fixes > 0 ? `--fix would make ${summary.fixed}.` : "--fix would change nothing."]
      : summary.lines(notesOnEndings(unknown), !fix);
    for (const line of lines) this.#output.tell(line);
  }
}

export async function run(paths: readonly string[], options: Options): Promise<number> {
  const { format: wanted = "text", fix, diff } = options;
  const flags = targetAndThreads(options);
  const format = REPORT_NAMES.find((name) => name === wanted);
  if (!format) throw new UsageError(`unknown format '${wanted}'; use ${REPORT_NAMES.join(", ")}`);
  const language = LANGUAGES.find((each) => each === options.language);
  if (options.language !== undefined && !language)
    throw new UsageError(`unknown language '${options.language}'; use ${LANGUAGES.join(", ")}`);
  const level = options["fail-on"]?.find((each) => each !== "warning" && each !== "error");
  if (level !== undefined) throw new UsageError(`--fail-on takes warning or error, not '${level}'`);
  const ignored = new Set(options.ignore?.flatMap((codes) => codes.split(",").map((code) => code.trim())));
  ignored.forEach(explanationOf);
  if (diff && format !== "text") throw new UsageError(`--diff cannot be used with --format ${format}`);
  if (fix && !diff && paths.includes("-"))
    throw new UsageError("--fix cannot change standard input; use --diff");

  const unknown: string[] = [];
  const onUnknown = (path: string) => unknown.push(path);
  const forcesExclude = options["force-exclude"];
  const inputs = await findInputs(paths, { withHosts: true, language, forcesExclude, flags, onUnknown });
  const inColour = process.stdout.isTTY && process.stdout.hasColors();
  const checking = new Run({ format, inColour, ignored }, new Output(inputs.length), options);
  await checking.takeAll(inputs);
  await checking.end(unknown);
  return checking.status;
}
