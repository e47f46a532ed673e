// Writes the parts of the JavaScript bindings that follow from src/node-types.json and queries/.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "../tools.ts";

interface NodeEntry {
  type: string;
  named: boolean;
  fields?: object;
  subtypes?: unknown[];
}

const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");

function write(path: string, source: string, declarations: string[]): void {
  const notice = `// biome-ignore-all format: generated from ${source} by \`npm run generate -- bindings\`. Do not edit.`;
  writeFileSync(join(ROOT, path), `${[notice, ...declarations].join("\n\n")}\n`);
}

function union(name: string, description: string, members: string[]): string {
  const lines = [...new Set(members)].sort().map((member) => `  | ${JSON.stringify(member)}`);
  return `/** ${description} */\nexport type ${name} =\n${lines.join("\n")};`;
}

const nodes: NodeEntry[] = JSON.parse(read("src/node-types.json"));
const namedNodes = nodes.filter((node) => node.named && !node.subtypes).map((node) => node.type);
const anonymousNodes = nodes.filter((node) => !node.named).map((node) => node.type);
const supertypes = nodes.filter((node) => node.subtypes).map((node) => node.type);
const fields = nodes.flatMap((node) => Object.keys(node.fields ?? {}));

write("bindings/types/names.d.cts", "src/node-types.json", [
  '/** Any value of a node\'s `type`. */\nexport type NodeType = NamedNodeType | AnonymousNodeType | "ERROR";',
  union("NamedNodeType", "The `type` of a named node.", namedNodes),
  union("AnonymousNodeType", "The `type` of a keyword or punctuation node.", anonymousNodes),
  union("Supertype", "A category that queries can match. No node has it as its `type`.", supertypes),
  union("FieldName", "A name for `childForFieldName`.", fields),
]);

const queries = readdirSync(join(ROOT, "queries"))
  .filter((file) => file.endsWith(".scm"))
  .sort()
  .map((file) => ({ path: `queries/${file}`, constant: `${basename(file, ".scm").toUpperCase()}_QUERY` }));

write(
  "bindings/types/queries.d.cts",
  "queries/",
  queries.map(
    ({ path, constant }) => `/** The source of ${path}. */\nexport declare const ${constant}: string;`,
  ),
);

// A template literal keeps the query's lines, so that diffs stay readable.
const templateLiteral = (text: string): string => `\`${text.replace(/\\|`|\$\{/g, "\\$&")}\``;

write(
  "bindings/web/queries.js",
  "queries/",
  queries.map(({ path, constant }) => `export const ${constant} = ${templateLiteral(read(path))};`),
);
