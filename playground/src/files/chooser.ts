import { byId } from "../dom.ts";

/** Calls back with the files that the user picks or drops on the page. */
export function onFilesChosen(open: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>("file-input");
  byId("open").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    open([...(input.files ?? [])]);
    // Otherwise picking the same file again is no change.
    input.value = "";
  });

  const target = byId("drop-target");
  const onFileDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    target.hidden = event.type === "drop";
    if (event.type === "drop") open([...event.dataTransfer.files]);
  };
  window.addEventListener("dragover", onFileDrag, { capture: true });
  window.addEventListener("drop", onFileDrag, { capture: true });
  window.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) target.hidden = true;
  });
}
