import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/tools.ts";
import { readProjectFile } from "../support/files.ts";

export const EXAMPLE = readProjectFile("examples/reduce.ptx");

/** The cases of test/corpus. */
export const CORPUS = readdirSync(join(ROOT, "test", "corpus")).flatMap((file) =>
  Array.from(
    readProjectFile(`test/corpus/${file}`).matchAll(/^={80}\n(.*)\n={80}\n([\s\S]*?)^-{80}\n([^=]*)/gm),
    ([, name, source, tree]) => ({ name, source, tree, isValid: !/ERROR|MISSING/.test(tree) }),
  ),
);

export const VALID_SOURCES = [
  EXAMPLE,
  ...CORPUS.filter(({ isValid }) => isValid).map(({ source }) => source),
];
