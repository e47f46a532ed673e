import { readFileSync } from "node:fs";

export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

export const fenced = (language: string, code: string): string =>
  `\`\`\`${language}\n${code.trimEnd()}\n\`\`\``;

export const quoted = (words: readonly string[]): string => words.map((word) => `\`${word}\``).join(", ");

/** `path` counts from the repository's root. */
export const urlOf = (path: string): URL => new URL(`../../../${path}`, import.meta.url);

/** Types as their source spells them, with their comments. Each must stand between blank lines, and hold none. */
export function declarations(path: string, ...names: string[]): string {
  const paragraphs = readFileSync(urlOf(`service/src/${path}`), "utf8").split("\n\n");
  const found = names.map((name) => {
    const start = new RegExp(`^(export )?(interface|type) ${name}\\b`, "m");
    const text = paragraphs.find((paragraph) => start.test(paragraph));
    if (!text) throw new Error(`${path} does not declare ${name}`);
    return text.trimEnd().replace(/^export |\breadonly /gm, "");
  });
  return found.join("\n\n");
}
