// Warns of an address of one state space, or a generic one, that is used as another's.
import type { MemoryAccess } from "../../isa/index.ts";
import { type Act, decisionsOf, type Trial } from "../../trial/index.ts";
import { inBlock } from "../examples.ts";
import { defineRule, type Findings } from "../rule.ts";
import { hazard, variableName } from "./witness.ts";

const SPACES = ["generic", ".global", ".shared", ".local", ".const"];

const wordFor = (space: string): string => (space === ".const" ? "constant" : space.replace(".", ""));

function mistakeOf(act: Act, access: MemoryAccess): string | undefined {
  const { syntax } = act.instruction.operands[access.operand] ?? {};
  // ptxas converts the address of a variable that is named in the brackets.
  if (syntax?.kind !== "address" || syntax.base?.declaration?.space !== ".reg") return undefined;
  const { variable, space, value } = act.place(access);
  if (!variable || !space || !SPACES.includes(space)) return undefined;
  const gets = (address: string) =>
    `this takes a ${wordFor(access.space)} address, and gets ${address} of ${variableName(variable)}`;
  if (access.space !== "generic" && access.space !== space) {
    // The guess may have been about `isspacep`.
    const isSure = !decisionsOf(act).some(({ isGuess }) => isGuess);
    return isSure ? `${gets("the address")}, which is in ${wordFor(space)} memory` : undefined;
  }
  const windows = value.terms.filter(({ unknowns }) => unknowns.some(({ kind }) => kind === "window"));
  const [{ factor: conversions = 0, unknowns = [] } = {}] = windows;
  const isOwn = windows.length <= 1 && unknowns.every((window) => window.space === space);
  if (space === ".global" || !isOwn || typeof conversions !== "number") return undefined;
  const excess = conversions - Number(access.space === "generic");
  if (excess === 0) return undefined;
  if (conversions === 1) return `${gets("the generic address")}; \`cvta.to${space}\` converts it`;
  if (conversions === 0) return `${gets(`the ${wordFor(space)} address`)}; \`cvta${space}\` converts it`;
  return `${gets("an address")} that \`cvta${excess < 0 ? ".to" : ""}${space}\` has converted once too often`;
}

function* checkSpaces(trial: Trial): Findings {
  for (const act of trial.acts) {
    for (const access of act.effects.accesses) {
      const message = access.of !== "matrix" && SPACES.includes(access.space) && mistakeOf(act, access);
      if (message) yield hazard(trial, "wrong-state-space", act, message);
    }
    yield 0;
  }
}

const example = (instruction: string) =>
  inBlock(1, ".shared .b32 s;\n.reg .b64 g;", `cvta.shared.u64 g, s;\n${instruction} [g], t;`);

export const WRONG_STATE_SPACE = defineRule({
  explains: {
    "wrong-state-space": {
      severity: "warning",
      summary:
        "A generic address is used as one of a state space, or the reverse, or one space's as another's.",
      details:
        "An instruction with a state space takes an offset into that space, and one without takes a generic address. A pointer in CUDA C++ is generic, and `__cvta_generic_to_shared` gives its shared address. Only addresses that come from a variable are judged.",
      wrong: example("st.shared.u32"),
      right: example("st.u32"),
    },
  },
  trial: checkSpaces,
});
