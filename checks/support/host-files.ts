import { readFileSync } from "node:fs";
import { findInputs } from "../../service/src/cli/inputs.ts";
import { loadGrammar, PtxDocument } from "../../service/src/index.ts";
import { HostFile, type HostLanguage, hostLanguageOf, mayHoldPtx } from "../../service/src/inline/index.ts";

const grammar = await loadGrammar();

export function hostFile(text: string, language: HostLanguage = "c", target?: string): HostFile {
  return new HostFile(new PtxDocument(grammar, text), language, target);
}

/** The source files under some folders that have inline assembly. */
export async function* hostFilesIn(
  folders: readonly string[],
): AsyncGenerator<{ name: string; file: HostFile }> {
  for (const { name, open } of await findInputs(folders, { withHosts: true })) {
    // This throws for a folder that is missing or empty.
    open();
    const language = hostLanguageOf(name);
    const text = language ? readFileSync(name, "utf8") : "";
    if (mayHoldPtx(text)) yield { name, file: hostFile(text, language) };
  }
}
