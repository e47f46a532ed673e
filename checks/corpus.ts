// `npm run check -- corpus FOLDER`: reports the PTX files in a folder that do not parse, or whose native
// and WASM trees differ, and the share of words that the highlight query captures.
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { pointAfter } from "../test/support/edits.ts";
import { ptxFilesIn, readText } from "../test/support/files.ts";
import { firstDifference, flatten, isError } from "../test/support/nodes.ts";
import { bothRuntimes, type Tree } from "../test/support/runtimes.ts";

const REQUIRED_SHARE = 0.999;
const WORD = /[\w$%]+/g;

const [argument] = process.argv.slice(2);
const paths = argument ? ptxFilesIn(resolve(process.env.INIT_CWD ?? "", argument)) : [];
if (paths.length === 0) {
  console.error("Usage: npm run check -- corpus FOLDER, where FOLDER holds .ptx files");
  process.exit(2);
}
const [native, wasm] = await bothRuntimes();

function firstError(tree: Tree, text: string): string | undefined {
  if (!tree.rootNode.hasError) return undefined;
  for (const node of flatten(tree)) {
    if (!isError(node)) continue;
    const { row, column } = pointAfter(text.slice(0, node.start));
    return `${row + 1}:${column + 1}: ${node.type}`;
  }
  return "1:1: a hidden token is missing";
}

function countWords(tree: Tree, text: string): { all: number; highlighted: number } {
  const isCaptured = new Uint8Array(text.length);
  for (const { node } of wasm.highlights(tree)) isCaptured.fill(1, node.startIndex, node.endIndex);
  const starts = Array.from(text.matchAll(WORD), (match) => match.index);
  return { all: starts.length, highlighted: starts.filter((start) => isCaptured[start]).length };
}

let [failures, words, highlighted] = [0, 0, 0];
for (const path of paths) {
  const text = readText(path);
  const [nativeTree, wasmTree] = [native.parse(text), wasm.parse(text)];
  const error = firstError(nativeTree, text);
  const difference = error ? undefined : firstDifference(nativeTree, wasmTree);
  if (error) console.log(`${path}:${error}`);
  if (difference) console.log(`${path}: the native tree has ${difference} in WASM`);
  if (error || difference) failures++;
  const count = countWords(wasmTree, text);
  words += count.all;
  highlighted += count.highlighted;
  wasmTree.delete?.();
  // Lets the garbage collector's finalizers free the native trees.
  await setImmediate();
}

const share = words === 0 ? 1 : highlighted / words;
console.log(
  `${paths.length - failures} of ${paths.length} files parse clean, to the same tree natively and in WASM.`,
);
console.log(`${(share * 100).toFixed(3)}% of their ${words} words are highlighted.`);
process.exitCode = failures > 0 || share < REQUIRED_SHARE ? 1 : 0;
