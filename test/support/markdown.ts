// Reads the code blocks of the docs, so that tests run what users are told to run.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PRESENT_ADDRESS } from "../../scripts/packaging/address.ts";
import { ROOT } from "../../scripts/tools.ts";
import { readProjectFile } from "./files.ts";

/** The fenced blocks of a page, or those in one language. `page` is a path from the repository's root. */
export function codeBlocks(page: string, language?: string): string[] {
  return [...readProjectFile(page).matchAll(/^```(\w*)\n(.*?)^```/gms)]
    .filter((block) => language === undefined || block[1] === language)
    .map(([, , code = ""]) => code);
}

/** The code block of a page in docs/ that holds `text`, with `url` in place of the page's placeholder. */
export function documentedSteps(page: string, text: string, url = ""): string {
  const steps = codeBlocks(`docs/${page}`).find((code) => code.includes(text));
  if (!steps) throw new Error(`docs/${page} has no code block with ${text}`);
  return steps.replaceAll(PRESENT_ADDRESS, url);
}

/** The shell blocks that a block of their output follows. */
export function shownRuns(page: string): { command: string; output: string }[] {
  const runs = readProjectFile(page).matchAll(
    /^```sh\n((?:(?!```).*\n)+)```\n\n```text\n((?:(?!```).*\n)+)```/gm,
  );
  return [...runs].map(([, command = "", output = ""]) => ({ command, output }));
}

/** Every page, by its path from the repository's root. */
export function pages(): string[] {
  const docs = readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" });
  return ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", ...docs.map((path) => `docs/${path}`)].filter(
    (path) => path.endsWith(".md"),
  );
}

/** The JavaScript blocks of a page that end in a comment with what they print. */
export function printingSnippets(page: string): { code: string; prints: string }[] {
  return codeBlocks(page, "js").flatMap((code) => {
    const prints = /; \/\/ (\S+)\n$/.exec(code)?.[1];
    return prints === undefined ? [] : { code, prints };
  });
}
