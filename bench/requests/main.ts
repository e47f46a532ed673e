// What an editor waits for, through the real server, as shares of one full WASM parse of the same text.
//
//   npm run bench -- requests [--input PATTERN] [--only PATTERN] [--scale FACTOR] [FILE...]
//
// The patterns choose inputs and rows by their names. `--scale 0.1` makes the generated inputs a tenth as long.
// A file in another language is measured against a parse of as much PTX.

import { parseArgs } from "node:util";
import { build } from "../../scripts/run.ts";
import { longKernel } from "../../test/support/large-modules.ts";
import { timeParse } from "../support/documents.ts";
import { median } from "../support/timing.ts";
import { fileInput, madeInputs } from "./inputs.ts";
import { hoverDuringLoad, opening, openingWithRequests, replaceAll } from "./loading.ts";
import { longSession } from "./session.ts";
import { Table } from "./table.ts";
import { typing } from "./typing.ts";

const CHARACTERS_TO_AN_INSTRUCTION = 38;

const { values, positionals } = parseArgs({
  options: {
    input: { type: "string", default: "" },
    only: { type: "string", default: "" },
    scale: { type: "string", default: "1" },
  },
  allowPositionals: true,
});

if (!process.env.PTX_LS) build("service");
for (const input of [...madeInputs(Number(values.scale)), ...positionals.map(fileInput)]) {
  const { name, text, isHost } = input;
  if (!new RegExp(values.input).test(name)) continue;
  const ptx = isHost ? longKernel(Math.ceil(text.length / CHARACTERS_TO_AN_INSTRUCTION)) : text;
  const parse = median([1, 2, 3].map(() => timeParse(ptx)));
  console.log(`${name}, ${(text.length / 1e6).toFixed(2)} MB: a parse takes ${parse.toFixed(0)} ms`);
  const table = new Table(parse, new RegExp(values.only));
  if (table.wants("opening")) await opening(input, table);
  if (table.wants("five requests")) await openingWithRequests(input, table);
  await typing(input, table);
  if (table.wants("two copies")) await hoverDuringLoad(input, table);
  if (table.wants("edits at once")) await replaceAll(input, table);
}
if (new RegExp(values.input).test("A long session")) await longSession(Number(values.scale));
