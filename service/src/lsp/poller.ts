// Looks at the few files that bear on the open documents. Many clients watch no files, and none those above its
// folders; and one that is asked to watch anything may watch every folder of a repository, as Emacs does.
import type { Host } from "../document/index.ts";
import type { Workspace } from "../workspace/index.ts";

// Node, pages and workers all have these; the core is checked without the types of any of them.
declare function setTimeout(callback: () => void, milliseconds: number): unknown;
declare function clearTimeout(timer: unknown): void;

const POLL_MILLISECONDS = 1000;

interface Listeners {
  /** A `ptx-ls.toml` has come, gone or changed. */
  onSettings(): void;
  /** The file of an open PTX document has been written. */
  onBuild(): void;
  /** The workspace has let go of the settings files, and those of the open documents are to be sought again. */
  onForgotten(): void;
}

export class Poller {
  readonly #workspace: Workspace;
  readonly #host: Host;
  readonly #listeners: Listeners;
  /** When each file was last written. */
  readonly #builds = new Map<string, Promise<number | undefined>>();
  #hasClosed = false;
  #timer: unknown;

  constructor(workspace: Workspace, host: Host, listeners: Listeners) {
    this.#workspace = workspace;
    this.#host = host;
    this.#listeners = listeners;
    this.#wait();
  }

  follow(ptxUri: string): void {
    this.#builds.set(ptxUri, this.#modified(ptxUri));
  }

  noteClosed(uri: string): void {
    this.#builds.delete(uri);
    this.#hasClosed = true;
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  async #modified(uri: string): Promise<number | undefined> {
    return (await this.#host.stat(uri))?.modified;
  }

  #wait(): void {
    this.#timer = setTimeout(async () => {
      this.#wait();
      await this.#lookAtSettings();
      await this.#lookAtBuilds();
    }, POLL_MILLISECONDS);
  }

  async #lookAtSettings(): Promise<void> {
    if (await this.#workspace.projects.isOutdated()) return this.#listeners.onSettings();
    if (!this.#hasClosed) return;
    // Otherwise every folder that ever had a file open would be looked at.
    this.#hasClosed = false;
    this.#workspace.forgetProjects();
    this.#listeners.onForgotten();
  }

  async #lookAtBuilds(): Promise<void> {
    let isBuilt = false;
    for (const [uri, before] of this.#builds) {
      this.follow(uri);
      if ((await before) !== (await this.#builds.get(uri))) isBuilt = true;
    }
    if (isBuilt) this.#listeners.onBuild();
  }
}
