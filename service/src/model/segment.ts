// A segment is a few thousand characters of whole statements, and the grain in which work is kept: an edit
// costs the segments that it touches, however long their function is. Segments tile the text, and none holds
// parts of two functions.

import type { Span } from "../document/index.ts";
import { Declaration } from "./declaration.ts";
import { FactHolder, factIn } from "./facts.ts";
import type { Landmark } from "./landmarks.ts";
import { STATEMENT_KINDS } from "./syntax/shapes.ts";
import type { StatementKind } from "./syntax/syntax.ts";

/** Where a statement is. For one with a body, that is its header or its `{`. */
export interface Extent extends Span {
  readonly kind: StatementKind;
  readonly hasError: boolean;
  /** It can be read from its text alone. */
  readonly isPlain?: boolean;
}

/** What the tree was like at the ends of a segment, and how many nodes lay between. */
export interface Fingerprint {
  readonly entry: string;
  readonly exit: string;
  readonly nodeCount: number;
}

const KINDS: readonly StatementKind[] = [...STATEMENT_KINDS, "ERROR"];
const CODES = new Map(KINDS.map((kind, index) => [kind, 4 * index]));
const [HAS_ERROR, IS_PLAIN] = [1, 2];
const NO_EXTENTS = new Uint32Array();

export class Segment extends FactHolder implements Span {
  start: number;
  text = "";
  fingerprint: Fingerprint = { entry: "", exit: "", nodeCount: 0 };
  /** In order. */
  readonly landmarks: Landmark[] = [];
  hasError = false;
  /** An edit has touched it, and it waits to be replaced. */
  isStale = false;
  /** A code, a start and an end for each statement: objects would outweigh the tree. */
  #extents = NO_EXTENTS;
  #added: number[] = [];
  #resolvedFacts: Map<unknown, unknown> | undefined;

  constructor(start: number) {
    super();
    this.start = start;
  }

  get end(): number {
    return this.start + this.text.length;
  }

  get declarations(): Declaration[] {
    return this.landmarks.filter((each) => each instanceof Declaration);
  }

  get statementCount(): number {
    return this.#extents.length / 3;
  }

  /** Of a span that lies within it. */
  textOf({ start, end }: Span): string {
    return this.text.slice(start - this.start, end - this.start);
  }

  /** Statements are added in order, until `fill`. */
  add({ kind, start, end, hasError, isPlain }: Extent): void {
    const code = (CODES.get(kind) as number) + (hasError ? HAS_ERROR : 0) + (isPlain ? IS_PLAIN : 0);
    this.#added.push(code, start - this.start, end - this.start);
    if (hasError) this.hasError = true;
  }

  fill(text: string, fingerprint: Fingerprint): void {
    this.text = text;
    this.fingerprint = fingerprint;
    this.#extents = new Uint32Array(this.#added);
    this.#added = [];
  }

  extent(index: number): Extent {
    const code = this.#extents[3 * index] as number;
    return {
      kind: KINDS[code >> 2] as StatementKind,
      start: this.start + (this.#extents[3 * index + 1] as number),
      end: this.start + (this.#extents[3 * index + 2] as number),
      hasError: (code & HAS_ERROR) !== 0,
      isPlain: (code & IS_PLAIN) !== 0,
    };
  }

  extents(): Extent[] {
    const extents = new Array<Extent>(this.statementCount);
    for (let index = 0; index < extents.length; index++) extents[index] = this.extent(index);
    return extents;
  }

  /** The first statement that ends after `offset`. */
  extentFrom(offset: number): Extent | undefined {
    let low = 0;
    let high = this.statementCount;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.start + (this.#extents[3 * middle + 2] as number) > offset) high = middle;
      else low = middle + 1;
    }
    return low < this.statementCount ? this.extent(low) : undefined;
  }

  /** The statement that holds the character at `offset`. */
  extentAt(offset: number): Extent | undefined {
    const extent = this.extentFrom(offset);
    return extent && extent.start <= offset ? extent : undefined;
  }

  /** The statements whose text matches a global pattern. */
  extentsMatching(pattern: RegExp): Extent[] {
    const extents: Extent[] = [];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(this.text); match; match = pattern.exec(this.text)) {
      const extent = this.extentAt(this.start + match.index);
      if (extent) extents.push(extent);
      pattern.lastIndex = extent ? extent.end - this.start : match.index + 1;
    }
    return extents;
  }

  override knows(compute: unknown): boolean {
    return super.knows(compute) || (this.#resolvedFacts?.has(compute) ?? false);
  }

  /** A fact that depends not only on this segment's text and syntax, but also on what its names mean. */
  resolvedFact<Value, Context>(
    compute: (segment: Segment, context: Context) => Value,
    context: Context,
  ): Value {
    this.#resolvedFacts ??= new Map();
    return factIn(this.#resolvedFacts, compute, this, context);
  }

  /** A name in its text may have come to mean something else. */
  revise(): void {
    this.#resolvedFacts = undefined;
  }
}
