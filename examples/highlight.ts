// Prints a PTX file in colour and reports its syntax errors: `npm run highlight -- FILE`.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { HIGHLIGHTS_QUERY, wasmUrl } from "tree-sitter-ptx/web";
import { Language, Parser, Query } from "web-tree-sitter";

// ANSI colours. A capture such as `function.builtin.memory` falls back on the names that it extends.
const COLOURS: Record<string, number> = {
  attribute: 36,
  comment: 90,
  constant: 91,
  function: 94,
  "function.builtin": 34,
  keyword: 35,
  "keyword.control": 31,
  "keyword.modifier": 95,
  label: 93,
  module: 93,
  number: 91,
  string: 32,
  type: 33,
  "variable.builtin": 96,
  "variable.parameter": 92,
};
const PLAIN = 0;
const ROWS_AT_ONCE = 2000;

const colourOf = (capture: string): number =>
  capture ? (COLOURS[capture] ?? colourOf(capture.replace(/\.?\w+$/, ""))) : PLAIN;

/** Spells out the characters that a terminal would obey. */
const printable = (text: string): string =>
  text
    .replace(
      /(?!\r\n|[\n\t])[\p{Cc}\p{Bidi_Control}]/gu,
      (c) => `<U+${c.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
    )
    .replaceAll("\r", "");

const [argument] = process.argv.slice(2);
const name = printable(argument ?? "examples/reduce.ptx");
// npm runs scripts in the package's folder, and INIT_CWD is the user's.
const path = argument
  ? resolve(process.env.INIT_CWD ?? "", argument)
  : new URL("reduce.ptx", import.meta.url);
const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
  console.error(
    `Cannot read ${name}: ${getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? printable(error.message)}`,
  );
  process.exit(2);
});
const text = new TextDecoder().decode(bytes);

await Parser.init();
const language = await Language.load(wasmUrl);
const root = new Parser().setLanguage(language).parse(text)?.rootNode;
if (!root) throw new Error("The parser returned no tree");

// Where several patterns capture a node, the last one wins.
const colours = new Uint8Array(text.length);
const highlights = new Query(language, HIGHLIGHTS_QUERY);
for (let row = 0; row <= root.endPosition.row; row += ROWS_AT_ONCE) {
  const rows = { startPosition: { row, column: 0 }, endPosition: { row: row + ROWS_AT_ONCE, column: 0 } };
  for (const { name, node } of highlights.captures(root, rows)) {
    colours.fill(colourOf(name), node.startIndex, node.endIndex);
  }
}

let output = "";
for (let start = 0, end = 1; start < text.length; end++) {
  if (colours[end] === colours[start]) continue;
  const piece = printable(text.slice(start, end));
  output += colours[start] === PLAIN ? piece : `\x1b[${colours[start]}m${piece}\x1b[0m`;
  start = end;
}
console.log(output.replace(/\n$/, ""));

for (const { node } of new Query(language, "[(ERROR) (MISSING)] @error").captures(root)) {
  if (node.parent?.isError) continue;
  const { row, column } = node.startPosition;
  console.error(
    `${name}:${row + 1}:${column + 1}: syntax error${node.isMissing ? `: missing ${node.type}` : ""}`,
  );
}
process.exitCode = root.hasError ? 1 : 0;
