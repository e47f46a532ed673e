// Where names stand, what each means, and what is done to it there.
import { finish, type Span } from "../document/index.ts";
import type { Declaration } from "./declaration.ts";
import type { Model } from "./model.ts";
import { keyOf, splitIndex } from "./name-table.ts";
import type { Extent } from "./segment.ts";
import { spellingOf, spellingsOf } from "./spelling.ts";
import {
  type Access,
  type Instruction,
  type InstructionOperand,
  isDebugData,
  namesIn,
  type Statement,
} from "./statements.ts";
import { literalValue, type Name, type Syntax } from "./syntax/syntax.ts";

export interface Occurrence extends Span {
  readonly name: string;
  /** A register in `[ ]` is read, and a variable there is as the memory is accessed. */
  readonly role: "declaration" | Access;
  /** The definition, if there are prototypes too. Absent for special registers, macros and undeclared names. */
  readonly declaration: Declaration | undefined;
  /** The 3 of `%r3`, out of `%r<10>`. Absent at the stem, which stands for them all. */
  readonly index: number | undefined;
}

/** Which occurrences to give, where there may be too many to use. */
export interface Nearest {
  readonly to: number;
  readonly most: number;
  readonly withoutDeclarations?: boolean;
}

/** The labels that `L<3>` stands for, up to the first that is not declared. */
export function labelsOfRange(
  model: Model,
  range: Syntax<"label_range">,
): { found: Declaration[]; missing?: string } {
  const found: Declaration[] = [];
  const count = literalValue(range.count) ?? 0;
  while (found.length < count) {
    const name = `${range.name?.text}${found.length}`;
    const label = model.resolve(name, range.start);
    if (label?.kind !== "label") return { found, missing: name };
    found.push(label);
  }
  return { found };
}

/** The block, function or module that a declaration belongs to. For a prototype's parameter, itself. */
export function scopeOf(model: Model, declaration: Declaration): Span {
  const { start, isModuleLevel, kind } = declaration;
  if (isModuleLevel) return model.moduleAt(start);
  const scope = model.unitAt(start)?.scopes.at(start);
  return scope && (kind !== "parameter" || start < scope.opening.end) ? scope : declaration.statement;
}

/** The operand that a name is part of. None for a guard's predicate. */
export function operandOf({ start, end }: Name, { operands }: Instruction): InstructionOperand | undefined {
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index] as InstructionOperand;
    if (end <= operand.syntax.end) return operand.syntax.start <= start ? operand : undefined;
  }
  return undefined;
}

export function accessTo(name: Name, instruction: Instruction): Access {
  const operand = operandOf(name, instruction);
  if (!operand) return "read";
  const { syntax, access } = operand;
  if (syntax === name || access === "read") return access;
  if (syntax.kind !== "address" && syntax.kind !== "coordinate_address" && syntax.kind !== "array_element")
    return access;
  return syntax.base === name && (name.declaration?.space ?? ".reg") !== ".reg" ? access : "read";
}

function meaningOf(model: Model, name: Name, statement: Statement): Declaration | undefined {
  const { start, text } = name;
  const declaration = isDebugData(statement)
    ? model.moduleAt(start).lookupInDebugData(text)
    : name.declaration;
  if (declaration?.isModuleLevel) return model.moduleAt(start).definitionOf(declaration);
  if (declaration?.start !== start || declaration.kind === "parameter") return declaration;
  // A name declared twice means its first declaration.
  return model.unitAt(start)?.scopes.at(start)?.names.get(keyOf(declaration)) ?? declaration;
}

function occurrencesInStatement(model: Model, statement: Statement): Occurrence[] {
  const found: Occurrence[] = [];
  const isInstruction = statement.kind === "instruction";
  for (const name of isInstruction ? statement.names : namesIn(statement)) {
    const { start, end, text } = name;
    const declaration = meaningOf(model, name, statement);
    const isMember = declaration?.count !== undefined && text !== declaration.name;
    const role =
      name.declaration?.start === start ? "declaration" : isInstruction ? accessTo(name, statement) : "read";
    found.push({
      start,
      end,
      name: text,
      role,
      declaration,
      index: isMember ? splitIndex(text)?.index : undefined,
    });
  }
  if (statement.kind !== "branch_targets_directive") return found;
  for (const range of statement.target) {
    for (const declaration of range.kind === "label_range" ? labelsOfRange(model, range).found : []) {
      found.push({
        start: range.start,
        end: range.end,
        name: declaration.name,
        role: "read",
        declaration,
        index: undefined,
      });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

/** The names that overlap a span, in order. */
export function occurrencesIn(model: Model, span: Span): Occurrence[] {
  return [...model.statementsIn(span)]
    .flatMap((statement) => occurrencesInStatement(model, statement))
    .filter(({ start, end }) => end > span.start && start < span.end);
}

/** The name that holds `offset` or ends at it. */
export function occurrenceAt(model: Model, offset: number): Occurrence | undefined {
  const holding = (at: number) => {
    const statement = model.statementAt(at);
    return (
      statement && occurrencesInStatement(model, statement).find(({ start, end }) => start <= at && at < end)
    );
  };
  return holding(offset) ?? holding(offset - 1);
}

function search(
  model: Model,
  place: Span,
  spelling: string,
  isWanted: (occurrence: Occurrence) => boolean,
  { to, most, withoutDeclarations }: Nearest = { to: 0, most: Number.POSITIVE_INFINITY },
  mayHold: (extent: Extent) => boolean = () => true,
): Occurrence[] {
  const pattern = new RegExp(spelling, "g");
  const distance = ({ start, end }: Span) => Math.max(start - to, to - end, 0);
  const byDistance = (a: Span, b: Span) => distance(a) - distance(b) || a.start - b.start;
  const found: Occurrence[] = [];
  // Once there are enough, only a segment that is no farther than the farthest of them can change the choice.
  let reach = Number.POSITIVE_INFINITY;
  for (const segment of model.segmentsIn(place).toSorted(byDistance)) {
    if (distance(segment) > reach) break;
    const extents = segment.extentsMatching(pattern).filter(mayHold);
    for (const statement of extents.length > 0 ? finish(model.read(segment, extents)) : []) {
      for (const occurrence of occurrencesInStatement(model, statement)) {
        if (isWanted(occurrence) && !(withoutDeclarations && occurrence.role === "declaration"))
          found.push(occurrence);
      }
    }
    if (found.length >= most && reach === Number.POSITIVE_INFINITY)
      reach = distance(found.sort(byDistance)[most - 1] as Span);
  }
  return (found.length > most ? found.sort(byDistance).slice(0, most) : found).sort(
    (a, b) => a.start - b.start,
  );
}

/**
 * Every place that means what `occurrence` does, in order, with prototypes and uses in debug data. A member of
 * `%r<10>` has the stem as its declaration, and the stem has the occurrences of all its members. A name with no
 * declaration goes by its spelling, within the function.
 */
export function occurrencesOf(model: Model, occurrence: Occurrence, nearest?: Nearest): Occurrence[] {
  const { declaration, index, name, start } = occurrence;
  if (!declaration) {
    const unit = model.unitAt(start);
    const isSame = (other: Occurrence) => other.name === name && !other.declaration;
    return search(model, unit?.declaration ? unit : model.moduleAt(start), spellingOf(name), isSame, nearest);
  }
  const scope = scopeOf(model, declaration);
  // Debug data can name anything but a register, from anywhere in the module.
  const place = declaration.space === ".reg" ? scope : model.moduleAt(declaration.start);
  const mayHold = (extent: Extent) =>
    isDebugData(extent) || (extent.end > scope.start && extent.start < scope.end);
  const isSame = (other: Occurrence) =>
    other.declaration === declaration && (index === undefined || (other.index ?? index) === index);
  return search(model, place, spellingsOf(declaration, index), isSame, nearest, mayHold);
}
