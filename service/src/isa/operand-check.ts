// Checks one operand against one pattern. Each function returns what is wrong, or nothing.
import { type DataType, dataTypes, holds } from "./data-types.ts";
import { because, describeOperand, describePattern, type Mismatch, wrong } from "./mismatch.ts";
import type { Pattern } from "./notation/operands.ts";
import { findSpecialRegister, narrowestRead } from "./special-registers.ts";
import type { Operand } from "./types.ts";
import { alternatives, quote } from "./wording.ts";

type Of<Kind extends Operand["kind"]> = Extract<Operand, { kind: Kind }>;

const component = /^\.[xyzwrgba]$/;
const videoSelector = /^\.(b[0-7]{1,4}|h[0-3]{1,2})$/;

function fitsType(register: DataType, { types, flags }: Pattern, isLoose: boolean): boolean {
  const wider = flags.wider === true;
  for (const wanted of types) {
    if (holds(register, wanted, wider)) return true;
    if (
      isLoose &&
      (wider && register.bits > 1 ? register.bits >= wanted.bits : register.bits === wanted.bits)
    )
      return true;
  }
  return false;
}

function fitsConstant(operand: Of<"integer" | "float">, { types, flags }: Pattern): boolean {
  if (flags.loose) return true;
  if (operand.kind === "integer") return types.some(({ kind }) => kind !== "float" && kind !== "packed");
  return types.some(({ kind, bits, name }) =>
    kind === "bits" ? bits === (operand.bits ?? Math.max(bits, 32)) : name === ".f32" || name === ".f64",
  );
}

function checkConstant(operand: Of<"integer" | "float">, pattern: Pattern): Mismatch | undefined {
  if (pattern.access !== "read") return wrong("shape", pattern, operand);
  if (!fitsConstant(operand, pattern)) return wrong("type", pattern, operand);
  const { values, step } = pattern;
  if (operand.kind === "float" || operand.value === undefined) return;
  if (operand.value % step !== 0)
    return because("value", `must be a multiple of ${step}, not ${operand.value}`);
  if (!values || values.includes(operand.value)) return;
  const isRange = values.length > 3 && (values.at(-1) ?? 0) - (values[0] ?? 0) === values.length - 1;
  const allowed = isRange ? `from ${values[0]} to ${values.at(-1)}` : alternatives(values);
  return because("value", `must be ${allowed}, not ${operand.value}`);
}

function checkSelector({ selector, vector, type }: Of<"register">, pattern: Pattern): Mismatch | undefined {
  if (!selector || (component.test(selector) && (vector || !type))) return;
  if (videoSelector.test(selector) && pattern.flags.selector) return;
  return because("shape", `cannot take the selector ${quote(selector)}`);
}

function checkRegister(operand: Of<"register">, pattern: Pattern): Mismatch | undefined {
  const badSelector = checkSelector(operand, pattern);
  const type = dataTypes.get(operand.type ?? "");
  if (badSelector || !type) return badSelector;
  const length = operand.selector ? 0 : (operand.vector ?? 0);
  if (length > 0 && pattern.flags.packed) return checkPacked(length, type, pattern, operand);
  if (!pattern.lengths.includes(length)) return wrong("shape", pattern, operand);
  const isLoose = pattern.flags.loose === true || (length > 0 && type.kind === "integer");
  return fitsType(type, pattern, isLoose) ? undefined : wrong("type", pattern, operand);
}

function checkSpecialRegister(operand: Of<"special-register">, pattern: Pattern): Mismatch | undefined {
  const { name, selector } = operand;
  if (pattern.access !== "read") return because("type", `is written, but ${quote(name)} is read-only`);
  if (!pattern.flags.special)
    return because("type", `cannot be a special register; copy ${quote(name)} with \`mov\` first`);
  const register = findSpecialRegister(name);
  const type = dataTypes.get(register?.type ?? "");
  if (!register || !type) return;
  if (selector && !(register.vector && component.test(selector))) {
    return because("shape", `names ${quote(selector)}, which ${quote(name)} does not have`);
  }
  const length = register.vector && !selector ? 4 : 0;
  if (length > 0 && pattern.flags.packed && pattern.types[0]?.bits === 128) return;
  if (!pattern.lengths.includes(length)) {
    return length
      ? because("shape", `needs a component, as in ${quote(`${name}.x`)}`)
      : wrong("shape", pattern, operand);
  }
  const narrowest = narrowestRead(register) ?? type.bits;
  const fits = pattern.types.some(
    (wanted) =>
      wanted.kind !== "float" &&
      wanted.bits <= type.bits &&
      (wanted.bits >= narrowest || pattern.flags.wider),
  );
  return fits
    ? undefined
    : because("type", `must be ${describePattern(pattern)}, but ${quote(name)} is ${quote(type.name)}`);
}

function checkPacked(
  length: number,
  type: DataType | undefined,
  pattern: Pattern,
  operand: Operand,
): Mismatch | undefined {
  const bits = pattern.types[0]?.bits ?? 0;
  const fits = [1, 2, 4].includes(length) && (!type || type.bits * length === bits);
  return fits
    ? undefined
    : because("type", `must add up to ${bits} bits in 2 or 4 parts, unlike ${describeOperand(operand)}`);
}

/** In a vector, ptxas counts a predicate as 32 bits. */
function elementType({ type = "" }: Of<"register">): DataType | undefined {
  return dataTypes.get(type === ".pred" ? ".b32" : type);
}

/** ptxas compares only neighbours, so a `.b` register between an integer and a float lets them pass. */
function checkUniform({ elements }: Of<"vector">): Mismatch | undefined {
  if (elements.every(({ kind }) => kind === "sink")) return because("type", "needs a register besides `_`");
  let previous: DataType | undefined;
  for (const element of elements) {
    const type = element.kind === "register" ? elementType(element) : undefined;
    if (previous && type && previous.kind !== type.kind && previous.kind !== "bits" && type.kind !== "bits") {
      return because("type", `mixes ${quote(previous.name)} and ${quote(type.name)} registers`);
    }
    previous = type;
  }
  return;
}

function checkVector(operand: Of<"vector">, pattern: Pattern): Mismatch | undefined {
  const { elements } = operand;
  const isPacked = pattern.flags.packed === true;
  const isScalar =
    elements.length === 1 && pattern.lengths.includes(0) && (pattern.flags.wider || pattern.flags.braces);
  if (!isPacked && !isScalar && !pattern.lengths.includes(elements.length))
    return wrong("shape", pattern, operand);
  // ptxas gives the whole vector one type, and only one made of floats alone is held to its kind.
  let first: Of<"register"> | undefined;
  let firstType: DataType | undefined;
  let isFloat = true;
  for (const element of elements) {
    const type = element.kind === "register" ? elementType(element) : undefined;
    isFloat &&= type?.kind === "float" && type.name !== ".f16x2";
    if (element.kind === "register") {
      const badSelector = checkSelector(element, pattern);
      if (badSelector) return badSelector;
      if (type && firstType && type.bits !== firstType.bits) {
        return because("type", `mixes ${quote(firstType.name)} and ${quote(type.name)} registers`);
      }
      if (type && !firstType) [first, firstType] = [element, type];
    } else if (element.kind === "sink") {
      if (pattern.access === "read" && !pattern.flags.sink)
        return because("shape", "is read, so it cannot hold `_`");
    } else if ((element.kind === "integer" || element.kind === "float") && pattern.access !== "read") {
      return because("shape", "is written, so it cannot hold a constant");
    }
  }
  const mixed = pattern.flags.uniform && checkUniform(operand);
  if (mixed) return mixed;
  if (isPacked) return checkPacked(elements.length, firstType, pattern, operand);
  if (!first || !firstType || fitsType(firstType, pattern, !isFloat || pattern.flags.loose === true)) return;
  return wrong("type", pattern, first, "one that holds ");
}

function checkValue(operand: Operand, pattern: Pattern): Mismatch | undefined {
  const { flags } = pattern;
  if (operand.kind === "unknown") return;
  if (operand.kind === "sink")
    return flags.sink || flags.discarded ? undefined : wrong("shape", pattern, operand);
  if (flags.discarded) return wrong("shape", pattern, operand);
  if (operand.kind === "register") return checkRegister(operand, pattern);
  if (operand.kind === "vector") return checkVector(operand, pattern);
  if (operand.kind === "special-register") return checkSpecialRegister(operand, pattern);
  if (!pattern.lengths.includes(0)) return wrong("shape", pattern, operand);
  if (operand.kind === "integer" || operand.kind === "float") return checkConstant(operand, pattern);
  if (pattern.access === "read") {
    const isInteger = pattern.types.some(({ kind }) => kind === "bits" || kind === "integer");
    // ptxas checks the type of neither a sum nor a function's address.
    if (operand.kind === "offset" || operand.kind === "function") return;
    if ((operand.kind === "variable" || operand.kind === "element") && flags.symbol && isInteger) return;
    if (operand.kind === "negated") {
      const allowed =
        operand.operator === "-" ? flags.minus : pattern.types.some(({ kind }) => kind === "predicate");
      if (allowed) return checkValue(operand.operand, pattern);
    }
  }
  return wrong("shape", pattern, operand);
}

function checkPair(operand: Of<"pair">, pattern: Pattern): Mismatch | undefined {
  const { first, second } = operand;
  if (!pattern.pair)
    return second.kind === "sink" ? checkValue(first, pattern) : wrong("shape", pattern, operand);
  const isPredicate = second.kind === "register" && (second.type ?? ".pred") === ".pred";
  if (!isPredicate && second.kind !== "unknown" && second.kind !== "sink") {
    return because("type", `needs a \`.pred\` register after \`|\`, not ${describeOperand(second)}`);
  }
  return first.kind === "sink" ? undefined : checkValue(first, pattern);
}

function checkAddress(operand: Operand, pattern: Pattern): Mismatch | undefined {
  if (operand.kind === "sink" && pattern.flags.sink) return;
  if (operand.kind !== "address" && operand.kind !== "element") return wrong("shape", pattern, operand);
  const base = operand.base.kind === "offset" ? operand.base.base : operand.base;
  const { space } = pattern;
  if (space === "any" || space === "tensor") return;
  if (base.kind === "register") {
    const kind = dataTypes.get(base.type ?? "")?.kind;
    const isWhole = base.vector && !base.selector;
    if ((kind === "float" && base.type !== ".f16x2") || kind === "predicate" || isWhole) {
      return because("type", `needs an integer register for its address, not ${describeOperand(base)}`);
    }
  } else if (base.kind === "variable" && base.space) {
    const fits =
      space === "generic" ? base.space !== ".const" && base.space !== ".param" : base.space === space;
    if (!fits)
      return because(
        "type",
        `must be a ${space === "generic" ? space : quote(space)} address, not that of ${describeOperand(base)}`,
      );
  } else if (base.kind === "integer" && space !== ".local") {
    return because("type", "cannot be a constant address: only `.local` memory has those");
  } else if (base.kind === "label" || base.kind === "function") {
    return because("type", `cannot be the address of ${describeOperand(base)}`);
  }
  return;
}

function checkCoordinates(operand: Operand, pattern: Pattern): Mismatch | undefined {
  // In `[%0]`, the placeholder may stand for all the parts.
  if (operand.kind === "address" && operand.base.kind === "unknown") return;
  const last = operand.kind === "coordinates" ? operand.elements.at(-1) : undefined;
  if (!last) return wrong("shape", pattern, operand);
  if (last.kind !== "vector") return;
  return checkVector(last, { ...pattern, access: "read" });
}

const scalarKinds: ReadonlySet<Operand["kind"]> = new Set([
  "register",
  "integer",
  "float",
  "offset",
  "negated",
  "function",
]);

/** Whether ptxas takes the operand without a look at it. */
function goesUnchecked(operand: Operand, { flags }: Pattern): boolean {
  if (flags.unchecked) return true;
  if (!flags.anyScalar && !flags.anyVector) return false;
  const isVector =
    operand.kind === "vector" || (operand.kind === "register" && operand.vector && !operand.selector);
  return isVector ? flags.anyVector === true : flags.anyScalar === true && scalarKinds.has(operand.kind);
}

export function checkOperand(operand: Operand, pattern: Pattern): Mismatch | undefined {
  if (operand.kind === "unknown" || goesUnchecked(operand, pattern)) return;
  switch (pattern.shape) {
    case "value":
      if (operand.kind === "pair") return checkPair(operand, pattern);
      return pattern.pair === "required" ? wrong("shape", pattern, operand) : checkValue(operand, pattern);
    case "address":
      return checkAddress(operand, pattern);
    case "coordinates":
      return checkCoordinates(operand, pattern);
    case "constant":
      if (operand.kind === "integer" || operand.kind === "float") return checkConstant(operand, pattern);
      break;
    case "callee":
      if (operand.kind === "register" || (operand.kind === "function" && !operand.kernel)) return;
      break;
    default:
      if (operand.kind === pattern.shape || (operand.kind === "variable" && pattern.flags.symbol)) return;
  }
  return wrong("shape", pattern, operand);
}
