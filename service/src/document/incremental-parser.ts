import { Edit, type Language, Parser, type Tree } from "web-tree-sitter";
import { hasRoomToParse, OUT_OF_ROOM, TextTooLargeError, whyNoParse } from "./limits.ts";
import { type AppliedEdit, editedSpans, mergeSpans, type Span } from "./positions.ts";
import { Text } from "./text.ts";

declare const performance: { now(): number };

const LARGE_EDIT = 100_000;

/** Keeps a tree up with a changing text, by parses that can be paused. Owns all of a document's WASM memory. */
export class IncrementalParser {
  /** The time spent on the latest tree, without the pauses. */
  milliseconds = 0;
  #text = Text.EMPTY;
  readonly #language: Language;
  /** Made for the first parse, which some documents never need. */
  #parser: Parser | undefined;
  #tree: Tree | undefined;
  /** The edits that neither the tree nor a paused parse has seen. */
  #pending: Edit[] = [];
  /** The text of a paused parse. It goes on with that, so that typing cannot keep it from ending. */
  #paused: Text | undefined;
  #parsedLength = 0;
  /** The tree before this one, and the edits between the two. */
  #previous: { tree: Tree; edits: AppliedEdit[] } | undefined;
  /** Why the present text cannot be parsed. It is kept, since finding that out may take seconds. */
  #refusal: string | undefined;

  constructor(language: Language) {
    this.#language = language;
  }

  get currentTree(): Tree | undefined {
    return this.#pending.length === 0 ? this.#tree : undefined;
  }

  /** How far the paused parse has come, from 0 to 1. */
  get progress(): number {
    return this.#paused?.length ? Math.min(this.#parsedLength / this.#paused.length, 1) : 0;
  }

  edit({ start, oldEnd, newEnd }: AppliedEdit, after: Text): void {
    const before = this.#text;
    this.#text = after;
    this.#refusal = undefined;
    // Too little of the tree would be used again to be worth holding two.
    const isWhole = start === 0 && oldEnd === before.length;
    if (isWhole || oldEnd - start > Math.max(before.length / 4, LARGE_EDIT)) this.#forget();
    if (!this.#tree && !this.#paused) return;
    // Whether a `\r` ends its line depends on what follows it.
    const startIndex = before.slice(start - 1, start) === "\r" ? start - 1 : start;
    this.#pending.push(
      new Edit({
        startIndex,
        oldEndIndex: oldEnd,
        newEndIndex: newEnd,
        startPosition: before.pointAt(startIndex),
        oldEndPosition: before.pointAt(oldEnd),
        newEndPosition: after.pointAt(newEnd),
      }),
    );
  }

  /** The tree of the present text, or undefined if `shouldPause` stopped the work first. Throws a `TextTooLargeError`. */
  parse(shouldPause?: () => boolean): Tree | undefined {
    const progressCallback = ({ currentOffset }: { currentOffset: number }) => {
      // web-tree-sitter reports this one offset in bytes.
      this.#parsedLength = Math.max(this.#parsedLength, currentOffset / 2);
      if (!hasRoomToParse(this.#text.length)) this.#refusal = OUT_OF_ROOM;
      return this.#refusal !== undefined || shouldPause?.();
    };
    while (!this.currentTree) {
      if (!this.#tree && !this.#paused) this.#refusal ??= whyNoParse(this.#text);
      if (this.#refusal) {
        this.#forget();
        throw new TextTooLargeError(this.#refusal);
      }
      this.#paused ??= this.#begin();
      this.#parser ??= new Parser().setLanguage(this.#language);
      const start = performance.now();
      const tree = this.#parser.parse(this.#paused.read, this.#previous?.tree, { progressCallback });
      this.milliseconds += performance.now() - start;
      if (!tree && this.#refusal) continue;
      if (!tree) return undefined;
      this.#tree = tree;
      this.#paused = undefined;
    }
    return this.#tree;
  }

  changedSpans(): Span[] {
    const tree = this.parse() as Tree;
    if (!this.#previous) return [{ start: 0, end: this.#text.length }];
    const restructured = this.#previous.tree
      .getChangedRanges(tree)
      .map((range) => ({ start: range.startIndex, end: Math.min(range.endIndex, this.#text.length) }));
    return mergeSpans([...editedSpans(this.#previous.edits), ...restructured]);
  }

  dispose(): void {
    this.#forget();
    this.#parser?.delete();
  }

  #begin(): Text {
    const tree = this.#tree;
    this.#previous?.tree.delete();
    for (const edit of this.#pending) tree?.edit(edit);
    this.#previous = tree && { tree, edits: this.#pending.map(toAppliedEdit) };
    this.#tree = undefined;
    this.#pending = [];
    this.#parsedLength = 0;
    this.milliseconds = 0;
    return this.#text;
  }

  #forget(): void {
    this.#parser?.reset();
    this.#tree?.delete();
    this.#previous?.tree.delete();
    this.#tree = this.#previous = this.#paused = undefined;
    this.#pending = [];
  }
}

function toAppliedEdit(edit: Edit): AppliedEdit {
  return { start: edit.startIndex, oldEnd: edit.oldEndIndex, newEnd: edit.newEndIndex };
}
