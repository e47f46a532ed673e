import { type Disposable, languages, Range, type TextDocument, workspace } from "vscode";

/** PreTeXt, an XML format, has the ending .ptx too, and VS Code goes by the ending before the text. */
async function handOver(document: TextDocument): Promise<void> {
  if (document.languageId !== "ptx" || !/^\s*<[?!A-Za-z]/.test(document.getText(new Range(0, 0, 20, 2))))
    return;
  const known = await languages.getLanguages();
  await languages.setTextDocumentLanguage(document, known.includes("pretext") ? "pretext" : "xml");
}

export function leavePretextAlone(): Disposable {
  workspace.textDocuments.forEach(handOver);
  return workspace.onDidOpenTextDocument(handOver);
}
