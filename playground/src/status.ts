import { afterNextFrame, byId, counted } from "./dom.ts";
import type { Workbench } from "./workbench.ts";

/** Shows what is under way in place of the parse time. Without a fraction the bar just moves. */
export function showProgress(label: string, fraction?: number): void {
  const bar = byId<HTMLProgressElement>("progress");
  bar.hidden = false;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
  byId("parse-time").textContent = label;
}

export function showParseTime(workbench: Workbench): void {
  const { parsedDocument } = workbench;
  if (showsSource(workbench)) {
    byId("progress").hidden = true;
    byId("parse-time").textContent = "Read-only";
  }
  if (!parsedDocument) return;
  const milliseconds = parsedDocument.parseMilliseconds;
  // Browsers round their clocks to a tenth of a millisecond or more.
  const time = milliseconds < 0.1 ? "under 0.1" : milliseconds.toFixed(milliseconds < 100 ? 1 : 0);
  byId("progress").hidden = true;
  byId("parse-time").textContent = `Last parse: ${time} ms`;
  byId("file-size").textContent = counted(parsedDocument.lineCount, "line");
}

/** A message that stays until it is dismissed, or replaced by an empty one. */
export function showNotice(message: string, kind: "error" | "information" = "error"): void {
  byId("notice").className = kind;
  byId("notice").hidden = !message;
  byId("notice-text").textContent = message;
}

export function showStatus(workbench: Workbench): void {
  const { editor, ptx } = workbench;
  const showPosition = afterNextFrame(() => {
    const cursor = editor.getPosition();
    byId("position").textContent = cursor && `Line ${cursor.lineNumber}, column ${cursor.column}`;
  });
  editor.onDidChangeCursorPosition(showPosition);
  editor.onDidChangeModel(() => {
    showPosition();
    byId("file-size").textContent = "";
  });
  workbench.onDidChangeTree(() => showParseTime(workbench));
  ptx.onParseProgress(({ model, fraction }) => {
    if (model === editor.getModel()) showProgress(`Parsing… ${Math.floor(fraction * 100)}%`, fraction);
  });
}

/** What a pane says while it has nothing to show: that it is at work, unless a source is in sight. */
export function whileEmpty(workbench: Workbench, work: string): string {
  return showsSource(workbench) ? "This file is a source, not PTX" : work;
}

function showsSource({ editor }: Workbench): boolean {
  const model = editor.getModel();
  return model !== null && model.getLanguageId() !== "ptx";
}
