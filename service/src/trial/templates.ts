// Most instructions differ from some earlier one only in the names of their registers. A run tells registers by their
// places, so one instruction that has been read serves as the template of all that are like it.
import { type Register, Use, type UseTable } from "../flow/index.ts";
import { accessTo, type Header, type Instruction, type Model, type Name, type Slot } from "../model/index.ts";

/** Forgetting them costs only time. */
const MAX_TEMPLATES = 4096;

/** Where an instruction is: its span, and its rows in its segment's table. */
export interface Whereabouts {
  readonly start: number;
  readonly end: number;
  readonly table: UseTable;
  readonly firstRow: number;
  /** One for each row. */
  readonly inputs: readonly unknown[];
}

export interface Template {
  readonly instruction: Instruction;
  /** One for each row. */
  readonly names: readonly Name[];
  /** Those of the followed registers that it writes. */
  readonly targets: readonly Name[];
}

/** A call can change a register of the module, and the parts of a vector are not followed. */
export function isFollowed(family: Register["family"], { isFragment, placeholders }: Header): boolean {
  if (typeof family === "string") return placeholders?.has(family) ?? false;
  return (isFragment || !family.isModuleLevel) && !family.vector;
}

/** Its text, with each register's type in place of its name. Undefined if more than its type matters. */
function keyOf({ start, end, table, firstRow, inputs }: Whereabouts): string | undefined {
  const { text, start: origin } = table.segment;
  let key = "";
  let from = start;
  for (let row = firstRow; row < firstRow + inputs.length; row++) {
    const use = new Use(table, row);
    const { family } = use;
    if (typeof family !== "string" && (family.isModuleLevel || family.vector)) return undefined;
    key += `${text.slice(from - origin, use.start - origin)}\0${typeof family === "string" ? family : family.type}`;
    from = use.end;
  }
  return key + text.slice(from - origin, end - origin);
}

const LATEST: Slot<Templates> = {};

/** Those of one module. */
export class Templates {
  readonly #model: Model;
  readonly #header: Header;
  readonly #byKey = new Map<string, Template>();

  static of(model: Model, header: Header): Templates {
    const latest = model.kept(LATEST);
    return latest && latest.#header === header ? latest : model.keep(LATEST, new Templates(model, header));
  }

  private constructor(model: Model, header: Header) {
    this.#model = model;
    this.#header = header;
  }

  at(whereabouts: Whereabouts): Template {
    const key = keyOf(whereabouts);
    const known = key && this.#byKey.get(key);
    if (known) return known;
    const instruction = this.#model.statementAt(whereabouts.start) as Instruction;
    const names = instruction.names.filter(({ declaration }) => !declaration || declaration.space === ".reg");
    const targets = names.filter(
      (name) =>
        isFollowed(name.declaration ?? name.text, this.#header) && accessTo(name, instruction) !== "read",
    );
    const template = { instruction, names, targets };
    if (this.#byKey.size >= MAX_TEMPLATES) this.#byKey.clear();
    // The name of a variable may mean another one elsewhere.
    if (key && names.length === instruction.names.length) this.#byKey.set(key, template);
    return template;
  }
}
