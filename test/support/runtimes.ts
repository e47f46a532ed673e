// The native and the WASM parser behind one interface, for the tests, checks and benchmarks.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import NativeParser from "tree-sitter";
import ptx from "tree-sitter-ptx";
import * as web from "web-tree-sitter";

export interface Point {
  row: number;
  column: number;
}

export interface Edit {
  startIndex: number;
  oldEndIndex: number;
  newEndIndex: number;
  startPosition: Point;
  oldEndPosition: Point;
  newEndPosition: Point;
}

export interface Cursor {
  readonly nodeType: string;
  readonly nodeIsMissing: boolean;
  readonly currentFieldName: string | null | undefined;
  readonly startIndex: number;
  readonly endIndex: number;
  gotoFirstChild(): boolean;
  gotoNextSibling(): boolean;
  gotoParent(): boolean;
  delete?(): void;
}

export interface Tree {
  readonly rootNode: { readonly hasError: boolean; toString(): string };
  edit(edit: Edit): unknown;
  walk(): Cursor;
  /** Only WASM trees have this; the garbage collector frees native ones. */
  delete?(): void;
}

export interface Capture {
  name: string;
  node: { startIndex: number; endIndex: number };
}

export type Source = string | ((index: number) => string);

export interface Runtime {
  name: "native" | "WASM";
  parse(source: Source, oldTree?: Tree): Tree;
  highlights(tree: Tree, range?: { startPosition: Point; endPosition: Point }): Capture[];
}

const packagePath = (file: string): string => fileURLToPath(import.meta.resolve(`tree-sitter-ptx/${file}`));
const highlightsSource = (): string => readFileSync(packagePath("queries/highlights.scm"), "utf8");

export function nativeParser(language: unknown = ptx): NativeParser {
  const parser = new NativeParser();
  parser.setLanguage(language as NativeParser.Language);
  return parser;
}

export function nativeRuntime(): Runtime {
  const parser = nativeParser();
  const query = new NativeParser.Query(parser.getLanguage(), highlightsSource());
  return {
    name: "native",
    parse: (source, oldTree) => parser.parse(source, oldTree as NativeParser.Tree | undefined) as Tree,
    highlights: (tree, range) => query.captures((tree as NativeParser.Tree).rootNode, range),
  };
}

/** `module` becomes the Emscripten module, for callers that look at its heap. */
export async function wasmRuntime(module: object = {}): Promise<Runtime> {
  await web.Parser.init(module);
  const language = await web.Language.load(packagePath("tree-sitter-ptx.wasm"));
  const parser = new web.Parser().setLanguage(language);
  const query = new web.Query(language, highlightsSource());
  return {
    name: "WASM",
    parse: (source, oldTree) => parser.parse(source, oldTree as web.Tree | undefined) as Tree,
    highlights: (tree, range) => query.captures((tree as web.Tree).rootNode, range),
  };
}

export const bothRuntimes = async (): Promise<[Runtime, Runtime]> => [nativeRuntime(), await wasmRuntime()];
