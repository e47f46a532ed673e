import broken from "../../samples/broken.ptx?raw";
import debugBuild from "../../samples/debug-build.ptx?raw";
import saxpy from "../../samples/saxpy.ptx?raw";
import tensorCores from "../../samples/tensor-cores.ptx?raw";
import { byId, warnBeforeLeaving } from "../dom.ts";
import * as monaco from "../monaco.ts";
import { showNotice, showParseTime, showProgress } from "../status.ts";
import type { Workbench } from "../workbench.ts";
import { OpenFile } from "./open-file.ts";

const SAMPLES = [
  { title: "A simple kernel", name: "saxpy.ptx", text: saxpy },
  { title: "Tensor cores", name: "tensor-cores.ptx", text: tensorCores },
  { title: "A debug build", name: "debug-build.ptx", text: debugBuild },
  { title: "A broken kernel", name: "broken.ptx", text: broken },
];

interface Entry {
  readonly file: OpenFile;
  readonly title: string;
  readonly option: HTMLOptionElement;
}

/** The menu of samples and the user's files. Each keeps its edits and its place while another is shown. */
export class Files {
  readonly #workbench: Workbench;
  readonly #menu = byId<HTMLSelectElement>("files");
  /** In the menu's order. */
  readonly #entries: Entry[] = [];
  #shown: Entry;

  constructor(workbench: Workbench) {
    this.#workbench = workbench;
    for (const { title, name, text } of SAMPLES) this.#add(new OpenFile(name, text), title, byId("samples"));
    this.#shown = this.#entries[0] as Entry;
    this.#show(this.#shown);
    this.#menu.addEventListener("change", () => this.#show(this.#entries[this.#menu.selectedIndex] as Entry));
    byId("save").addEventListener("click", () => {
      this.#shown.file.save();
      this.#label(this.#shown);
    });
    byId("close").addEventListener("click", () => this.#closeShown());
    warnBeforeLeaving(() => this.#entries.some(({ file }) => file.isEdited));
    monaco.editor.registerEditorOpener({ openCodeEditor: (_, uri, place) => this.#goTo(uri, place) });
  }

  /** Adds each file to the menu, and shows the first. */
  async open(files: File[]): Promise<void> {
    showProgress("Reading…");
    const opened: Entry[] = [];
    const refusals: string[] = [];
    for (const result of await Promise.allSettled(files.map(OpenFile.read))) {
      if (result.status === "rejected") refusals.push(result.reason.message);
      else opened.push(this.#add(result.value, this.#unusedTitle(result.value.name), this.#menu));
    }
    if (opened[0]) this.#show(opened[0]);
    showParseTime(this.#workbench);
    const others = opened.length > 1 ? [`Opened ${opened.length} files. The menu holds them all.`] : [];
    showNotice([...others, ...refusals].join("\n"), refusals.length > 0 ? "error" : "information");
    this.#workbench.editor.focus();
  }

  #add(file: OpenFile, title: string, parent: HTMLElement): Entry {
    const entry = { file, title, option: parent.appendChild(new Option(title, file.name)) };
    this.#entries.push(entry);
    file.model.onDidChangeContent(() => this.#label(entry));
    return entry;
  }

  #unusedTitle(name: string): string {
    let title = name;
    for (let copy = 2; this.#entries.some((entry) => entry.title === title); copy++)
      title = `${name} (${copy})`;
    return title;
  }

  #show(entry: Entry): void {
    const { editor } = this.#workbench;
    const { file: previous } = this.#shown;
    previous.viewState = editor.saveViewState();
    this.#shown = entry;
    // Only the file in sight is PTX to Monaco, since each can hold hundreds of megabytes of trees.
    monaco.editor.setModelLanguage(entry.file.model, "ptx");
    editor.setModel(entry.file.model);
    editor.restoreViewState(entry.file.viewState);
    if (previous !== entry.file) monaco.editor.setModelLanguage(previous.model, "plaintext");
    entry.option.selected = true;
    byId("file-name").textContent = entry.file.name;
    byId("close").hidden = this.#entries.indexOf(entry) < SAMPLES.length;
    this.#label(entry);
    showNotice("");
  }

  #label(entry: Entry): void {
    const { file, title, option } = entry;
    const mark = file.isEdited ? "● " : "";
    // This runs for every key, and new text would have the menu laid out again.
    if (option.textContent !== mark + title) option.textContent = mark + title;
    if (entry !== this.#shown) return;
    document.title = `${mark}${file.name} · PTX Playground`;
    byId("unsaved").hidden = !file.isEdited;
  }

  #closeShown(): void {
    const { file, option } = this.#shown;
    if (file.isEdited && !confirm(`Discard your edits to ${file.name}?`)) return;
    const index = this.#entries.indexOf(this.#shown);
    this.#entries.splice(index, 1);
    option.remove();
    this.#show(this.#entries[index] ?? (this.#entries[index - 1] as Entry));
    file.model.dispose();
    this.#workbench.editor.focus();
  }

  /** Follows a definition into another file, as from a `.loc` to its CUDA source. */
  #goTo(uri: monaco.Uri, place: monaco.IRange | monaco.IPosition | undefined): boolean {
    const entry = this.#entries.find(({ file }) => file.model === monaco.editor.getModel(uri));
    if (!entry) return false;
    this.#show(entry);
    if (place)
      this.#workbench.select(monaco.Range.isIRange(place) ? place : monaco.Range.fromPositions(place));
    this.#workbench.editor.focus();
    return true;
  }
}
