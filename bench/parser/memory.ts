// Prints the bytes that the tree of the text on standard input takes. It runs as a process of its own,
// because a heap that has held other trees would hide the growth.
import { readFileSync } from "node:fs";
import { nativeRuntime, wasmRuntime } from "../../test/support/runtimes.ts";
import { collectGarbage } from "./measure.ts";

const ENOUGH_BYTES = 64 << 20;

const text = readFileSync(0, "utf8");
const emscripten = {} as { _malloc(size: number): number; _free(address: number): void };
const runtime = process.argv[2] === "WASM" ? await wasmRuntime(emscripten) : nativeRuntime();

// A block too large for any gap is placed at the top of the WASM heap.
function topOfWasmHeap(): number {
  const address = emscripten._malloc(4 << 20);
  emscripten._free(address);
  return address;
}
const used = runtime.name === "WASM" ? topOfWasmHeap : process.memoryUsage.rss;

// The first tree takes up whatever free memory the process had, and is kept.
const trees = [runtime.parse(text)];
await collectGarbage();
const before = used();
// Several small trees are averaged, since a process grows by whole pages and reuses its gaps.
do trees.push(runtime.parse(text));
while (used() - before < ENOUGH_BYTES);
console.log((used() - before) / (trees.length - 1));
