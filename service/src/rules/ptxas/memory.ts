// Rules on addresses that depend on how a name was declared, or on the module's header.

import {
  DATA_TYPES,
  effectsOf,
  type Mnemonic,
  OPAQUE_FIELDS,
  type Operand,
  quote,
  stateSpace,
} from "../../isa/index.ts";
import {
  type Instruction,
  type InstructionOperand,
  isName,
  type Name,
  type Syntax,
} from "../../model/index.ts";
import type { Context } from "../context.ts";
import { defineRule } from "../rule.ts";

function isGlobalOrGeneric({ modifiers }: Mnemonic): boolean {
  return modifiers.every((modifier) => (stateSpace(modifier) ?? ".global") === ".global");
}

function checkSuffix(context: Context, instruction: Instruction, suffix: Syntax): void {
  if (suffix.text !== ".unified") {
    context.unknown(
      "unknown-modifier",
      suffix,
      `an address can be followed by \`.unified\`, not ${quote(suffix.text)}`,
    );
  } else if (!effectsOf(instruction).takesUnified || !isGlobalOrGeneric(instruction.mnemonic)) {
    context.unknown("conflicting-modifier", suffix, "`.unified` is only for reads of global memory");
  }
}

function isType(modifier: string): boolean {
  return DATA_TYPES.has(modifier);
}

function isShort({ setting }: Context, type: string | undefined): boolean {
  return setting.addressSize === 64 && DATA_TYPES.get(type ?? "")?.bits === 32;
}

/** ptxas takes one such address for a sign of 32-bit code, which it no longer assembles. */
function reportShort(context: Context, word: Syntax): void {
  const { platform } = context.setting;
  const message = `${quote(word.text)} has 32 bits, but a global or generic address needs 64`;
  // Older assemblers take this for older targets.
  if ((platform.architecture?.number ?? 0) >= 90) context.error("operand-type", word, message);
  else context.warn("operand-type", word, message);
}

/** Whether the result is a generic address or that of a global variable. ptxas does not look into `name+4`. */
function givesFullAddress({ mnemonic, operands }: Instruction): boolean {
  if (mnemonic.opcode !== "mov") return mnemonic.opcode === "cvta";
  const source = operands[1]?.value;
  const variable = source?.kind === "element" ? source.base : source;
  return variable?.kind === "variable" && variable.space === ".global";
}

function parameterFault(
  context: Context,
  instruction: Instruction,
  { declaration }: Name,
  index: number,
): string | undefined {
  const { access, shape } = instruction.form?.operands[index] ?? {};
  const { opcode, modifiers } = instruction.mnemonic;
  if (declaration?.kind === "parameter") {
    if (context.unit?.kind === "kernel_definition" && modifiers.includes(".param::func"))
      return "is a kernel's, so it is not in `.param::func`";
    if (shape !== "address") return undefined;
    if (declaration.isResult) return access === "read" ? "is a result, so it cannot be read" : undefined;
    return access === "read" ? undefined : "is an input parameter, so it cannot be written";
  }
  // Before ISA 1.4, a kernel declared its parameters in its body.
  if ((context.setting.platform.version ?? 0) < 200) return undefined;
  if (opcode === "mov" || opcode === "cvta") return "is passed in a call, so its address cannot be taken";
  if (modifiers.includes(".param::entry")) return "is passed in a call, so it is not in `.param::entry`";
  return instruction.guard && shape === "address"
    ? "is passed in a call, so this cannot have a guard"
    : undefined;
}

function conversionFault({ opcode, modifiers }: Mnemonic, space: string): string | undefined {
  // The source of `cvta.to` is a generic address, which may be of any space.
  const isFromSpace = opcode === "cvta" && !modifiers.includes(".to");
  const wanted = isFromSpace ? modifiers.map(stateSpace).find(Boolean) : undefined;
  return wanted && wanted !== space ? `is in ${quote(space)}, not ${quote(wanted)}` : undefined;
}

/** Texture and surface instructions take a reference or a 64-bit handle, and no other takes a reference. */
function handleFault(instruction: Instruction, base: Operand | undefined): string | undefined {
  if ((base?.kind !== "variable" && base?.kind !== "register") || !base.type) return undefined;
  const { handle: wanted, kind } = effectsOf(instruction);
  if (!wanted) {
    const isAccess =
      (kind === "load" || kind === "store" || kind === "atomic") && OPAQUE_FIELDS.has(base.type);
    return isAccess ? `is a ${quote(base.type)}, which cannot be read or written` : undefined;
  }
  const fits =
    base.kind === "register"
      ? /^\.[bsu]64$/.test(base.type)
      : base.type === wanted ||
        base.space === ".tex" ||
        (instruction.mnemonic.opcode === "txq" && base.type === ".samplerref");
  return fits ? undefined : `must be a ${quote(wanted)} or a 64-bit register`;
}

/** The name that an operand is, or counts from. */
function baseName(node: Syntax): Name | undefined {
  const base = "base" in node ? node.base : node;
  return base && isName(base) ? base : undefined;
}

function checkOperandAt(context: Context, instruction: Instruction, index: number): void {
  const { mnemonic, operands } = instruction;
  const { syntax, value } = operands[index] as InstructionOperand;
  const name = baseName(syntax);
  const base = "base" in value ? value.base : value.kind === "coordinates" ? value.elements[0] : value;
  const misuse = (value.kind === "address" || value.kind === "coordinates") && handleFault(instruction, base);
  if (name && misuse) {
    context.error("operand-type", name, `${quote(name.text)} ${misuse}`);
    return;
  }
  if ((syntax.kind === "address" || syntax.kind === "array_element") && syntax.modifier)
    checkSuffix(context, instruction, syntax.modifier);
  if (!name || value.kind === "coordinates") return;
  if (base?.kind === "register" && value.kind === "address" && isShort(context, base.type)) {
    if (effectsOf(instruction).needsFullAddress && isGlobalOrGeneric(mnemonic)) reportShort(context, name);
  }
  if (base?.kind !== "variable" || !base.space) return;
  const fault =
    conversionFault(mnemonic, base.space) ??
    (base.space === ".param" && parameterFault(context, instruction, name, index));
  if (fault) context.error("operand-type", name, `${quote(name.text)} ${fault}`);
}

function checkMemoryOperands(context: Context, instruction: Instruction): void {
  const { mnemonic, operands } = instruction;
  const { undeclared } = context.result;
  const result = operands[0]?.syntax;
  // Where a name is unknown, so is what the instruction was meant to do.
  if (!result || (undeclared.length > 0 && (undeclared.at(-1)?.start ?? 0) >= result.start)) return;
  for (let index = 0; index < operands.length; index++) {
    const { kind } = (operands[index] as InstructionOperand).value;
    if (kind !== "register" && kind !== "integer") checkOperandAt(context, instruction, index);
  }
  if (givesFullAddress(instruction) && isShort(context, mnemonic.modifiers.find(isType)))
    reportShort(context, result);
}

export const MEMORY_OPERANDS = defineRule({
  soundInstruction: checkMemoryOperands,
});
