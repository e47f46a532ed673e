// Gives what `stats` or `sass` has made of each function of the inputs, and tells what goes wrong.
import { setMaxListeners } from "node:events";
import { type Piece, readPieces, TOO_LARGE } from "../document/index.ts";
import { MissingToolError } from "../machine/index.ts";
import type { Message } from "./documents.ts";
import { inOrder, type Turn } from "./in-order.ts";
import type { Input } from "./inputs.ts";
import type { Output } from "./output.ts";
import { reasonFor } from "./reason.ts";
import type { RequestOf, ResultOf } from "./tasks.ts";

type ReportTask = "stats" | "sass";
type ItemOf<Name extends ReportTask> = ResultOf<Name>["items"][number];

function piecesOf({ language, open }: Input): AsyncIterable<Piece> {
  if (language) throw new Error("this is source code; compile it to PTX first");
  return readPieces(open());
}

export class ReportReader {
  /** Some input could not be read or built. */
  hasFailed = false;
  readonly #output: Output;
  readonly #told = new Set<string>();

  constructor(output: Output) {
    this.#output = output;
  }

  async *itemsIn<Name extends ReportTask>(
    inputs: readonly Input[],
    task: Name,
    wanted: RequestOf<Name>,
  ): AsyncGenerator<[ItemOf<Name>, Input]> {
    const runsTools = wanted.usesPtxas;
    const over = new AbortController();
    // Each program that is running listens to it.
    setMaxListeners(0, over.signal);
    const request = runsTools ? { ...wanted, signal: over.signal } : wanted;
    try {
      for await (const turn of inOrder(
        inputs,
        { task, request, piecesOf, runsTools },
        this.#output.progress,
      )) {
        try {
          yield* this.#itemsOf(turn);
        } catch (error) {
          if (error instanceof MissingToolError) return this.fail(error.message);
          this.fail(`${turn.input.name}: ${reasonFor(error)}`);
        }
      }
    } finally {
      over.abort();
    }
  }

  fail(line: string): void {
    this.#tell({ kind: "failure", line });
  }

  async *#itemsOf<Name extends ReportTask>({
    input,
    outcomes,
  }: Turn<ResultOf<Name>>): AsyncGenerator<[ItemOf<Name>, Input]> {
    let hasPtx = false;
    for await (const { line, result } of outcomes) {
      if (!result) throw new Error(`the module at line ${line + 1} is ${TOO_LARGE}`);
      for (const item of result.items) yield [item, input];
      hasPtx ||= result.hasPtx;
      if (result.hasPtx) for (const message of result.messages) this.#tell(message);
    }
    if (!hasPtx) throw new Error("there is no PTX module, kernel or function in it");
  }

  #tell({ kind, line }: Message): void {
    this.hasFailed ||= kind === "failure";
    if (kind === "note") this.#output.tell(line);
    else if (this.#told.size < this.#told.add(line).size) this.#output.tell(`ptx-ls: ${line}`);
  }
}
