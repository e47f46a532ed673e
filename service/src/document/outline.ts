import type { Node } from "web-tree-sitter";
import { childrenOf } from "./children.ts";
import type { PtxDocument } from "./document.ts";
import type { Span } from "./positions.ts";

/** Its span is that of the whole definition or declaration. */
export interface OutlineItem extends Span {
  readonly kind: "kernel" | "function" | "variable";
  /** As written, so a C++ name is mangled. */
  readonly name: string;
  readonly nameSpan: Span;
  /** Such as `.visible .entry`, `.extern .func prototype` or `.shared .f32[256]`. */
  readonly detail: string;
}

/** The kernels, functions and module variables, in order. */
export function outline(document: PtxDocument): OutlineItem[] {
  const items: OutlineItem[] = [];
  for (const child of childrenOf(document.tree.rootNode)) {
    for (const node of child.isError ? childrenOf(child) : [child]) {
      for (const item of itemsOf(node)) if (item.name) items.push(item);
    }
  }
  return items;
}

function itemsOf(node: Node): OutlineItem[] {
  switch (node.type) {
    case "kernel_definition":
      return routine(node, "kernel", ".entry");
    case "kernel_declaration":
      return routine(node, "kernel", ".entry prototype");
    case "function_definition":
      return routine(node, "function", ".func");
    case "function_declaration":
      return routine(node, "function", ".func prototype");
    case "variable_declaration":
      return variables(node);
    default:
      return [];
  }
}

function routine(node: Node, kind: OutlineItem["kind"], keyword: string): OutlineItem[] {
  return item(
    kind,
    node,
    node.childForFieldName("name"),
    [...fieldTexts(node, "linkage"), keyword].join(" "),
  );
}

function variables(node: Node): OutlineItem[] {
  const type = fieldTexts(node, "linkage", "state_space", "vector_size", "type").join(" ");
  return node.childrenForFieldName("declarator").flatMap((declarator) => {
    const [count] = fieldTexts(declarator, "count");
    const size = count ? `<${count}>` : fieldTexts(declarator, "dimension").join("");
    return item("variable", node, declarator.childForFieldName("name"), type + size);
  });
}

function item(kind: OutlineItem["kind"], node: Node, name: Node | null, detail: string): OutlineItem[] {
  return name ? [{ kind, name: name.text, nameSpan: spanOf(name), detail, ...spanOf(node) }] : [];
}

function fieldTexts(node: Node, ...fields: string[]): string[] {
  return fields.flatMap((field) => node.childrenForFieldName(field).map(({ text }) => text));
}

function spanOf(node: Node): Span {
  return { start: node.startIndex, end: node.endIndex };
}
