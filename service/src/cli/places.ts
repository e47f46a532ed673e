// Where a finding is, as the command line says it: in the file that was checked, and in the source of that.
import { isAbsolute, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { PtxDocument, Span } from "../document/index.ts";
import type { SourceLine, TracedFinding } from "../rules/index.ts";

/** A text that was checked. `linesBefore` are those of its file that come before it. */
export interface CheckedText {
  readonly file: string;
  readonly linesBefore: number;
  readonly document: PtxDocument;
}

/** Lines and columns count from 1, the latter in UTF-16 code units. The end is excluded. */
export interface Lines {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export function linesOf({ document, linesBefore }: CheckedText, span: Span): Lines {
  const { start, end } = document.rangeOf(span);
  return {
    line: linesBefore + start.line + 1,
    column: start.character + 1,
    endLine: linesBefore + end.line + 1,
    endColumn: end.character + 1,
  };
}

/** Where the file was found, from the working folder if it is within that. */
export function shownPath({ path, file }: SourceLine): string {
  if (!file) return path;
  const found = fileURLToPath(file.uri);
  return fromWorkingFolder(found) ?? found;
}

/** Undefined for a path outside it. */
export function fromWorkingFolder(path: string): string | undefined {
  const near = relative(".", path);
  return near.startsWith(`..${sep}`) || isAbsolute(near) ? undefined : near;
}

/**
 * The same for the findings of one mistake in several modules or files, as for several architectures. Undefined if it
 * has no source. Two files may have been compiled from two versions of a source, unless it is still what they name.
 */
export function mistakeKey(file: string, { code, source }: TracedFinding, spansFiles: boolean) {
  if (!source) return undefined;
  const isShared = spansFiles && source.file?.isInPlace(source.line);
  return JSON.stringify([code, source.line, shownPath(source), isShared || file]);
}
