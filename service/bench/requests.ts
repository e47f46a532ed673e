// What each request costs straight after a keystroke, as a share of one full parse of the same file.
// Usage: tsx service/bench/requests.ts FILE...
import { readText } from "../../scripts/parsing/files.ts";
import { seeded } from "../../scripts/parsing/random.ts";
import { folds, loadGrammar, type Position, PtxDocument } from "../src/document/index.ts";
import * as features from "../src/features/index.ts";

const samples = 21;
const screenful = 4000;

/** Each request, and what its cursor stands just before. */
const requests: [name: string, place: RegExp, ask: (document: PtxDocument, at: Position) => unknown][] = [
  [
    "definition of a label",
    /(?<=\bbra(\.uni)?\s+)\S/g,
    (text, at) => features.definition(text, at, { uri: "" }),
  ],
  ["references of a register", /%r/g, (text, at) => features.references(text, at)],
  ["hover on an instruction", /\bld\./g, (text, at) => features.hover(text, at)],
  ["completion of modifiers", /(?<=\bld\.)/g, (text, at) => features.completion(text, at)],
  ["completion of names", /(?<=, %r)/g, (text, at) => features.completion(text, at)],
  ["outline", /\bld\./g, (text) => features.documentSymbols(text)],
  ["folds", /\bld\./g, (text) => folds(text)],
  [
    "semantic tokens of a screenful",
    /\bld\./g,
    (text, at) =>
      features.semanticTokens(text, {
        span: { start: text.offsetAt(at), end: text.offsetAt(at) + screenful },
      }),
  ],
  ["diagnostics", /\bld\./g, (text) => features.diagnostics(text)],
];

function cpuTime(action: () => unknown): number {
  const before = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const grammar = await loadGrammar();
for (const path of process.argv.slice(2)) {
  const text = readText(path);
  const parses = [1, 2, 3].map(() => {
    const fresh = new PtxDocument(grammar, text);
    const time = cpuTime(() => fresh.tree);
    fresh.dispose();
    return time;
  });
  const parse = Math.min(...parses);
  const share = (time = Number.NaN) => `${((100 * time) / parse).toFixed(1)}%`.padStart(8);
  console.log(
    `${path}: a full parse takes ${parse.toFixed(0)} ms\n${"median".padStart(40)}${"worst".padStart(8)}`,
  );

  const document = new PtxDocument(grammar, text);
  features.diagnostics(document);
  folds(document);
  const random = seeded(1);
  for (const [name, place, ask] of requests) {
    const offsets = [...text.matchAll(place)].map(({ index }) => index);
    if (offsets.length === 0) continue;
    const times = Array.from({ length: samples + 1 }, () => {
      const position = document.positionAt(random.pick(offsets));
      const lineEnd = document.offsetAt({ ...position, character: document.length });
      const time = cpuTime(() => {
        document.applyEdits([{ span: { start: lineEnd, end: lineEnd }, text: " " }]);
        ask(document, position);
      });
      document.applyEdits([{ span: { start: lineEnd, end: lineEnd + 1 }, text: "" }]);
      ask(document, position);
      return time;
    });
    // The first run also compiles queries and tables.
    const sorted = times.slice(1).sort((a, b) => a - b);
    console.log(name.padEnd(32) + share(sorted[samples >> 1]) + share(sorted.at(-1)));
  }
  document.dispose();
}
