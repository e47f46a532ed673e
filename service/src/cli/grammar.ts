// Loads the two WASM files that lie beside the bundle.
import { readFileSync } from "node:fs";
import { type Grammar, loadGrammar } from "../document/index.ts";

let loading: Promise<Grammar> | undefined;

export function bundledGrammar(): Promise<Grammar> {
  const beside = (name: string) => readFileSync(new URL(name, import.meta.url));
  loading ??= loadGrammar({
    grammar: beside("tree-sitter-ptx.wasm"),
    runtime: beside("web-tree-sitter.wasm"),
  });
  return loading;
}
