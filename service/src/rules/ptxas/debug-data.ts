// DWARF sections, and `.file` directives.

import { DATA_TYPES, findDirective, quote, stateSpace } from "../../isa/index.ts";
import { literalValue, type Syntax } from "../../model/index.ts";
import type { Context } from "../context.ts";
import { defineRule } from "../rule.ts";
import { demand } from "./platform.ts";

const BITS: ReadonlyMap<string, number> = new Map([
  [".b8", 8],
  [".b16", 16],
  [".b32", 32],
  [".b64", 64],
  [".byte", 8],
  [".2byte", 16],
  [".4byte", 32],
  [".8byte", 64],
  [".quad", 64],
]);

const FORMS: ReadonlyMap<string, [subject: string, needs: string]> = new Map([
  ["offset_expression", ["a label with an offset", "@3.2"]],
  ["label_difference", ["a difference of labels", "@7.5"]],
  ["unary_expression", ["a negative value", "@7.5"]],
]);

/** Bytes, a number of 32 or 64 bits, or a label of that size. */
const USUAL_DATA =
  /^\.b(?:8[ \t]+(?:(?:\d\d?|1\d\d|2[0-4]\d|25[0-5])(?:, ?|$)){1,256}|(?:32|64)[ \t]+(?:\d+|\$[\w$]+))$/;

export function checkSectionName(context: Context, name: Syntax | undefined): void {
  if (name?.kind !== "section_name") return;
  if (DATA_TYPES.has(name.text) || stateSpace(name.text) || findDirective(name.text)) {
    context.error("syntax-error", name, `${quote(name.text)} is a keyword, so it cannot name a section`);
  }
}

/** The label or section that a datum, or a `function_name`, counts from. */
export function baseOf(value: Syntax): Syntax {
  return (value.kind === "offset_expression" && value.base) || value;
}

function checkFile(context: Context, { directory, timestamp }: Syntax<"file_directive">): void {
  if (directory)
    context.unknown("syntax-error", directory, "ptxas takes one path: join the directory to the name");
  if (timestamp) demand(context, "a timestamp in `.file`", timestamp, "@3.2");
}

function checkDatum(context: Context, value: Syntax, type: string, bits: number, isAlone: boolean): void {
  const isNegative = value.kind === "unary_expression";
  const size = literalValue(isNegative ? value.operand : value);
  const form = FORMS.get(value.kind);
  if (form) demand(context, form[0], value, form[1]);
  if (value.kind === "warp_size") {
    context.error("syntax-error", value, "`WARP_SZ` cannot be debug data");
  } else if (size !== undefined) {
    const fits = isNegative ? size <= 2 ** (bits - 1) : bits > 16 || size < 2 ** bits;
    if (!fits)
      context.error("invalid-directive", value, `${quote(value.text)} does not fit in ${quote(type)}`);
  } else if (bits < 32) {
    context.error("invalid-directive", value, `a label needs 32 or 64 bits, not ${quote(type)}`);
  } else if (!isAlone)
    context.error("syntax-error", value, "a label cannot be in a list; give it a line of its own");
  else checkSectionName(context, baseOf(value));
}

/** For a line of a section, or of `@@DWARF`. */
function checkData(
  context: Context,
  { type, value: values }: Syntax<"data_directive" | "dwarf_directive">,
): void {
  const bits = BITS.get(type?.text ?? "");
  if (!type) return;
  if (!bits) {
    context.unknown("invalid-directive", type, "debug data must be `.b8`, `.b16`, `.b32` or `.b64`");
    return;
  }
  const faults = context.faults;
  for (const value of values) {
    if (context.faults === faults) checkDatum(context, value, type.text, bits, values.length === 1);
  }
}

export const DEBUG_DATA = defineRule({
  statements: {
    section_directive: (context, { name }) => checkSectionName(context, name),
    file_directive: checkFile,
    data_directive: checkData,
    dwarf_directive: checkData,
  },
  passes: { data_directive: (_, text) => USUAL_DATA.test(text) },
});
