// Explains a word that means the same in every file: a mnemonic, a directive, a type, a special register or a literal.

import type { Steps } from "../../document/index.ts";
import {
  findSpecialRegister,
  findTarget,
  findWord,
  isPragma,
  manualOn,
  resolveMnemonic,
} from "../../isa/index.ts";
import { occurrenceAt, parseWhole, type Syntax } from "../../model/index.ts";
import { isOnMnemonic, type Pointed } from "../cursor.ts";
import type { Help, HelpContext } from "../help.ts";
import { paragraphs } from "../markup.ts";
import { decodeControl } from "./controls.ts";
import { describeInstruction, describeModifier } from "./instruction.ts";
import { floatHelp, integerHelp } from "./literals.ts";
import { footer, prose } from "./prose.ts";

function specialRegisterHelp({ model, markup }: HelpContext, offset: number): Help | undefined {
  const occurrence = occurrenceAt(model, offset);
  const register = occurrence && findSpecialRegister(occurrence.name.replace(/^%%/, "%"));
  if (!register) return undefined;
  const { name, type, vector, summary, availability } = register;
  const declaration = markup.block(`.sreg ${vector ? ".v4 " : ""}${type} ${name}`, "text");
  return {
    span: occurrence,
    text: paragraphs(declaration, summary, footer(availability, manualOn(name), markup)),
  };
}

/** In a statement that does not parse yet: the opcode and the dotted words, with no gaps, that the cursor is on. */
function looseMnemonic({ path, node }: Pointed): readonly Syntax[] | undefined {
  const parent = path.at(-2);
  if (parent?.kind !== "ERROR") return undefined;
  const { children } = parent;
  const isAttached = (index: number) => {
    const word = children[index];
    return word !== undefined && /^\.\w/.test(word.text) && word.start === children[index - 1]?.end;
  };
  let first = children.indexOf(node);
  while (isAttached(first)) first--;
  let end = first + 1;
  while (isAttached(end)) end++;
  return children[first]?.kind === "opcode" ? children.slice(first, end) : undefined;
}

/** A modifier with no meaning here, such as one that is half typed, gets the help of the whole mnemonic. */
function* mnemonicHelp({ model, markup }: HelpContext, pointed: Pointed): Steps<Help | undefined> {
  const { statement, node } = pointed;
  const instruction = statement.kind === "instruction" && isOnMnemonic(pointed) ? statement : undefined;
  const loose = looseMnemonic(pointed);
  const opcode = instruction ? instruction.syntax.opcode : loose?.[0];
  const modifiers: readonly Syntax[] = instruction?.syntax.modifier ?? loose?.slice(1) ?? [];
  if (!opcode) return undefined;
  const written = instruction ?? {
    mnemonic: resolveMnemonic([opcode, ...modifiers].map(({ text }) => text).join("")),
  };
  const ofModifier = describeModifier(written, modifiers.indexOf(node), markup);
  if (ofModifier) return { span: node, text: ofModifier };
  const text = describeInstruction(
    written,
    instruction && (yield* decodeControl(model, instruction)),
    markup,
  );
  return text ? { span: { start: opcode.start, end: (modifiers.at(-1) ?? opcode).end }, text } : undefined;
}

/** The word to look up for a token. A name or a string is a word of PTX only in its own directive. */
function wordOf(type: string, text: string, { statement, path }: Pointed): string | undefined {
  if (type === "identifier" || type === "opcode")
    return statement.kind === "target_directive" && findTarget(text) ? text : undefined;
  if (type !== "string_literal") return text;
  const name = /\w+/.exec(text)?.[0] ?? "";
  return path.some(({ kind }) => kind === "pragma_directive") && isPragma(name) ? name : undefined;
}

/** The model keeps no keyword that only marks a statement's kind, so this asks for the token. */
function tokenHelp(context: HelpContext, pointed: Pointed, offset: number): Help | undefined {
  const { model, markup } = context;
  const token = model.tokenAt(offset);
  if (!token || token.isError || token.childCount > 0) return undefined;
  const { type, text, startIndex: start, endIndex: end } = token;
  if (type === "integer_literal") return integerHelp(context, pointed, { start, end, text });
  const name = wordOf(type, text, pointed);
  const word = name && findWord(name);
  if (!word) return undefined;
  const { availability, manual } = word;
  const target = findTarget(name);
  const meaning = target ? `${word.meaning} Since PTX ISA ${target.version}.` : word.meaning;
  return {
    span: { start, end },
    text: paragraphs(`${markup.code(name)}: ${prose(meaning, markup)}`, footer(availability, manual, markup)),
  };
}

export function* meaningAt(context: HelpContext, pointed: Pointed): Steps<Help | undefined> {
  const { offset } = context;
  const { path, node } = pointed;
  const parent = path.at(-2);
  if (node.kind === "float_literal") return floatHelp(context, node);
  if (node.kind === "integer_literal") return integerHelp(context, pointed, node);
  if (node.kind === "-" && parent?.kind === "unary_expression" && parent.operand?.kind === "integer_literal")
    return integerHelp(context, { ...pointed, path: path.slice(0, -1) }, parent.operand);
  if (node.kind === "selector") return specialRegisterHelp(context, parent?.start ?? offset);
  const help = (yield* mnemonicHelp(context, pointed)) ?? specialRegisterHelp(context, offset);
  if (help) return help;
  yield* parseWhole(context.model.document);
  // A cursor may stand just after its word.
  return tokenHelp(context, pointed, offset) ?? tokenHelp(context, pointed, offset - 1);
}
