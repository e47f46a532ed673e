// Finds the PTX in the strings of other languages, and maps positions and edits both ways.
export { COMPILER_REGISTER, isCompilerName } from "./compiler-names.ts";
export { Fragment } from "./fragment.ts";
export { HostFile, type OpenText, openText } from "./host-file.ts";
export { compilerOf, directionOf, lettersOf, NVCC_LETTERS } from "./hosts/constraints.ts";
export { HOST_LANGUAGES, type HostLanguage, hostLanguageOf, hostNamesOf, mayHoldPtx } from "./languages.ts";
export { HOLE } from "./mapped-text.ts";
export {
  type Misspelled,
  type Misspelling,
  notationOf,
  placeholderOf,
  UNIQUE_NUMBER,
} from "./placeholders.ts";
export type {
  AsmVariant,
  Constraint,
  HostOperand,
  HostStatement,
} from "./types.ts";
