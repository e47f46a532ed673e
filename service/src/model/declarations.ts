// What a statement declares.
import { Declaration, type Signature, type SymbolKind, type Traits } from "./declaration.ts";
import type { Origin } from "./landmarks.ts";
import { type FunctionSyntax, isDefinition, literalValue, type Syntax } from "./syntax/syntax.ts";

type Writable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

/** The traits of a variable or a parameter, as far as they say how it is stored. */
function storedTraits(
  kind: SymbolKind,
  isModuleLevel: boolean,
  { state_space, type, vector_size, alignment }: Syntax<"variable_declaration" | "parameter">,
  dimensions: readonly Syntax<"array_dimension">[],
): Writable<Traits> {
  const space = state_space?.text.replace(/(\[|::).*/, "");
  return {
    kind: kind === "variable" && space === ".reg" ? "register" : kind,
    isModuleLevel,
    space,
    type: type?.text,
    vector: vector_size && Number(vector_size.text.slice(".v".length)),
    alignment: literalValue(alignment.at(-1)?.value),
    dimensions: dimensions.length > 0 ? dimensions.map(sizeOf) : undefined,
  };
}

function sizeOf({ size }: Syntax<"array_dimension">): number {
  return size ? (literalValue(size) ?? Number.NaN) : 0;
}

function spelledStorage(
  { state_space, vector_size, type }: Syntax<"variable_declaration">,
  { count, dimension }: Syntax<"declarator">,
): string {
  const words = [state_space, vector_size, type].flatMap((word) => word?.text ?? []);
  return words.join(" ") + (count ? `<${count.text}>` : dimension.map(({ text }) => text).join(""));
}

function variables(origin: Origin, statement: Syntax<"variable_declaration">, isModuleLevel: boolean) {
  const found: Declaration[] = [];
  for (const declarator of statement.declarator) {
    const { name, count, dimension } = declarator;
    const traits = storedTraits("variable", isModuleLevel, statement, dimension);
    traits.linkage = statement.linkage?.text;
    traits.count = count && (literalValue(count) ?? Number.POSITIVE_INFINITY);
    traits.spelledStorage = isModuleLevel ? spelledStorage(statement, declarator) : undefined;
    if (name) found.push(new Declaration(origin, name, statement, traits));
  }
  return found;
}

function formals(
  origin: Origin,
  list: Syntax<"parameter_list"> | undefined,
  isResult: boolean,
): Declaration[] {
  const found: Declaration[] = [];
  for (const parameter of list?.children ?? []) {
    const { name, dimension } = parameter;
    const traits = storedTraits("parameter", false, parameter, dimension ? [dimension] : []);
    traits.isResult = isResult;
    if (name) found.push(new Declaration(origin, name, parameter, traits));
  }
  return found;
}

function signatureOf(origin: Origin, owner: FunctionSyntax | Syntax<"call_prototype_directive">): Signature {
  const directives = owner.directive.flatMap((directive) => {
    if (directive.kind !== "tuning_directive") return [];
    const name = directive.name?.text ?? "";
    if (name === ".noreturn") return name;
    return name.startsWith(".abi_") ? `${name} ${literalValue(directive.value[0])}` : [];
  });
  return {
    results: formals(origin, "results" in owner ? owner.results : undefined, true),
    parameters: formals(origin, owner.parameters, false),
    directives,
  };
}

/** Functions belong to the module even when a body declares them. */
function routine(origin: Origin, header: FunctionSyntax): Declaration {
  return new Declaration(
    origin,
    header.name ?? { start: header.start, end: header.start, text: "" },
    header,
    {
      kind:
        header.kind === "kernel_definition" || header.kind === "kernel_declaration" ? "kernel" : "function",
      isModuleLevel: true,
      linkage: header.linkage?.text,
      signature: signatureOf(origin, header),
      hasBody: isDefinition(header.kind),
    },
  );
}

const LABEL_KINDS = {
  label: "label",
  branch_targets_directive: "branch-targets",
  call_targets_directive: "call-targets",
  call_prototype_directive: "call-prototype",
} as const;

/** The kinds of statement that `declarationsOf` finds anything in. */
export const DECLARING_KINDS: ReadonlySet<string> = new Set([
  ...Object.keys(LABEL_KINDS),
  ...["variable_declaration", "kernel_declaration", "function_declaration"],
  ...["kernel_definition", "function_definition"],
]);

export function declarationsOf(origin: Origin, statement: Syntax, isModuleLevel: boolean): Declaration[] {
  switch (statement.kind) {
    case "variable_declaration":
      return variables(origin, statement, isModuleLevel);
    case "kernel_declaration":
    case "kernel_definition":
    case "function_declaration":
    case "function_definition":
      return [routine(origin, statement)];
    case "label":
    case "branch_targets_directive":
    case "call_targets_directive":
    case "call_prototype_directive": {
      const traits: Traits = {
        kind: LABEL_KINDS[statement.kind],
        isModuleLevel,
        signature: statement.kind === "call_prototype_directive" ? signatureOf(origin, statement) : undefined,
        targets:
          statement.kind === "call_targets_directive" ? statement.target.map(({ text }) => text) : undefined,
      };
      return statement.name ? [new Declaration(origin, statement.name, statement, traits)] : [];
    }
    default:
      return [];
  }
}
