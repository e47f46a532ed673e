// The public types of the analysis. Offsets count UTF-16 code units in the document's text, and ends are
// exclusive. Types and state spaces keep their dot: `.b32`, `.reg`.
import type { Span } from "../document/index.ts";
import type { Platform } from "../isa/index.ts";

export type SymbolKind =
  | "register"
  | "variable"
  | "parameter"
  | "label"
  | "branch-targets"
  | "call-targets"
  | "call-prototype"
  | "function"
  | "kernel";

/** Something that the text declares. Special registers are not symbols: the ISA table has them. */
export interface PtxSymbol {
  /** Equal for the same symbol, until the next edit. */
  readonly id: string;
  /** `%r3` for one register out of `%r<10>`; the stem `%r` for the range as a whole. */
  readonly name: string;
  readonly kind: SymbolKind;
  readonly space?: string;
  readonly type?: string;
  /** The 4 of `.v4`. */
  readonly vector?: number;
  /** Set for `%r<10>` and its members. `index` is absent for the range as a whole. */
  readonly range?: { readonly stem: string; readonly count: number; readonly index?: number };
  /** The declared name: in the definition, if there are prototypes too. For `%r<10>`, the stem. */
  readonly declaration: Span;
  /** The declaring statement or parameter. For a function or kernel, its header. */
  readonly statement: Span;
  /** The block, function or module that the symbol belongs to. */
  readonly scope: Span;
  readonly isModuleLevel: boolean;
}

/** A name in the text. A register in `[ ]` is read, and a variable there is as the memory is accessed. */
export interface Occurrence extends Span {
  readonly name: string;
  readonly role: "declaration" | "read" | "write" | "read-write";
  /** Absent for special registers, macros and undeclared names. */
  readonly symbol?: PtxSymbol;
}

/** A `.file` directive, with the span of the whole directive. */
export interface SourceFile extends Span {
  readonly index: number;
  /** Without quotes, and joined to the directory if that is given apart. */
  readonly path: string;
}

/** A file is one module, unless it is a dump of several. */
export interface PtxModule extends Span {
  readonly version?: string;
  /** The architecture, as in `sm_90a`. */
  readonly target?: string;
  readonly platform: Platform;
  /** Lacks `.version` or `.target`, so it may use names that are declared elsewhere. */
  readonly isFragment: boolean;
  readonly files: ReadonlyMap<number, SourceFile>;
}

/** A kernel or function with a body. */
export interface PtxFunction extends Span {
  readonly name: string;
  readonly kind: "function" | "kernel";
}

/** The names of one version of a document. Ask `analyze` again after an edit. */
export interface Analysis {
  /** At least one; together they cover the text. */
  readonly modules: readonly PtxModule[];
  moduleAt(offset: number): PtxModule;
  functionAt(offset: number): PtxFunction | undefined;
  /** The name that holds `offset` or ends at it. */
  occurrenceAt(offset: number): Occurrence | undefined;
  /** The names that overlap a span, in order. */
  occurrencesIn(span: Span): Occurrence[];
  /**
   * In order, with declarations, prototypes and uses in debug sections. A member of `%r<10>` has the stem as
   * its declaration, and the range as a whole has the occurrences of all its members.
   */
  occurrencesOf(symbol: PtxSymbol): Occurrence[];
  /** What `name` would mean if it were written at `offset`. */
  resolve(name: string, offset: number): PtxSymbol | undefined;
  /** Innermost first, without hidden names. `%r<10>` is one symbol, with `range` set. */
  symbolsInScope(offset: number): PtxSymbol[];
}
