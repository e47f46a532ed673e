// Finds and reads the files that a command is given.
import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { firstOfEach } from "../document/index.ts";
import type { HostLanguage } from "../inline/index.ts";
import type { Settings } from "../rules/index.ts";
import { type Language, languageOf, layered, type Project, Projects } from "../settings/index.ts";
import { SettingsError } from "./command.ts";
import { Ignores } from "./gitignore.ts";
import { NODE_HOST } from "./host.ts";
import { chunksOf } from "./read.ts";

export interface Input {
  /** As it is shown in messages. */
  readonly name: string;
  /** Of a source file. None for PTX. */
  readonly language?: HostLanguage;
  /** The flags, over what its `ptx-ls.toml` says of it. */
  readonly settings: Settings;
  /** Throws, at once or while it is read, an error that `reasonFor` can word. A byte order mark is kept. */
  open(encoding?: BufferEncoding): AsyncIterable<string>;
}

export interface Search {
  /** Look in folders for source files too. */
  readonly withHosts?: boolean;
  /** That of standard input and of the files that are named. */
  readonly language?: Language;
  /** `exclude` holds for the files that are named too. */
  readonly forcesExclude?: boolean;
  readonly flags?: Settings;
  /** Is told of each file in a folder whose ending is of no known language. */
  onUnknown?(path: string): void;
}

export function unreadable(name: string, error: unknown): Input {
  return {
    name,
    settings: {},
    open() {
      throw error;
    },
  };
}

const uriOf = (path: string) => pathToFileURL(path).href;

/** Folders such as `.git` and `.venv`, whose files are not the project's own. */
const OTHERS_FOLDER = /^(\..+|node_modules|(site|dist)-packages|__pycache__)$/;

class Finder {
  readonly #projects = new Projects(NODE_HOST);
  readonly #search: Search;

  constructor(search: Search) {
    this.#search = search;
  }

  async inputsAt(path: string): Promise<Input[]> {
    const { language, withHosts } = this.#search;
    if (path === "-") {
      const { settings } = sound(await this.#projects.in(uriOf(".")))?.settingsOf() ?? {};
      const open = (encoding: BufferEncoding = "utf8") => process.stdin.setEncoding(encoding);
      return [{ ...this.#input("<stdin>", language, settings), open }];
    }
    let isFolder: boolean;
    try {
      isFolder = statSync(path).isDirectory();
    } catch (error) {
      return [unreadable(path, error)];
    }
    if (!isFolder) {
      const own = sound(await this.#projects.of(uriOf(path)))?.settingsOf(uriOf(path));
      if (own?.isExcluded && this.#search.forcesExclude) return [];
      return [this.#input(path, language ?? own?.language ?? languageOf(path), own?.settings)];
    }
    let found = await this.#filesUnder(path, await Ignores.at(path), uriOf(path));
    // Then it was named for what is ignored, as by `build/*` or `*.ptx`.
    if (found.length === 0) found = await this.#filesUnder(path, await Ignores.within(path), uriOf(path));
    const none = `no ${withHosts ? ".ptx or source" : ".ptx"} files in this folder, apart from any that are ignored or excluded`;
    return found.length > 0 ? found : [unreadable(path, new Error(none))];
  }

  #input(name: string, language: Language | undefined, settings: Settings = {}): Input {
    return {
      name,
      language: language === "ptx" ? undefined : language,
      settings: layered(settings, this.#search.flags ?? {}),
      open: (encoding = "utf8") => chunksOf(name, encoding),
    };
  }

  /** No link is followed: it leads either out of the folder, or to what is found under its own name. */
  async #filesUnder(folder: string, ignores: Ignores, namedUri: string): Promise<Input[]> {
    let entries: Dirent[];
    try {
      entries = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      return [unreadable(folder, error)];
    }
    const project = sound(await this.#projects.in(uriOf(folder)));
    const found: Input[][] = [];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const { name } = entry;
      const isFolder = entry.isDirectory();
      if (
        (isFolder ? OTHERS_FOLDER.test(name) : !entry.isFile()) ||
        ignores.has(isFolder ? `${name}/` : name)
      )
        continue;
      // `join` would fold `link/..` away, which the system does not.
      const path = (folder.endsWith(sep) ? folder : folder + sep) + name;
      if (project?.excludes(uriOf(path), namedUri)) continue;
      if (isFolder) found.push(await this.#filesUnder(path, await ignores.enter(name), namedUri));
      else {
        const own = project?.settingsOf(uriOf(path));
        const language = own?.language ?? languageOf(name);
        if (!language) this.#search.onUnknown?.(path);
        else if (language === "ptx" || this.#search.withHosts)
          found.push([this.#input(path, language, own?.settings)]);
      }
    }
    return found.flat();
  }
}

/** No command runs on settings that it has understood only in part. */
function sound(project: Project | undefined): Project | undefined {
  if (!project?.problems.length) return project;
  const path = relative(".", fileURLToPath(project.uri));
  throw new SettingsError(
    project.problems.map(
      ({ range: { start }, message }) =>
        `${path}:${start.line + 1}:${start.character + 1}: error: ${message}`,
    ),
  );
}

/** The same for every way to name one file. */
function identityOf({ name }: Input): string {
  try {
    return realpathSync.native(name);
  } catch {
    return name;
  }
}

/** Each file once, under the first name that it was given. Throws a `SettingsError`. */
export async function findInputs(paths: readonly string[], search: Search = {}): Promise<Input[]> {
  const finder = new Finder(search);
  const found: Input[][] = [];
  for (const path of paths) found.push(await finder.inputsAt(path));
  // The search of one folder follows no link, and so finds no file twice.
  return paths.length > 1 ? firstOfEach(found.flat(), identityOf) : found.flat();
}
