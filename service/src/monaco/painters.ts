import type { editor, IDisposable } from "monaco-editor";
import type { Monaco } from "./api.ts";
import { Painter } from "./painter.ts";
import { paletteSheet } from "./palette.ts";
import type { SessionOf } from "./session.ts";

/** Keeps a painter on every editor, those inside diff and peek views included. */
export function paintEditors(monaco: Monaco, sessionOf: SessionOf): IDisposable & { update(): void } {
  const sheet = paletteSheet();
  const painters = new Map<Painter, IDisposable>();
  const remove = (painter: Painter) => {
    painters.get(painter)?.dispose();
    painters.delete(painter);
    painter.dispose();
  };
  const add = (view: editor.ICodeEditor) => {
    const painter = new Painter(monaco, view, sheet, sessionOf);
    painters.set(
      painter,
      view.onDidDispose(() => remove(painter)),
    );
  };
  monaco.editor.getEditors().forEach(add);
  const listener = monaco.editor.onDidCreateEditor(add);
  return {
    update() {
      for (const painter of painters.keys()) painter.update();
    },
    dispose() {
      listener.dispose();
      [...painters.keys()].forEach(remove);
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
    },
  };
}
