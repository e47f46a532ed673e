// A document that is read once needs no nodes for its plain statements, which are nearly all that a compiler writes.
// The parser gets the text with a space for each run of them, and its tree is then stretched over the whole text.
import { Edit, type Tree } from "web-tree-sitter";
import { COMMENT_OR_STRING, PtxDocument, type Span, type Steps, scaled } from "../document/index.ts";
import { PlainScanner } from "./syntax/plain-patterns.ts";

/** A shorter run is parsed sooner than it is cut out. */
const MIN_RUN_LENGTH = 80;
/** A run may begin after a brace or a statement. Data has no `;`, so there the end of a line will do. */
const BEFORE_RUN = new RegExp(String.raw`([{};]|\w(?=\r?\n[ \t]*\.b\d))|${COMMENT_OR_STRING.source}`, "g");
/** Each run costs a search from the root of the tree. */
const MAX_DEPTH = 64;
const STEP_LENGTH = 32 * 1024;
const NO_POINT = { row: 0, column: 0 };

interface Run extends Span {
  /** The kind of node that can hold its statements. */
  readonly parent: "block" | "section_body";
}

/** This is only a guess at where statements begin. The tree has to bear it out. */
function* findRuns(text: string): Steps<Run[]> {
  const runs: Run[] = [];
  const scanner = new PlainScanner(text);
  for (let from = 0, depth = 0, pause = STEP_LENGTH; ; ) {
    if (from >= pause) {
      pause = from + STEP_LENGTH;
      yield 0;
    }
    BEFORE_RUN.lastIndex = from;
    const match = BEFORE_RUN.exec(text);
    if (!match) return runs;
    const start = BEFORE_RUN.lastIndex;
    from = start;
    depth += match[1] === "{" ? 1 : match[1] === "}" ? -1 : 0;
    if (!match[1] || depth <= 0 || depth > MAX_DEPTH) continue;
    scanner.startAfter(start);
    const parent = passRun(scanner, start + STEP_LENGTH);
    if (parent && scanner.end - start >= MIN_RUN_LENGTH) runs.push({ start, end: scanner.end, parent });
    from = scanner.next;
  }
}

/** Undefined if it has only labels, or both code and data. It is cut short after `limit`. */
function passRun(scanner: PlainScanner, limit: number): Run["parent"] | undefined {
  let [hasCode, hasData] = [false, false];
  while (scanner.end < limit && scanner.advance()) {
    if (scanner.kind === "data_directive") hasData = true;
    else if (scanner.kind !== "label") hasCode = true;
  }
  return hasCode === hasData ? undefined : hasCode ? "block" : "section_body";
}

/** Returns false if the space for a run is not between the statements of a body. */
function* stretch(tree: Tree, runs: readonly Run[]): Steps<boolean> {
  for (const [index, { start, end, parent }] of runs.entries()) {
    if (index % 64 === 63) yield 0;
    if (tree.rootNode.descendantForIndex(start, start + 1)?.type !== parent) return false;
    const points = { startPosition: NO_POINT, oldEndPosition: NO_POINT, newEndPosition: NO_POINT };
    tree.edit(new Edit({ startIndex: start, oldEndIndex: start + 1, newEndIndex: end, ...points }));
  }
  return true;
}

export class AbridgedTree {
  /** Its nodes have true offsets, but no true text or points. Undefined if the whole text had to be parsed. */
  tree: Tree | undefined;
  readonly #whole: PtxDocument;
  #short: PtxDocument | undefined;

  constructor(document: PtxDocument) {
    this.#whole = document;
  }

  /** How the parser recovers from an error depends on the text around it, so an error calls for the whole tree. */
  *parse(): Steps<void> {
    const whole = this.#whole;
    const text = whole.getText();
    const runs = whole.isParsed ? [] : yield* findRuns(text);
    if (runs.length > 0) {
      const kept = runs.map(({ end }, index) => text.slice(end, runs[index + 1]?.start));
      this.#short = new PtxDocument(whole.grammar, [text.slice(0, runs[0]?.start), ...kept].join(" "));
      yield* scaled(this.#short.parseInSteps(), () => 0);
      const { tree } = this.#short;
      if (!tree.rootNode.hasError && (yield* stretch(tree, runs))) this.tree = tree;
      else this.dispose();
    }
    if (!this.tree) yield* scaled(whole.parseInSteps(), (fraction) => fraction * whole.length);
  }

  dispose(): void {
    this.#short?.dispose();
    this.tree = this.#short = undefined;
  }
}
