// The parsers of the languages that hold inline PTX, built once from their npm packages into .tools.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { TOOLS_FOLDER } from "../../../scripts/tools.ts";
import { scratchFolder } from "./home.ts";

const VERSIONS = { cpp: "0.23.4", python: "0.25.0" };

/** The path of the shared library. */
export function hostParser(language: keyof typeof VERSIONS): string {
  const name = `tree-sitter-${language}`;
  const library = join(TOOLS_FOLDER, "host-parsers", `${language}-${VERSIONS[language]}.so`);
  if (existsSync(library)) return library;

  const cwd = scratchFolder(name);
  const run = (program: string, ...words: string[]) =>
    execFileSync(program, words, { cwd, encoding: "utf8" });
  run("tar", "-xf", run("npm", "pack", "--silent", `${name}@${VERSIONS[language]}`).trim(), "package/src");
  mkdirSync(join(TOOLS_FOLDER, "host-parsers"), { recursive: true });
  const sources = ["package/src/parser.c", "package/src/scanner.c"];
  run("cc", "-shared", "-fPIC", "-Ipackage/src", ...sources, "-o", `${library}.tmp`);
  renameSync(`${library}.tmp`, library);
  return library;
}
