// Explains a word that means the same in every file: a mnemonic, a directive, a special register or a literal.
import { mnemonicSpan, occurrenceAt, type Syntax } from "../../analysis/index.ts";
import { findDirective, findSpecialRegister } from "../../isa/index.ts";
import { isOnMnemonic, type Pointed } from "../cursor.ts";
import type { Help, HelpContext } from "../help.ts";
import { decodeFloat } from "./float.ts";
import { describeDirective, describeInstruction, describeSpecialRegister } from "./isa-help.ts";

function specialRegisterHelp({ model, markup }: HelpContext, offset: number): Help | undefined {
  const occurrence = occurrenceAt(model, offset);
  const register = occurrence && findSpecialRegister(occurrence.name.replace(/^%%/, "%"));
  return register && { span: occurrence, text: describeSpecialRegister(register, markup) };
}

function floatHelp({ markup }: HelpContext, literal: Syntax): Help | undefined {
  const float = decodeFloat(literal.text);
  if (!float) return undefined;
  const kind = float.subnormal ? `${float.type}, subnormal` : float.type;
  return { span: literal, text: `${markup.code(float.decimal)} (${kind})` };
}

/** The model keeps no keyword that only marks a statement's kind, so this asks for the token. */
function directiveHelp({ model, markup }: HelpContext, offset: number): Help | undefined {
  const token = model.tokenAt(offset);
  const directive = token && !token.isError && token.childCount === 0 && findDirective(token.text);
  if (!directive) return undefined;
  return {
    span: { start: token.startIndex, end: token.endIndex },
    text: describeDirective(directive, markup),
  };
}

export function meaningAt(context: HelpContext, pointed: Pointed): Help | undefined {
  const { offset, markup } = context;
  const { statement, path, node } = pointed;
  if (node.kind === "float_literal") return floatHelp(context, node);
  if (node.kind === "selector") return specialRegisterHelp(context, path.at(-2)?.start ?? offset);
  if (statement.kind !== "instruction")
    return specialRegisterHelp(context, offset) ?? directiveHelp(context, offset);
  if (!isOnMnemonic(pointed)) return specialRegisterHelp(context, offset);
  return { span: mnemonicSpan(statement.syntax), text: describeInstruction(statement, markup) ?? "" };
}
