import type { Span } from "../document/index.ts";
import type { Edit, Finding, Fix } from "../findings/index.ts";
import type { Operand } from "../isa/index.ts";
import type { Decoded, Source } from "./source.ts";

/** A value that the program gives to a statement, or takes from it. The span is all of it, in the host. */
export interface HostOperand extends Span {
  readonly direction: "in" | "out" | "in-out";
  readonly value: Operand | { readonly kind: "text"; readonly text?: string };
  /** As it is written, for messages: `"=r"`, `out(reg32)`. */
  readonly constraint: string;
  readonly expression?: string;
  /** What a template may call it, apart from its number. */
  readonly name?: string;
  /** The host passes it whether it is wanted or not. */
  readonly isImposed?: boolean;
  /** Makes an output one that is also read. */
  readonly readWriteFix?: Fix;
  /** For an output that may share a register with an input: gives it one of its own. */
  readonly ownRegisterFix?: Fix;
  /** Puts it in a register of another type, if the host has such a constraint. */
  retyped?(type: string): Edit | undefined;
}

/** A constraint or a clobber, as it is written. */
export interface Constraint extends Span {
  /** Without quotes. */
  readonly text: string;
  /** `template` is before the first colon of a C statement. In LLVM's one list, each tells its own. */
  readonly list: "template" | "outputs" | "inputs" | "clobbers";
  /** In C, the comma or colon before it. */
  readonly separator?: Span;
  readonly operand?: HostOperand;
}

/** What a Python call's other arguments ask of its constraints, as far as that is known. */
export interface CallShape {
  /** For each output, the width of its elements and how many are packed in it. */
  readonly outputs?: readonly { readonly bits: number; readonly count: number }[];
  readonly inputs?: { readonly least: number; readonly most: number };
}

/**
 * One way in which the compiler may read a statement. Each branch of an `#if` gives another. Its `template` is the
 * literals, decoded and joined.
 */
export interface AsmVariant extends Decoded {
  /** How it spells placeholders: `%0`, `$0`, `{$r0}`, `{}`, or not at all. */
  readonly notation: "gcc" | "oxide" | "llvm" | "nvvm" | "rust" | "raw";
  /** What the host's own code says that it is for. A GPU may be another maker's. */
  readonly processor?: "gpu" | "ptx";
  /** It is all that the driver is given, and no part of a function. */
  readonly isModule?: boolean;
  /** Absent if they cannot be known. */
  readonly operands: readonly HostOperand[] | undefined;
  /** In order. Empty if it cannot be known which list each is in. */
  readonly constraints: readonly Constraint[];
  /** Of a C statement. */
  readonly colons?: readonly Span[];
  readonly call?: CallShape;
  /** Why the host refuses the statement, before any PTX is made of it. */
  readonly refusal?: Finding;
  /** Present if the compiler may delete or move the statement: forbids that. */
  readonly volatileFix?: Fix;
}

/** A statement of inline assembly, for any processor. The span is in the file. */
export interface HostStatement extends Span {
  /** Is compiled only under some condition, which may well be about the target. */
  readonly isConditional: boolean;
  /** What the rest of the file says of it. Statements with the same text and setting are read alike. */
  readonly setting?: string;
  readonly source: Source;
  /** Spans are in the source's text, so that what is worked out holds wherever the statement moves. */
  read(): AsmVariant[];
}

/** Literals that the host joins into one string. */
export interface HostString extends Span {
  readonly isConditional?: boolean;
  decode(): Decoded;
}

/** A language that can hold PTX. */
export interface HostSyntax {
  /** LSP's names for it. */
  readonly ids: readonly string[];
  /** In lower case. */
  readonly endings: readonly string[];
  /** A text without this has no statement. */
  readonly sign: RegExp;
  /** Its statements, and the strings that may hold CUDA or a module. Neither need be in order. */
  find(file: string): { statements: HostStatement[]; strings: HostString[] };
}
