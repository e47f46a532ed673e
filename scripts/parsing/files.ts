import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const readText = (path: string): string => readFileSync(path, "utf8");

export function ptxFilesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && entry.name.endsWith(".ptx"))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}
