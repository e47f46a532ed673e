// Keeps a document in the page in step with the editor, for what must not wait for the worker.
import { Language, StreamLanguage } from "@codemirror/language";
import { Compartment, type EditorState, type Extension, Prec, StateField } from "@codemirror/state";
import {
  type EditorView,
  logException,
  type PluginValue,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { type Grammar, MAX_TEXT_LENGTH, PtxDocument, type TextEdit } from "../document/index.ts";

/** What CodeMirror knows of PTX without a tree: its comments, brackets and words. */
const LANGUAGE = StreamLanguage.define({
  name: "ptx",
  token(stream) {
    stream.skipToEnd();
    return null;
  },
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    closeBrackets: { brackets: ["(", "[", "{", '"'], before: ")]};," },
    indentOnInput: /^\s*(?:[})#]|[\w$%]+:)$/,
    wordChars: "%$",
  },
});

const languageSlot = new Compartment();

/** A tree changes in place, so it belongs to the view. Folds and indentation are given only a state. */
const viewDocument = StateField.define<{ document?: PtxDocument }>({
  create: () => ({}),
  update: (holder) => holder,
});

/** The document of the state's editor, unless it is too large. */
export function documentOf(state: EditorState): PtxDocument | undefined {
  return state.field(viewDocument).document;
}

/** The same, unless it is still being parsed. */
export function parsedDocument(state: EditorState): PtxDocument | undefined {
  const document = documentOf(state);
  return document?.isParsed ? document : undefined;
}

class Follower implements PluginValue {
  readonly #view: EditorView;
  readonly #grammar: Grammar;
  readonly #holder: { document?: PtxDocument };
  #parsing: AbortController | undefined;

  constructor(view: EditorView, grammar: Grammar) {
    this.#view = view;
    this.#grammar = grammar;
    this.#holder = view.state.field(viewDocument);
    this.#follow(view.state, []);
  }

  update({ docChanged, changes, state }: ViewUpdate): void {
    if (!docChanged) return;
    const edits: TextEdit[] = [];
    changes.iterChanges((start, end, _from, _to, text) =>
      edits.push({ span: { start, end }, text: text.toString() }),
    );
    // From the last to the first, so that none moves the next.
    this.#follow(state, edits.reverse());
  }

  destroy(): void {
    this.#parsing?.abort();
    this.#holder.document?.dispose();
    this.#holder.document = undefined;
  }

  #follow({ doc }: EditorState, edits: readonly TextEdit[]): void {
    if (doc.length > MAX_TEXT_LENGTH) {
      this.destroy();
      return;
    }
    this.#holder.document?.applyEdits(edits);
    this.#holder.document ??= new PtxDocument(this.#grammar, doc.toString());
    this.#parse(this.#holder.document);
  }

  /** The first slice runs at once, and is usually the only one. */
  #parse(document: PtxDocument): void {
    this.#parsing?.abort();
    this.#parsing = new AbortController();
    const { signal } = this.#parsing;
    const parsing = document.parse({ signal });
    const isLate = !document.isParsed;
    parsing
      .then(() => isLate && !signal.aborted && this.#announce())
      .catch((error) => signal.aborted || logException(this.#view.state, error));
  }

  /** The fold gutter cannot be told to look again, but does so for a new language. */
  #announce(): void {
    const renewed = new Language(LANGUAGE.data, LANGUAGE.parser, [], LANGUAGE.name);
    this.#view.dispatch({ effects: languageSlot.reconfigure(renewed) });
  }
}

export function syntax(grammar: Grammar): Extension {
  // Before the plugins that read the tree.
  const follower = Prec.highest(ViewPlugin.define((view) => new Follower(view, grammar)));
  return [viewDocument, languageSlot.of(LANGUAGE), follower];
}
