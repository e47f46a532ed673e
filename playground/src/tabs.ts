import { byId } from "./dom.ts";

const tabs = () => [...byId("tabs").querySelectorAll("button")];

/** A narrow window has room for one pane beside the editor, and these buttons choose it. */
export function bindTabs(): void {
  for (const tab of tabs()) tab.addEventListener("click", () => bringForward(tab.value));
}

/** Does nothing for a pane that has no tab. */
export function bringForward(pane: string): void {
  if (!tabs().some(({ value }) => value === pane)) return;
  for (const tab of tabs()) {
    tab.ariaPressed = String(tab.value === pane);
    byId(tab.value)
      .closest("section")
      ?.classList.toggle("behind", tab.value !== pane);
  }
}
