// The keys of `ptx-ls.toml`. Users keep these files, so a key, once released, keeps its name and meaning.
import type { Span } from "../document/index.ts";
import { alternatives, didYouMean, quote, similarWords, TARGETS } from "../isa/index.ts";
import { EXPLANATIONS, isArchitecture, readThreads, type Settings, WARNING_CODES } from "../rules/index.ts";
import { codePointOf } from "../syntax-errors/index.ts";
import { compileGlob, faultOfGlob, type Glob } from "./globs.ts";
import { LANGUAGES, type Language } from "./languages.ts";
import { type Entry, type Item, readToml, type Table } from "./toml.ts";

export interface Override extends Settings {
  readonly paths?: readonly Glob[];
}

export interface Contents extends Settings {
  readonly exclude?: readonly Glob[];
  /** By endings in lower case, each with its dot. */
  readonly languages?: ReadonlyMap<string, Language>;
  readonly overrides?: readonly Override[];
}

/** What each means, for docs/reference/settings.md. */
export const KEYS: Readonly<Record<keyof Contents, string>> = {
  target:
    'The architecture, such as `"sm_90"`, of inline PTX and of fragments with no `.target`. Without it, nothing is too new, which suits headers that serve several architectures. The commands do not pass it to ptxas.',
  threads:
    'The shape of a block, for kernels with no `.reqntid`: one to three sizes, as `128`, `[16, 16]` or `"16,16"`. It does not apply to a kernel whose `.maxntid` it exceeds.',
  warnings: "A table in which a warning whose code is `false` is turned off. Errors cannot be.",
  exclude:
    "Globs of the files and folders to leave out, from the folder of this file and with `/` on every system. `gen` and `*.gen.cu` match at any depth, and `/gen`, `./gen` and `src/gen` that path alone. `*`, `?` and `[89]` match within a name, `**` any folders, and `{cu,cuh}` either text.",
  languages:
    'A table from an ending to a [language](#languages) or `ptx`, as in `".jinja" = "cuda"`. The longest ending wins.',
  overrides:
    "Each `[[overrides]]` gives `target`, `threads` and `warnings` to the files that the globs of its `paths` match. All that match apply, and later ones win.",
};

/** It gives nothing, which is what a wrong value counts as. */
export type Complain = (span: Span, message: string) => undefined;

type Readers<Values> = {
  readonly [Key in keyof Values]-?: (entry: Entry, complain: Complain) => Values[Key];
};

function unknown(what: string, word: string, known: readonly string[], otherwise?: string): string {
  const [similar] = similarWords(word, known);
  const advice = didYouMean(similar) || `; ${otherwise ?? `use ${alternatives(known.map(quote))}`}`;
  return `unknown ${what} ${quote(word)}${advice}`;
}

function entriesOf(item: Item, complain: Complain, wanted: string): [string, Entry][] {
  return item.value instanceof Map ? [...item.value] : (complain(item, wanted) ?? []);
}

/** TOML gives every key under a header to that table, which is easily forgotten. */
function misplaced(name: string): string | undefined {
  if (!Object.hasOwn(FILE_READERS, name)) return undefined;
  return `${quote(name)} cannot stand in this table; move it above the first \`[table]\``;
}

function readTarget(entry: Entry, complain: Complain): string | undefined {
  const { value } = entry;
  if (typeof value !== "string") return complain(entry, '`target` takes one architecture, such as "sm_90"');
  if (isArchitecture(value)) return value;
  const names = TARGETS.map(({ name }) => name);
  return complain(entry, unknown("target", value, names, 'write it as in "sm_90"'));
}

function readShape(entry: Entry, complain: Complain): Settings["threads"] {
  const { value } = entry;
  return (
    readThreads(Array.isArray(value) ? value.map((size) => size.value) : value) ??
    complain(entry, "`threads` takes one to three sizes, such as [32, 8], of at most 1,024 threads in all")
  );
}

function readWarnings(table: Entry, complain: Complain): Settings["warnings"] {
  const warnings: Record<string, boolean> = {};
  const wanted = "`warnings` is a table, with lines such as `unused-operand = false`";
  for (const [code, entry] of entriesOf(table, complain, wanted)) {
    if (!EXPLANATIONS.has(code)) {
      const advice = "`ptx-ls explain` lists them";
      complain(entry.key, misplaced(code) ?? unknown("code", code, [...EXPLANATIONS.keys()], advice));
    } else if (!WARNING_CODES.has(code)) {
      const advice = `silence one with the comment \`ptx-ls: ignore ${code}\`, or \`exclude\` its file`;
      complain(entry.key, `${quote(code)} is an error, not a warning; ${advice}`);
    } else if (typeof entry.value === "boolean") warnings[code] = entry.value;
    else complain(entry, "a warning is `true` or `false`");
  }
  return warnings;
}

function readGlobs(list: Entry, complain: Complain): Glob[] | undefined {
  const wanted = 'expected a list of globs, such as ["third_party", "tests/bad/*.ptx"]';
  if (!Array.isArray(list.value)) return complain(list, wanted);
  return list.value.flatMap((item) => {
    const fault = typeof item.value === "string" ? faultOfGlob(item.value) : wanted;
    return fault ? (complain(item, fault) ?? []) : compileGlob(item.value as string);
  });
}

function readLanguages(table: Entry, complain: Complain): Contents["languages"] {
  const languages = new Map<string, Language>();
  const example = '`".impl" = "cuda"`';
  const wanted = `\`languages\` is a table, with lines such as ${example}`;
  for (const [name, entry] of entriesOf(table, complain, wanted)) {
    const { key, value } = entry;
    const language = LANGUAGES.find((each) => each === value);
    const ending = name.toLowerCase().replace(/^\.?/, ".");
    if (!/^(\.[^\s./\\*?]+)+$/.test(ending) || value instanceof Map)
      complain(key, `expected an ending in quotes, with no \`*\` or folder, as in ${example}`);
    else if (languages.has(ending)) complain(key, `${quote(ending)} is given twice`);
    else if (language) languages.set(ending, language);
    else {
      const message = typeof value === "string" && unknown("language", value, LANGUAGES);
      complain(entry, misplaced(name) ?? (message || `expected a language, as in ${example}`));
    }
  }
  return languages;
}

function readOverrides(list: Entry, complain: Complain): Override[] | undefined {
  const wanted = "begin each override with `[[overrides]]`";
  if (!Array.isArray(list.value)) return complain(list.key, wanted);
  return list.value.flatMap((item) => {
    if (!(item.value instanceof Map)) return complain(item, wanted) ?? [];
    if (!item.value.has("paths"))
      complain(item, 'an override needs `paths`, such as `paths = ["src/hopper"]`');
    return readTable(item.value, OVERRIDE_READERS, complain);
  });
}

const SETTINGS_READERS: Readers<Settings> = {
  target: readTarget,
  threads: readShape,
  warnings: readWarnings,
};
const OVERRIDE_READERS: Readers<Override> = { paths: readGlobs, ...SETTINGS_READERS };
const FILE_READERS: Readers<Contents> = {
  ...SETTINGS_READERS,
  exclude: readGlobs,
  languages: readLanguages,
  overrides: readOverrides,
};

function readTable<Values>(table: Table, readers: Readers<Values>, complain: Complain): Partial<Values> {
  const values: Partial<Values> = {};
  for (const [name, entry] of table) {
    const key = name as keyof Values;
    if (Object.hasOwn(readers, name)) values[key] = readers[key](entry, complain);
    else if (WARNING_CODES.has(name))
      complain(entry.key, `${quote(name)} belongs in a table of \`warnings\``);
    else complain(entry.key, misplaced(name) ?? unknown("key", name, Object.keys(readers)));
  }
  return values;
}

/** What is wrong is left out, and the rest is kept. */
export function readContents(text: string, complain: Complain): Contents {
  let table: Table;
  try {
    table = readToml(text);
  } catch (error) {
    const { index = 0, message } = error as Error & { index?: number };
    const reason = message.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());
    // A pasted blank or quote looks right.
    const odd = /^[^\0-\x7f]/u.exec(text.slice(index))?.[0];
    const which = odd ? ` (${codePointOf(odd)})` : "";
    return complain({ start: index, end: index }, `this is not TOML: ${reason}${which}`) ?? {};
  }
  return readTable(table, FILE_READERS, complain);
}
