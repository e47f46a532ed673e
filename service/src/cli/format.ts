// `ptx-ls format`: text or the names of files on standard output, and trouble on standard error.
import { access, constants, stat, writeFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { type Grammar, loadGrammar, PtxDocument } from "../document/index.ts";
import { format, normalize } from "../format/index.ts";
import { hostLanguageOf } from "../inline/index.ts";
import { type Options, UsageError } from "./command.ts";
import { findInputs, type Input, reasonFor } from "./inputs.ts";
import { Output } from "./output.ts";
import { readPieces, TOO_LARGE } from "./pieces.ts";
import { printable } from "./terminal.ts";

/** One character for each byte, so comments in any encoding come back as they were. Code is ASCII. */
const BYTES = "latin1";
const WRITE_BITS = 0o222;
const BYTE_ORDER_MARK = "\xEF\xBB\xBF";
/**
 * A dump is formatted one module at a time. This is added in place of the next module and then cut off, so that the
 * blank lines between the two come out as they do in an editor, which formats the whole dump.
 */
const BANNER = "Fatbin ptx code:";

function rewrite(grammar: Grammar, bytes: string, isLast: boolean, options: Options): string {
  const mark = bytes.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const next = isLast || options.normalize ? "" : BANNER;
  const document = new PtxDocument(grammar, bytes.slice(mark.length) + next);
  try {
    if (options.normalize) return normalize(document);
    const formatted = mark + format(document);
    return formatted.slice(0, formatted.lastIndexOf(next));
  } finally {
    document.dispose();
  }
}

/** The whole input or, if it is a dump, each module. */
async function* modulesOf({ name, open }: Input): AsyncGenerator<{ bytes: string; isLast: boolean }> {
  if (hostLanguageOf(name)) throw new Error("this is not a PTX file; inline PTX is not formatted");
  let held: string | undefined;
  for await (const { text, line } of readPieces(open(), BYTES)) {
    if (held !== undefined) yield { bytes: held, isLast: false };
    if (text === undefined) throw new Error(`the module at line ${line + 1} is ${TOO_LARGE}`);
    held = text;
  }
  yield { bytes: held ?? "", isLast: true };
}

async function replace(path: string, contents: readonly Buffer[]): Promise<void> {
  // A rename would replace a pipe or a read-only file as readily as any other.
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if ((stats.mode & WRITE_BITS) === 0) throw new Error("it is read-only");
  await access(path, constants.W_OK);
  // The library's own write does not notice that a full disk took only part of the bytes.
  await writeFileAtomic(path, "", { tmpfileCreated: (temporary) => writeFile(temporary, contents) });
}

/** Returns whether `--check` has found a change. */
async function formatInput(input: Input, grammar: Grammar, options: Options, output: Output) {
  const contents: Buffer[] = [];
  let isChanged = false;
  for await (const { bytes, isLast } of modulesOf(input)) {
    const after = rewrite(grammar, bytes, isLast, options);
    isChanged ||= after !== bytes;
    if (options.write) contents.push(Buffer.from(after, BYTES));
    else if (!options.check) await output.print(Buffer.from(after, BYTES));
  }
  if (isChanged && options.write) {
    await replace(input.name, contents).catch((error: unknown) => {
      throw new Error(`cannot write: ${reasonFor(error)}`);
    });
  }
  if (isChanged && options.check) await output.print(`${printable(input.name)}\n`);
  return isChanged && options.check === true;
}

export async function run(paths: readonly string[], options: Options): Promise<number> {
  const [mode, other] = (["normalize", "write", "check"] as const).filter((name) => options[name]);
  if (other) throw new UsageError(`--${mode} cannot be used with --${other}`);
  if (options.write && paths.includes("-")) throw new UsageError("--write cannot change standard input");
  // Unless the signal has another listener, write-file-atomic ends the process on it, and may leave its temporary file.
  process.on("SIGXFSZ", () => {});
  const inputs = findInputs(paths);
  const output = new Output(inputs.length);
  const grammar = await loadGrammar();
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
