// What the check of each segment leaves behind, for the rules that span a function or a module.

import type { Span } from "../document/index.ts";
import type { Finding } from "../findings/index.ts";
import type { Declaration, Header, Model, Module, Unit } from "../model/index.ts";
import type { Damage, SyntaxProblem } from "../syntax-errors/index.ts";

/** All that a segment's check depends on, apart from its text and the declarations of the names in it. */
export interface Setting extends Header {
  /** Has `#define`, `#include` or `#if` lines, so names may stand for anything. */
  readonly hasMacros: boolean;
}

export interface ModuleSubject {
  readonly model: Model;
  readonly module: Module;
  readonly setting: Setting;
  /** Declarations that are wrong or doubled, so that their uses are not judged. It grows as the check goes on. */
  readonly distrusted: Set<Declaration>;
  /** The types of note that the text has ever had, which are few. */
  readonly noted: Set<NoteType<unknown>>;
}

export interface NamedSpan extends Span {
  readonly name: string;
}

export interface Undeclared extends NamedSpan {
  readonly isBranchTarget: boolean;
}

/** A class of a rule's own, for what it remembers. */
export type NoteType<Note> = new () => Note;

/** What the rules remember of a segment, or of a host's statement, for their checks of the whole. */
export class Notes {
  #byType: Map<NoteType<unknown>, unknown> | undefined;

  find<Note>(type: NoteType<Note>): Note | undefined {
    return this.#byType?.get(type) as Note | undefined;
  }

  /** It is made on first use. */
  of<Note>(type: NoteType<Note>): Note {
    this.#byType ??= new Map();
    return this.find(type) ?? (this.#byType.set(type, new type()).get(type) as Note);
  }
}

/** How many of a segment's instructions use a declaration, and which of them was the last. */
export interface Tally {
  instructions: number;
  latest: number;
}

export class SegmentResult {
  readonly findings: Finding[] = [];
  readonly undeclared: Undeclared[] = [];
  /** Words that another error has explained, such as a label with no colon. */
  readonly explained: string[] = [];
  /** The declarations that it uses. */
  readonly uses = new Map<Declaration, Tally>();
  /** Its own declarations that are wrong. */
  readonly faulty: Declaration[] = [];
  readonly notes = new Notes();
}

/** A result, and how far its segment has moved since. */
export interface Checked {
  readonly result: SegmentResult;
  readonly shift: number;
  /** It has no finding, and no name that is undeclared or wrongly declared. */
  readonly isClean: boolean;
}

/** One unit, or the segments between two. */
export interface Part extends Span {
  readonly unit: Unit | undefined;
  readonly checked: Checked[];
}

export interface CheckedModule extends ModuleSubject {
  readonly parts: readonly Part[];
  /** Those of all its parts. */
  readonly checked: readonly Checked[];
  readonly syntaxErrors: readonly SyntaxProblem[];
  readonly damage: Damage;
}

/** The notes of one type that some segments have. Add `shift` to an offset in them. */
export function notesIn<Note>(
  checked: readonly Checked[],
  type: NoteType<Note>,
): { readonly notes: Note; readonly shift: number }[] {
  const found = [];
  for (const { result, shift } of checked) {
    const notes = result.notes.find(type);
    if (notes) found.push({ notes, shift });
  }
  return found;
}

/** The same for a whole module, with no look at its segments if the type is one that none can have. */
export function notesInModule<Note>(
  { noted, checked }: CheckedModule,
  type: NoteType<Note>,
): ReturnType<typeof notesIn<Note>> {
  return noted.has(type) ? notesIn(checked, type) : [];
}
