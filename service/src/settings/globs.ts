// The globs of `exclude` and of an override's `paths`.
import picomatch from "picomatch/posix.js";

/** Takes one path from the settings file's folder, with `/` between its parts, and the last of those. */
export type Glob = (path: string, name: string) => boolean;

/** What would match nothing, or not what its writer means. */
export function faultOfGlob(glob: string): string | undefined {
  if (glob.includes("\\")) return "write `/` between folders, on Windows too";
  if (glob.startsWith("!")) return "a glob cannot begin with `!`";
  if (/^[a-z]:\/|(^|\/)\.\.(\/|$)/i.test(glob))
    return "a glob counts from this file's folder, and stays in it";
  return /^\.?\/*$/.test(glob) ? "write `**` for every file" : undefined;
}

/** As in `.gitignore`, a name with no `/` before its end is sought at every depth. */
export function compileGlob(glob: string): Glob {
  const trimmed = glob.replace(/\/+$/, "");
  // The library would take these for those of a regular expression.
  const matches = picomatch(trimmed.replace(/^\.?\/+/, "").replace(/[()|]/g, "\\$&"), {
    dot: true,
    noextglob: true,
  });
  return trimmed.includes("/") ? (path) => matches(path) : (_, name) => matches(name);
}
