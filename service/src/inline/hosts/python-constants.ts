// Follows the names in a Python template: those that stand for a string, and those in an f-string's fields.
import type { Edit } from "../../findings/index.ts";
import type { Constant, Lookup } from "./constants.ts";
import type { Line } from "./python-lines.ts";
import { constantsOf } from "./python-scopes.ts";
import { FIELD, quotingOf, readString } from "./python-strings.ts";
import { spell } from "./template.ts";
import { integerOf, StatementText, type Token } from "./tokens.ts";

/** What is found in a field's value is reported at the field, which suits only a short one. */
const MAX_FIELD_LENGTH = 1000;
const FIELDS = new RegExp(FIELD, "g");
const LONE_FIELD = /^f(["'])\{(\w+)\}\1$/i;

export function lookupIn(file: string, lines: readonly Line[]): Lookup {
  const whole = new StatementText(file, 0);
  let constants: ReturnType<typeof constantsOf> | undefined;
  const named = (name: string | undefined, offset: number): Constant | undefined => {
    if (name === undefined) return undefined;
    constants ??= constantsOf(file, lines);
    return constants(name, offset);
  };
  /** With holes for what is not known. */
  const textOf = ({ tokens }: Constant): string | undefined => {
    const written = whole.textOf(tokens);
    if (written.length > MAX_FIELD_LENGTH) return undefined;
    return integerOf(written)?.toString() ?? readString(whole, tokens).template.text;
  };
  return {
    isGrouped: true,
    constantAt(tokens, index) {
      const { kind, text, start } = tokens[index] as Token;
      const [before, after] = [tokens[index - 1], tokens[index + 1]];
      if (before?.text === "." || before?.kind === "string" || after?.kind === "string") return undefined;
      return named(kind === "word" ? text : LONE_FIELD.exec(text)?.[2], start);
    },
    hasFields: ({ text }) => /^[a-z]?f/i.test(text),
    fieldsOf({ start, text }) {
      const quoting = quotingOf(text);
      return [...text.matchAll(FIELDS)].flatMap(({ 0: field, index }): Edit | [] => {
        const constant = named(/^\{(\w+)\}$/.exec(field)?.[1], start);
        const value = constant && textOf(constant);
        const spelled = value && spell(value, quoting);
        if (!constant || spelled === undefined) return [];
        // A statement that uses it whole may no longer change it.
        constant.uses++;
        return { start: start + index, end: start + index + field.length, text: spelled };
      });
    },
  };
}
