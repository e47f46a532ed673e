// What an editor waits for, through the real server, as shares of one full WASM parse of the same text.
//
//   npm run bench -- requests [FILE...]

import assert from "node:assert/strict";
import { basename } from "node:path";
import { build } from "../scripts/run.ts";
import { type Position, PtxDocument } from "../service/src/index.ts";
import { readText } from "../test/support/files.ts";
import { dump, dwarfSection, longKernel, manyFunctions } from "../test/support/large-modules.ts";
import { seeded } from "../test/support/random.ts";
import { grammar, timeParse } from "./support/documents.ts";
import { Editor, start } from "./support/server.ts";
import { median, timedAsync } from "./support/timing.ts";

const URI = "untitled:typed";
/** Most of its keys leave the statement broken, as typing does. */
const TYPED = "\n\tadd.s32 %r1, %r0, 7;";
const SCREEN_LINES = 60;
const QUIET_MILLISECONDS = 150;

/** Each is asked about the line above the typing, at the end of what the pattern matches there. */
const REQUESTS: [name: string, method: string, place: RegExp][] = [
  ["hover", "hover", /^\s*\w/],
  ["completion of modifiers", "completion", /\./],
  ["completion of names", "completion", /%r/],
  ["definition", "definition", /%r/],
  ["references", "references", /%r/],
  ["highlights", "documentHighlight", /%r/],
  ["a screen's tokens", "semanticTokens/range", /^/],
  ["a screen's hints", "inlayHint", /^/],
  ["folds", "foldingRange", /^/],
  ["outline", "documentSymbol", /^/],
];

function row(name: string, milliseconds: number, parse: number): void {
  const share =
    milliseconds < parse / 1.5 ? `1/${(parse / milliseconds).toFixed(0)}` : (milliseconds / parse).toFixed(1);
  console.log(`  ${name.padEnd(36)}${milliseconds.toFixed(1).padStart(9)} ms${share.padStart(8)}`);
}

async function typing(text: string, parse: number): Promise<void> {
  const editor = await Editor.start();
  const [, opening] = await timedAsync(() => editor.open(URI, text));
  row("opening, to diagnostics", opening, parse);
  const lines = text.split("\n");
  const candidates = lines.flatMap((line, index) => (/^\s*add\.s32\s+%r\d.*;$/.test(line) ? index : []));
  const random = seeded(1);

  /** The median over the keys of a new line, which is then taken out again. */
  const perKey = async (wait: (checked: Promise<unknown>, line: number) => Promise<unknown>) => {
    const line = random.pick(candidates);
    const origin = { line, character: lines[line]?.length ?? 0 };
    let at = origin;
    const times: number[] = [];
    for (const key of TYPED) {
      const [, time] = await timedAsync(() =>
        wait(editor.change(URI, [{ range: { start: at, end: at }, text: key }]), line),
      );
      times.push(time);
      at = key === "\n" ? { line: line + 1, character: 0 } : { ...at, character: at.character + 1 };
    }
    await editor.change(URI, [{ range: { start: origin, end: at }, text: "" }]);
    return median(times);
  };

  for (const [name, method, place] of REQUESTS) {
    const time = await perKey(async (_, line) => {
      const match = place.exec(lines[line] ?? "") as RegExpExecArray;
      const position: Position = { line, character: match.index + match[0].length };
      const range = { start: { line, character: 0 }, end: { line: line + SCREEN_LINES, character: 0 } };
      assert.ok(
        await editor.ask(URI, method, { position, range, context: { includeDeclaration: true } }),
        name,
      );
    });
    row(`a key, then ${name}`, time, parse);
  }
  row("a key, then diagnostics", (await perKey((checked) => checked)) - QUIET_MILLISECONDS, parse);
  await editor.stop();
}

async function hoverDuringLoad(text: string, parse: number): Promise<void> {
  const editor = await Editor.start();
  const hover = () => editor.ask(URI, "hover", { position: { line: 0, character: 0 } });
  await editor.open(URI, "ret;");
  await hover();
  let isLoading = true;
  void Promise.all(["untitled:a", "untitled:b"].map((uri) => editor.open(uri, text))).then(
    () => (isLoading = false),
  );
  let longest = 0;
  while (isLoading) {
    longest = Math.max(longest, (await timedAsync(hover))[1]);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  row("longest hover while two copies load", longest, parse);
  await editor.stop();
}

async function replaceAll(text: string, parse: number): Promise<void> {
  const document = new PtxDocument(grammar, text);
  const changes = [...text.matchAll(/%r/g)]
    .map(({ index }) => ({ range: document.rangeOf({ start: index, end: index + 2 }), text: "%value" }))
    .reverse();
  document.dispose();
  const peaks: number[] = [];
  for (const edits of [[], changes]) {
    const editor = await Editor.start();
    await editor.open(URI, text);
    const [, time] = await timedAsync(() => editor.change(URI, edits));
    if (edits.length > 0) row(`${edits.length} edits at once`, time - QUIET_MILLISECONDS, parse);
    peaks.push(await editor.stop());
  }
  console.log(
    `  ${"peak memory with them, to without".padEnd(48)}${((peaks[1] ?? 0) / (peaks[0] ?? 0)).toFixed(2).padStart(8)}`,
  );
}

async function checkMemory(name: string, text: string): Promise<void> {
  const { child, peakBytes } = start("check", "-");
  child.stdin?.end(text);
  const [bytes, status] = await Promise.all([peakBytes, new Promise((resolve) => child.on("exit", resolve))]);
  assert.equal(status, 0);
  const megabytes = (count: number) => `${(count / 1e6).toFixed(0)} MB`;
  console.log(
    `Peak memory of check on ${name} of ${megabytes(text.length)}: ${megabytes(bytes)}, ${(bytes / text.length).toFixed(0)} times`,
  );
}

build("service");
const inputs: [string, string][] = [
  ["A kernel of 100,000 instructions", longKernel(100_000)],
  ["5,000 functions", manyFunctions(5000)],
  ["A dump of 5 modules", dump(5)],
  ...process.argv.slice(2).map((path): [string, string] => [basename(path), readText(path)]),
];
for (const [name, text] of inputs) {
  const parse = median([1, 2, 3].map(() => timeParse(text)));
  console.log(`${name}, ${(text.length / 1e6).toFixed(1)} MB: a parse takes ${parse.toFixed(0)} ms`);
  for (const measure of [typing, hoverDuringLoad, replaceAll]) await measure(text, parse);
}
await checkMemory("a kernel", longKernel(800_000));
await checkMemory("a DWARF section", dwarfSection(4_000_000));
