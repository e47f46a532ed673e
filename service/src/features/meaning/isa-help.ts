// Words what the ISA table knows of an instruction form, a directive or a special register.
import type { Instruction } from "../../analysis/index.ts";
import {
  type Availability,
  type Directive,
  type Form,
  instructions,
  type OperandRole,
  type SpecialRegister,
} from "../../isa/index.ts";
import { bullets, type Markup, paragraphs } from "../markup.ts";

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

/** The form that an instruction takes or, if its modifiers are wrong or unfinished, what its name does. */
export function describeInstruction({ form, name }: Instruction, markup: Markup): string | undefined {
  if (form) return describeForm(form, markup);
  const named = instructions.find((each) => each.name === name);
  return named && paragraphs(markup.block(name, "text"), named.summary);
}

export function describeDirective({ name, summary, availability }: Directive, markup: Markup): string {
  return paragraphs(markup.block(name, "text"), summary, describeAvailability(availability));
}

export function describeSpecialRegister(register: SpecialRegister, markup: Markup): string {
  const { name, type, vector, summary, availability } = register;
  return paragraphs(
    markup.block(`.sreg ${vector ? ".v4 " : ""}${type} ${name}`, "text"),
    summary,
    describeAvailability(availability),
  );
}
