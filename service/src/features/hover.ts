import type { Hover, MarkupKind, Position } from "vscode-languageserver-types";
import { type Declaration, lineNumberAt, modelOf, occurrenceAt } from "../analysis/index.ts";
import type { PtxDocument } from "../document/index.ts";
import { isOnMnemonic, pointedAt } from "./cursor.ts";
import { qualifiedName } from "./demangle.ts";
import type { Help, HelpContext } from "./help.ts";
import { markups, paragraphs } from "./markup.ts";
import { meaningAt } from "./meaning/index.ts";
import { describeSource, type FindSource, type SourceContext, withSource } from "./source/index.ts";

export interface HoverOptions {
  /** Markdown, unless this says otherwise. */
  readonly markup?: MarkupKind;
  readonly findSource?: FindSource;
}

/** Enough to read; an initializer may run to megabytes. */
const LONGEST_STATEMENT = 4000;

function describeSymbol({ model: { document }, markup }: HelpContext, declaration: Declaration): string {
  const { statement, name, kind, isCode } = declaration;
  const end = Math.min(statement.end, statement.start + LONGEST_STATEMENT);
  const demangled = qualifiedName(name);
  // nvcc names each parameter after its function, which would fill the hover with one mangled name.
  const text = document.getText({ start: statement.start, end });
  const shown = isCode && demangled !== name ? text.replaceAll(`${name}_param_`, "…_param_") : text;
  const what = kind.charAt(0).toUpperCase() + kind.slice(1).replace("-", " ");
  const named = demangled === name || kind === "parameter" ? "" : ` ${markup.code(demangled)}`;
  return paragraphs(
    `${what}${named}, declared on line ${lineNumberAt(document, declaration.start)}.`,
    markup.block(shown.replace(/(?<=\S)[ \t]+/g, " ").trimEnd(), "ptx"),
  );
}

function helpAt(context: SourceContext): Help | undefined {
  const { model, offset } = context;
  const pointed = pointedAt(model, offset);
  if (!pointed) return undefined;
  const { statement, path, node } = pointed;
  if (statement.kind === "location_directive")
    return { span: statement, text: describeSource(context, statement.end) ?? "" };
  const occurrence = occurrenceAt(model, node.kind === "selector" ? (path.at(-2)?.start ?? offset) : offset);
  if (occurrence?.declaration)
    return { span: occurrence, text: describeSymbol(context, occurrence.declaration) };
  const meaning = meaningAt(context, pointed);
  return meaning && isOnMnemonic(pointed) ? withSource(context, meaning) : meaning;
}

/** Explains an instruction with its source position, a name, a special register, a directive or a float's bits. */
export function hover(
  document: PtxDocument,
  position: Position,
  options: HoverOptions = {},
): Hover | undefined {
  const markup = markups[options.markup ?? "markdown"];
  const help = helpAt({
    model: modelOf(document),
    offset: document.offsetAt(position),
    markup,
    findSource: options.findSource,
  });
  if (!help?.text) return undefined;
  return { contents: { kind: markup.kind, value: help.text }, range: document.rangeOf(help.span) };
}
