// `ptx-ls format`: text or the names of files on standard output, and trouble on standard error.
import { type Piece, readPieces, TOO_LARGE } from "../document/index.ts";
import { type Options, UsageError } from "./command.ts";
import { inOrder, type Turn } from "./in-order.ts";
import { findInputs, type Input } from "./inputs.ts";
import { Output } from "./output.ts";
import { reasonFor } from "./reason.ts";
import { printable } from "./terminal.ts";

/** One character for each byte, so comments in any encoding come back as they were. Code is ASCII. */
const BYTES = "latin1";

function piecesOf({ language, open }: Input): AsyncIterable<Piece> {
  if (language) throw new Error("this is not a PTX file; inline PTX is not formatted");
  return readPieces(open(BYTES));
}

/** Returns whether `--check` has found a change. */
async function formatInput({ input: { name }, outcomes }: Turn<string>, options: Options, output: Output) {
  const [before, after]: [Buffer[], Buffer[]] = [[], []];
  let isChanged = false;
  for await (const { text, line, result: formatted } of outcomes) {
    if (text === undefined || formatted === undefined)
      throw new Error(`the module at line ${line + 1} is ${TOO_LARGE}`);
    isChanged ||= formatted !== text;
    if (options.write) {
      before.push(Buffer.from(text, BYTES));
      after.push(Buffer.from(formatted, BYTES));
    } else if (!options.check) await output.print(Buffer.from(formatted, BYTES));
  }
  if (isChanged && options.write) {
    const { rewriteFile } = await import("./rewrite.ts");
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
  const work = { task: "format", request: { normalizes: mode === "normalize" }, piecesOf } as const;
  let status = 0;
  for await (const turn of inOrder(inputs, work, output.progress)) {
    try {
      if (await formatInput(turn, options, output)) status ||= 1;
    } catch (error) {
      status = 2;
      output.tell(`ptx-ls: ${turn.input.name}: ${reasonFor(error)}`);
    }
    if (output.isClosed) break;
  }
  output.progress.clear();
  return output.isLost ? 2 : status;
}
