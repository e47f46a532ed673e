// Times work on a text from nothing, by the clock or, with `cpuTimed`, in processor time.
import { Parser } from "web-tree-sitter";
import { loadGrammar, PtxDocument } from "../../service/src/index.ts";
import { timed } from "./timing.ts";

export const grammar = await loadGrammar();

/** One bare WASM parse. */
export function timeParse(text: string, timer: typeof timed = timed): number {
  const parser = new Parser().setLanguage(grammar.language);
  const [tree, time] = timer(() => parser.parse(text));
  tree?.delete();
  parser.delete();
  return time;
}

/** On a new document, so the parse is included and nothing is cached. */
export function timeFresh(
  text: string,
  work: (document: PtxDocument) => unknown,
  timer: typeof timed = timed,
): number {
  const [document, time] = timer(() => {
    const document = new PtxDocument(grammar, text);
    work(document);
    return document;
  });
  document.dispose();
  return time;
}
