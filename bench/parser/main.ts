// `npm run bench [-- FILE...]`: times a full parse, keys and highlights, natively and in WASM.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import c from "tree-sitter-c";
import { Language, Parser } from "web-tree-sitter";
import { readText } from "../../test/support/files.ts";
import {
  dwarf,
  initializer,
  kernelWithLocations,
  longKernel,
  smallFunctions,
} from "../../test/support/large-texts.ts";
import { bothRuntimes, nativeParser, type Runtime, type Tree } from "../../test/support/runtimes.ts";
import { percentile } from "../support/timing.ts";
import { fastest, keystrokes, screenful } from "./measure.ts";

/** A new element, typed after matches of `after`. */
interface Typing {
  after: RegExp;
  element: string;
}

const INSTRUCTION: Typing = {
  after: /^\t[a-z]+\.\w.*;$/gm,
  element: "\n\t@%p1 ld.global.v2.f32 {%f1, %f2}, [%rd7+16];",
};
const DATUM: Typing = { after: /^\s*\.b8 \d+$/gm, element: "\n.b64 $L__func_begin0+16" };
const ELEMENT: Typing = { after: /, \d+(?=,)/g, element: ", 0x7F" };
const FUNCTION: Typing = {
  after: /^}$/gm,
  element: "\n.visible .func (.reg .b32 out) added(.reg .b32 in)\n{\n\tadd.s32 out, in, 1;\n\tret;\n}",
};
const PLACES = 20;

const runtimes = await bothRuntimes();
const resolve = (specifier: string): string => fileURLToPath(import.meta.resolve(specifier));
const fraction = (part: number, whole: number): string =>
  `1/${(whole / part).toFixed(whole / part < 10 ? 1 : 0)}`;

async function report(
  figure: string,
  measure: (runtime: Runtime) => Promise<string> | string,
): Promise<void> {
  const cells: string[] = [];
  for (const runtime of runtimes) cells.push((await measure(runtime)).padStart(12));
  console.log(`  ${figure.padEnd(50)}${cells.join("")}`);
}

function heading(name: string, text?: string): void {
  const title = text === undefined ? name : `${name} (${(text.length / 1e6).toFixed(1)} MB)`;
  console.log(`\n${title.padEnd(52)}${runtimes.map(({ name }) => name.padStart(12)).join("")}`);
}

function placesFor(text: string, { after }: Typing, count: number): number[] {
  const ends = Array.from(text.matchAll(after), (match) => match.index + match[0].length);
  if (ends.length === 0) return [];
  return Array.from(
    { length: count },
    (_, index) => ends[Math.floor(((index + 0.5) / count) * ends.length)] ?? 0,
  );
}

function treeBytes(runtime: Runtime, text: string): number {
  const args = [...process.execArgv, join(import.meta.dirname, "memory.ts"), runtime.name];
  return Number(execFileSync(process.execPath, args, { input: text, encoding: "utf8" }));
}

async function cParser(runtime: Runtime): Promise<(text: string) => Tree> {
  const parser =
    runtime.name === "native"
      ? nativeParser(c)
      : new Parser().setLanguage(await Language.load(resolve("tree-sitter-c/tree-sitter-c.wasm")));
  return (text) => parser.parse(text) as Tree;
}

async function reportThroughput(text: string): Promise<void> {
  const folder = join(dirname(resolve("tree-sitter")), "vendor", "tree-sitter", "lib", "src");
  const sources = readdirSync(folder)
    .filter((name) => name.endsWith(".c"))
    .map((name) => readText(join(folder, name)));
  await report("Bytes a second, against tree-sitter-c", async (runtime) => {
    const parseC = await cParser(runtime);
    const [ours = 0, theirs = 0] = await fastest(
      9,
      () => [runtime.parse(text)],
      () => sources.map(parseC),
    );
    return `${(text.length / ours / (sources.join("").length / theirs)).toFixed(2)}×`;
  });
}

async function reportFile(
  name: string,
  text: string,
  typings: Record<string, Typing>,
  unmatched = "",
): Promise<void> {
  heading(name, text);
  const fullParse = { native: 0, WASM: 0 };
  await report("Full parse", async (runtime) => {
    [fullParse[runtime.name] = 0] = await fastest(3, () => [runtime.parse(text)]);
    return `${fullParse[runtime.name].toFixed(0)} ms`;
  });
  await report(
    "Tree memory, against the source",
    (runtime) => `${(treeBytes(runtime, text) / text.length).toFixed(1)}×`,
  );
  const ratio = (runtime: Runtime, time: number): string => fraction(time, fullParse[runtime.name]);
  for (const [what, typing] of Object.entries(typings)) {
    const places = placesFor(text, typing, PLACES);
    if (places.length === 0) continue;
    await report(`Keystroke in a new ${what}, 95th percentile`, (runtime) =>
      ratio(runtime, percentile(keystrokes(runtime, text, places, typing.element, false), 0.95)),
    );
    for (const opener of unmatched.split(" ").filter(Boolean)) {
      await report(`Unmatched ${opener} as a new ${what}, 95th percentile`, (runtime) =>
        ratio(runtime, percentile(keystrokes(runtime, text, places, `\n${opener} ab`, true), 0.95)),
      );
    }
  }
  await report("Highlights for a screenful", (runtime) =>
    ratio(runtime, screenful(runtime, text, text.length >> 1)),
  );
}

async function reportScaling(name: string, make: (size: number) => string, size: number): Promise<void> {
  const [small, large] = [make(size), make(size * 10)];
  await report(`${name}: time`, async (runtime) => {
    const [short = 0, long = 0] = await fastest(
      9,
      () => [runtime.parse(small)],
      () => [runtime.parse(large)],
    );
    return `${(long / short).toFixed(1)}×`;
  });
  await report(
    `${name}: memory`,
    (runtime) => `${(treeBytes(runtime, large) / treeBytes(runtime, small)).toFixed(1)}×`,
  );
}

const files = process.argv.slice(2);
for (const path of files) {
  const text = readText(path);
  await reportFile(basename(path), text, { instruction: INSTRUCTION, datum: DATUM });
  await reportThroughput(text);
}

if (files.length === 0) {
  const unmatched = '{ " /*';
  const located = kernelWithLocations(15_000);
  await reportFile("A kernel with .loc lines", located, { instruction: INSTRUCTION });
  await reportThroughput(located);
  await reportFile("100,000 instructions", longKernel(100_000), { instruction: INSTRUCTION }, unmatched);
  await reportFile("200,000 lines of DWARF", dwarf(200_000), { datum: DATUM }, unmatched);
  await reportFile("500,000 elements on one line", initializer(500_000), { element: ELEMENT }, unmatched);
  await reportFile("500,000 zeros on one line", initializer(500_000, 0), { element: ELEMENT });
  await reportFile(
    "5,000 small functions",
    smallFunctions(5000),
    { function: FUNCTION, instruction: INSTRUCTION },
    unmatched,
  );

  heading("Ten times the input");
  await reportScaling("Instructions", longKernel, 20_000);
  await reportScaling("DWARF", dwarf, 50_000);
  await reportScaling("Elements", initializer, 100_000);
  await reportScaling("Functions", smallFunctions, 1000);
}
