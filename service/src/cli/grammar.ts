// Loads the two WASM files that lie beside the bundle.
import { readFileSync } from "node:fs";
import { type Grammar, loadGrammar, once } from "../document/index.ts";

const beside = (name: string) => readFileSync(new URL(name, import.meta.url));

export const bundledGrammar: () => Promise<Grammar> = once(() =>
  loadGrammar({ grammar: beside("tree-sitter-ptx.wasm"), runtime: beside("web-tree-sitter.wasm") }),
);
