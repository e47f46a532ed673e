// A name that the text declares, with all that is known of it.
import type { Span } from "../document/index.ts";
import type { Operand } from "../isa/index.ts";
import { Landmark, type Origin } from "./landmarks.ts";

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

export interface Signature {
  readonly results: readonly Declaration[];
  readonly parameters: readonly Declaration[];
  /** What every declaration of a function must repeat, as in `.noreturn` or `.abi_preserve 8`. */
  readonly directives: readonly string[];
}

/** How a variable is stored. Types and state spaces keep their dot: `.b32`, `.reg`. */
export interface Storage {
  readonly space?: string;
  readonly type?: string;
  /** The 4 of `.v4`. */
  readonly vector?: number;
  readonly alignment?: number;
  /** An empty dimension is 0, as it is to ptxas. A macro is NaN. */
  readonly dimensions?: readonly number[];
}

function operandOf({ kind, space, type, vector, isBroken, isCode }: Declaration): Operand {
  if (isBroken) return { kind: "unknown" };
  if (space === ".reg") return { kind: "register", type, vector };
  if (space) return { kind: "variable", space, type };
  return isCode ? { kind: "function", kernel: kind === "kernel" } : { kind: "label" };
}

/** The span is that of the name. */
export class Declaration extends Landmark implements Storage {
  /** The stem `%r` for `%r<10>`. Empty for a function whose header is too broken to have one. */
  readonly name: string;
  readonly kind: SymbolKind;
  /** Belongs to the module, not to a body or a signature. */
  readonly isModuleLevel: boolean;
  /** Has a syntax error, so nothing but its name is to be trusted. */
  readonly isBroken: boolean;
  readonly linkage?: string;
  readonly space?: string;
  readonly type?: string;
  readonly vector?: number;
  readonly alignment?: number;
  readonly dimensions?: readonly number[];
  /** The 10 of `%r<10>`. */
  readonly count?: number;
  /** A variable's storage as it is spelled, such as `.shared .f32[4*8]`. Only for those of the module. */
  readonly spelledStorage?: string;
  readonly isResult?: boolean;
  readonly signature?: Signature;
  readonly hasBody?: boolean;
  /** The functions of a `.calltargets`. */
  readonly targets?: readonly string[];
  /** From the start of the name. */
  #statementStart: number;
  #statementEnd: number;
  #operand: Operand | undefined;

  constructor(
    origin: Origin,
    name: Span & { readonly text: string },
    statement: Span & { readonly isBroken: boolean },
    traits: Traits,
  ) {
    super(origin, name);
    this.name = name.text;
    this.kind = traits.kind;
    this.isModuleLevel = traits.isModuleLevel;
    this.isBroken = statement.isBroken;
    this.linkage = traits.linkage;
    this.space = traits.space;
    this.type = traits.type;
    this.vector = traits.vector;
    this.alignment = traits.alignment;
    this.dimensions = traits.dimensions;
    this.count = traits.count;
    this.spelledStorage = traits.spelledStorage;
    this.isResult = traits.isResult;
    this.signature = traits.signature;
    this.hasBody = traits.hasBody;
    this.targets = traits.targets;
    this.#statementStart = statement.start - name.start;
    this.#statementEnd = statement.end - name.start;
  }

  /** The declaring statement or parameter. For a function or kernel, its header. */
  get statement(): Span {
    return { start: this.start + this.#statementStart, end: this.start + this.#statementEnd };
  }

  /** The results and parameters of its signature. */
  get formals(): readonly Declaration[] {
    return this.signature ? [...this.signature.results, ...this.signature.parameters] : [];
  }

  get isCode(): boolean {
    return this.kind === "function" || this.kind === "kernel";
  }

  /** What its name is to the ISA table. */
  get operand(): Operand {
    this.#operand ??= operandOf(this);
    return this.#operand;
  }

  override moveTo(equal: this): void {
    super.moveTo(equal);
    this.#statementStart = equal.#statementStart;
    this.#statementEnd = equal.#statementEnd;
    const { formals } = equal;
    for (const [index, formal] of this.formals.entries()) formal.moveTo(formals[index] as Declaration);
  }
}

export type Traits = Storage &
  Pick<
    Declaration,
    | "kind"
    | "isModuleLevel"
    | "linkage"
    | "count"
    | "spelledStorage"
    | "isResult"
    | "signature"
    | "hasBody"
    | "targets"
  >;
