// Completion and rename in a host file. What they write is spelled so that the literal stays valid.
import type { CompletionItem, CompletionList, TextEdit } from "vscode-languageserver-types";
import { modelOf, occurrenceAt, scopeOf } from "../analysis/index.ts";
import type { Position, Range } from "../document/index.ts";
import * as features from "../features/index.ts";
import { opcodes } from "../isa/index.ts";
import type { Fragment } from "./fragment.ts";
import type { HostFile } from "./host-file.ts";
import { at, type Place } from "./place.ts";
import { placeholderOf } from "./placeholders.ts";

/** A first instruction that is half typed shows little sign of its processor, so the file's language counts. */
function mayBePtx({ language }: HostFile, fragment: Fragment): boolean {
  if (fragment.isPtx) return true;
  const [isFirst, opcode = "", dotted] = /^[\s{]*(\w*)(\.[\w.]*)?$/.exec(fragment.code.trimEnd()) ?? [];
  if (isFirst === undefined || fragment.reading.faults.length > 0) return false;
  return dotted ? opcodes.has(opcode) : language === "cuda" || language === "python";
}

function operandItems({ fragment: { reading } }: Place): CompletionItem[] {
  if (reading.notation !== "gcc" && reading.notation !== "llvm") return [];
  return (reading.operands ?? []).map(({ constraint, expression }, index) => ({
    label: placeholderOf(reading, index),
    kind: 6,
    detail: expression ? `${constraint}(${expression})` : constraint,
    sortText: ` ${String(index).padStart(4, "0")}`,
  }));
}

function complete(place: Place): CompletionList {
  const { fragment, offset, hostOffset } = place;
  const { isIncomplete, items } = features.completion(place.document, place.position);
  // Only lists of names are incomplete, and a number after `%` or `$` is not taken for the start of one.
  const typed = /[%$]\d*$/.exec(fragment.text.slice(Math.max(offset - 8, 0), offset))?.[0];
  const first = items[0]?.textEdit;
  const word =
    first && "range" in first
      ? place.spanOf(first.range)
      : { start: offset - (typed?.length ?? 0), end: offset };
  const span = word.start === word.end ? { start: hostOffset, end: hostOffset } : fragment.inHost(word);
  const literal = fragment.literalAt(span.start);
  // An editor cannot complete a word that began in another literal.
  if (!literal || hostOffset > literal.end) return { isIncomplete: false, items: [] };
  const range = place.rangeOf(span);
  const offered =
    isIncomplete && (typed || word.start === word.end) ? [...operandItems(place), ...items] : items;
  const hasOnePercent = /^%(?!%)/.test(place.source.slice(span.start, span.end));
  return {
    isIncomplete,
    items: offered.map((item) => {
      const newText = fragment.spell(item.label, span.start) ?? item.label;
      return { ...item, filterText: hasOnePercent ? item.label : newText, textEdit: { range, newText } };
    }),
  };
}

export function completion(file: HostFile, position: Position): CompletionList | undefined {
  return at(file, position, complete, (fragment) => mayBePtx(file, fragment));
}

/** A rename sees one reading of one statement, so it must be sure that the name is nowhere else. */
function refuseUnseenUses(
  file: HostFile,
  position: Position,
  { document, fragment, offset, use }: Place,
): void {
  if (use) throw new features.RenameError("This is an operand of the statement, and not a name of PTX.");
  const model = modelOf(document);
  const declaration = occurrenceAt(model, offset + fragment.margin)?.declaration;
  if (!declaration) return;
  const statement = file.statementAt(file.document.offsetAt(position));
  if (fragment.hasHoles || statement?.read().length !== 1)
    throw new features.RenameError("A macro, a field or an `#if` in this statement may use the name too.");
  const opening = scopeOf(model, declaration).start - fragment.margin;
  if (opening >= 0 && !fragment.braces.opening.has(opening)) return;
  const spelling = new RegExp(`(?<![\\w$%.])${declaration.name.replaceAll("$", "\\$")}\\d*(?![\\w$])`);
  const isShared = file.statements.some(
    (other) => other !== statement && file.fragmentsOf(other).some(({ code }) => spelling.test(code)),
  );
  if (isShared)
    throw new features.RenameError("The name is declared outside braces, and another statement has it too.");
}

export function prepareRename(
  file: HostFile,
  position: Position,
): { range: Range; placeholder: string } | undefined {
  return at(file, position, (place) => {
    refuseUnseenUses(file, position, place);
    const found = features.prepareRename(place.document, place.position);
    return { ...found, range: place.inHost(found.range) };
  });
}

export function rename(file: HostFile, position: Position, newName: string): TextEdit[] | undefined {
  return at(file, position, (place) => {
    refuseUnseenUses(file, position, place);
    const { fragment, source } = place;
    // The user may type the name as the literal spells it.
    return features
      .rename(place.document, place.position, newName.replace(/^%%/, "%"))
      .map(({ range, newText }) => {
        const span = place.spanOf(range);
        const edit = fragment.edit(source, span, newText);
        if (!edit || source.slice(edit.start, edit.end).includes("%="))
          throw new features.RenameError("The compiler makes up a part of this name.");
        return { range: place.rangeOf(edit), newText: edit.text };
      });
  });
}
