// Deletes one punctuation mark from an instruction of a real file, applies the first quick fix, and counts how
// often that gives the original tokens back. It fails below the floor.
//
//   npm run check -- fixes CORPUS_FOLDER [SEED]

import { check, loadGrammar, PtxDocument, type Span, statements } from "../service/src/index.ts";
import { ptxFilesIn, readText } from "../test/support/files.ts";
import { seeded } from "../test/support/random.ts";

const FLOOR = 0.95;
const MARKS = [";", ",", "[", "]", "{", "}"];
const TOKEN = /\/\/.*|\/\*[\s\S]*?\*\/|[\w$%]+|\S/g;

const [corpus, seed = "1"] = process.argv.slice(2);
if (!corpus) {
  console.error("Usage: npm run check -- fixes CORPUS_FOLDER [SEED]");
  process.exit(2);
}
const grammar = await loadGrammar();
const random = seeded(Number(seed));
const counts = new Map(MARKS.map((mark) => [mark, { tried: 0, mended: 0 }]));

const tokensOf = (text: string): string => text.match(TOKEN)?.join(" ") ?? "";

function isMended(text: string, instruction: Span, at: number, document: PtxDocument): boolean {
  document.applyEdits([{ span: { start: at, end: at + 1 }, text: "" }]);
  const fix = check(document).find(({ suggestion }) => suggestion !== undefined);
  document.applyEdits([{ span: { start: at, end: at }, text: text.charAt(at) }]);
  const broken = text.slice(0, at) + text.slice(at + 1);
  const isNear = fix && fix.start >= instruction.start && fix.end <= instruction.end;
  const mended =
    isNear &&
    broken.slice(instruction.start, fix.start) + fix.suggestion + broken.slice(fix.end, instruction.end - 1);
  if (mended && tokensOf(mended) === tokensOf(text.slice(instruction.start, instruction.end))) return true;
  console.log(
    `not mended: ${JSON.stringify(`${text.slice(instruction.start, at)}«${text.charAt(at)}»${text.slice(at + 1, instruction.end)}`.slice(-160))}: ${fix?.message}`,
  );
  return false;
}

for (const path of ptxFilesIn(corpus)) {
  const text = readText(path);
  const document = new PtxDocument(grammar, text);
  // In a file with mistakes of its own, the first fix would be for one of those.
  const isSound = check(document).every(({ severity }) => severity !== "error");
  const places = [...(isSound ? statements(document) : [])].flatMap((statement) => {
    if (statement.kind !== "instruction") return [];
    const span = { start: statement.start, end: statement.end };
    return [...statement.text.matchAll(TOKEN)].flatMap(({ 0: mark, index }) =>
      counts.has(mark) ? { mark, span, at: span.start + index } : [],
    );
  });
  for (const [mark, count] of counts) {
    const own = places.filter((place) => place.mark === mark);
    for (let round = 0; round < Math.min(own.length, 2); round++) {
      const { span, at } = random.pick(own);
      count.tried++;
      count.mended += Number(isMended(text, span, at, document));
    }
  }
  document.dispose();
}

const total = [...counts.values()].reduce((a, b) => ({
  tried: a.tried + b.tried,
  mended: a.mended + b.mended,
}));
for (const [mark, { tried, mended }] of [...counts, ["all", total] as const]) {
  console.log(`${mark.padEnd(4)}${mended} of ${tried} (${((100 * mended) / tried).toFixed(1)}%)`);
  if (!(mended / tried >= FLOOR)) process.exitCode = 1;
}
