// The PTX instruction set as data, and a matcher that needs no syntax tree.
//
//   const on = platform("8.7", "sm_90a");                          once for each module
//   const { form, problem } = matchInstruction(resolveMnemonic("add.s32"), operands, on);
export { instructions, opcodes } from "./catalog.ts";
export { modifiersAfter } from "./completion.ts";
export { matchInstruction } from "./match.ts";
export { type Mnemonic, resolveMnemonic } from "./mnemonic.ts";
export {
  findTarget,
  type Platform,
  platform,
  tableVersion,
  targetOptions,
  targets,
  versionNumber,
  versions,
} from "./platform.ts";
export { findSpecialRegister, specialRegisters } from "./special-registers.ts";
export type * from "./types.ts";
export { similarWords } from "./wording.ts";
