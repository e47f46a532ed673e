// Line information and DWARF sections.
import { child, children, literalValue, type Syntax } from "../analysis/syntax.ts";
import { dataTypes, stateSpace } from "../isa/data-types.ts";
import type { Context } from "./context.ts";
import { checkSpacing } from "./spacing.ts";
import { quote } from "./wording.ts";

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

const DIRECTIVE_WORD =
  /^\.(reg|entry|func|loc|file|section|align|visible|extern|weak|pragma|version|target)$/;

export function checkSectionName(context: Context, name: Syntax | undefined): void {
  if (name?.type !== "section_name") return;
  if (dataTypes.has(name.text) || stateSpace(name.text) || DIRECTIVE_WORD.test(name.text)) {
    context.error("syntax-error", name, `${quote(name.text)} is a keyword, so it cannot name a section`);
  }
}

function decimal(node: Syntax | undefined): string | number | undefined {
  const first = node?.text[0] ?? "";
  return first > "0" && first <= "9" && !node?.text.endsWith("U") ? node?.text : literalValue(node);
}

function placeOf({ children: [file, line, column] }: Syntax): string {
  return `${decimal(file)} ${decimal(line)} ${decimal(column)}`;
}

export function checkLocation(context: Context, location: Syntax): void {
  const { places, unseenPlaces, inlinedNames } = context.findings;
  const [, , , label, inlinedAt] = location.children;
  if (!/^\.loc\s+[1-9]\d* \d+ \d+(?:$|, function_name [^,]+, inlined_at )/.test(location.text))
    checkSpacing(context, location);
  if (label && inlinedAt) {
    checkSectionName(context, child(label, "base") ?? label);
    const name = placeOf(inlinedAt);
    if (!places.has(name)) unseenPlaces.push({ start: inlinedAt.start, end: inlinedAt.end, name });
    if (inlinedNames.size === 0) context.require("`inlined_at`", inlinedAt, "@7.0");
    const { type, text, start, end } = child(label, "base") ?? label;
    if (type === "identifier" && !inlinedNames.has(text)) inlinedNames.set(text, { start, end, name: text });
  }
  places.add(placeOf(location));
}

export function checkFile(context: Context, file: Syntax): void {
  const [directory, timestamp] = [child(file, "directory"), child(file, "timestamp")];
  if (directory)
    context.unknown("syntax-error", directory, "ptxas takes one path: join the directory to the name");
  if (timestamp) context.require("a timestamp in `.file`", timestamp, "@3.2");
}

function checkDatum(context: Context, value: Syntax, type: string, bits: number, isAlone: boolean): void {
  const isNegative = value.type === "unary_expression";
  const size = literalValue(isNegative ? child(value, "operand") : value);
  const form = FORMS.get(value.type);
  if (form) context.require(form[0], value, form[1]);
  if (value.type === "warp_size") {
    context.error("syntax-error", value, "`WARP_SZ` cannot be debug data");
  } else if (size !== undefined) {
    const fits = isNegative ? size <= 2 ** (bits - 1) : bits > 16 || size < 2 ** bits;
    if (!fits)
      context.error("invalid-directive", value, `${quote(value.text)} does not fit in ${quote(type)}`);
  } else if (bits < 32) {
    context.error("invalid-directive", value, `a label needs 32 or 64 bits, not ${quote(type)}`);
  } else if (!isAlone)
    context.error("syntax-error", value, "a label cannot be in a list; give it a line of its own");
  else checkSectionName(context, child(value, "base") ?? value);
}

/** For a line of a section, or of `@@DWARF`. */
export function checkData(context: Context, data: Syntax): void {
  const type = child(data, "type");
  const bits = BITS.get(type?.text ?? "");
  if (!type) return;
  if (!bits) {
    context.unknown("invalid-directive", type, "debug data must be `.b8`, `.b16`, `.b32` or `.b64`");
    return;
  }
  const values = children(data, "value");
  const faults = context.faults;
  for (const value of values) {
    if (context.faults === faults) checkDatum(context, value, type.text, bits, values.length === 1);
  }
}

export function checkDebugLabel(context: Context, label: Syntax): void {
  const { debugLabels } = context.findings;
  const name = child(label, "name");
  if (debugLabels.length === 0) context.require("a label in a section", label, "@7.0");
  if (name) debugLabels.push({ start: name.start, end: name.end, name: name.text });
}
