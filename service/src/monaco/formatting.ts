import type { editor, IDisposable, IRange, languages } from "monaco-editor";
import { LANGUAGE_ID, type Monaco } from "./api.ts";
import { fromMonacoRange, toMonacoRange } from "./convert.ts";
import type { SessionOf } from "./session.ts";

export function registerFormatting({ languages }: Monaco, sessionOf: SessionOf): IDisposable[] {
  async function editsFor(
    model: editor.ITextModel,
    range: IRange | undefined,
    { insertSpaces, tabSize }: languages.FormattingOptions,
  ): Promise<languages.TextEdit[] | undefined> {
    const indent = { insertSpaces, tabSize };
    const edits = await sessionOf(model)?.ask("formatting", range && fromMonacoRange(range), indent);
    return edits?.map((edit) => ({ range: toMonacoRange(edit.range), text: edit.newText }));
  }

  return [
    languages.registerDocumentFormattingEditProvider(LANGUAGE_ID, {
      provideDocumentFormattingEdits: (model, options) => editsFor(model, undefined, options),
    }),
    languages.registerDocumentRangeFormattingEditProvider(LANGUAGE_ID, {
      provideDocumentRangeFormattingEdits: editsFor,
    }),
  ];
}
