// Runs the files of queries/ through both bindings, which evaluate predicates in their own ways.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import NativeParser from "tree-sitter";
import PTX from "tree-sitter-ptx";
import { Language, Parser, Query } from "web-tree-sitter";
import { ROOT } from "../../scripts/tools.ts";

export const querySource = (name) => readFileSync(join(ROOT, "queries", `${name}.scm`), "utf8");

await Parser.init();
const wasmLanguage = await Language.load(join(ROOT, "tree-sitter-ptx.wasm"));

function runtime(name, parser, language, QueryClass) {
  parser.setLanguage(language);
  const compile = (source) => new QueryClass(language, source);
  const matches = (query, text) => compile(querySource(query)).matches(parser.parse(text).rootNode);
  return { name, compile, matches, parse: (text) => parser.parse(text).rootNode };
}

export const runtimes = [
  runtime("native", new NativeParser(), PTX, NativeParser.Query),
  runtime("WASM", new Parser(), wasmLanguage, Query),
];
