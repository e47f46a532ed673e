// Times a full check against a WASM parse, and a check after an edit.
//
// Then it shows how the time of a check grows with the length and depth of its input.
//
//   npm run bench -- check [FILE...]

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { check, PtxDocument } from "../service/src/index.ts";
import { EXTREME_MODULES } from "../test/support/extreme-modules.ts";
import { grammar, timeFresh, timeParse } from "./support/documents.ts";
import { median, timed } from "./support/timing.ts";

const ROUNDS = 9;
const EDITS = 21;
const SMALL_SIZE = 10_000;

const timeCheck = (text: string): number => timeFresh(text, check);

/** The median time to parse and check again after a space is typed before a `;`, at places all over the file. */
function timeEdits(document: PtxDocument): number {
  check(document);
  const text = document.getText();
  const ends = [...text.matchAll(/;/g)].map(({ index }) => index);
  const places = Array.from(
    { length: EDITS },
    (_, edit) => ends[Math.floor(((edit + 0.5) / EDITS) * ends.length)] ?? 0,
  );
  return median(
    places.toReversed().map(
      (start) =>
        timed(() => {
          document.applyEdits([{ span: { start, end: start }, text: " " }]);
          check(document);
        })[1],
    ),
  );
}

for (const file of process.argv.slice(2)) {
  const text = readFileSync(file, "utf8");
  // The two take turns, so that a busy spell hits both alike.
  const rounds = Array.from({ length: ROUNDS }, () => [timeParse(text), timeCheck(text)] as const);
  const parse = median(rounds.map(([time]) => time));
  const full = median(rounds.map(([, time]) => time));
  const [firstParse = 0, firstCheck = 0] = rounds[0] ?? [];
  const document = new PtxDocument(grammar, text);
  const edit = timeEdits(document);
  document.dispose();

  const row = (name: string, time: number, ratio: string) =>
    console.log(`  ${name.padEnd(28)}${time.toFixed(1).padStart(9)} ms  ${ratio}`);
  console.log(`${basename(file)}, ${(text.length / 1e6).toFixed(1)} MB`);
  row("WASM parse", parse, "");
  row("Full check, parse included", full, `${(full / parse).toFixed(2)}× the parse`);
  row("The first of those rounds", firstCheck, `${(firstCheck / firstParse).toFixed(2)}× the first parse`);
  row("Check after an edit", edit, `1/${(full / edit).toFixed(0)} of a full check`);
}

console.log(`A full check of ${10 * SMALL_SIZE} of each, against one of ${SMALL_SIZE}`);
for (const { name, make } of EXTREME_MODULES) {
  const [small, large] = [make(SMALL_SIZE), make(10 * SMALL_SIZE)];
  const rounds = Array.from({ length: 3 }, () => [timeCheck(small), timeCheck(large)] as const);
  const ratio = median(rounds.map(([, time]) => time)) / median(rounds.map(([time]) => time));
  console.log(`  ${name.padEnd(28)}${ratio.toFixed(1).padStart(9)}×`);
}
