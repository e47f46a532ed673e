// Loads the two WASM files that lie beside the bundle.

import { readFileSync } from "node:fs";
import { type Grammar, loadGrammar, once } from "../document/index.ts";
import { nextTurn } from "./scheduler.ts";

const beside = (name: string) => readFileSync(new URL(name, import.meta.url));

export const bundledGrammar: () => Promise<Grammar> = once(async () => {
  const grammar = await loadGrammar({
    grammar: beside("tree-sitter-ptx.wasm"),
    runtime: beside("web-tree-sitter.wasm"),
  });
  // We are called back from where Node waits for all of V8's background work, which a parse would add to.
  await nextTurn();
  return grammar;
});
