// Warns of an address of one state space, or a generic one, that is used as another's.
import type { MemoryAccess } from "../../isa/index.ts";
import type { Declaration } from "../../model/index.ts";
import { type Act, hasDecision, type Trial } from "../../trial/index.ts";
import type { Unknown } from "../../values/index.ts";
import { inBlock } from "../examples.ts";
import { defineRule, type Findings } from "../rule.ts";
import { hazard, variableName } from "./witness.ts";

const SPACES = ["generic", ".global", ".shared", ".local", ".const"];

const wordFor = (space: string): string => (space === ".const" ? "constant" : space.replace(".", ""));

function gets({ space }: MemoryAccess, variable: Declaration, address: string): string {
  return `this takes a ${wordFor(space)} address, and gets ${address} of ${variableName(variable)}`;
}

const isWindow = ({ kind }: Unknown): boolean => kind === "window";

function mistakeOf(act: Act, access: MemoryAccess): string | undefined {
  const syntax = act.template.operands[access.operand]?.syntax;
  // ptxas converts the address of a variable that is named in the brackets.
  if (syntax?.kind !== "address" || syntax.base?.declaration?.space !== ".reg") return undefined;
  const { variable, space, value } = act.place(access);
  if (!variable || !space || !SPACES.includes(space)) return undefined;
  if (access.space !== "generic" && access.space !== space) {
    // The guess may have been about `isspacep`.
    const isSure = !hasDecision(act, ({ isGuess }) => isGuess);
    return isSure
      ? `${gets(access, variable, "the address")}, which is in ${wordFor(space)} memory`
      : undefined;
  }
  if (space === ".global") return undefined;
  let conversions = 0;
  for (const { unknowns, factor } of value.terms) {
    if (!unknowns.some(isWindow)) continue;
    const isOwn = conversions === 0 && unknowns.every((window) => window.space === space);
    if (!isOwn || typeof factor !== "number") return undefined;
    conversions = factor;
  }
  const excess = conversions - Number(access.space === "generic");
  if (excess === 0) return undefined;
  if (conversions === 1)
    return `${gets(access, variable, "the generic address")}; \`cvta.to${space}\` converts it`;
  if (conversions === 0)
    return `${gets(access, variable, `the ${wordFor(space)} address`)}; \`cvta${space}\` converts it`;
  return `${gets(access, variable, "an address")} that \`cvta${excess < 0 ? ".to" : ""}${space}\` has converted once too often`;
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
