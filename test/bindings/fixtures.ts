import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "../../scripts/tools.ts";

// The string and the comment go through the external scanner.
export const KERNEL = '.entry empty() { .pragma "nounroll"; /* done */ ret; }';
export const KERNEL_TREE =
  "(source_file (kernel_definition name: (identifier) parameters: (parameter_list) body: (block (pragma_directive value: (string_literal)) (comment) (instruction opcode: (opcode)))))";

/** The text of each file in queries/, by the name of the constant that every binding gives it. */
export const QUERY_SOURCES = Object.fromEntries(
  readdirSync(join(ROOT, "queries")).map((file) => [
    `${basename(file, ".scm").toUpperCase()}_QUERY`,
    readFileSync(join(ROOT, "queries", file), "utf8"),
  ]),
);

export const exportedQueries = (module: object) =>
  Object.fromEntries(Object.entries(module).filter(([name]) => name.endsWith("_QUERY")));
