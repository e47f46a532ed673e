import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tools.ts";

/** The licences of the packages that these bundled files, given from the repository's root, come from. */
export function licencesOf(files: readonly string[]): string {
  const packages = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...packages]
    .sort()
    .map((folder) => {
      const licence = readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name));
      if (!licence) throw new Error(`${folder} has no licence file`);
      const name = folder.replace(/.*node_modules\//, "");
      return `\n\n--- This bundle includes ${name} ---\n\n${readFileSync(join(ROOT, folder, licence), "utf8")}`;
    })
    .join("");
}
