// Finds and reads the files that `check` is given.
import { createReadStream, type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import type { Readable } from "node:stream";
import { getSystemErrorMap } from "node:util";

export interface Input {
  /** As it is shown in messages. */
  readonly name: string;
  /** Throws an error that `reasonFor` can word. */
  read(): Promise<string>;
}

/** `no such file or directory`, without Node's error code, call and path. */
export function reasonFor(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** Stops at the limit, because a pipe or a device has no size to ask for, and may have no end. */
async function readText(stream: Readable, limit: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limit) throw new Error(`larger than the limit of ${Math.floor(limit / 2 ** 20)} MiB`);
    chunks.push(chunk);
  }
  // This keeps a byte order mark, which ptxas refuses and the checker must see.
  return Buffer.concat(chunks).toString();
}

function unreadable(name: string, error: unknown): Input {
  return { name, read: () => Promise.reject(error) };
}

function file(name: string, limit: number): Input {
  return { name, read: () => readText(createReadStream(name), limit) };
}

function kindOf(entry: Dirent, path: string): "folder" | "file" | "other" {
  try {
    const target = entry.isSymbolicLink() ? statSync(path) : entry;
    return target.isDirectory() ? "folder" : target.isFile() ? "file" : "other";
  } catch {
    // A broken link. If it is named as PTX, reading it reports the cause.
    return "file";
  }
}

/** Links are followed, and `visited` sees to it that no folder is entered twice. */
function filesUnder(folder: string, limit: number, visited: Set<string>): Input[] {
  let entries: Dirent[];
  try {
    const real = realpathSync(folder);
    if (visited.has(real)) return [];
    visited.add(real);
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return [unreadable(folder, error)];
  }
  return entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      // `join` would fold `link/..` away, which the system does not.
      const path = (folder.endsWith(sep) ? folder : folder + sep) + entry.name;
      const kind = kindOf(entry, path);
      if (kind === "folder") return filesUnder(path, limit, visited);
      return kind === "file" && /\.ptx$/i.test(entry.name) ? file(path, limit) : [];
    });
}

function inputsAt(path: string, limit: number): Input[] {
  if (path === "-") return [{ name: "<stdin>", read: () => readText(process.stdin, limit) }];
  try {
    if (!statSync(path).isDirectory()) return [file(path, limit)];
  } catch (error) {
    return [unreadable(path, error)];
  }
  const found = filesUnder(path, limit, new Set());
  return found.length > 0 ? found : [unreadable(path, new Error("no .ptx files in this folder"))];
}

/** `limit` is the most bytes that one input may hold. */
export function findInputs(paths: readonly string[], limit: number): Input[] {
  const inputs = paths.flatMap((path) => inputsAt(path, limit));
  return [...new Map(inputs.map((input) => [input.name, input])).values()];
}
