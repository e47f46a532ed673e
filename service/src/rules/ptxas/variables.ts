// Declarations of variables, and the parts that parameters share with them.
import {
  ATTRIBUTE_ARGUMENTS,
  DATA_TYPES,
  DECLARED_TYPES,
  findDirective,
  OPAQUE_FIELDS,
  quote,
  RESERVED_WORDS,
  WORD_REQUIREMENTS,
} from "../../isa/index.ts";
import { type Declaration, isName, literalValue, type Syntax } from "../../model/index.ts";
import type { Context } from "../context.ts";
import { defineRule } from "../rule.ts";
import { unknownWord } from "../wording.ts";
import { expectLiteral } from "./constants.ts";
import { demand } from "./platform.ts";

export function requireWord(context: Context, word: Syntax | undefined): void {
  if (!word) return;
  const need = findDirective(word.text)?.need;
  const own = WORD_REQUIREMENTS.get(word.text);
  if (need) demand(context, quote(word.text), word, need);
  if (own) demand(context, quote(word.text), word, own);
}

export function checkDeclaredName(context: Context, name: Syntax | undefined): void {
  if (!name) return;
  if (name.text === "_" || RESERVED_WORDS.has(name.text)) {
    context.error("invalid-declaration", name, `${quote(name.text)} is reserved, so it cannot be a name`);
  } else if (!context.setting.isFragment && /%[=%[]|\$\{/.test(name.text)) {
    context.error("syntax-error", name, `${quote(name.text)} is a name only in inline assembly`);
  }
}

export function checkAlignment(context: Context, alignment: Syntax<"alignment">): void {
  const node = alignment.value;
  const value = literalValue(node);
  expectLiteral(context, node);
  if (value !== undefined && !Number.isInteger(Math.log2(value))) {
    context.error("invalid-declaration", alignment, `an alignment must be a power of two, not ${value}`);
  }
}

/** `owner` is a state space, or `.func`. */
export function checkAttributes(
  context: Context,
  lists: readonly Syntax<"attribute_list">[],
  owner: string | undefined,
): void {
  for (const attribute of lists.flatMap((list) => list.children)) {
    const name = attribute.name ?? attribute;
    const count = ATTRIBUTE_ARGUMENTS.get(name.text);
    if (count === undefined) {
      context.unknown(
        "invalid-declaration",
        name,
        ...unknownWord("attribute", name.text, ATTRIBUTE_ARGUMENTS.keys()),
      );
    } else if (attribute.argument.length !== count) {
      context.error("invalid-declaration", attribute, `${quote(name.text)} takes ${count || "no"} arguments`);
    } else if (owner !== ".global" && !(owner === ".func" && name.text === ".unified")) {
      context.error(
        "invalid-declaration",
        name,
        `${quote(name.text)} cannot be used on ${quote(owner ?? "")}`,
      );
    } else requireWord(context, name);
  }
}

function checkType(context: Context, type: Syntax, space: string, vector: Syntax | undefined): void {
  const bits = DATA_TYPES.get(type.text)?.bits ?? 0;
  if (!DECLARED_TYPES.has(type.text)) {
    const holder = `.b${Math.max(bits, 8)}`;
    const [message, suggestion] = bits
      ? [`${quote(type.text)} is a type for instructions only; declare it as ${quote(holder)}`, holder]
      : unknownWord("type", type.text, DECLARED_TYPES);
    context.unknown("invalid-declaration", type, message, suggestion);
  } else if (type.text === ".pred" && (space !== ".reg" || vector)) {
    context.error("invalid-declaration", type, "a `.pred` must be a `.reg`, and not a vector");
  } else if (
    type.text === ".samplerref" &&
    !context.setting.options.includes("texmode_independent") &&
    !context.setting.isFragment
  ) {
    context.error("invalid-declaration", type, "a `.samplerref` needs `texmode_independent` in `.target`");
  } else if (!vector) {
    requireWord(context, type);
  } else if (vector.text !== ".v2" && vector.text !== ".v4") {
    context.unknown(
      "invalid-declaration",
      vector,
      `a declaration takes \`.v2\` or \`.v4\`, not ${quote(vector.text)}`,
    );
  } else if (bits * Number(vector.text.slice(2)) > 128) {
    context.unknown("invalid-declaration", vector, "a vector cannot be wider than 128 bits");
  }
}

/** What comes before the name, in a variable's declaration or a parameter. */
export function checkSpecifiers(
  context: Context,
  statement: Syntax<"variable_declaration" | "parameter">,
): void {
  const { state_space: space, type } = statement;
  if (!space || !type) return;
  if (space.text.includes("::")) {
    const plain = space.text.replace(/::.*/, "");
    context.unknown("invalid-declaration", space, `declare it in ${quote(plain)}, with no \`::\``, plain);
  } else if (space.text.includes("[")) demand(context, "a numbered constant bank", space, "@<2.2");
  requireWord(context, space);
  checkType(context, type, space.text, statement.vector_size);
  checkAttributes(context, statement.attribute, space.text);
  for (const alignment of statement.alignment) checkAlignment(context, alignment);
}

/** The rules for the name and dimensions of a variable or parameter. */
export function checkShape(
  context: Context,
  dimensions: readonly Syntax<"array_dimension">[],
  declaration: Declaration,
): void {
  for (const dimension of dimensions) expectLiteral(context, dimension.size);
  const inner = dimensions[declaration.dimensions?.indexOf(0, 1) ?? -1];
  if (inner)
    context.error("invalid-declaration", inner, "only the first dimension can be left without a size");
  if (dimensions[0] && declaration.space === ".reg") {
    context.error("invalid-declaration", dimensions[0], "a register cannot be an array");
  } else if (declaration.vector && declaration.space === ".param" && !dimensions[0]) {
    context.unknown(
      "invalid-declaration",
      declaration,
      "a `.param` cannot be a vector; use an array of `.b8`",
    );
  }
}

/** The rules for a `.param` that takes up memory, as those of a prototype do not. */
export function checkParameterStorage(context: Context, declaration: Declaration, isOfKernel: boolean): void {
  const { space, type, dimensions, alignment = 0 } = declaration;
  if (space !== ".param") return;
  if (type === ".f16x2" && !dimensions) {
    context.unknown("invalid-declaration", declaration, "a `.param` cannot be `.f16x2`; use `.b32`");
  } else if (alignment > 128 && !isOfKernel) {
    context.unknown("invalid-declaration", declaration, "a function's `.param` is aligned to 128 at most");
  }
}

function placementFault(
  context: Context,
  { linkage, state_space: space, type }: Syntax<"variable_declaration">,
  isInBody: boolean,
): [Syntax, string] | undefined {
  if (!space || !type) return undefined;
  if (linkage && isInBody) return [linkage, `a variable in a function cannot be ${quote(linkage.text)}`];
  if (linkage?.text === ".common" && space.text !== ".global")
    return [linkage, "only a `.global` can be `.common`"];
  if (OPAQUE_FIELDS.has(type.text) && (isInBody || space.text !== ".global") && !context.setting.isFragment) {
    return [type, `a ${quote(type.text)} must be a \`.global\` of the module, or a kernel's parameter`];
  }
  const bank = Number(/\[(\d+)\]/.exec(space.text)?.[1] ?? 0);
  const isOld = (context.setting.platform.version ?? 999) < 202;
  if (bank > 0 && isOld && linkage?.text !== ".extern")
    return [space, "only `.extern` arrays can be in banks above 0"];
  return undefined;
}

function checkVariables(context: Context, statement: Syntax<"variable_declaration">): void {
  const faults = context.faults;
  checkSpecifiers(context, statement);
  requireWord(context, statement.linkage);
  const misplaced =
    context.faults === faults && placementFault(context, statement, context.isInBody(statement));
  if (misplaced) context.error("invalid-declaration", ...misplaced);
  const isSound = context.faults === faults;

  for (const declarator of statement.declarator) {
    const { name, value, count, dimension } = declarator;
    checkDeclaredName(context, name);
    expectLiteral(context, count);
    const declaration = name && isName(name) ? name.declaration : undefined;
    if (!declaration) continue;
    if (!isSound) {
      context.distrust(declaration);
      continue;
    }
    checkShape(context, dimension, declaration);
    checkParameterStorage(context, declaration, false);
    if (
      !value &&
      declaration.dimensions?.[0] === 0 &&
      declaration.linkage !== ".extern" &&
      declaration.space !== ".reg"
    ) {
      context.error(
        "invalid-declaration",
        declarator,
        `${quote(declaration.name)} needs a size, an initializer or \`.extern\``,
      );
    }
  }
}

export const VARIABLES = defineRule({
  explains: {
    "invalid-declaration": {
      severity: "error",
      summary: "A type, state space, alignment, size or linkage cannot be declared so.",
      details:
        "This includes more than 64 KiB of `.const` in a module, and a kernel's parameters beyond their limit. The uses of a name whose declaration is wrong are not judged.",
      warnsOf: "a predicate or an 8- or 16-bit integer as the parameter of a function that no kernel calls.",
      wrong: ".reg .bf16 h;",
      right: ".reg .b16 h;",
    },
  },
  statements: {
    variable_declaration: checkVariables,
    label(context, label) {
      if (context.unit?.kind === "section_directive") demand(context, "a label in a section", label, "@7.0");
      else checkDeclaredName(context, label.name);
    },
  },
  passes: { label: ({ unit }, text) => unit?.kind !== "section_directive" && /^\$[\w$]+:$/.test(text) },
});
