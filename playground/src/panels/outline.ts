import { byId, element } from "../dom.ts";
import * as monaco from "../monaco.ts";
import type { Workbench } from "../workbench.ts";
import { VirtualList } from "./virtual-list.ts";

type OutlineSymbol = monaco.languages.DocumentSymbol;

const PAUSE_BEFORE_UPDATE = 300;

/** The kernels, functions and module variables, with the one at the cursor marked. */
export function showOutline(workbench: Workbench): void {
  const { editor, ptx } = workbench;
  let symbols: OutlineSymbol[] = [];
  const list = new VirtualList(byId("outline"), {
    rows: (first, end) => symbols.slice(first, end).map(rowElement),
    onSelect: (index) => workbench.select((symbols[index] as OutlineSymbol).selectionRange),
    onEnter: () => editor.focus(),
  });
  const indexAtCursor = () => {
    const cursor = editor.getPosition() as monaco.Position;
    const within = (range: monaco.IRange) => monaco.Range.containsPosition(range, cursor);
    // Variables that are declared together share a range.
    const named = symbols.findIndex(({ selectionRange }) => within(selectionRange));
    return named >= 0 ? named : symbols.findIndex(({ range }) => within(range));
  };
  const show = (found: OutlineSymbol[] | undefined) => {
    symbols = found ?? [];
    byId("outline").dataset.empty = found ? "No kernels, functions or variables" : "Reading…";
    byId("outline-count").textContent = found?.length.toLocaleString("en-US") ?? "";
    list.update(symbols.length, indexAtCursor());
  };
  const refresh = async () => {
    const model = editor.getModel();
    const found = model && (await ptx.outlineOf(model));
    if (found && model === editor.getModel()) show(found);
  };

  let timer: number | undefined;
  editor.onDidChangeModelContent(() => {
    clearTimeout(timer);
    timer = window.setTimeout(refresh, PAUSE_BEFORE_UPDATE);
  });
  editor.onDidChangeModel(() => {
    show(undefined);
    void refresh();
  });
  editor.onDidChangeCursorPosition(() => {
    const index = indexAtCursor();
    if (index !== list.selected) list.update(symbols.length, index);
  });
}

function rowElement({ name, detail, kind }: OutlineSymbol): HTMLElement {
  const isVariable = kind === monaco.languages.SymbolKind.Variable;
  const word = isVariable ? "variable" : detail.includes(".entry") ? "kernel" : "function";
  const badge = element("span", `badge ${word}`, word.charAt(0).toUpperCase());
  const row = element("div", "row", badge, element("span", "name", name), element("span", "detail", detail));
  row.title = `${name}\n${detail}`;
  row.ariaLabel = `${word} ${name}`;
  return row;
}
