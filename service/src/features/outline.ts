import type { DocumentSymbol, SymbolKind } from "vscode-languageserver-types";
import { Declaration, type Model, modelOf, type Segment } from "../analysis/index.ts";
import type { PtxDocument, Span } from "../document/index.ts";
import { shortName } from "./demangle.ts";

/** Its span is that of the whole definition or declaration. */
export interface OutlineItem extends Span {
  readonly kind: "kernel" | "function" | "variable";
  /** As written, so a C++ name is mangled. */
  readonly name: string;
  readonly nameSpan: Span;
  /** Such as `.visible .entry`, `.extern .func prototype` or `.shared .f32[256]`. */
  readonly detail: string;
}

/** What is kept of an item from one edit to the next. */
interface Entry {
  readonly declaration: Declaration;
  readonly kind: OutlineItem["kind"];
  readonly detail: string;
  readonly shortName: string;
}

const SYMBOL_KINDS = { kernel: 12, function: 12, variable: 13 } satisfies Record<string, SymbolKind>;

function detailOf({ kind, linkage, hasBody, spelledStorage }: Declaration): string {
  const keyword = kind === "kernel" ? ".entry" : ".func";
  const what = spelledStorage ?? (hasBody ? keyword : `${keyword} prototype`);
  return linkage ? `${linkage} ${what}` : what;
}

function entriesOf({ landmarks }: Segment, model: Model): Entry[] {
  return landmarks.flatMap((declaration) => {
    if (!(declaration instanceof Declaration) || !declaration.isModuleLevel || declaration.name === "")
      return [];
    const { kind, name, spelledStorage, start } = declaration;
    const unit = model.unitAt(start);
    if ((!declaration.isCode && !spelledStorage) || (unit && unit.declaration !== declaration)) return [];
    const listed = kind === "kernel" || kind === "function" ? kind : "variable";
    return { declaration, kind: listed, detail: detailOf(declaration), shortName: shortName(name) };
  });
}

function listed<Item>(document: PtxDocument, toItem: (entry: Entry, whole: Span) => Item): Item[] {
  const model = modelOf(document);
  const items: Item[] = [];
  for (const segment of model.segments) {
    for (const entry of segment.fact(entriesOf, model)) {
      const { hasBody, start, statement } = entry.declaration;
      items.push(toItem(entry, (hasBody && model.unitAt(start)) || statement));
    }
  }
  return items;
}

/** The kernels, functions and module variables, in order. */
export function outline(document: PtxDocument): OutlineItem[] {
  return listed(document, ({ kind, detail, declaration }, { start, end }) => {
    const nameSpan = { start: declaration.start, end: declaration.end };
    return { kind, name: declaration.name, nameSpan, detail, start, end };
  });
}

/** The outline, with short C++ names in place of mangled ones. */
export function documentSymbols(document: PtxDocument): DocumentSymbol[] {
  return listed(document, ({ kind, detail, declaration, shortName: name }, whole) => ({
    name,
    detail,
    kind: SYMBOL_KINDS[kind],
    range: document.rangeOf(whole),
    selectionRange: document.rangeOf(declaration),
  }));
}
