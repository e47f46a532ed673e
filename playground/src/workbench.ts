import type { PtxDocument } from "ptx-language-service";
import type { PtxSupport } from "ptx-language-service/monaco";
import * as monaco from "./monaco.ts";

/** What the panels share: the editor, and the tree of the model in it. */
export class Workbench {
  readonly editor: monaco.editor.IStandaloneCodeEditor;
  readonly ptx: PtxSupport;

  constructor(editor: monaco.editor.IStandaloneCodeEditor, ptx: PtxSupport) {
    this.editor = editor;
    this.ptx = ptx;
  }

  /** Undefined during a long parse, which reading the tree would finish in one go. */
  get parsedDocument(): PtxDocument | undefined {
    const model = this.editor.getModel();
    const document = model ? this.ptx.documentOf(model) : undefined;
    return document?.isParsed ? document : undefined;
  }

  /** Calls back when there is another tree to show, or none for now. */
  onDidChangeTree(listener: () => void): void {
    this.editor.onDidChangeModel(listener);
    this.ptx.onDidParse(({ model }) => model === this.editor.getModel() && listener());
  }

  /** Selects a range, with the cursor at its start. */
  select(range: monaco.IRange, source = "playground"): void {
    const selection = monaco.Selection.fromRange(monaco.Range.lift(range), monaco.SelectionDirection.RTL);
    this.editor.setSelection(selection, source);
    this.editor.revealPositionInCenterIfOutsideViewport(
      selection.getPosition(),
      monaco.editor.ScrollType.Immediate,
    );
  }
}
