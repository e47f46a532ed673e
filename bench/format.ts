// Times an editor's formatting against a WASM parse, and a range after a key. Fails if formatting costs more than 4 parses.
//
//   npm run bench -- format [FILE...]
import { basename } from "node:path";
import { PtxDocument } from "../service/src/document/index.ts";
import { format, formatEdits, normalize } from "../service/src/format/index.ts";
import { EXTREME_MODULES } from "../test/support/extreme-modules.ts";
import { readText } from "../test/support/files.ts";
import {
  dwarf,
  initializer,
  kernelWithLocations,
  longKernel,
  smallFunctions,
} from "../test/support/large-texts.ts";
import { grammar, timeFresh, timeParse } from "./support/documents.ts";
import { cpuTimed, median } from "./support/timing.ts";

const MAX_PARSES = 4;
const ROUNDS = 3;
const KEYS = 11;
const RANGE_LINES = 50;
const SMALL_SIZE = 5000;

/** The median time to parse again and format a screen of lines, after a key at places all over the file. */
function timeRange(text: string): number {
  const document = new PtxDocument(grammar, text);
  const times = Array.from({ length: KEYS }, (_, key) => {
    const start = { line: Math.floor(((key + 0.5) / KEYS) * document.lineCount), character: 0 };
    const end = { ...start, line: start.line + RANGE_LINES };
    return cpuTimed(() => {
      document.applyEdits([{ range: { start, end: start }, text: " " }]);
      formatEdits(document, { start, end });
    })[1];
  });
  document.dispose();
  return median(times);
}

const files = process.argv.slice(2);
const inputs: [name: string, text: string][] =
  files.length > 0
    ? files.map((file) => [basename(file), readText(file)])
    : [
        ["one run of instructions", longKernel(100_000)],
        ["a kernel with .loc", kernelWithLocations(30_000)],
        ["small functions", smallFunctions(5000)],
        ["DWARF", dwarf(200_000)],
        ["an initializer", initializer(500_000)],
      ];

const row = (name: string, ...cells: string[]) =>
  console.log(name.padEnd(28) + cells.map((cell) => cell.padStart(11)).join(""));

console.log("Processor time in WASM parses, the parse included");
row("", "MB", "parse, ms", "as edits", "range");
for (const [name, text] of inputs) {
  // They take turns, so that a busy spell hits all alike.
  const rounds = Array.from({ length: ROUNDS }, () => [
    timeParse(text, cpuTimed),
    timeFresh(text, formatEdits, cpuTimed),
  ]);
  const [parse = 0, whole = 0] = [0, 1].map((index) => median(rounds.map((each) => each[index] ?? 0)));
  const range = (timeRange(text) / parse).toFixed(3);
  row(name, (text.length / 1e6).toFixed(1), parse.toFixed(0), (whole / parse).toFixed(2), range);
  if (whole / parse > MAX_PARSES) process.exitCode = 1;
}

if (files.length === 0) {
  console.log(`${10 * SMALL_SIZE} of each, against ${SMALL_SIZE}`);
  row("", "format", "normalize");
  for (const { name, make } of EXTREME_MODULES) {
    const [small, large] = [make(SMALL_SIZE), make(10 * SMALL_SIZE)];
    row(
      name,
      ...[format, normalize].map((work) =>
        (timeFresh(large, work, cpuTimed) / timeFresh(small, work, cpuTimed)).toFixed(1),
      ),
    );
  }
}
