// What the Node addon is compiled from, and a digest that tells whether a binary was built from it.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tools.ts";

/** Holds the digest of the sources that the committed prebuilds were made from. */
export const PREBUILD_STAMP: string = join(ROOT, "prebuilds", "sources.sha256");

/** Paths from the root, with forward slashes, so that the digest is the same on Windows. */
export function addonSources(): string[] {
  const parserFiles = readdirSync(join(ROOT, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => /\.[ch]$/.test(file))
    .map((file) => `src/${file.replaceAll("\\", "/")}`);
  return ["binding.gyp", "bindings/node/binding.c", ...parserFiles.sort()];
}

export function digest(folder: string, files: string[]): string {
  const hash = createHash("sha256");
  for (const file of files) hash.update(`${file}\0`).update(readFileSync(join(folder, file)));
  return `${hash.digest("hex")}\n`;
}
