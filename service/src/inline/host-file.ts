// A file in another language, with the statements of PTX that it holds.

import {
  type DocumentOptions,
  type Grammar,
  lastStarted,
  PtxDocument,
  type Span,
} from "../document/index.ts";
import { type Assumptions, assume } from "../model/index.ts";
import { Fragment } from "./fragment.ts";
import { type HostLanguage, statementsIn } from "./languages.ts";
import type { HostStatement } from "./types.ts";

interface Part extends Span {
  readonly statement: HostStatement;
}

export class HostFile {
  /** Holds the text and takes the edits. It is never parsed. */
  readonly document: PtxDocument;
  readonly target: string | undefined;
  readonly language: HostLanguage;
  #found: { version: number; statements: HostStatement[] } | undefined;
  #constants: Part[] | undefined;

  constructor(document: PtxDocument, language: HostLanguage, target?: string) {
    this.document = document;
    this.language = language;
    this.target = target;
  }

  /** All its inline assembly, for whatever processor. */
  get statements(): readonly HostStatement[] {
    const { version } = this.document;
    if (this.#found?.version !== version) {
      this.#found = { version, statements: statementsIn(this.document.getText(), this.language) };
      this.#constants = undefined;
    }
    return this.#found.statements;
  }

  /** The statement at an offset, or else the first that uses the constant there. */
  statementAt(offset: number): HostStatement | undefined {
    return this.partAt(offset)?.statement;
  }

  /** The span of the statement or the constant at an offset. */
  partAt(offset: number): Part | undefined {
    const { statements } = this;
    const own = lastStarted(statements, offset);
    if (own && offset <= own.end) return { start: own.start, end: own.end, statement: own };
    // Of two that start alike, the later is found.
    this.#constants ??= statements
      .toReversed()
      .flatMap((statement) => statement.source.parts.slice(1).map((part) => ({ ...part, statement })))
      .sort((a, b) => a.start - b.start);
    const part = lastStarted(this.#constants, offset);
    return part && offset <= part.end ? part : undefined;
  }

  fragmentsOf(statement: HostStatement): Fragment[] {
    return statement.read().map((variant) => new Fragment(variant));
  }

  /** A statement under a condition may be meant for another target. */
  targetOf({ isConditional }: HostStatement): string | undefined {
    return isConditional ? undefined : this.target;
  }
}

/** A text that is open: PTX or, if it has a `host`, another language with PTX in its strings. */
export interface OpenText {
  readonly document: PtxDocument;
  readonly host?: HostFile;
}

/** Without a `language`, the text is PTX. The caller disposes of the document. */
export function openText(
  grammar: Grammar,
  text: string,
  language: HostLanguage | undefined,
  { target, threads }: Assumptions,
  options?: DocumentOptions,
): OpenText {
  const document = assume(new PtxDocument(grammar, text, options), { target, threads });
  return { document, host: language && new HostFile(document, language, target) };
}
