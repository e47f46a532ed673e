// What is made from the list of rules.
import { readFileSync, writeFileSync } from "node:fs";
import { EXPLANATIONS, explanationText } from "../../src/rules/index.ts";
import { table, urlOf } from "./markdown.ts";

const explanations = [...EXPLANATIONS].sort(([a], [b]) => (a < b ? -1 : 1));

function overview(severity: string): string {
  const rows = explanations
    .filter(([, explanation]) => explanation.severity === severity)
    .map(([code, { summary }]) => [`[\`${code}\`](#${code})`, summary]);
  return table(["Code", "Meaning"], rows);
}

export const rulesPage = (): string[] => [
  "# Rules",
  "`ptx-ls explain CODE` prints the same text. Codes are stable, and messages may be reworded.",
  `## Errors\n\n${overview("error")}`,
  `## Warnings\n\n${overview("warning")}`,
  ...explanations.map(([code, explanation]) => `## ${code}\n\n${explanationText(explanation)}`),
];

export function writeWarningsSchema(): void {
  const url = urlOf("editors/vscode/package.json");
  const manifest = JSON.parse(readFileSync(url, "utf8"));
  manifest.contributes.configuration.properties["ptx.warnings"].properties = Object.fromEntries(
    explanations.flatMap(([code, { severity, summary, warnsOf }]) => {
      const markdownDescription = severity === "warning" ? summary : warnsOf && `Warns of ${warnsOf}`;
      return markdownDescription ? [[code, { type: "boolean", default: true, markdownDescription }]] : [];
    }),
  );
  writeFileSync(url, `${JSON.stringify(manifest, null, 2)}\n`);
}
