// `ptx-ls format`: text or the names of files on standard output, and trouble on standard error.
import { type Grammar, inContext, PtxDocument, readPieces, TOO_LARGE } from "../document/index.ts";
import { format, normalize } from "../format/index.ts";
import { type Options, UsageError } from "./command.ts";
import { bundledGrammar } from "./grammar.ts";
import { findInputs, type Input } from "./inputs.ts";
import { Output } from "./output.ts";
import { reasonFor } from "./reason.ts";
import { rewriteFile } from "./rewrite.ts";
import { printable } from "./terminal.ts";

/** One character for each byte, so comments in any encoding come back as they were. Code is ASCII. */
const BYTES = "latin1";
const BYTE_ORDER_MARK = "\xEF\xBB\xBF";

function formatPiece(grammar: Grammar, bytes: string, isLast: boolean, options: Options): string {
  const layOut = (text: string) => {
    const document = new PtxDocument(grammar, text);
    try {
      return options.normalize ? normalize(document) : format(document);
    } finally {
      document.dispose();
    }
  };
  const mark = bytes.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const text = bytes.slice(mark.length);
  return options.normalize ? layOut(text) : mark + inContext(text, isLast, layOut);
}

/** Returns whether `--check` has found a change. */
async function formatInput(
  { name, language, open }: Input,
  grammar: Grammar,
  options: Options,
  output: Output,
) {
  if (language) throw new Error("this is not a PTX file; inline PTX is not formatted");
  const [before, after]: [Buffer[], Buffer[]] = [[], []];
  let isChanged = false;
  for await (const { text, line, isLast } of readPieces(open(BYTES))) {
    if (text === undefined) throw new Error(`the module at line ${line + 1} is ${TOO_LARGE}`);
    const formatted = formatPiece(grammar, text, isLast, options);
    isChanged ||= formatted !== text;
    if (options.write) {
      before.push(Buffer.from(text, BYTES));
      after.push(Buffer.from(formatted, BYTES));
    } else if (!options.check) await output.print(Buffer.from(formatted, BYTES));
  }
  if (isChanged && options.write) {
    await rewriteFile(name, Buffer.concat(before), Buffer.concat(after)).catch((error: unknown) => {
      throw new Error(`cannot write: ${reasonFor(error)}`);
    });
  }
  if (isChanged && options.check) await output.print(`${printable(name)}\n`);
  return isChanged && options.check === true;
}

export async function run(paths: readonly string[], options: Options): Promise<number> {
  const [mode, other] = (["normalize", "write", "check"] as const).filter((name) => options[name]);
  if (other) throw new UsageError(`--${mode} cannot be used with --${other}`);
  if (options.write && paths.includes("-")) throw new UsageError("--write cannot change standard input");
  const inputs = await findInputs(paths);
  const output = new Output(inputs.length);
  const grammar = await bundledGrammar();
  let status = 0;
  for (const [index, input] of inputs.entries()) {
    if (output.isClosed) break;
    output.progress.show(index, input.name, 0);
    try {
      if (await formatInput(input, grammar, options, output)) status ||= 1;
    } catch (error) {
      status = 2;
      output.tell(`ptx-ls: ${input.name}: ${reasonFor(error)}`);
    }
  }
  output.progress.clear();
  return output.isLost ? 2 : status;
}
