// Asks a feature about a place in a host file, as if its statement were a document of PTX.
import { type Position, type PtxDocument, type Range, type Span, shifted } from "../document/index.ts";
import type { Fragment } from "./fragment.ts";
import type { HostFile } from "./host-file.ts";
import type { HostOperand, HostStatement } from "./types.ts";

export class Place {
  readonly fragment: Fragment;
  readonly document: PtxDocument;
  /** In the PTX. */
  readonly offset: number;
  readonly #host: PtxDocument;
  readonly #statement: HostStatement;

  constructor(file: HostFile, statement: HostStatement, fragment: Fragment, offset: number) {
    this.#host = file.document;
    this.#statement = statement;
    this.fragment = fragment;
    this.offset = offset;
    this.document = fragment.open(file.document.grammar, file.targetOf(statement));
  }

  /** In the document of PTX. */
  get position(): Position {
    return this.document.positionAt(this.offset + this.fragment.margin);
  }

  /** The placeholder here. */
  get use(): (Span & { readonly operand: HostOperand }) | undefined {
    return this.fragment.expansion.uses.findLast(
      ({ start, end }) => start <= this.offset && this.offset <= end,
    );
  }

  /** The text of the host's statement. */
  get source(): string {
    return this.#host.getText(this.#statement);
  }

  /** From a span of the host's statement. */
  rangeOf(span: Span): Range {
    return this.#host.rangeOf(shifted(span, this.#statement.start));
  }

  /** From a range of the document of PTX. */
  spanOf(range: Range): Span {
    return this.fragment.inPtx(this.document.spanOf(range));
  }

  /** From a range of the document of PTX to one of the host. */
  inHost(range: Range): Range {
    return this.rangeOf(this.fragment.inHost(this.spanOf(range)));
  }
}

/** Undefined outside the strings of PTX. `isWanted` may take a statement that is not yet known to be PTX. */
export function at<Result>(
  file: HostFile,
  position: Position,
  ask: (place: Place) => Result,
  isWanted: (fragment: Fragment) => boolean = ({ isPtx }) => isPtx,
): Result | undefined {
  const hostOffset = file.document.offsetAt(position);
  const statement = file.statementAt(hostOffset);
  if (!statement) return undefined;
  for (const fragment of file.fragmentsOf(statement)) {
    const offset = fragment.offsetOf(hostOffset - statement.start);
    if (offset === undefined || !isWanted(fragment)) continue;
    const place = new Place(file, statement, fragment, offset);
    try {
      return ask(place);
    } finally {
      place.document.dispose();
    }
  }
  return undefined;
}
