import { readFileSync } from "node:fs";
import { loadGrammar, PtxDocument } from "../../src/document/index.ts";

const grammar = await loadGrammar();

export const example = readFileSync(new URL("../../../examples/reduce.ptx", import.meta.url), "utf8");

export const open = (text) => new PtxDocument(grammar, text);

export const kernel = (body) => `.entry k()\n{\n${body}\n}\n`;

/** Every node with its offsets and points. */
export function dump(document) {
  const lines = [];
  for (const nodes = [document.tree.rootNode]; nodes.length > 0; ) {
    const { type, startIndex, endIndex, startPosition, endPosition, children } = nodes.pop();
    lines.push(JSON.stringify([type, startIndex, endIndex, startPosition, endPosition]));
    nodes.push(...children);
  }
  return lines.join("\n");
}
