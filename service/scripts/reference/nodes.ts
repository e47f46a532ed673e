import { readFileSync } from "node:fs";
import { quoted, table, urlOf } from "./markdown.ts";

interface Kinds {
  readonly multiple?: boolean;
  readonly types: readonly { readonly type: string; readonly named: boolean }[];
}

interface NodeType {
  readonly type: string;
  readonly named: boolean;
  readonly fields?: Readonly<Record<string, Kinds>>;
  readonly children?: Kinds;
  readonly subtypes?: Kinds["types"];
}

const listed = ({ types, multiple }: Kinds) =>
  (multiple ? "Any number of " : "") + quoted(types.map(({ type, named }) => (named ? type : `"${type}"`)));

export function nodesPage(): string[] {
  const all: NodeType[] = JSON.parse(readFileSync(urlOf("src/node-types.json"), "utf8"));
  const named = all.filter((node) => node.named);
  const rowsOf = ({ fields = {}, children }: NodeType) => [
    ...Object.entries(fields).map(([name, kinds]) => [`\`${name}\``, listed(kinds)]),
    ...(children ? [["In no field", listed(children)]] : []),
  ];
  const leaves = named.filter((node) => !node.subtypes && rowsOf(node).length === 0);
  return [
    "# Nodes and fields",
    "[The syntax tree](../tree.md) explains them.",
    table(
      ["Supertype", "Matches"],
      named.flatMap(({ type, subtypes }) => (subtypes ? [[`\`${type}\``, listed({ types: subtypes })]] : [])),
    ),
    `These have no named children: ${quoted(leaves.map(({ type }) => type))}.`,
    ...named
      .filter((node) => rowsOf(node).length > 0)
      .map((node) => `## ${node.type}\n\n${table(["Field", "Holds"], rowsOf(node))}`),
  ];
}
