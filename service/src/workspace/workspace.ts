// The open documents of one editor, and the order in which work on them is done.

import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver-types";
import {
  type Grammar,
  type Host,
  MAX_TEXT_LENGTH,
  NO_FILES,
  type PtxDocument,
  Scheduler,
  type Steps,
  type TextEdit,
  TextTooLargeError,
} from "../document/index.ts";
import { type HostLanguage, type OpenText, openText } from "../inline/index.ts";
import { parseWhole } from "../model/index.ts";
import type { Settings } from "../rules/index.ts";
import { type FileSettings, layered, Projects } from "../settings/index.ts";
import { pathOfUri } from "../sources/index.ts";
import type { Hosted } from "./context.ts";
import type { Report } from "./report.ts";
import {
  type Answer,
  type Arguments,
  HOST_REQUESTS,
  IN_BACKGROUND,
  REQUESTS,
  type RequestName,
  WITHOUT_WHOLE_TREE,
} from "./requests.ts";

// Node, pages and workers all have these; the core is checked without the types of any of them.
declare function setTimeout(callback: () => void, milliseconds: number): unknown;
declare function clearTimeout(timer: unknown): void;

/** A pause in typing this long starts a check. */
const QUIET_MILLISECONDS = 150;
/** A half-typed statement hides the hazards of its function. So that they do not flicker, they stay this much longer. */
const HOLD_MILLISECONDS = 3000;
/** All trees share one WASM memory of 2 GB, and DWARF's tree is 23 times its text. */
const MAX_OPEN_TEXT = 2 * MAX_TEXT_LENGTH;

/** An edit, or closing the document, has overtaken the request. */
export class StaleError extends Error {
  override readonly name = "StaleError";
}

export class CancelledError extends Error {
  override readonly name = "CancelledError";
}

export interface Cancellation {
  readonly isCancellationRequested: boolean;
  onCancellationRequested?(listener: () => void): unknown;
}

interface DiagnoseOptions {
  /** Gets a report on PTX before the slow rules have run, with the warnings that they last gave. */
  onQuick?(report: Report): void;
  readonly cancellation?: Cancellation;
}

interface Opened extends OpenText {
  /** As the editor has it. */
  readonly language: HostLanguage | undefined;
  /** The language and the settings that it was read with, as text to compare. */
  readonly reading: string;
}

/** One version of an open document. */
interface Current extends Opened {
  readonly wasTyped: boolean;
  /** When the editor sent it. */
  readonly sentAt: number;
  /** What to call when it is replaced. */
  readonly waiters: (() => void)[];
}

/** A document that is not served. Its text is not kept, so only a whole new text can bring it back. */
interface Refused {
  readonly refusal: Diagnostic;
  readonly language: HostLanguage | undefined;
}

export class Workspace {
  /** The addresses of the editor's folders. */
  folders: readonly string[] = [];
  readonly #host: Host;
  readonly #grammar: Grammar;
  readonly #scheduler: Scheduler;
  readonly #files = new Map<string, Current | Refused>();
  /** Each key by its path, since one file's address can be spelled in several ways. */
  readonly #keys = new Map<string, string>();
  #totalLength = 0;
  #settings: Settings = {};
  #projects: Projects;

  /** `pause` resolves once the input that is waiting has been handled. A document's key is its address. */
  constructor(grammar: Grammar, host: Host = NO_FILES, pause?: () => Promise<void>) {
    this.#host = host;
    this.#projects = new Projects(host);
    this.#grammar = grammar;
    this.#scheduler = new Scheduler(pause);
  }

  get projects(): Projects {
    return this.#projects;
  }

  /** Diagnose the open documents again after this, and after `configure`. */
  forgetProjects(): void {
    this.#projects = new Projects(this.#host);
  }

  /** Sets the editor's own settings, which win over a project's. */
  configure(settings: Settings): void {
    this.#settings = settings;
  }

  async settingsOf(key: string): Promise<FileSettings> {
    const own = (await this.#projects.of(key))?.settingsOf(key);
    return { ...own, settings: layered(own?.settings ?? {}, this.#settings) };
  }

  /** Without a `language`, the text is PTX. */
  open(key: string, text: string, language?: HostLanguage): void {
    this.close(key);
    this.#keys.set(addressOf(key), key);
    this.#admit(key, language, false, () => ({
      ...this.#read(text, language, {}),
      language,
      reading: readingOf(language, {}),
    }));
  }

  edit(key: string, edits: readonly TextEdit[]): void {
    const current = this.#current(key);
    const [first, ...rest] = edits;
    if (current) {
      this.#admit(key, current.language, true, () => {
        current.document.applyEdits(edits);
        return current;
      });
    } else if (first && !("range" in first) && !("span" in first)) {
      this.open(key, first.text, this.#files.get(key)?.language);
      if (rest.length > 0) this.edit(key, rest);
    }
  }

  close(key: string): void {
    const current = this.#current(key);
    this.#files.delete(key);
    this.#keys.delete(addressOf(key));
    for (const wake of current?.waiters ?? []) wake();
    this.#totalLength -= current?.document.length ?? 0;
    current?.document.dispose();
  }

  closeAll(): void {
    for (const key of [...this.#files.keys()]) this.close(key);
  }

  /**
   * Checks the present text, once typing has stopped. Undefined if the text has changed by then, or the document
   * is not open.
   */
  async diagnose(key: string, { onQuick, cancellation }: DiagnoseOptions = {}): Promise<Report | undefined> {
    const current = this.#current(key);
    if (current?.wasTyped) await quiet(current, QUIET_MILLISECONDS);
    const quick = onQuick && !current?.language && (await this.#report(key, current, true, cancellation));
    if (quick && current === this.#current(key)) {
      onQuick(quick);
      if (current && quick.holdsOld) await quiet(current, HOLD_MILLISECONDS);
    }
    return this.#report(key, current, false, cancellation);
  }

  async #report(
    key: string,
    current: Current | undefined,
    isQuick: boolean,
    cancellation?: Cancellation,
  ): Promise<Report | undefined> {
    const { settings, isExcluded } = await this.settingsOf(key);
    if (isExcluded)
      return current && current === this.#current(key) ? { diagnostics: [], leftOut: 0 } : undefined;
    return this.#orRefusal(
      key,
      this.#run(key, current, "report", [settings, key, { isQuick }], cancellation),
    );
  }

  /** Spares a document's first key the rest of its parse. It gives a report only if the tree proves too large. */
  async prepareForEdits(key: string): Promise<Report | undefined> {
    const current = this.#current(key);
    if (!current?.document.isReadOnce) return undefined;
    return this.#orRefusal(key, this.#run(key, current, "preparation", []));
  }

  /** Undefined if the work is overtaken. */
  async #orRefusal(key: string, work: Promise<Report | undefined>): Promise<Report | undefined> {
    const report = await work.catch((error: unknown) => {
      if (error instanceof StaleError || error instanceof CancelledError) return undefined;
      throw error;
    });
    const file = this.#files.get(key);
    return file && "refusal" in file ? { diagnostics: [file.refusal], leftOut: 0 } : report;
  }

  /** Throws a `StaleError` or a `CancelledError`. The answer for a document that is not served is undefined. */
  ask<Name extends RequestName>(
    key: string,
    name: Name,
    rest: Arguments<Name>,
    cancellation?: Cancellation,
  ): Promise<Answer<Name> | undefined> {
    return this.#run(key, this.#current(key), name, rest, cancellation);
  }

  /** The answers of all documents that have one, or of those `among` them, by their keys. */
  async askEach<Name extends RequestName>(
    name: Name,
    rest: Arguments<Name>,
    cancellation?: Cancellation,
    among?: readonly string[],
  ): Promise<Map<string, Answer<Name>>> {
    const answers = new Map<string, Answer<Name>>();
    for (const key of among ?? [...this.#files.keys()]) {
      const answer = await this.ask(key, name, rest, cancellation);
      if (answer !== undefined) answers.set(key, answer);
    }
    return answers;
  }

  #current(key: string): Current | undefined {
    const file = this.#files.get(key);
    return file && "document" in file ? file : undefined;
  }

  async #run<Name extends RequestName>(
    key: string,
    current: Current | undefined,
    name: Name,
    rest: Arguments<Name>,
    cancellation?: Cancellation,
  ): Promise<Answer<Name> | undefined> {
    if (!current) return undefined;
    let document: PtxDocument | undefined;
    const throwIfAborted = () => {
      if (cancellation?.isCancellationRequested) throw new CancelledError("Cancelled.");
      if (this.#current(key) !== current) throw new StaleError("The text has changed.");
      if (document && document !== current.document) throw new StaleError("The settings have changed.");
    };
    const settings = await this.settingsOf(key);
    // Edits and cancellations that queued up behind this request go first.
    await this.#scheduler.pause();
    throwIfAborted();
    document = this.#readWith(current, settings);
    const work = workOf(name, current, rest);
    const run = <Result>(steps: Steps<Result>) =>
      this.#scheduler.run(steps, { signal: { throwIfAborted } }, IN_BACKGROUND.has(name));
    const shownText = (uri: string) =>
      this.#current(this.#keys.get(addressOf(uri)) ?? uri)?.document.getText();
    const onAbandoned = (end: () => void) => {
      current.waiters.push(end);
      cancellation?.onCancellationRequested?.(end);
    };
    const context = {
      host: this.#host,
      documentUri: key,
      workspaceUris: this.folders,
      run,
      shownText,
      onAbandoned,
      sentAt: current.sentAt,
    };
    try {
      if (document.isReadOnce && !current.host && !WITHOUT_WHOLE_TREE.has(name))
        await run(parseWhole(document));
      const answer = await (typeof work === "function" ? work(context) : work && run(work));
      if (typeof work === "function") throwIfAborted();
      return answer;
    } catch (error) {
      return this.#refuseIfTooLarge(key, error);
    }
  }

  /** Only a parse shows how much memory a tree takes. */
  #refuseIfTooLarge(key: string, error: unknown): undefined {
    if (!(error instanceof TextTooLargeError)) throw error;
    this.#refuse(key, "too-large", error.message);
    return undefined;
  }

  /** Many a file is only read, so its diagnostics do not wait for the whole of its tree. */
  #read(text: string, language: HostLanguage | undefined, settings: Settings): OpenText {
    return openText(this.#grammar, text, language, settings, { isReadOnce: true });
  }

  /** What has been worked out is not revised, so other settings take a new document. */
  #readWith(current: Current, { settings, language: mapped }: FileSettings): PtxDocument {
    const language = mapped === "ptx" ? undefined : (mapped ?? current.language);
    const reading = readingOf(language, settings);
    if (reading !== current.reading) {
      const { document } = current;
      Object.assign(current, this.#read(document.getText(), language, settings), { reading });
      document.dispose();
    }
    return current.document;
  }

  /** Replaces a document's version with the one that `make` gives, unless that passes a limit. */
  #admit(key: string, language: HostLanguage | undefined, wasTyped: boolean, make: () => Opened): void {
    const old = this.#current(key);
    for (const wake of old?.waiters ?? []) wake();
    try {
      const before = old?.document.length ?? 0;
      const opened = make();
      this.#files.set(key, { ...opened, wasTyped, sentAt: Date.now(), waiters: [] });
      this.#totalLength += opened.document.length - before;
    } catch (error) {
      // After an edit that could not be applied our text is not the editor's, and every answer would be wrong.
      this.#refuse(
        key,
        error instanceof TextTooLargeError ? "too-large" : "out-of-sync",
        (error as Error).message,
        language,
      );
      return;
    }
    if (this.#totalLength <= MAX_OPEN_TEXT) return;
    const limit = `${MAX_OPEN_TEXT / 2 ** 20} MiB`;
    this.#refuse(
      key,
      "too-large",
      `With this file, the open PTX files are too large: the limit for them all is ${limit}. Close another.`,
    );
  }

  #refuse(key: string, code: string, reason: string, language = this.#files.get(key)?.language): void {
    this.close(key);
    const refusal = {
      range: Range.create(0, 0, 0, 0),
      severity: DiagnosticSeverity.Warning,
      code,
      source: "ptx",
      message: `${reason} This file is left alone until it is opened again.`,
    };
    this.#files.set(key, { refusal, language });
  }
}

function readingOf(language: HostLanguage | undefined, { target, threads }: Settings): string {
  return `${language} ${target} ${threads}`;
}

/** Ends early if the version is replaced. */
function quiet({ waiters }: Current, milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    waiters.push(resolve, () => clearTimeout(timer));
  });
}

/** The same however its path is spelled. The rest tells apart a notebook's cells, or an older text under `git:`. */
export function addressOf(uri: string): string {
  const [, scheme, authority, rest] = /^([^:]*)(?::\/\/([^/?#]*))?[^?#]*(.*)/s.exec(uri) ?? [];
  return JSON.stringify([scheme, authority ?? "", pathOfUri(uri), rest]);
}

function workOf<Name extends RequestName>(
  name: Name,
  { document, host }: Opened,
  rest: Arguments<Name>,
): Steps<Answer<Name> | undefined> | Hosted<Answer<Name>> | undefined {
  const request = host ? HOST_REQUESTS[name] : REQUESTS[name];
  return request && Reflect.apply(request, undefined, [host ?? document, ...rest]);
}
