import { byId, element } from "../dom.ts";
import * as monaco from "../monaco.ts";
import type { Workbench } from "../workbench.ts";
import { VirtualList } from "./virtual-list.ts";

type Marker = monaco.editor.IMarker;

/** The markers of the model in the editor. */
export function showProblems(workbench: Workbench): void {
  const { editor } = workbench;
  let markers: Marker[] = [];
  const list = new VirtualList(byId("problems"), {
    rows: (first, end) => markers.slice(first, end).map(rowElement),
    onSelect: (index) => workbench.select(markers[index] as Marker),
    onEnter: () => editor.focus(),
  });
  const refresh = () => {
    const model = editor.getModel();
    const isChecked = !!model && workbench.ptx.isChecked(model);
    markers = model ? monaco.editor.getModelMarkers({ resource: model.uri }) : [];
    byId("problems").dataset.empty = isChecked ? "No problems" : "Checking…";
    byId("problem-count").textContent = isChecked ? markers.length.toLocaleString("en-US") : "";
    list.update(markers.length, -1);
  };
  editor.onDidChangeModel(refresh);
  workbench.ptx.onDidCheck(({ model }) => model === editor.getModel() && refresh());
}

function rowElement({ severity, message, code, startLineNumber, startColumn }: Marker): HTMLElement {
  const word = severity === monaco.MarkerSeverity.Error ? "error" : "warning";
  const parts = message
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? element("code", "", part) : part));
  const row = element(
    "div",
    "row",
    element("span", `badge ${word}`, word === "error" ? "✕" : "!"),
    element("span", "name", ...parts),
    element("span", "detail", String(code ?? "")),
    element("span", "place", `${startLineNumber}:${startColumn}`),
  );
  row.title = message;
  row.ariaLabel = `${word} on line ${startLineNumber}: ${message}`;
  return row;
}
