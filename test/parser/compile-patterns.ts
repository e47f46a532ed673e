// Compiles patterns on the children of each long list, in a process that the test can stop.
import Parser from "tree-sitter";
import ptx, { wasmPath } from "tree-sitter-ptx";
import * as web from "web-tree-sitter";

const CHILDREN = {
  source_file: ["instruction", "kernel_definition", "directive"],
  block: ["instruction", "block", "label", "declaration"],
  section_body: ["label", "data_directive"],
  initializer_list: ["integer_literal", "initializer_list"],
};
const PATTERNS = Object.entries(CHILDREN).flatMap(([parent, children]) =>
  children.flatMap((child) => [
    `(${parent} (${child}) @a)`,
    `(${parent} (${children[0]}) . (${child})+ @a . (${children[1]}))`,
    `((${children[0]}) . (${child}) @a . (${child}) . (${children[1]}))`,
  ]),
);

await web.Parser.init();
new web.Query(await web.Language.load(wasmPath), PATTERNS.join("\n"));
new Parser.Query(ptx, PATTERNS.join("\n"));
console.log(PATTERNS.length);
