// `ptx-ls check`: diagnostics on standard output; progress, trouble and a summary on standard error.
import { otherFormat, TOO_LARGE } from "../document/index.ts";
import type { OpenText } from "../inline/index.ts";
import { type Contents, contentsOf } from "../reports/index.ts";
import type { CheckResult } from "../rules/index.ts";
import { LANGUAGES } from "../settings/index.ts";
import { Checker, mayHaveFindings, piecesOf } from "./checker.ts";
import { type Options, UsageError } from "./command.ts";
import { explanationOf } from "./explain.ts";
import { assertLossless, fixedInput, holding, patchOf } from "./fix.ts";
import { targetAndThreads } from "./flags.ts";
import { bundledGrammar } from "./grammar.ts";
import { findInputs, type Input } from "./inputs.ts";
import { Output } from "./output.ts";
import { type CheckedText, linesOf, mistakeKey } from "./places.ts";
import { reasonFor } from "./reason.ts";
import { REPORTS, type ReportFormat } from "./report.ts";
import { rewriteFile } from "./rewrite.ts";
import { Summary } from "./summary.ts";
import { notesOnEndings } from "./unknown-endings.ts";

/** Output is written in batches of about this length, each awaited, so that a slow reader holds us back. */
const BATCH_LENGTH = 64 * 1024;

class Run {
  readonly summary = new Summary();
  readonly #checker: Checker;
  readonly #report: ReportFormat;
  readonly #output: Output;
  readonly #options: Options;
  /** The mistakes in source files that have been reported. */
  readonly #mistakes = new Set<string>();
  #hasFailedToFix = false;

  constructor(checker: Checker, report: ReportFormat, output: Output, options: Options) {
    this.#checker = checker;
    this.#report = report;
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

  async take(input: Input, index: number): Promise<void> {
    const onProgress = (fraction: number) => this.#output.progress.show(index, input.name, fraction);
    const { fix, diff } = this.#options;
    try {
      onProgress(0);
      const left = fix || diff ? await this.#fix(input) : input;
      if (!diff) await this.#check(left, onProgress);
    } catch (error) {
      this.summary.files.unchecked++;
      this.#output.tell(`ptx-ls: ${input.name}: ${reasonFor(error)}`);
    }
  }

  /** Gives the input as it now is. */
  async #fix(input: Input): Promise<Input> {
    const fixed = await fixedInput(input, this.#checker);
    if (fixed.count === 0) return holding(input, fixed.before);
    try {
      assertLossless(fixed);
      if (this.#options.diff) await this.#output.print(await patchOf(input.name, fixed));
      else await rewriteFile(input.name, fixed.before, fixed.after);
    } catch (error) {
      this.#hasFailedToFix = true;
      this.#output.tell(`ptx-ls: ${input.name}: cannot fix: ${reasonFor(error)}`);
      return holding(input, fixed.before);
    }
    this.summary.fixes += fixed.count;
    this.summary.files.fixed++;
    return holding(input, fixed.after);
  }

  async #check(input: Input, onProgress: (fraction: number) => void): Promise<void> {
    const { name, language } = input;
    const { files } = this.summary;
    const found = new Set<Contents | "too large">();
    for await (const { text, line } of piecesOf(input)) {
      if (text === undefined) {
        this.#output.tell(`ptx-ls: ${name}: the module at line ${line + 1} is ${TOO_LARGE}`);
        found.add("too large");
      } else if (!language || mayHaveFindings(text)) {
        const use = async (result: CheckResult, { document }: OpenText) => {
          await this.#print(result, { file: name, linesBefore: line, document });
          // A file of another format has not been parsed, and has had its answer.
          if (!language) found.add(otherFormat(document) ? "modules" : contentsOf(document));
        };
        await this.#checker.check(input, text, use, onProgress);
      }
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

  async #print({ findings, statementCount, unchecked }: CheckResult, text: CheckedText): Promise<void> {
    this.summary.statements += statementCount;
    for (const each of unchecked) this.summary.addUnchecked(each, `${text.file}:${linesOf(text, each).line}`);
    let batch = "";
    for (const finding of findings) {
      const mistake = mistakeKey(text.file, finding, !this.#report.isByFile);
      if (mistake && this.#mistakes.has(mistake)) continue;
      if (mistake) this.#mistakes.add(mistake);
      this.summary.addFinding(finding);
      if (!this.#output.isClosed) batch += this.#report.add(finding, text);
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
    await this.#output.print(this.#report.end());
    this.#output.progress.clear();
    if (this.#output.isClosed || format === "json") return;
    const lines = diff
      ? [summary.fixes > 0 ? `--fix would make ${summary.fixed}.` : "--fix would change nothing."]
      : summary.lines(notesOnEndings(unknown), !fix);
    for (const line of lines) this.#output.tell(line);
  }
}

export async function run(paths: readonly string[], options: Options): Promise<number> {
  const { format = "text", fix, diff } = options;
  const flags = targetAndThreads(options);
  const report = REPORTS.get(format);
  if (!report) throw new UsageError(`unknown format '${format}'; use ${[...REPORTS.keys()].join(", ")}`);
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
  const checker = new Checker(await bundledGrammar(), ignored);
  const checking = new Run(checker, report(), new Output(inputs.length), options);
  for (const [index, input] of inputs.entries()) {
    if (!checking.isOver) await checking.take(input, index);
  }
  await checking.end(unknown);
  return checking.status;
}
