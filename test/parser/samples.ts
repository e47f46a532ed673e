import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../../scripts/parsing/files.ts";
import { root } from "../../scripts/tools.ts";

export const readProjectFile = (path: string) => readText(join(root, path)).replaceAll("\r\n", "\n");

export const EXAMPLE = readProjectFile("examples/reduce.ptx");

/** The cases of test/corpus. */
export const corpus = readdirSync(join(root, "test", "corpus")).flatMap((file) =>
  Array.from(
    readProjectFile(`test/corpus/${file}`).matchAll(/^={80}\n(.*)\n={80}\n([\s\S]*?)^-{80}\n([^=]*)/gm),
    ([, name, source, tree]) => ({ name, source, tree, isValid: !/ERROR|MISSING/.test(tree) }),
  ),
);

export const validSources = [EXAMPLE, ...corpus.filter(({ isValid }) => isValid).map(({ source }) => source)];

export const readmeSnippets = Array.from(
  readProjectFile("README.md").matchAll(/```js\n(.*?; \/\/ (\S+))\n```/gs),
  ([, code, prints]) => ({ code, prints }),
);
