import {
  ABOUT_INPUTS,
  ABOUT_TROUBLE,
  COMMANDS,
  type Flag,
  OWN_FLAGS,
  spelled,
} from "../../src/cli/commands.ts";
import { fenced, table } from "./markdown.ts";

const flagTable = (flags: readonly Flag[]) =>
  table(
    ["Flag", "Effect"],
    flags.map((flag) => [`\`${spelled(flag)}\``, flag[2]]),
  );

export const commandsPage = (): string[] => [
  "# Commands and flags",
  ABOUT_INPUTS,
  ABOUT_TROUBLE,
  flagTable(OWN_FLAGS),
  ...[...COMMANDS].flatMap(([name, { usage, summary, flags, fails }]) => [
    `## ${name}`,
    fenced("text", usage.map((line) => `ptx-ls ${name} ${line}`).join("\n")),
    `${summary}.${fails ? ` The exit status is 1 if ${fails}.` : ""}`,
    ...(flags.length > 0 ? [flagTable(flags)] : []),
  ]),
];
