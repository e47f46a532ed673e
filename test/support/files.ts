import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/tools.ts";

export const readText = (path: string): string => readFileSync(path, "utf8");

/** Git may check a file out with CRLF on Windows. */
export const readProjectFile = (path: string): string => readText(join(ROOT, path)).replaceAll("\r\n", "\n");

export function ptxFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && entry.name.endsWith(".ptx"))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}
