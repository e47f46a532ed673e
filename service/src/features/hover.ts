import type { Hover, MarkupKind, Position } from "vscode-languageserver-types";
import type { Node } from "web-tree-sitter";
import { analyze, type PtxSymbol } from "../analysis/index.ts";
import type { PtxDocument, Span } from "../document/index.ts";
import { findSpecialRegister } from "../isa/index.ts";
import { qualifiedName, shortName } from "./demangle.ts";
import { decodeFloat } from "./float.ts";
import { describeInstruction, describeSpecialRegister } from "./isa-help.ts";
import { bullets, type Markup, markups, paragraphs } from "./markup.ts";
import { enclosing, spanOf, tokenAt } from "./nodes.ts";
import { type FindSource, type Frame, inliningChain } from "./source-position.ts";

export interface HoverOptions {
  /** Markdown, unless this says otherwise. */
  readonly markup?: MarkupKind;
  readonly findSource?: FindSource;
}

interface Context {
  readonly document: PtxDocument;
  readonly markup: Markup;
  readonly findSource?: FindSource;
}

interface Help {
  readonly span: Span;
  readonly text: string;
}

/** Enough to read; an initializer may run to megabytes. */
const longestStatement = 4000;

function describeSymbol({ document, markup }: Context, symbol: PtxSymbol): string {
  const { statement, declaration, name, kind } = symbol;
  const end = Math.min(statement.end, statement.start + longestStatement);
  const demangled = qualifiedName(name);
  const isCode = kind === "function" || kind === "kernel";
  // nvcc names each parameter after its function, which would fill the hover with one mangled name.
  const text = document.getText({ start: statement.start, end });
  const shown = isCode && demangled !== name ? text.replaceAll(`${name}_param_`, "…_param_") : text;
  const what = kind.charAt(0).toUpperCase() + kind.slice(1).replace("-", " ");
  const named = demangled === name || kind === "parameter" ? "" : ` ${markup.code(demangled)}`;
  return paragraphs(
    `${what}${named}, declared on line ${document.positionAt(declaration.start).line + 1}.`,
    markup.block(shown.replace(/(?<=\S)[ \t]+/g, " ").trimEnd(), "ptx"),
  );
}

function describeFrame({ markup, findSource }: Context, frame: Frame): string {
  const { file, fileIndex, line, column, functionName } = frame;
  const path = file?.path ?? `file ${fileIndex}`;
  const place = markup.code(
    line === 0 ? path : column === 0 ? `${path}:${line}` : `${path}:${line}:${column}`,
  );
  const source = file && findSource?.(file.path);
  return [
    source ? markup.link(place, `${source.uri}#L${Math.max(line, 1)}`) : place,
    line === 0 && "(no line)",
    functionName && `in ${markup.code(shortName(functionName))}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function describeSource(context: Context, offset: number): string | undefined {
  const [frame, ...calls] = inliningChain(context.document, offset);
  if (!frame) return undefined;
  const code = frame.file && context.findSource?.(frame.file.path)?.lineText(frame.line)?.trim();
  return paragraphs(
    `From ${describeFrame(context, frame)}`,
    code && context.markup.block(code, frame.file?.path.endsWith(".py") ? "python" : "cpp"),
    bullets(calls.map((call) => `inlined at ${describeFrame(context, call)}`)),
  );
}

function nameHelp(context: Context, offset: number): Help | undefined {
  const occurrence = analyze(context.document).occurrenceAt(offset);
  if (occurrence?.symbol) return { span: occurrence, text: describeSymbol(context, occurrence.symbol) };
  const register = occurrence && findSpecialRegister(occurrence.name.replace(/^%%/, "%"));
  return register && { span: occurrence, text: describeSpecialRegister(register, context.markup) };
}

function floatHelp({ markup }: Context, literal: Node): Help | undefined {
  const float = decodeFloat(literal.text);
  if (!float) return undefined;
  const kind = float.subnormal ? `${float.type}, subnormal` : float.type;
  return { span: spanOf(literal), text: `${markup.code(float.decimal)} (${kind})` };
}

function instructionHelp(context: Context, token: Node): Help | undefined {
  const instruction = token.parent;
  const opcode = instruction?.type === "instruction" && instruction.childForFieldName("opcode");
  if (!instruction || !opcode) return undefined;
  const last = instruction.childrenForFieldName("modifier").at(-1) ?? opcode;
  const span = { start: opcode.startIndex, end: last.endIndex };
  const text = paragraphs(
    describeInstruction(context.document, instruction, context.markup),
    describeSource(context, span.start),
  );
  return { span, text };
}

function locationHelp(context: Context, offset: number): Help | undefined {
  const location = enclosing(context.document, offset, "location_directive");
  return location && { span: spanOf(location), text: describeSource(context, location.endIndex) ?? "" };
}

function helpAt(context: Context, offset: number): Help | undefined {
  const token = tokenAt(context.document, offset);
  switch (token?.type) {
    case "float_literal":
      return floatHelp(context, token);
    case "opcode":
    case "modifier":
    case "type":
    case "state_space":
      return instructionHelp(context, token);
    case "selector":
      return nameHelp(context, token.parent?.startIndex ?? offset);
    default:
      return locationHelp(context, token?.startIndex ?? offset) ?? nameHelp(context, offset);
  }
}

/** Explains an instruction with its source position, a name, a special register, a `.loc` or a float's bits. */
export function hover(
  document: PtxDocument,
  position: Position,
  options: HoverOptions = {},
): Hover | undefined {
  const markup = markups[options.markup ?? "markdown"];
  const help = helpAt({ document, markup, findSource: options.findSource }, document.offsetAt(position));
  if (!help?.text) return undefined;
  return { contents: { kind: markup.kind, value: help.text }, range: document.rangeOf(help.span) };
}
