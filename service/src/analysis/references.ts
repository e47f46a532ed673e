// Lists a unit's names, with what is done to each.
import type { Span } from "../document/index.ts";
import { type Mnemonic, matchInstruction, type Operand, resolveMnemonic } from "../isa/index.ts";
import type { Declaration } from "./declarations.ts";
import { FOREIGN_NAMES, labelsOfRange } from "./scopes.ts";
import { isName, mnemonicText, operandsOf, pushChildren, type Syntax } from "./syntax.ts";
import type { Occurrence } from "./types.ts";

type Role = Occurrence["role"];

export interface Reference extends Span {
  readonly name: string;
  readonly role: Role;
  /** Absent if the unit does not declare the name. */
  readonly declaration: Declaration | undefined;
  /** In brackets, the role is that of the memory: a register there is only read. */
  readonly isAddress: boolean;
  /** Debug data names things wherever in the module they are. */
  readonly isDebugData: boolean;
}

const UNKNOWN: Operand = { kind: "unknown" };
const rolesByCount = new WeakMap<Mnemonic, Role[][]>();

/** If the table has no such form, the first operand is taken to be the destination. */
function operandRoles(mnemonic: Mnemonic, count: number): Role[] {
  const known = rolesByCount.get(mnemonic) ?? [];
  rolesByCount.set(mnemonic, known);
  if (!known[count]) {
    const { form } = matchInstruction(mnemonic, new Array<Operand>(count).fill(UNKNOWN));
    known[count] = form?.operands.map(({ access }) => access) ?? ["write"];
  }
  return known[count];
}

/** Gives each name the role of the operand that it is, or is an element or the base of. */
function assignRoles(instruction: Syntax, uses: Map<Syntax, { role: Role; isAddress: boolean }>): void {
  const operands = operandsOf(instruction);
  const roles = operandRoles(resolveMnemonic(mnemonicText(instruction)), operands.length);
  operands.forEach((operand, index) => {
    const role = operand.field === "results" ? "write" : operand.field === "operand" ? roles[index] : "read";
    if (!role || role === "read") return;
    const isAddress = /address|array_element/.test(operand.type);
    const work = [operand];
    for (let node = work.pop(); node; node = work.pop()) {
      if (isName(node)) uses.set(node, { role, isAddress });
      for (const part of node.children) if (!isAddress || part.field === "base") work.push(part);
    }
  });
}

const DEBUG_DATA = new Set(["section_directive", "dwarf_directive", "location_directive"]);

/** In order. `root` must have been bound. */
export function referencesOf(root: Syntax): Reference[] {
  const references: Reference[] = [];
  const uses = new Map<Syntax, { role: Role; isAddress: boolean }>();
  let debugDataEnd = 0;
  const work = [root];
  for (let node = work.pop(); node; node = work.pop()) {
    const { type, start, end, declaration } = node;
    if (isName(node)) {
      const use = uses.get(node);
      references.push({
        start,
        end,
        name: node.text,
        role: declaration?.start === start ? "declaration" : (use?.role ?? "read"),
        declaration,
        isAddress: use?.isAddress ?? false,
        isDebugData: start < debugDataEnd,
      });
    } else if (type === "label_range") {
      for (const label of labelsOfRange(node).found) {
        const { name } = label;
        references.push({
          start,
          end,
          name,
          role: "read",
          declaration: label,
          isAddress: false,
          isDebugData: false,
        });
      }
    } else if (!FOREIGN_NAMES.has(type)) {
      if (type === "instruction") {
        uses.clear();
        assignRoles(node, uses);
      } else if (DEBUG_DATA.has(type)) debugDataEnd = end;
      pushChildren(work, node);
    }
  }
  return references;
}
