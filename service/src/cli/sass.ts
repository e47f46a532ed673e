// `ptx-ls sass`: each function's source, PTX and SASS, interleaved.

import { styleText } from "node:util";
import type { Row } from "../requests/index.ts";
import type { Options } from "./command.ts";
import { targetAndThreads } from "./flags.ts";
import { findInputs } from "./inputs.ts";
import { Output } from "./output.ts";
import { ReportReader } from "./report-reader.ts";
import { printable } from "./terminal.ts";

const STYLES: Partial<Record<Row["kind"], "bold" | "cyan" | "dim" | "red">> = {
  heading: "bold",
  source: "cyan",
  ptx: "dim",
  spill: "red",
  refill: "red",
};

function printed(rows: readonly Row[]): string {
  const inColour = process.stdout.isTTY && process.stdout.hasColors();
  return rows
    .map(({ kind, text }) => {
      const style = inColour && STYLES[kind];
      return `${style ? styleText(style, printable(text), { validateStream: false }) : printable(text)}\n`;
    })
    .join("");
}

export async function run(paths: readonly string[], options: Options): Promise<number> {
  const { kernel } = options;
  const request = { ...targetAndThreads(options), kernel, usesPtxas: true, withLiveRegisters: true };
  const inputs = await findInputs(paths);
  const output = new Output(inputs.length);
  const reader = new ReportReader(output);
  let count = 0;
  for await (const [rows] of reader.itemsIn(inputs, "sass", request)) {
    await output.print(`${count++ > 0 ? "\n" : ""}${printed(rows)}`);
    if (output.isClosed) break;
  }
  output.progress.clear();
  if (count === 0 && !reader.hasFailed) {
    if (kernel === undefined) output.tell("There is no kernel or function with a body.");
    else reader.fail(`no kernel matches '${kernel}'`);
  }
  return output.isLost || reader.hasFailed ? 2 : 0;
}
