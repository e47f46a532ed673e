// What a statement declares.
import type { Span } from "../document/index.ts";
import { child, children, isDefinition, isFunction, literalValue, type Syntax } from "./syntax.ts";
import type { SymbolKind } from "./types.ts";

/** The span is that of the name. Offsets count from the start of the unit. */
export interface Declaration extends Span {
  readonly name: string;
  readonly kind: SymbolKind;
  readonly statement: Span;
  /** Has a syntax error, so nothing but its name is to be trusted. */
  readonly isBroken: boolean;
  readonly linkage?: string;
  readonly space?: string;
  readonly type?: string;
  readonly vector?: number;
  readonly alignment?: number;
  /** An empty dimension is 0, as it is to ptxas. A macro is NaN. */
  readonly dimensions?: readonly number[];
  /** The 10 of `%r<10>`. */
  readonly count?: number;
  readonly isResult?: boolean;
  readonly signature?: Signature;
  readonly hasBody?: boolean;
  /** The functions of a `.calltargets`. */
  readonly targets?: readonly string[];
}

export interface Signature {
  readonly results: readonly Declaration[];
  readonly parameters: readonly Declaration[];
  /** What every declaration of a function must repeat, as in `.noreturn` or `.abi_preserve 8`. */
  readonly directives: readonly string[];
}

const LABEL_KINDS: ReadonlyMap<string, SymbolKind> = new Map([
  ["label", "label"],
  ["branch_targets_directive", "branch-targets"],
  ["call_targets_directive", "call-targets"],
  ["call_prototype_directive", "call-prototype"],
]);

export function isCode({ kind }: Declaration): boolean {
  return kind === "function" || kind === "kernel";
}

function spanOf({ start, end }: Span): Span {
  return { start, end };
}

/** `declarator` is the statement itself for a parameter. */
function variable(statement: Syntax, declarator: Syntax, shared: Partial<Declaration>): Declaration[] {
  const name = child(declarator, "name");
  if (!name) return [];
  const count = child(declarator, "count");
  const dimensions = children(declarator, "dimension").map((dimension) => {
    const size = child(dimension, "size");
    return size ? (literalValue(size) ?? Number.NaN) : 0;
  });
  name.declaration = {
    name: name.text,
    kind: statement === declarator ? "parameter" : shared.space === ".reg" ? "register" : "variable",
    start: name.start,
    end: name.end,
    statement: spanOf(statement),
    isBroken: statement.isBroken,
    linkage: shared.linkage,
    space: shared.space,
    type: shared.type,
    vector: shared.vector,
    alignment: shared.alignment,
    isResult: shared.isResult,
    dimensions: dimensions.length > 0 ? dimensions : undefined,
    count: count && (literalValue(count) ?? Number.POSITIVE_INFINITY),
  };
  return [name.declaration];
}

function specifiers(statement: Syntax): Partial<Declaration> {
  const vector = child(statement, "vector_size");
  return {
    linkage: child(statement, "linkage")?.text,
    space: child(statement, "state_space")?.text.replace(/(\[|::).*/, ""),
    type: child(statement, "type")?.text,
    vector: vector && Number(vector.text.slice(".v".length)),
    alignment: literalValue(child(children(statement, "alignment").at(-1), "value")),
  };
}

export function parameterNodes(owner: Syntax, field: "results" | "parameters"): Syntax[] {
  return child(owner, field)?.children.filter(({ type }) => type === "parameter") ?? [];
}

function signatureOf(owner: Syntax): Signature {
  const list = (field: "results" | "parameters") =>
    parameterNodes(owner, field).flatMap((node) =>
      variable(node, node, { ...specifiers(node), isResult: field === "results" }),
    );
  const directives = children(owner, "directive").flatMap((directive) => {
    const [name, value] = directive.children;
    if (name?.text === ".noreturn") return [name.text];
    return name?.text.startsWith(".abi_") ? [`${name.text} ${literalValue(value)}`] : [];
  });
  return { results: list("results"), parameters: list("parameters"), directives };
}

function named(statement: Syntax, kind: SymbolKind): Declaration[] {
  const name = child(statement, "name");
  if (!name) return [];
  const { type, isBroken } = statement;
  const header = isDefinition(type)
    ? statement.children.findLast(({ field }) => field !== "body")
    : undefined;
  const parameters = child(statement, "parameters");
  name.declaration = {
    name: name.text,
    kind,
    start: name.start,
    end: name.end,
    statement: {
      start: statement.start,
      end: header ? Math.max(header.end, parameters?.end ?? 0) : statement.end,
    },
    isBroken,
    linkage: child(statement, "linkage")?.text,
    signature: isFunction(type) || kind === "call-prototype" ? signatureOf(statement) : undefined,
    hasBody: header !== undefined,
    targets: kind === "call-targets" ? children(statement, "target").map(({ text }) => text) : undefined,
  };
  return [name.declaration];
}

/** Also sets `declaration` on each declared name, those of parameters included. */
export function declarationsOf(statement: Syntax): Declaration[] {
  const { type } = statement;
  if (type === "variable_declaration") {
    const shared = specifiers(statement);
    return children(statement, "declarator").flatMap((declarator) => variable(statement, declarator, shared));
  }
  const kind = isFunction(type) ? (type.startsWith("kernel") ? "kernel" : "function") : LABEL_KINDS.get(type);
  return kind ? named(statement, kind) : [];
}
