import type { IDisposable, languages } from "monaco-editor";
import type * as lsp from "vscode-languageserver-types";
import { completionTriggers } from "../features/index.ts";
import { LANGUAGE_ID, type Monaco } from "./api.ts";
import { fromMonacoPosition, toMarkdown, toMonacoRange, toPlainText } from "./convert.ts";
import type { SessionOf } from "./session.ts";

// The two number their kinds differently. These are in LSP's order, from 1.
const COMPLETION_KINDS =
  `Text Method Function Constructor Field Variable Class Interface Module Property Unit Value
  Enum Keyword Snippet Color File Reference Folder EnumMember Constant Struct Event Operator TypeParameter`.split(
    /\s+/,
  ) as (keyof typeof languages.CompletionItemKind)[];

function toCompletion(monaco: Monaco, item: lsp.CompletionItem): languages.CompletionItem {
  const { label, kind = 1, detail, documentation, sortText } = item;
  const { range, newText } = item.textEdit as lsp.TextEdit;
  return {
    label,
    kind: monaco.languages.CompletionItemKind[COMPLETION_KINDS[kind - 1] ?? "Text"],
    detail: detail && toPlainText(detail),
    documentation: typeof documentation === "object" ? toMarkdown(documentation) : documentation,
    sortText,
    insertText: newText,
    range: toMonacoRange(range),
  };
}

export function registerCompletion(monaco: Monaco, sessionOf: SessionOf): IDisposable[] {
  const { languages } = monaco;
  return [
    languages.registerCompletionItemProvider(LANGUAGE_ID, {
      triggerCharacters: [...completionTriggers],
      async provideCompletionItems(model, position) {
        const list = await sessionOf(model)?.askAtOnce("completion", fromMonacoPosition(position));
        const { items = [], isIncomplete } = list ?? {};
        return { suggestions: items.map((item) => toCompletion(monaco, item)), incomplete: isIncomplete };
      },
    }),
  ];
}
