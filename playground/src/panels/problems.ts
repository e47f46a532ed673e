import type { PtxDocument } from "ptx-language-service";
import { byId, element } from "../dom.ts";
import * as monaco from "../monaco.ts";
import { whileEmpty } from "../status.ts";
import type { Workbench } from "../workbench.ts";
import { WrappingList } from "./lists/wrapping-list.ts";

type Marker = monaco.editor.IMarker;

const BADGES = {
  [monaco.MarkerSeverity.Error]: { word: "error", sign: "✕" },
  [monaco.MarkerSeverity.Warning]: { word: "warning", sign: "!" },
  [monaco.MarkerSeverity.Info]: { word: "note", sign: "i" },
  [monaco.MarkerSeverity.Hint]: { word: "note", sign: "i" },
};

/** The markers of the model in the editor. */
export function showProblems(workbench: Workbench): void {
  const { editor, ptx } = workbench;
  let markers: Marker[] = [];
  let count: number | undefined;
  const list = new WrappingList(byId("problems"), {
    onSelect(index, event) {
      workbench.select(markers[index] as Marker);
      if (event.type !== "mousedown") return;
      // What comes after a click is a fix, so the list does not take the focus.
      event.preventDefault();
      editor.focus();
    },
    onEnter: () => editor.focus(),
  });
  const explainEmptyList = () => {
    const document = workbench.parsedDocument;
    const verdict =
      document && holdsNoCode(document) ? "Nothing to check: the file has no code" : "No problems";
    byId("problems").dataset.empty = count === undefined ? whileEmpty(workbench, "Checking…") : verdict;
  };
  const refresh = () => {
    const model = editor.getModel();
    count = model ? ptx.problemCountOf(model) : undefined;
    markers = model ? monaco.editor.getModelMarkers({ resource: model.uri }) : [];
    for (const id of ["problem-count", "problem-tab-count"])
      byId(id).textContent = count?.toLocaleString("en-US") ?? "";
    list.show(markers.map(rowElement));
    explainEmptyList();
  };
  editor.onDidChangeModel(refresh);
  ptx.onDidCheck(({ model }) => model === editor.getModel() && refresh());
  workbench.onDidChangeTree(explainEmptyList);
}

function holdsNoCode({ tree }: PtxDocument): boolean {
  // A cursor, since each `nextSibling` would search from the first.
  const cursor = tree.walk();
  let isOnNode = cursor.gotoFirstChild();
  while (isOnNode && cursor.nodeType === "comment") isOnNode = cursor.gotoNextSibling();
  cursor.delete();
  return !isOnNode;
}

function rowElement({ severity, message, code, startLineNumber, startColumn }: Marker): HTMLElement {
  const { word, sign } = BADGES[severity];
  const parts = message.split(/‘(.+?)’/).map((part, index) => (index % 2 ? element("code", "", part) : part));
  const row = element(
    "div",
    "row",
    element("span", `badge ${word}`, sign),
    element("span", "name", ...parts),
    element("span", "detail", String(code ?? "")),
    element("span", "place", `${startLineNumber}:${startColumn}`),
  );
  row.ariaLabel = `${word} on line ${startLineNumber}: ${message}`;
  return row;
}
