import type { Hover, MarkupKind, Position } from "vscode-languageserver-types";
import {
  type Declaration,
  type Instruction,
  lineNumberAt,
  type Model,
  mnemonicSpan,
  modelOf,
  occurrenceAt,
  type Syntax,
} from "../analysis/index.ts";
import type { PtxDocument, Span } from "../document/index.ts";
import { findDirective, findSpecialRegister } from "../isa/index.ts";
import { pointedAt } from "./cursor.ts";
import { qualifiedName, shortName } from "./demangle.ts";
import { decodeFloat } from "./float.ts";
import { type Frame, inliningChain } from "./inlining.ts";
import { describeDirective, describeInstruction, describeSpecialRegister } from "./isa-help.ts";
import { bullets, type Markup, markups, paragraphs } from "./markup.ts";
import { type FindSource, fileOf } from "./source-position.ts";

export interface HoverOptions {
  /** Markdown, unless this says otherwise. */
  readonly markup?: MarkupKind;
  readonly findSource?: FindSource;
}

interface Context {
  readonly model: Model;
  readonly offset: number;
  readonly markup: Markup;
  readonly findSource?: FindSource;
}

interface Help {
  readonly span: Span;
  readonly text: string;
}

/** Enough to read; an initializer may run to megabytes. */
const longestStatement = 4000;

function describeSymbol({ model: { document }, markup }: Context, declaration: Declaration): string {
  const { statement, name, kind, isCode } = declaration;
  const end = Math.min(statement.end, statement.start + longestStatement);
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

function describeFrame({ model, offset, markup, findSource }: Context, frame: Frame): string {
  const { fileIndex, line, column, functionName } = frame;
  const file = fileOf(model, offset, frame);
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
  const [frame, ...calls] = inliningChain(context.model, offset);
  if (!frame) return undefined;
  const file = fileOf(context.model, context.offset, frame);
  const code = file && context.findSource?.(file.path)?.lineText(frame.line)?.trim();
  return paragraphs(
    `From ${describeFrame(context, frame)}`,
    code && context.markup.block(code, file?.path.endsWith(".py") ? "python" : "cpp"),
    bullets(
      calls.map((call) => `${call.isGuess ? "perhaps " : ""}inlined at ${describeFrame(context, call)}`),
    ),
  );
}

function nameHelp(context: Context, offset: number): Help | undefined {
  const occurrence = occurrenceAt(context.model, offset);
  if (occurrence?.declaration)
    return { span: occurrence, text: describeSymbol(context, occurrence.declaration) };
  const register = occurrence && findSpecialRegister(occurrence.name.replace(/^%%/, "%"));
  return register && { span: occurrence, text: describeSpecialRegister(register, context.markup) };
}

function floatHelp({ markup }: Context, literal: Syntax): Help | undefined {
  const float = decodeFloat(literal.text);
  if (!float) return undefined;
  const kind = float.subnormal ? `${float.type}, subnormal` : float.type;
  return { span: literal, text: `${markup.code(float.decimal)} (${kind})` };
}

function instructionHelp(context: Context, instruction: Instruction): Help {
  const span = mnemonicSpan(instruction.syntax);
  return {
    span,
    text: paragraphs(describeInstruction(instruction, context.markup), describeSource(context, span.start)),
  };
}

/** The model keeps no keyword that only marks a statement's kind, so this asks for the token. */
function directiveHelp({ model, markup }: Context, offset: number): Help | undefined {
  const token = model.tokenAt(offset);
  const directive = token && !token.isError && token.childCount === 0 && findDirective(token.text);
  if (!directive) return undefined;
  return {
    span: { start: token.startIndex, end: token.endIndex },
    text: describeDirective(directive, markup),
  };
}

function helpAt(context: Context): Help | undefined {
  const { model, offset } = context;
  const pointed = pointedAt(model, offset);
  if (!pointed) return undefined;
  const { statement, path, node } = pointed;
  if (node.kind === "float_literal") return floatHelp(context, node);
  if (node.kind === "selector") return nameHelp(context, path.at(-2)?.start ?? offset);
  if (statement.kind === "location_directive")
    return { span: statement, text: describeSource(context, statement.end) ?? "" };
  if (statement.kind !== "instruction") return nameHelp(context, offset) ?? directiveHelp(context, offset);
  const { opcode, modifier } = statement.syntax;
  const isOfMnemonic = node === opcode || modifier.some((word) => word === node);
  return isOfMnemonic ? instructionHelp(context, statement) : nameHelp(context, offset);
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
