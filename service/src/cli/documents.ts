// What the tasks of `stats` and `sass` share: one piece of an input as a document, and what they hand back.
import { otherFormat, type PtxDocument } from "../document/index.ts";
import { documentForStats, hasModuleOrFunction, type StatsOptions } from "../reports/index.ts";
import { bundledGrammar } from "./grammar.ts";
import type { Job } from "./job.ts";

/** A line for standard error. A `note` is what ptxas said, and `advice` is given once. */
export interface Message {
  readonly kind: "note" | "advice" | "failure";
  readonly line: string;
}

export interface PieceReport<Item> {
  /** One for each function. */
  readonly items: readonly Item[];
  readonly messages: readonly Message[];
  readonly hasPtx: boolean;
}

/** The document lasts until `use` is done. Its line numbers, in reports, count from the start of the input. */
export async function reportOn<Item>(
  { text, line, settings, request }: Job<StatsOptions>,
  use: (document: PtxDocument, messages: Message[]) => Promise<Item[]>,
): Promise<PieceReport<Item>> {
  const threads = request.threads ?? settings.threads;
  const document = documentForStats(await bundledGrammar(), text, { threads }, line);
  try {
    const format = otherFormat(document);
    if (format) throw new Error(`this is not PTX assembly: it looks like ${format}`);
    const messages: Message[] = [];
    return { items: await use(document, messages), messages, hasPtx: hasModuleOrFunction(document) };
  } finally {
    document.dispose();
  }
}
