// Words what the ISA table knows of an instruction form or a special register.
import type { Node } from "web-tree-sitter";
import { analyze } from "../analysis/index.ts";
import type { PtxDocument } from "../document/index.ts";
import {
  type Availability,
  type Form,
  instructions,
  matchInstruction,
  type Operand,
  type OperandRole,
  resolveMnemonic,
  type SpecialRegister,
} from "../isa/index.ts";
import { bullets, type Markup, paragraphs } from "./markup.ts";

const accessWords = { read: "read", write: "written", "read-write": "read and written" };

function describeAvailability({ version, target, removed, manualOnly }: Availability): string {
  return [
    `Since PTX ISA ${version}, on ${target ?? "every target"}.`,
    removed && `Removed in ${removed}.`,
    manualOnly && "From the manual; not proved against ptxas.",
  ]
    .filter(Boolean)
    .join(" ");
}

function describeOperand({ name, shape, access, type }: OperandRole, markup: Markup): string {
  const inMemory = shape === "address" || shape === "coordinates";
  const use = shape === "value" ? accessWords[access] : inMemory && `memory is ${accessWords[access]}`;
  return `${markup.code(name)}: ${[type, use].filter(Boolean).join(", ")}`;
}

function describeForm(form: Form, markup: Markup): string {
  const groups = form.modifiers.flatMap(({ name, choices }) =>
    name ? `${markup.code(`.${name}`)}: ${choices.join(" ")}` : [],
  );
  return paragraphs(
    // A syntax line is not PTX, and would be coloured as a broken statement.
    markup.block(form.syntax, "text"),
    form.summary,
    bullets([...form.operands.map((operand) => describeOperand(operand, markup)), ...groups]),
    describeAvailability(form.availability),
  );
}

const operandFields = ["results", "callee", "arguments", "prototype", "operand", "target"];
const unknown: Operand = { kind: "unknown" };

/** An operand's outline, which is enough to choose among the forms of one mnemonic. */
function shapeOf(operand: Node): Operand {
  switch (operand.type) {
    case "vector":
      return { kind: "vector", elements: operand.namedChildren.filter((each) => !each.isExtra).map(shapeOf) };
    case "address":
      return { kind: "address", base: unknown };
    case "destination_pair":
      return { kind: "pair", first: unknown, second: unknown };
    case "result_list":
    case "argument_list":
      return { kind: "list" };
    default:
      return unknown;
  }
}

/** The form that an instruction takes or, if its modifiers are wrong or unfinished, what its name does. */
export function describeInstruction(document: PtxDocument, node: Node, markup: Markup): string | undefined {
  const words = ["opcode", "modifier"].flatMap((field) => node.childrenForFieldName(field));
  const text = words.map((word) => word.text).join("");
  const operands = operandFields
    .flatMap((field) => node.childrenForFieldName(field))
    .sort((a, b) => a.startIndex - b.startIndex);
  const mnemonic = resolveMnemonic(text);
  const { platform } = analyze(document).moduleAt(node.startIndex);
  const form = matchInstruction(mnemonic, operands.map(shapeOf), platform).form ?? mnemonic.forms[0];
  if (form) return describeForm(form, markup);
  const named = instructions
    .filter(({ name }) => `${text}.`.startsWith(`${name}.`))
    .sort((a, b) => b.name.length - a.name.length)[0];
  return named && paragraphs(markup.block(named.name, "text"), named.summary);
}

export function describeSpecialRegister(register: SpecialRegister, markup: Markup): string {
  const { name, type, vector, summary, availability } = register;
  return paragraphs(
    markup.block(`.sreg ${vector ? ".v4 " : ""}${type} ${name}`, "text"),
    summary,
    describeAvailability(availability),
  );
}
