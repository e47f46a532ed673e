import { type DocumentSymbol, SymbolKind } from "vscode-languageserver-types";
import { counted, finish, type PtxDocument, type Span, type Steps } from "../document/index.ts";
import { type Flow, flowOf } from "../flow/index.ts";
import { type Declaration, type Model, type Module, modelOf, type Unit, withModel } from "../model/index.ts";
import { movedDown, placedLoops, shortPlace, sourcesOfLoops } from "../reports/index.ts";
import { listedNames } from "../symbols/index.ts";
import { type Lister, wholeList } from "./whole-list.ts";

/** Its span is that of the whole definition or declaration. */
export interface OutlineItem extends Span {
  readonly kind: "kernel" | "function" | "variable";
  /** As written, so a C++ name is mangled. */
  readonly name: string;
  readonly nameSpan: Span;
  /** Such as `.visible .entry`, `.extern .func prototype` or `.shared .f32[256]`. */
  readonly detail: string;
}

/** Loops that lie deeper are left out: no outline has room for them. */
const MAX_LOOP_DEPTH = 32;
const SYMBOLS_IN_A_STEP = 256;

function detailOf({ kind, linkage, hasBody, spelledStorage }: Declaration): string {
  const keyword = kind === "kernel" ? ".entry" : ".func";
  const what = spelledStorage ?? (hasBody ? keyword : `${keyword} prototype`);
  return linkage ? `${linkage} ${what}` : what;
}

function unitOf(model: Model, declaration: Declaration): Unit | undefined {
  const unit = declaration.hasBody ? model.unitAt(declaration.start) : undefined;
  return unit?.declaration === declaration ? unit : undefined;
}

/** The kernels, functions and module variables, in order and each once. */
export function outline(document: PtxDocument): OutlineItem[] {
  const model = modelOf(document);
  return model.modules.flatMap((module) =>
    [...finish(listedNames(module)).keys()].map((declaration): OutlineItem => {
      const { name, kind } = declaration;
      const { start, end } = unitOf(model, declaration) ?? declaration.statement;
      const nameSpan = { start: declaration.start, end: declaration.end };
      const listed = kind === "kernel" || kind === "function" ? kind : "variable";
      return { kind: listed, name, nameSpan, detail: detailOf(declaration), start, end };
    }),
  );
}

export function symbolOf(
  model: Model,
  declaration: Declaration,
  name: string,
  unit: Unit | undefined = unitOf(model, declaration),
): DocumentSymbol {
  return {
    name,
    detail: detailOf(declaration),
    kind: declaration.isCode ? SymbolKind.Function : SymbolKind.Variable,
    range: model.document.rangeOf(unit ?? declaration.statement),
    selectionRange: model.document.rangeOf(declaration),
  };
}

function* addLoops(model: Model, module: Module, flow: Flow, symbol: DocumentSymbol): Steps<void> {
  const origin = symbol.range.start;
  const sources = yield* sourcesOfLoops(model, flow, module);
  const path = [symbol];
  for (const { loop, depth, range, labelRange } of placedLoops(model, flow, origin)) {
    if (depth > MAX_LOOP_DEPTH) continue;
    const source = sources?.get(loop);
    const outer = path[depth - 1] as DocumentSymbol;
    path[depth] = {
      name: `loop ${loop.label.name}`,
      detail: counted(loop.instructions, "instruction") + (source ? `, ${shortPlace(source)}` : ""),
      // LSP has no kind for a loop, and editors show this one as a block.
      kind: SymbolKind.Namespace,
      range: movedDown(range, origin.line),
      selectionRange: movedDown(labelRange, origin.line),
    };
    outer.children ??= [];
    outer.children.push(path[depth]);
  }
}

function* symbolsIn(model: Model, { start, end }: Span): Steps<DocumentSymbol[]> {
  const symbols: DocumentSymbol[] = [];
  for (const module of model.modules) {
    for (const [declaration, name] of yield* listedNames(module)) {
      if (declaration.start < start || declaration.start >= end) continue;
      const unit = unitOf(model, declaration);
      const symbol = symbolOf(model, declaration, name, unit);
      const flow = unit && (yield* flowOf(model, unit));
      if (flow?.graph.headers.length) yield* addLoops(model, module, flow, symbol);
      if (symbols.push(symbol) % SYMBOLS_IN_A_STEP === 0) yield declaration.start;
    }
  }
  return symbols;
}

function symbolMovedDown(symbol: DocumentSymbol, lines: number): DocumentSymbol {
  const { range, selectionRange, children } = symbol;
  const moved = {
    ...symbol,
    range: movedDown(range, lines),
    selectionRange: movedDown(selectionRange, lines),
  };
  if (children) moved.children = children.map((child) => symbolMovedDown(child, lines));
  return moved;
}

const SYMBOLS: Lister<DocumentSymbol> = {
  itemsIn: symbolsIn,
  lineOf: ({ range }) => range.start.line,
  movedDown: symbolMovedDown,
};

export function documentSymbolsInSteps(document: PtxDocument): Steps<DocumentSymbol[]> {
  return withModel(document, (model) => wholeList(model, SYMBOLS));
}

/** The outline, with short C++ names in place of mangled ones, and each function's loops under it. */
export function documentSymbols(document: PtxDocument): DocumentSymbol[] {
  return finish(documentSymbolsInSteps(document));
}
