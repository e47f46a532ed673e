// Describes operands, whose names have their declarations, in the terms that the ISA table matches.
import { findSpecialRegister, type Operand } from "../isa/index.ts";
import { evaluate, isSingle } from "./constants.ts";
import type { Header } from "./module.ts";
import { isName, type Name, type Syntax } from "./syntax/syntax.ts";

const UNKNOWN: Operand = { kind: "unknown" };

/** The special register that a name stands for, unless a declaration hides it. Inline assembly doubles its `%`. */
export function specialRegisterOf({ text, declaration }: Name, { isFragment }: Header): string | undefined {
  return declaration ? undefined : findSpecialRegister(isFragment ? text.replace("%%", "%") : text)?.name;
}

function named(name: Name, header: Header): Operand {
  if (name.declaration) return name.declaration.operand;
  const assumed = header.placeholders?.get(name.text);
  if (assumed || name.kind === "placeholder") return assumed ?? UNKNOWN;
  const special = specialRegisterOf(name, header);
  return special ? { kind: "special-register", name: special } : UNKNOWN;
}

function constant(node: Syntax): Operand {
  // `Number` reads these as ptxas does.
  if (/^(?:0|-?[1-9]\d{0,14}|0x[\da-fA-F]{1,12})$/.test(node.text))
    return { kind: "integer", value: Number(node.text) };
  if (isSingle(node)) return { kind: "float", bits: 32 };
  const result = evaluate(node);
  if (result.kind !== "integer") return result;
  return { kind: "integer", value: result.value === undefined ? undefined : Number(result.value) };
}

/** Operands nest at most three deep; only constant expressions go further. */
export function describeOperand(node: Syntax | undefined, header: Header): Operand {
  if (!node) return UNKNOWN;
  if (isName(node)) return named(node, header);
  switch (node.kind) {
    case "address": {
      if (node.base) return { kind: "address", base: describeOperand(node.base, header) };
      return {
        kind: "address",
        base: describeOperand(node.offset, header).kind === "integer" ? { kind: "integer" } : UNKNOWN,
      };
    }
    case "vector":
      return { kind: "vector", elements: node.children.map((part) => describeOperand(part, header)) };
    case "coordinate_address": {
      const parts = [node.base, ...(node.sampler ? [node.sampler] : node.override), node.coordinates];
      return { kind: "coordinates", elements: parts.map((part) => describeOperand(part, header)) };
    }
    case "selection": {
      const base = describeOperand(node.base, header);
      const takesOne = base.kind === "register" || base.kind === "special-register";
      return takesOne ? { ...base, selector: node.selector?.text } : base;
    }
    case "array_element":
    case "offset_expression": {
      const base = describeOperand(node.base, header);
      // A placeholder can stand for a constant.
      if (base.kind === "unknown" || base.kind === "integer") return { kind: base.kind };
      return { kind: node.kind === "array_element" ? "element" : "offset", base };
    }
    case "negation": {
      const operand = describeOperand(node.operand, header);
      if (operand.kind === "unknown" || operand.kind === "integer") return { kind: operand.kind };
      return { kind: "negated", operator: node.operator?.kind ?? "-", operand };
    }
    case "destination_pair":
      return {
        kind: "pair",
        first: describeOperand(node.first, header),
        second: describeOperand(node.second, header),
      };
    case "sink":
      return { kind: "sink" };
    case "result_list":
    case "argument_list":
      return { kind: "list" };
    default:
      return constant(node);
  }
}
