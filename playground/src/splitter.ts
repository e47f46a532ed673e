import { byId } from "./dom.ts";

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
