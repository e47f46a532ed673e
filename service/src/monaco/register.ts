import type { editor, IDisposable, IEvent, IPosition, languages } from "monaco-editor";
import { type Host, loadGrammar, type PtxDocument } from "../document/index.ts";
import type { ControlFlow } from "../reports/index.ts";
import type { WarpAccess } from "../requests/index.ts";
import { type PtxSettings, type StartOptions, startWorker } from "../web-worker/index.ts";
import { LANGUAGE_ID, type Monaco } from "./api.ts";
import { Client } from "./client.ts";
import { onEachEditor } from "./editors.ts";
import { registerHints } from "./hints.ts";
import { registerLanguage } from "./language.ts";
import { Painter } from "./painter.ts";
import { paletteSheet } from "./palette.ts";
import { outlineOf, registerProviders } from "./providers.ts";
import { ModelSession, type SessionHost } from "./session.ts";
import { SourceModels } from "./source-models.ts";
import { sourcesAmongModels } from "./sources.ts";
import { mendWidgets } from "./widgets.ts";

/** LSP's `FileChangeType.Changed`. */
const CHANGED = 2;

export interface PtxOptions extends StartOptions {
  /** Finds and reads the files that `.file` directives name, in place of a search among the page's models. */
  readonly host?: Host;
}

export interface PtxSupport extends IDisposable {
  /** A model's document, to read and never to edit. Undefined for another language or too large a text. */
  documentOf(model: editor.ITextModel): PtxDocument | undefined;
  /** A model's outline. Undefined if the model changes meanwhile, or has no document. */
  outlineOf(model: editor.ITextModel): Promise<languages.DocumentSymbol[] | undefined>;
  /** The blocks and loops of the function at a position, with LSP's ranges. Undefined if there is none, or the model changes. */
  controlFlowOf(model: editor.ITextModel, position: IPosition): Promise<ControlFlow | undefined>;
  /** What a warp does at each address of the instruction on a position's line. Undefined if a syntax error hides that, or the model changes. */
  accessesOf(model: editor.ITextModel, position: IPosition): Promise<WarpAccess[] | undefined>;
  /** The path, as its `.file` spells it, of the source that F12 at a position seeks and does not find. */
  missingSourceOf(model: editor.ITextModel, position: IPosition): Promise<string | undefined>;
  /** Replaces all the settings. */
  configure(settings: PtxSettings): void;
  /** False until a model's first check has ended. */
  isChecked(model: editor.ITextModel): boolean;
  /** How many problems the last check found, those beyond the last marker too. Undefined before the first, and for a source with none. */
  problemCountOf(model: editor.ITextModel): number | undefined;
  /** A check has set a model's markers, perhaps to none. */
  readonly onDidCheck: IEvent<{ model: editor.ITextModel }>;
  /** The tree of a model on screen is up to date again. */
  readonly onDidParse: IEvent<{ model: editor.ITextModel; document: PtxDocument }>;
  /** A long parse has come this far, from 0 to 1. */
  readonly onParseProgress: IEvent<{ model: editor.ITextModel; fraction: number }>;
}

/** Gives every model of the language `ptx`, present and future, all that the service offers. */
export async function registerPtx(monaco: Monaco, options: PtxOptions = {}): Promise<PtxSupport> {
  const parsed = new monaco.Emitter<{ model: editor.ITextModel; document: PtxDocument }>();
  const progressed = new monaco.Emitter<{ model: editor.ITextModel; fraction: number }>();
  const checked = new monaco.Emitter<{ model: editor.ITextModel }>();
  const hintsChanged = new monaco.Emitter<void>();
  const owned = [parsed, progressed, checked, hintsChanged, ...registerLanguage(monaco)];
  const dispose = () => {
    for (const part of owned.splice(0).reverse()) part.dispose();
  };
  const starting = startWorker(options);
  owned.push({
    dispose: () =>
      starting.then(
        (worker) => worker.terminate(),
        () => {},
      ),
  });
  const [grammar, worker] = await Promise.all([loadGrammar(options.wasm), starting]).catch((error) => {
    dispose();
    throw error;
  });

  const sessions = new Map<editor.ITextModel, ModelSession>();
  const sessionOf = (model: editor.ITextModel) => sessions.get(model);
  const client = new Client(worker, options.host ?? sourcesAmongModels(monaco), {
    onDiagnostics(published) {
      const model = monaco.editor.getModel(monaco.Uri.parse(published.uri));
      // The server gives a version only for a document that it has, which a source is not.
      if (model && published.version === undefined) sources.mark(model, published.diagnostics);
      else if (model) sessionOf(model)?.showProblems(published);
    },
    onHintsChanged: () => hintsChanged.fire(),
  });
  const sources = new SourceModels(monaco, {
    onChange({ uri }) {
      const changes = [{ uri: uri.toString(), type: CHANGED }];
      client.notify("workspace/didChangeWatchedFiles", { changes });
    },
    onMarked: (model) => checked.fire({ model }),
  });
  const configure = (settings: PtxSettings) =>
    client.notify("workspace/didChangeConfiguration", { settings: { ptx: settings } });
  configure(options.settings ?? {});
  const sheet = paletteSheet();
  const painters = onEachEditor(monaco, (view) => new Painter(monaco, view, sheet, sessionOf));
  const paint = () => {
    for (const painter of painters.parts) painter.update();
  };
  const host: SessionHost = {
    monaco,
    grammar,
    client,
    onParsed(model, document) {
      paint();
      parsed.fire({ model, document });
    },
    onChecked: (model) => checked.fire({ model }),
    onProgress: (model, fraction) => progressed.fire({ model, fraction }),
  };
  const detach = (model: editor.ITextModel) => {
    sessions.get(model)?.dispose();
    sessions.delete(model);
  };
  const attach = (model: editor.ITextModel) => {
    detach(model);
    if (model.getLanguageId() === LANGUAGE_ID) sessions.set(model, new ModelSession(model, host));
    paint();
  };
  monaco.editor.getModels().forEach(attach);
  owned.push(
    painters,
    sources,
    {
      dispose: () =>
        (document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet)),
    },
    onEachEditor(monaco, (view) => mendWidgets(monaco, view)),
    { dispose: () => [...sessions.keys()].forEach(detach) },
    monaco.editor.onDidCreateModel(attach),
    monaco.editor.onDidChangeModelLanguage(({ model }) => attach(model)),
    monaco.editor.onWillDisposeModel(detach),
    ...registerProviders(monaco, sessionOf),
    registerHints(monaco, sessionOf, hintsChanged.event),
  );
  return {
    documentOf: (model) => sessionOf(model)?.document,
    outlineOf: (model) => outlineOf(sessionOf(model)),
    controlFlowOf: async (model, position) => sessionOf(model)?.askAt("ptx/controlFlow", position),
    accessesOf: async (model, position) => sessionOf(model)?.askAt("ptx/accesses", position),
    missingSourceOf: async (model, position) => sessionOf(model)?.askAt("ptx/missingSource", position),
    configure,
    isChecked: (model) => sessionOf(model)?.problemCount !== undefined,
    problemCountOf: (model) => sessionOf(model)?.problemCount ?? sources.countOf(model),
    onDidCheck: checked.event,
    onDidParse: parsed.event,
    onParseProgress: progressed.event,
    dispose,
  };
}
