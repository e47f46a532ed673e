// What an editor shows of a document's machine code: the SASS beside it, and marks in it.
import { addTo, counted, withCommas } from "../../document/index.ts";
import type { PtxasNote } from "../../machine/index.ts";
import { MARKUPS } from "../markup.ts";
import { type Listing, noteText, type Row } from "./listing.ts";
import type { SourcePlace } from "./origins.ts";

/** VS Code gives no colours to a text of more than 300,000 lines. */
const MAX_ROWS = 250_000;
const CUT = `Only the first ${withCommas(MAX_ROWS)} lines of SASS are shown. For the rest, run ptx-ls sass --kernel.`;

/** Lines count from 0. */
export interface MachineCode {
  /** The text to show beside the PTX. It begins with the `message`. */
  readonly rows: readonly string[];
  /** For each row, the line where its PTX statement begins, or -1. */
  readonly lines: readonly number[];
  /** By those lines, where the source is, if it is found and has not changed. */
  readonly sources: Readonly<Record<number, SourcePlace>>;
  /** To show above each function. */
  readonly figures: readonly Mark[];
  /** To show after a line: its spills, and ptxas's notes. */
  readonly marks: readonly Mark[];
  /** For the user: what is missing, and why. */
  readonly message?: string;
}

export interface Mark {
  readonly line: number;
  readonly text: string;
}

/** What came of a document's modules. */
export interface Built {
  readonly listings: Listing[];
  /** Those that are about no one function. */
  readonly notes: PtxasNote[];
  readonly problems: string[];
}

function marksOf({ listings, notes }: Built): Mark[] {
  const texts = new Map<number, string[]>();
  for (const spillKind of ["spill", "refill"]) {
    const counts = new Map<number, number>();
    for (const { kind, origin } of listings.flatMap(({ rows }) => rows))
      if (kind === spillKind && origin) counts.set(origin.line, (counts.get(origin.line) ?? 0) + 1);
    for (const [line, count] of counts) addTo(texts, line, counted(count, spillKind));
  }
  for (const note of notes.concat(listings.flatMap(({ built }) => built.notes)))
    if (note.line) addTo(texts, note.line - 1, noteText(note));
  return [...texts].map(([line, all]) => ({ line, text: all.join(", ") })).sort((a, b) => a.line - b.line);
}

export function machineCodeOf(built: Built): MachineCode {
  const { listings, notes } = built;
  // The PTX stands beside it.
  const code = listings
    .flatMap(({ rows }, index): Row[] => (index > 0 ? [{ kind: "note", text: "" }, ...rows] : [...rows]))
    .filter(({ kind }) => kind !== "ptx");
  const problems = [...new Set(built.problems), ...(code.length > MAX_ROWS ? [CUT] : [])].map(
    MARKUPS.plaintext.code,
  );
  const preface = [...problems, ...notes.map(noteText)].map(
    (text): Row => ({ kind: "note", text: `// ${text}` }),
  );
  const rows = preface.concat(code.slice(0, MAX_ROWS));
  return {
    rows: rows.map(({ text }) => text),
    lines: rows.map(({ origin }) => origin?.line ?? -1),
    sources: Object.fromEntries(
      rows.flatMap(({ origin }) => (origin?.place ? [[origin.line, origin.place]] : [])),
    ),
    figures: listings.map(({ line, figures }) => ({ line, text: figures })),
    marks: marksOf(built),
    message: problems.join("\n") || undefined,
  };
}
