// The model: typed statements, scopes and resolved instructions, kept up with edits. Other folders import only this.
export { type Assumptions, assume, assumptionsOf, lineNumberAt } from "./assumptions.ts";
export { type Constant, type ConstantFault, evaluate, isSingle, termsOf } from "./constants.ts";
export { Declaration, type Signature, type Storage, type SymbolKind } from "./declaration.ts";
export { FactHolder, type Slot } from "./facts.ts";
export { Closing, Opening } from "./landmarks.ts";
export { type Model, modelOf, parseWhole, withModel } from "./model.ts";
export type { Header, Module, SourceFile } from "./module.ts";
export { indexOf, splitIndex, stemOf } from "./name-table.ts";
export {
  accessTo,
  labelsOfRange,
  type Occurrence,
  occurrenceAt,
  occurrencesIn,
  occurrencesOf,
  operandOf,
  scopeOf,
} from "./occurrences.ts";
export { describeOperand, specialRegisterOf } from "./operands.ts";
export { modules, type PtxFunction, type PtxModule, statements } from "./public.ts";
export type { Scope } from "./scopes.ts";
export type { Extent, Segment } from "./segment.ts";
export { alignmentOf, sizeOf } from "./sizes.ts";
export { escaped, spellingOf, spellingsOf } from "./spelling.ts";
export {
  type Access,
  type Instruction,
  type InstructionOperand,
  mnemonicSpan,
  type Statement,
} from "./statements.ts";
export { isPlainText } from "./syntax/plain-patterns.ts";
export { plainIntegerCount } from "./syntax/plain-text.ts";
export {
  type FunctionSyntax,
  integerValue,
  isFunction,
  isName,
  literalValue,
  type Name,
  partsOf,
  type StatementKind,
  type Syntax,
  walk,
} from "./syntax/syntax.ts";
export { isStatementKind } from "./tree-walker.ts";
export type { Unit } from "./unit.ts";
