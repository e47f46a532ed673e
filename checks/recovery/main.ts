// `npm run check -- recovery FOLDER [--seed N] [--edits N] [--show]`: damages lines of the PTX files in
// a folder and reports how often the rest of the tree survives. docs/figures.md has the method.
import { parseArgs } from "node:util";
import type Parser from "tree-sitter";
import { ptxFilesIn, readText } from "../../test/support/files.ts";
import { seeded } from "../../test/support/random.ts";
import { nativeParser } from "../../test/support/runtimes.ts";
import { compare, DAMAGES, lineAround, type Outcome } from "./damage.ts";

const TARGETS: Record<string, string[]> = {
  instruction: ["instruction"],
  declaration: ["variable_declaration"],
  ".loc": ["location_directive"],
  parameter: ["parameter"],
  header: ["kernel_definition", "function_definition"],
};
const REQUIRED: Record<string, Partial<Record<keyof Outcome, number>>> = {
  instruction: { staysOnLine: 0.95, staysWithinNext: 0.999 },
  parameter: { staysOnLine: 0.98, staysWithinNext: 0.98 },
  header: { staysOnLine: 0.98, staysWithinNext: 0.98 },
};
const MEASURES = ["staysOnLine", "staysWithinNext", "showsError"] as const;
// Each edit parses its file afresh, so large files get fewer.
const LARGE_FILE = 100_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    edits: { type: "string", default: "4" },
    show: { type: "boolean", default: false },
  },
});
const [folder] = positionals;
if (!folder) throw new Error("Usage: npm run check -- recovery FOLDER [--seed N] [--edits N] [--show]");

const parser = nativeParser();
const random = seeded(Number(values.seed));
const outcomes = new Map<string, Outcome[]>(Object.keys(TARGETS).map((kind) => [kind, []]));

/** Where the statement after `node` ends. After a header or a parameter, that is the rest of the header. */
function endOfNext(node: Parser.SyntaxNode): number {
  const definition = node.type === "parameter" ? node.parent?.parent : node;
  if (!definition) return node.endIndex;
  const body = definition.childForFieldName("body");
  if (body) return body.startIndex - 1;
  let next = definition.nextNamedSibling;
  while (next?.type === "comment") next = next.nextNamedSibling;
  return (next?.childForFieldName("body")?.startIndex ?? next?.endIndex) || definition.endIndex;
}

for (const path of ptxFilesIn(folder)) {
  const text = readText(path);
  const tree = parser.parse(text);
  for (const [kind, types] of Object.entries(TARGETS)) {
    const nodes = tree.rootNode.descendantsOfType(types);
    const isMain = kind === "instruction";
    const rounds = text.length > LARGE_FILE ? Number(isMain) : isMain ? Number(values.edits) : 1;
    for (let round = 0; round < Math.min(rounds, nodes.length); round++) {
      for (const [name, makeDamage] of Object.entries(DAMAGES)) {
        const node = random.pick(nodes);
        const line = lineAround(text, node.startIndex);
        const end = Math.min(line.end, node.childForFieldName("body")?.startIndex ?? node.endIndex);
        const damage = makeDamage(text, { start: node.startIndex, end }, line, random);
        if (!damage) continue;
        const damaged = text.slice(0, damage.start) + damage.inserted + text.slice(damage.end);
        const throughNext = { start: line.start, end: Math.max(line.end, endOfNext(node)) };
        const outcome = compare(tree, parser.parse(damaged), damage, line, throughNext);
        outcomes.get(kind)?.push(outcome);
        const failed = MEASURES.filter((measure) => !outcome[measure]);
        if (values.show && failed.length > 0) {
          const excerpt = damaged
            .slice(line.start)
            .split("\n", 3)
            .map((part) => part.trim().slice(-90));
          console.log(`${kind}, ${name}: not ${failed.join(", ")}: ${JSON.stringify(excerpt)}`);
        }
      }
    }
  }
  // Lets the garbage collector's finalizers free the native trees.
  await new Promise(setImmediate);
}

const table: Record<string, Record<string, number>> = {};
for (const [kind, results] of outcomes) {
  const row: Record<string, number> = { edits: results.length };
  for (const measure of MEASURES) {
    const rate = results.filter((outcome) => outcome[measure]).length / results.length;
    row[`${measure} %`] = Number((rate * 100).toFixed(2));
    const required = REQUIRED[kind]?.[measure];
    if (required !== undefined && !(rate >= required)) {
      console.error(`The ${kind} rate of ${measure} is below ${required}`);
      process.exitCode = 1;
    }
  }
  table[kind] = row;
}
console.table(table);
