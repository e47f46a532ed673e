// Checks an input a text at a time: a source file whole, and a dump module by module.
import { isUtf16, type Piece, type PtxDocument, readPieces, readWhole } from "../document/index.ts";
import { mayHoldPtx, openText } from "../inline/index.ts";
import { type CheckResult, checkText } from "../rules/index.ts";
import { runWithSources } from "../sources/index.ts";
import { bundledGrammar } from "./grammar.ts";
import { surroundingsOf } from "./host.ts";
import type { Input } from "./inputs.ts";
import type { OnProgress } from "./job.ts";
import { COMMAND_SCHEDULER } from "./scheduler.ts";

export interface TextPiece extends Piece {
  /** A source file's byte order mark, which is not in the text, since an editor does not count it as a column. */
  readonly mark?: string;
}

export async function* piecesOf({ language, open }: Input): AsyncGenerator<TextPiece> {
  if (!language) return yield* readPieces(open());
  const whole = await readWhole(open());
  const mark = whole.startsWith("\uFEFF") ? "\uFEFF" : "";
  yield { text: whole.slice(mark.length), line: 0, isLast: true, mark };
}

/** The document lasts until `use` returns. */
export async function withFindings<Result>(
  { name, language, settings, text }: Omit<Input, "open"> & { readonly text: string },
  ignored: ReadonlySet<string>,
  onProgress: OnProgress | undefined,
  use: (result: CheckResult, document: PtxDocument) => Result,
): Promise<Result> {
  // In UTF-16 its `asm` cannot be seen, so it gets the refusal that PTX in that encoding gets.
  const opened = openText(await bundledGrammar(), text, isUtf16(text) ? undefined : language, settings, {
    isReadOnce: true,
  });
  try {
    const result = await runWithSources(surroundingsOf(name), (findSource) =>
      COMMAND_SCHEDULER.run(checkText(opened, { ...settings, ignored }, { findSource }), { onProgress }),
    );
    return use(result, opened.document);
  } finally {
    opened.document.dispose();
  }
}

/** Most source files are not worth checking. */
export function mayHaveFindings(text: string, { language }: Input): boolean {
  return !language || mayHoldPtx(text, language) || isUtf16(text) || /ptx-ls:/.test(text);
}
