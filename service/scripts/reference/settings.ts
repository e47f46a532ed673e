import { readFileSync } from "node:fs";
import { HOST_LANGUAGES, hostNamesOf } from "../../src/inline/index.ts";
import { KEYS } from "../../src/settings/contents.ts";
import { quoted, table, urlOf } from "./markdown.ts";

export function settingsPage(): string[] {
  const { contributes } = JSON.parse(readFileSync(urlOf("editors/vscode/package.json"), "utf8"));
  const own = Object.entries<{ markdownDescription: string }>(contributes.configuration.properties);
  const defaults = Object.entries(contributes.configurationDefaults["[ptx]"]);
  return [
    "# Settings",
    "## ptx-ls.toml",
    "Every key is optional. [Guard a project](../projects.md#settings) has an example. The language server also takes `target`, `threads` and `warnings` [from its client](../language-server.md#settings).",
    table(
      ["Key", "Value"],
      Object.entries(KEYS).map(([key, meaning]) => [`\`${key}\``, meaning]),
    ),
    "## Languages",
    "Endings match in any case. A named file with any other ending is read as PTX.",
    table(
      ["Language", "Endings", "LSP's `languageId`"],
      HOST_LANGUAGES.map((language) => {
        const { endings, ids } = hostNamesOf(language);
        return [`\`${language}\``, quoted(endings), quoted(ids)];
      }),
    ),
    "## VS Code",
    table(
      ["Setting", "Value"],
      own.map(([key, { markdownDescription }]) => [`\`${key}\``, markdownDescription]),
    ),
    "For PTX files, the extension changes these defaults:",
    table(
      ["Setting", "Default"],
      defaults.map(([key, value]) => [`\`${key}\``, `\`${JSON.stringify(value)}\``]),
    ),
    table(
      ["Command", "Id"],
      contributes.commands.map(({ category, title, command }: Record<string, string>) => [
        `${category}: ${title}`,
        `\`${command}\``,
      ]),
    ),
  ];
}
