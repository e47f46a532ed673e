// The text of `--help`.
import { ABOUT_INPUTS, ABOUT_TROUBLE, COMMANDS, type Flag, OWN_FLAGS, spelled } from "./commands.ts";

const [WIDTH, TEXT_COLUMN] = [100, 28];

function wrapped(text: string, indent = 0): string {
  const lines = text.replaceAll("`", "").match(new RegExp(`\\S.{0,${WIDTH - indent - 1}}(?= |$)`, "g")) ?? [];
  return `${lines.join(`\n${" ".repeat(indent)}`)}\n`;
}

const row = (heading: string, text: string) => heading.padEnd(TEXT_COLUMN) + wrapped(text, TEXT_COLUMN);
const flagRows = (flags: readonly Flag[]) => flags.map((flag) => row(`  ${spelled(flag)}`, flag[2])).join("");

/** Those of all commands, unless `only` is the name of one. */
const entriesFor = (only?: string) =>
  [...COMMANDS].filter(([name]) => name === only || !COMMANDS.has(only ?? ""));

export function usageOf(only?: string): string {
  const lines = entriesFor(only).flatMap(([name, { usage }]) => usage.map((line) => `${name} ${line}`));
  return `Usage: ${[...lines, "--stdio | --help | --version"].map((line) => `ptx-ls ${line}`).join("\n       ")}\n`;
}

export function helpOf(only?: string): string {
  const commands = entriesFor(only).map(
    ([name, { summary, flags, fails }]) =>
      row(name, summary) + flagRows(flags) + (fails ? row("", `Exits with 1 if ${fails}`) : ""),
  );
  return [
    usageOf(only),
    wrapped(ABOUT_INPUTS),
    ...commands,
    flagRows(OWN_FLAGS),
    wrapped(ABOUT_TROUBLE),
  ].join("\n");
}
