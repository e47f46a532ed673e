// One settings file, and what it says of the files under its folder.
import type { Range } from "../document/index.ts";
import type { Settings } from "../rules/index.ts";
import { partsOfPath, pathOfUri } from "../sources/index.ts";
import type { Contents } from "./contents.ts";
import type { Glob } from "./globs.ts";
import type { Language } from "./languages.ts";
import { layered } from "./layered.ts";

export const SETTINGS_FILE = "ptx-ls.toml";

export interface SettingsProblem {
  readonly range: Range;
  /** Plain text, which may quote the file. */
  readonly message: string;
}

export interface FileSettings {
  readonly settings: Settings;
  /** If the project maps the file's ending. */
  readonly language?: Language;
  readonly isExcluded?: boolean;
}

/** Stands for any file at all. No file has this name. */
const ANY_FILE = "\0";

export class Project {
  /** The settings file's own. */
  readonly uri: string;
  readonly problems: readonly SettingsProblem[];
  readonly #contents: Contents;
  readonly #depth: number;
  readonly #globs: readonly Glob[];
  /** By path, so that a folder is matched once for all that it holds. */
  readonly #covering = new Map<string, readonly Glob[]>();

  constructor(uri: string, contents: Contents, problems: readonly SettingsProblem[]) {
    this.uri = uri;
    this.problems = problems;
    this.#contents = contents;
    this.#depth = partsOfPath(pathOfUri(uri)).length - 1;
    const { exclude = [], overrides = [] } = contents;
    this.#globs = [...exclude, ...overrides.flatMap(({ paths = [] }) => paths)];
  }

  /** Without an address, as for standard input, no override applies. */
  settingsOf(uri?: string): FileSettings {
    const { exclude = [], overrides = [], languages } = this.#contents;
    if (uri === undefined) return { settings: layered(this.#contents) };
    const parts = this.#partsOf(uri);
    const covering = this.#globsOver(parts);
    const covers = (glob: Glob) => covering.includes(glob);
    const own = overrides.filter(({ paths }) => paths?.some(covers));
    const name = parts.at(-1)?.toLowerCase() ?? "";
    const endings = [...(languages?.keys() ?? [])].filter((ending) => name.endsWith(ending));
    const [longest = ""] = endings.sort((a, b) => b.length - a.length);
    return {
      settings: layered(this.#contents, ...own),
      language: languages?.get(longest),
      isExcluded: exclude.some(covers),
    };
  }

  /** For a file or a folder. A glob that leaves out all of `namedFolder` is passed over, as that was asked for. */
  excludes(uri: string, namedFolder?: string): boolean {
    const { exclude = [] } = this.#contents;
    const excluding = this.#globsOver(this.#partsOf(uri)).filter((glob) => exclude.includes(glob));
    if (excluding.length === 0) return false;
    const named = namedFolder === undefined ? [] : this.#partsOf(namedFolder);
    const overruled = named.length > 0 ? this.#globsOver([...named, ANY_FILE]) : [];
    return excluding.some((glob) => !overruled.includes(glob));
  }

  /** A glob that matches a folder takes in all that it holds. */
  #globsOver(parts: readonly string[]): readonly Glob[] {
    const name = parts.at(-1);
    if (name === undefined || this.#globs.length === 0) return [];
    const path = parts.join("/");
    let globs = this.#covering.get(path);
    if (!globs) {
      const overFolder = this.#globsOver(parts.slice(0, -1));
      globs = this.#globs.filter((glob) => overFolder.includes(glob) || glob(path, name));
      this.#covering.set(path, globs);
    }
    return globs;
  }

  #partsOf(uri: string): string[] {
    return partsOfPath(pathOfUri(uri)).slice(this.#depth);
  }
}
