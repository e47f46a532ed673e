import type { SemanticTokens, SemanticTokensLegend } from "vscode-languageserver-types";
import { highlights, type PtxDocument, type Span, type Steps } from "../document/index.ts";
import {
  type Model,
  modelOf,
  type Occurrence,
  occurrencesIn,
  parseWhole,
  withModel,
} from "../model/index.ts";
import { excerptHighlights } from "./excerpt-highlights.ts";

const MAX_EXCERPT_LENGTH = 65_536;

const TOKEN_TYPES = [
  "keyword",
  "macro",
  "type",
  "modifier",
  "decorator",
  "function",
  "variable",
  "parameter",
  "property",
  "label",
  "namespace",
  "enumMember",
  "number",
  "string",
  "comment",
  "operator",
] as const;
const TOKEN_MODIFIERS = ["declaration", "readonly", "static", "defaultLibrary"] as const;

export const semanticTokensLegend: SemanticTokensLegend = {
  tokenTypes: [...TOKEN_TYPES],
  tokenModifiers: [...TOKEN_MODIFIERS],
};

type Style = readonly [type: (typeof TOKEN_TYPES)[number], ...modifiers: (typeof TOKEN_MODIFIERS)[number][]];

/** A capture that is not listed takes the style of its longest dotted prefix, or has none. */
const CAPTURE_STYLES: Record<string, Style> = {
  keyword: ["keyword"],
  "keyword.directive": ["macro"],
  "keyword.modifier": ["modifier"],
  function: ["function"],
  "function.builtin": ["function", "defaultLibrary"],
  type: ["type"],
  attribute: ["decorator"],
  variable: ["variable"],
  "variable.builtin": ["variable", "readonly", "defaultLibrary"],
  "variable.parameter": ["parameter"],
  property: ["property"],
  label: ["label"],
  module: ["namespace"],
  constant: ["enumMember"],
  number: ["number"],
  string: ["string"],
  comment: ["comment"],
  operator: ["operator"],
};

function captureStyle(capture: string): Style | undefined {
  const dot = capture.lastIndexOf(".");
  return CAPTURE_STYLES[capture] ?? (dot < 0 ? undefined : captureStyle(capture.slice(0, dot)));
}

/** What a name's declaration says of it. Registers have no style, since they are what a name is taken for. */
function nameStyle({ declaration: symbol, role }: Occurrence): Style | undefined {
  if (!symbol || symbol.kind === "register") return undefined;
  const declared = role === "declaration" ? (["declaration"] as const) : [];
  if (symbol.kind === "parameter" || symbol.space === ".param") return ["parameter", ...declared];
  if (symbol.kind === "function" || symbol.kind === "kernel") return ["function", ...declared];
  if (symbol.kind !== "variable") return ["label", ...declared];
  const constant = symbol.space === ".const" ? (["readonly"] as const) : [];
  return ["variable", ...declared, ...constant, ...(symbol.space === ".local" ? [] : (["static"] as const))];
}

export interface SemanticTokensOptions {
  /** The whole document, if this is left out. */
  readonly span?: Span;
  /**
   * For an editor that has the highlight query's colours already, which are finer than LSP's token types:
   * gives only the names that the query takes for plain variables and that are something more.
   */
  readonly namesOnly?: boolean;
}

/**
 * The segments around a span, if they can stand in for a whole tree that is not there yet. A text that has its model
 * without one has no syntax error; but data reads as something else outside its section.
 */
function excerptFor(model: Model, span: Span): Span | undefined {
  const segments = model.segmentsIn(span);
  const excerpt = { start: segments[0]?.start ?? span.start, end: segments.at(-1)?.end ?? span.end };
  const hasData = segments.some(({ start }) => model.unitAt(start)?.kind === "section_directive");
  const isLong = excerpt.end - excerpt.start > MAX_EXCERPT_LENGTH;
  return model.document.isParsed || hasData || isLong ? undefined : excerpt;
}

export function semanticTokensInSteps(
  document: PtxDocument,
  span: Span,
  namesOnly: boolean,
): Steps<SemanticTokens> {
  return withModel(document, function* (model) {
    if (!excerptFor(model, span)) yield* parseWhole(document);
    return semanticTokens(document, { span, namesOnly });
  });
}

export function semanticTokens(document: PtxDocument, options: SemanticTokensOptions = {}): SemanticTokens {
  const { span = { start: 0, end: document.length }, namesOnly = false } = options;
  const model = modelOf(document);
  const names = new Map(
    occurrencesIn(model, span).map((occurrence) => [occurrence.start, nameStyle(occurrence)]),
  );
  const excerpt = excerptFor(model, span);
  const data: number[] = [];
  let previous = { line: 0, character: 0 };
  for (const highlight of excerpt ? excerptHighlights(document, excerpt, span) : highlights(document, span)) {
    const resolved = highlight.capture === "variable" ? names.get(highlight.start) : undefined;
    const style = resolved ?? (namesOnly ? undefined : captureStyle(highlight.capture));
    if (!style) continue;
    const [type, ...modifiers] = style;
    const bits = modifiers.reduce((sum, modifier) => sum | (1 << TOKEN_MODIFIERS.indexOf(modifier)), 0);
    // Not every client takes a token that spans lines.
    for (const { 0: text, index } of document.getText(highlight).matchAll(/[^\r\n]+/g)) {
      const start = document.positionAt(highlight.start + index);
      const lines = start.line - previous.line;
      const characters = start.character - (lines === 0 ? previous.character : 0);
      data.push(lines, characters, text.length, TOKEN_TYPES.indexOf(type), bits);
      previous = start;
    }
  }
  return { data };
}
