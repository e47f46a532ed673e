import { byId, element } from "../dom.ts";
import * as monaco from "../monaco.ts";
import type { Workbench } from "../workbench.ts";
import { VirtualList } from "./lists/virtual-list.ts";

type OutlineSymbol = monaco.languages.DocumentSymbol;

const PAUSE_BEFORE_UPDATE = 300;
/** In the order of the list. A C++ build has a few kernels among hundreds of the rest. */
const KINDS = ["kernel", "function", "variable"] as const;

/** The kernels, functions and module variables that pass the filter, with the one at the cursor marked. */
export function showOutline(workbench: Workbench): void {
  const { editor, ptx } = workbench;
  const host = byId("outline");
  const filter = byId<HTMLInputElement>("outline-filter");
  let all: OutlineSymbol[] | undefined;
  let symbols: OutlineSymbol[] = [];
  const list = new VirtualList(host, {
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
  const show = () => {
    symbols = matching(all ?? [], filter.value);
    const counts = new Set([symbols.length, all?.length].map((count) => count?.toLocaleString("en-US")));
    const whyEmpty = all?.length ? "Nothing matches the filter" : "No kernels, functions or variables";
    host.dataset.empty = all ? whyEmpty : "Reading…";
    byId("outline-count").textContent = all ? [...counts].join(" of ") : "";
    list.update(symbols.length, indexAtCursor());
  };
  const refresh = async () => {
    const model = editor.getModel();
    const found = model && (await ptx.outlineOf(model));
    if (!found || model !== editor.getModel()) return;
    all = KINDS.flatMap((kind) => found.filter((symbol) => kindOf(symbol) === kind));
    show();
  };

  let timer: number | undefined;
  editor.onDidChangeModelContent(() => {
    clearTimeout(timer);
    timer = window.setTimeout(refresh, PAUSE_BEFORE_UPDATE);
  });
  editor.onDidChangeModel(() => {
    all = undefined;
    filter.value = "";
    show();
    void refresh();
  });
  editor.onDidChangeCursorPosition(() => {
    const index = indexAtCursor();
    if (index !== list.selected) list.update(symbols.length, index);
  });
  filter.addEventListener("input", () => {
    host.scrollTop = 0;
    show();
  });
  filter.addEventListener("keydown", (event) => {
    if (symbols.length === 0 || (event.key !== "ArrowDown" && event.key !== "Enter")) return;
    event.preventDefault();
    list.choose(0, event);
    (event.key === "Enter" ? editor : host).focus();
  });
}

function kindOf({ kind, detail }: OutlineSymbol): (typeof KINDS)[number] {
  if (kind === monaco.languages.SymbolKind.Variable) return "variable";
  return detail.includes(".entry") ? "kernel" : "function";
}

/** Those whose kind, name or declaration has each word of the filter. */
function matching(symbols: OutlineSymbol[], filter: string): OutlineSymbol[] {
  const words = filter.toLowerCase().split(/\s+/);
  return symbols.filter((symbol) => {
    const text = `${kindOf(symbol)} ${symbol.name} ${symbol.detail}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function rowElement(symbol: OutlineSymbol): HTMLElement {
  const { name, detail } = symbol;
  const kind = kindOf(symbol);
  // Namespaces go after the name, or they would be all that a narrow pane shows.
  const namespace = /^(\w+::)+/.exec(name)?.[0] ?? "";
  const row = element(
    "div",
    "row",
    element("span", `badge ${kind}`, kind.charAt(0).toUpperCase()),
    element("span", "name", name.slice(namespace.length)),
    element("span", "detail", `${namespace} ${detail}`.trim()),
  );
  row.title = `${name}\n${detail}`;
  row.ariaLabel = `${kind} ${name}`;
  return row;
}
