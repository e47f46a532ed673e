import { byId } from "./dom.ts";
import * as monaco from "./monaco.ts";
import type { Workbench } from "./workbench.ts";

const PANES = ["outline", "editor", "problems", "tree", "query", "files"];

/** F6 goes from pane to pane, which gives a way out of the editor, where Tab indents. */
export function bindKeys({ editor }: Workbench): void {
  const onKey = (event: KeyboardEvent) => {
    if (event.key === "F6") {
      const here = PANES.findIndex((id) =>
        byId(id).closest("section, header")?.contains(document.activeElement),
      );
      const next = PANES.at((here + (event.shiftKey ? -1 : 1)) % PANES.length) as string;
      (next === "editor" ? editor : byId(next)).focus();
    } else if (event.key === "o" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey) {
      byId("file-input").click();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("keydown", onKey, { capture: true });
  // Monaco's own F8 goes on to the problems of files that are not shown.
  monaco.editor.addKeybindingRules([
    { keybinding: monaco.KeyCode.F8, command: "editor.action.marker.next" },
    { keybinding: monaco.KeyMod.Shift | monaco.KeyCode.F8, command: "editor.action.marker.prev" },
  ]);
}

/** The line between the editor and the tree can be dragged, or moved with the arrow keys. */
export function bindSplitter(): void {
  const splitter = byId("splitter");
  const resize = (percent: number) => {
    splitter.ariaValueNow = Math.max(15, Math.min(percent, 60)).toFixed(1);
    document.body.style.setProperty("--tree-width", `${splitter.ariaValueNow}%`);
  };
  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (splitter.hasPointerCapture(pointerId)) resize(100 * (1 - clientX / innerWidth));
  });
  splitter.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft") resize(Number(splitter.ariaValueNow) + 2);
    if (key === "ArrowRight") resize(Number(splitter.ariaValueNow) - 2);
  });
}
