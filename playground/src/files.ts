import { MAX_TEXT_LENGTH } from "ptx-language-service";
import broken from "../samples/broken.ptx?raw";
import debugBuild from "../samples/debug-build.ptx?raw";
import saxpy from "../samples/saxpy.ptx?raw";
import tensorCores from "../samples/tensor-cores.ptx?raw";
import { byId } from "./dom.ts";
import * as monaco from "./monaco.ts";
import { showNotice, showParseTime, showProgress } from "./status.ts";
import type { Workbench } from "./workbench.ts";

const SAMPLES = [
  { title: "A simple kernel", name: "saxpy.ptx", text: saxpy },
  { title: "Tensor cores", name: "tensor-cores.ptx", text: tensorCores },
  { title: "A debug build", name: "debug-build.ptx", text: debugBuild },
  { title: "A broken kernel", name: "broken.ptx", text: broken },
];

interface OpenFile {
  readonly name: string;
  readonly option: HTMLOptionElement;
  readonly model: monaco.editor.ITextModel;
  viewState?: monaco.editor.ICodeEditorViewState | null;
}

/** The samples and the user's own file. Each keeps its edits and its place while another is shown. */
export class Files {
  readonly #workbench: Workbench;
  readonly #menu = byId<HTMLSelectElement>("files");
  readonly #files: OpenFile[];
  #shown: OpenFile | undefined;
  #reading: File | undefined;

  constructor(workbench: Workbench) {
    this.#workbench = workbench;
    this.#files = SAMPLES.map(({ title, name, text }) => openFile(name, text, new Option(title, name)));
    byId("samples").append(...this.#files.map(({ option }) => option));
    const showChosen = () => this.#show(this.#files[this.#menu.selectedIndex] as OpenFile);
    this.#menu.addEventListener("change", showChosen);
    showChosen();
  }

  /** Opens a file in place of the user's last one, since each can hold hundreds of megabytes of trees. */
  async open(file: File): Promise<void> {
    if (file.size > MAX_TEXT_LENGTH) {
      const mebibytes = (bytes: number) => `${Math.ceil((bytes / 2 ** 20) * 10) / 10} MiB`;
      showNotice(
        `${file.name} is too large: ${mebibytes(file.size)}, and the limit is ${mebibytes(MAX_TEXT_LENGTH)}.`,
      );
      return;
    }
    const previous = this.#files[SAMPLES.length];
    const isEdited = previous && previous.model.getAlternativeVersionId() > 1;
    if (isEdited && !confirm(`Discard your edits to ${previous.name}?`)) return;

    this.#reading = file;
    showProgress("Reading…");
    const text = await file.text().catch(() => undefined);
    if (this.#reading !== file) return;
    if (text === undefined) {
      showNotice(`${file.name} could not be read. Is it a folder?`);
      showParseTime(this.#workbench);
      return;
    }
    const opened = openFile(file.name, text, new Option(file.name, ""));
    this.#files[SAMPLES.length] = opened;
    previous?.option.remove();
    this.#menu.append(opened.option);
    this.#show(opened);
    previous?.model.dispose();
    this.#workbench.editor.focus();
  }

  #show(file: OpenFile): void {
    const { editor } = this.#workbench;
    if (this.#shown) this.#shown.viewState = editor.saveViewState();
    this.#shown = file;
    file.option.selected = true;
    byId("file-name").textContent = file.name;
    document.title = `${file.name} · PTX Playground`;
    showNotice(undefined);
    editor.setModel(file.model);
    editor.restoreViewState(file.viewState ?? null);
  }
}

let filesOpened = 0;

function openFile(name: string, text: string, option: HTMLOptionElement): OpenFile {
  // Monaco shows the end of the URI as the title of problems and references, and wants no two alike.
  const uri = monaco.Uri.from({ scheme: "inmemory", authority: String(++filesOpened), path: `/${name}` });
  return { name, option, model: monaco.editor.createModel(text, "ptx", uri) };
}

/** Calls back with each file that the user picks or drops on the page. */
export function onFileChosen(open: (file: File) => void): void {
  const input = byId<HTMLInputElement>("file-input");
  byId("open").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.[0]) open(input.files[0]);
    // Otherwise picking the same file again is no change.
    input.value = "";
  });

  const target = byId("drop-target");
  const onFileDrag = (type: "dragover" | "drop", handle: (files: FileList) => void) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      target.hidden = type === "drop";
      handle(event.dataTransfer.files);
    };
    window.addEventListener(type, listener, { capture: true });
  };
  onFileDrag("dragover", () => {});
  onFileDrag("drop", (files) => files[0] && open(files[0]));
  window.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) target.hidden = true;
  });
}
