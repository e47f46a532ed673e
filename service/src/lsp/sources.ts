// Finds on this machine the source files that `.file` directives name.
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { FindSource, Source } from "../features/index.ts";

/** A larger file is still opened from a `.loc`, but hover does not quote it. */
const largestQuoted = 8 * 2 ** 20;
const mostPathParts = 64;

/** Undefined for an address that is no local file's, such as that of an unsaved buffer. */
function localPath(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}

/**
 * Where `path` may be, likeliest first. A relative path starts from wherever the compiler ran, often a folder
 * above its output. After that come ever shorter ends of the path, for a file compiled on another machine.
 */
function* candidates(
  path: string,
  ownFolder: string | undefined,
  workspaces: readonly string[],
): Generator<string> {
  // Windows compilers write `\`, `\\` and `/` alike. Joining runs also keeps `\\host\share` off the network.
  const parts = path.split(/[\\/]+/);
  if (parts.length > mostPathParts) return;
  const isRooted = /^([A-Za-z]:)?[\\/]/.test(path);
  const near = ownFolder === undefined ? workspaces : [ownFolder, ...workspaces];
  const whole = parts.join("/");
  if (!isRooted)
    for (const folder of [...near, ...(ownFolder ? ancestors(ownFolder) : [])]) yield resolve(folder, whole);
  else if (parts[0] === "" || process.platform === "win32") yield resolve(whole);
  for (let first = 1; first < parts.length; first++) {
    for (const folder of near) yield resolve(folder, parts.slice(first).join("/"));
  }
}

/** Only a regular file will do: reading a pipe or a device might never end. */
function sourceAt(path: string): Source | undefined {
  let size: number;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    size = stats.size;
  } catch {
    return undefined;
  }
  const lineText = (line: number) => {
    if (size === 0 || size > largestQuoted) return undefined;
    try {
      return readFileSync(path, "utf8").split(/\r\n?|\n/, line)[line - 1];
    } catch {
      return undefined;
    }
  };
  return { uri: pathToFileURL(path).href, lineText };
}

export function sourceFinder(documentUri: string, workspaceUris: readonly string[]): FindSource {
  const own = localPath(documentUri);
  const workspaces = workspaceUris.flatMap((uri) => localPath(uri) ?? []);
  return (path) => {
    for (const candidate of candidates(path, own && dirname(own), workspaces)) {
      const source = sourceAt(candidate);
      if (source) return source;
    }
    return undefined;
  };
}
