// Tells in a hover which line of source an instruction came from.
import { shortName } from "../demangle.ts";
import type { Help, HelpContext } from "../help.ts";
import { bullets, paragraphs } from "../markup.ts";
import { functionNameAt } from "./function-names.ts";
import type { Frame } from "./inlining.ts";
import { type FindSource, fileOf } from "./positions.ts";
import { framesAt } from "./trace.ts";

export interface SourceContext extends HelpContext {
  readonly findSource?: FindSource;
}

function describeFrame({ model, offset, markup, findSource }: SourceContext, frame: Frame): string {
  const { fileIndex, line, column, within } = frame;
  const functionName =
    within === "own"
      ? model.unitAt(offset)?.declaration?.name
      : within && functionNameAt(model, offset, within);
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

export function describeSource(context: SourceContext, offset: number): string | undefined {
  const [frame, ...calls] = framesAt(context.model, offset);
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

/** Adds an instruction's source to what is said of its mnemonic. */
export function withSource(context: SourceContext, { span, text }: Help): Help {
  return { span, text: paragraphs(text, describeSource(context, span.start)) };
}
