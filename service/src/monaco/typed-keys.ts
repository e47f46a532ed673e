// Monaco's completion list opens by itself and then takes Enter and Tab, which in PTX follow a word all the
// time. This closes the list before Monaco sees such a key, unless the key has a word to finish.
import type { editor, IDisposable, IKeyboardEvent, IRange, languages } from "monaco-editor";
import { LANGUAGE_ID, type Monaco } from "./api.ts";

type Items = readonly languages.CompletionItem[];

export class TypedKeys implements IDisposable {
  /** The last list of each model. It is empty while the next is on its way. */
  readonly #lists = new WeakMap<editor.ITextModel, { items: Items }>();
  readonly #listeners = new Set<IDisposable>();

  constructor(monaco: Monaco) {
    for (const view of monaco.editor.getEditors()) this.#watch(view);
    this.#listeners.add(monaco.editor.onDidCreateEditor((view) => this.#watch(view)));
  }

  /** Returns the function that takes the list when it comes. */
  expectList(model: editor.ITextModel): (items: Items) => void {
    const list: { items: Items } = { items: [] };
    this.#lists.set(model, list);
    return (items) => {
      list.items = items;
    };
  }

  dispose(): void {
    for (const listener of this.#listeners) listener.dispose();
  }

  #watch(view: editor.ICodeEditor): void {
    // Any other key, such as an arrow or Ctrl+Space, shows that the user is choosing from the list.
    let lastKeyTyped = false;
    const onKey = ({ browserEvent: { key } }: IKeyboardEvent) => {
      const isSeparator = lastKeyTyped && (key === "Enter" || key === "Tab");
      if (isSeparator && !this.#hasWordToFinish(view)) view.trigger("ptx", "hideSuggestWidget", undefined);
      lastKeyTyped = false;
    };
    const listeners = [
      view.onKeyDown(onKey),
      view.onDidChangeModelContent(() => {
        lastKeyTyped = view.getModel()?.getLanguageId() === LANGUAGE_ID;
      }),
      view.onDidDispose(() => {
        for (const listener of listeners) this.#listeners.delete(listener);
      }),
    ];
    for (const listener of listeners) this.#listeners.add(listener);
  }

  /** With no items of ours, the list on screen is out of date, or holds words that Monaco found in the text. */
  #hasWordToFinish(view: editor.ICodeEditor): boolean {
    const [model, position] = [view.getModel(), view.getPosition()];
    const items = model ? this.#lists.get(model)?.items : undefined;
    if (!model || !position || !items?.[0]) return false;
    const line = model.getLineContent(position.lineNumber);
    const typed = line.slice((items[0].range as IRange).startColumn - 1, position.column - 1);
    return !items.some(({ label }) => label === typed);
  }
}
