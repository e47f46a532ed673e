import type { Position, Range, TextEdit } from "vscode-languageserver-types";
import { analyze, type Occurrence, type PtxSymbol } from "../analysis/index.ts";
import type { PtxDocument, Span } from "../document/index.ts";
import { findSpecialRegister } from "../isa/index.ts";
import { quote } from "../isa/wording.ts";
import { nodesAround } from "./nodes.ts";

/** The message tells the user why the rename would be wrong. */
export class RenameError extends Error {
  override readonly name = "RenameError";
}

const validName = /^([A-Za-z][\w$]*|[_$%][\w$]+)$/;
const reservedWords = new Set(["WARP_SZ", "function_name", "inlined_at"]);

function lineOf(document: PtxDocument, span: Span): string {
  return `line ${document.positionAt(span.start).line + 1}`;
}

/** The places in a symbol's scope that spell `name` or, if the symbol is a range, one of its members. */
function spellings(document: PtxDocument, { scope, range }: PtxSymbol, name: string): Span[] {
  const pattern = new RegExp(
    `(?<![\\w$%.])${name.replaceAll("$", "\\$")}${range ? "(\\d+|(?=\\s*<))" : "()"}(?![\\w$])`,
    "g",
  );
  return [...document.getText(scope).matchAll(pattern)]
    .filter(([, index]) => !range || !index || Number(index) < range.count)
    .map(({ 0: word, index }) => ({ start: scope.start + index, end: scope.start + index + word.length }));
}

/** A name in a macro or a broken statement may be the symbol, and would be left behind. */
function refuseUnreadUses(document: PtxDocument, symbol: PtxSymbol): void {
  const analysis = analyze(document);
  for (const span of spellings(document, symbol, symbol.name)) {
    if (analysis.occurrenceAt(span.start)) continue;
    const types = nodesAround(document, span.start).map((node) => node.type);
    const subject = `${quote(symbol.name)} is also on ${lineOf(document, span)}`;
    if (types.includes("preprocessor_line")) throw new RenameError(`${subject}, in a preprocessor line.`);
    if (types.includes("ERROR") && !types.includes("comment")) {
      throw new RenameError(`${subject}, which has a syntax error. Fix that first.`);
    }
  }
}

function renameTarget(document: PtxDocument, position: Position) {
  const analysis = analyze(document);
  const occurrence = analysis.occurrenceAt(document.offsetAt(position));
  if (!occurrence) throw new RenameError("There is no name here to rename.");
  const { symbol } = occurrence;
  const name = quote(occurrence.name);
  if (!symbol) {
    const why = findSpecialRegister(occurrence.name)
      ? "is a special register"
      : "has no declaration in scope";
    throw new RenameError(`${name} ${why}, so it cannot be renamed.`);
  }
  if (symbol.range?.index !== undefined) {
    const whole = quote(`${symbol.range.stem}<${symbol.range.count}>`);
    throw new RenameError(
      `${name} is one of ${whole}. Rename them all at the declaration, on ${lineOf(document, symbol.declaration)}.`,
    );
  }
  if (/^\.extern\b/.test(document.getText(symbol.statement)) && symbol.space !== ".shared") {
    throw new RenameError(`${name} is defined in another module, which would keep the old name.`);
  }
  const occurrences = analysis.occurrencesOf(symbol);
  const inRange = occurrences.find((each) => !symbol.range && document.getText(each) !== symbol.name);
  if (inRange) throw new RenameError(`${name} is one of a range of labels, on ${lineOf(document, inRange)}.`);
  refuseUnreadUses(document, symbol);
  return { occurrence, symbol, occurrences };
}

function isWithin(inner: Span, outer: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Refuses a name that is taken in the same scope, would be hidden at a use, or would hide a name in use. */
function refuseClashes(
  document: PtxDocument,
  symbol: PtxSymbol,
  occurrences: Occurrence[],
  name: string,
): void {
  const analysis = analyze(document);
  const refuse = (other: PtxSymbol) => {
    throw new RenameError(
      `${quote(other.name)} is already declared, on ${lineOf(document, other.declaration)}.`,
    );
  };
  const scopeEnd = { start: symbol.scope.end - 1, name: symbol.name };
  for (const use of [...occurrences, scopeEnd]) {
    // A member keeps its number, and a range's declaration stands for its first member.
    const number = symbol.range ? use.name.slice(symbol.name.length) || "0" : "";
    const other = analysis.resolve(name + number, use.start);
    if (other && isWithin(other.scope, symbol.scope)) refuse(other);
  }
  for (const span of spellings(document, symbol, name)) {
    const use = analysis.occurrenceAt(span.start);
    if (!use) continue;
    if (!use.symbol) {
      throw new RenameError(`${quote(use.name)} already means something else, on ${lineOf(document, span)}.`);
    }
    if (isWithin(symbol.scope, use.symbol.scope)) refuse(use.symbol);
  }
}

/** The name that a rename at `position` would change. Throws a `RenameError` if there is none that may be. */
export function prepareRename(
  document: PtxDocument,
  position: Position,
): { range: Range; placeholder: string } {
  const { occurrence, symbol } = renameTarget(document, position);
  return { range: document.rangeOf(occurrence), placeholder: symbol.name };
}

/** At the `%r` of `%r<10>`, this renames all ten. Throws a `RenameError` if the meaning would change. */
export function rename(document: PtxDocument, position: Position, newName: string): TextEdit[] {
  const { symbol, occurrences } = renameTarget(document, position);
  if (newName === symbol.name) return [];
  if (!validName.test(newName)) throw new RenameError(`${quote(newName)} is not a PTX name.`);
  if (reservedWords.has(newName) || findSpecialRegister(newName)) {
    throw new RenameError(`${quote(newName)} is reserved.`);
  }
  if (symbol.range && /\d$/.test(newName)) {
    throw new RenameError("The name of a range cannot end in a digit, which would run into its numbers.");
  }
  refuseClashes(document, symbol, occurrences, newName);
  return occurrences.map(({ start }) => ({
    range: document.rangeOf({ start, end: start + symbol.name.length }),
    newText: newName,
  }));
}
