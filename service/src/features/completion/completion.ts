import type {
  CompletionItem,
  CompletionItemKind,
  CompletionList,
  Position,
} from "vscode-languageserver-types";
import { type Declaration, type Model, modelOf, type SymbolKind } from "../../analysis/index.ts";
import type { PtxDocument } from "../../document/index.ts";
import {
  directives,
  findSpecialRegister,
  instructions,
  modifiersAfter,
  specialRegisters,
  targetOptions,
  targets,
} from "../../isa/index.ts";
import { shortName } from "../demangle.ts";
import { type CompletionContext, completionContext } from "./context.ts";

/** The characters, besides letters, after which an editor should ask. */
export const completionTriggers: readonly string[] = [".", "%", "$", "@"];

/** A kernel may declare a million registers. Past this many, the list is cut and marked incomplete. */
const mostNames = 300;

const itemKinds = {
  function: 3,
  field: 5,
  variable: 6,
  keyword: 14,
  reference: 18,
  enumMember: 20,
  constant: 21,
} satisfies Record<string, CompletionItemKind>;

const symbolItemKinds: Record<SymbolKind, CompletionItemKind> = {
  register: itemKinds.variable,
  variable: itemKinds.variable,
  parameter: itemKinds.variable,
  label: itemKinds.reference,
  "branch-targets": itemKinds.reference,
  "call-targets": itemKinds.reference,
  "call-prototype": itemKinds.reference,
  function: itemKinds.function,
  kernel: itemKinds.function,
};

const isOffered = {
  predicate: ({ type }: Declaration) => type === ".pred",
  label: ({ kind }: Declaration) => kind === "label" || kind === "branch-targets",
  operand: ({ kind }: Declaration) => kind !== "label" && kind !== "branch-targets",
};

/** Whether the letters of `typed` come in `name` in order, so that no editor's own filter would want more. */
function matches(name: string, typed: string): boolean {
  const letters = name.toLowerCase();
  let at = 0;
  for (const letter of typed.toLowerCase()) {
    at = letters.indexOf(letter, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

/** The names of a symbol that fit what is typed. For a range: those whose number begins with the typed digits. */
function* namesOf({ name, count }: Declaration, typed: string): Generator<string> {
  if (count === undefined) {
    if (matches(name, typed)) yield name;
    return;
  }
  const digits = /\d*$/.exec(typed.startsWith(name) ? typed.slice(name.length) : typed)?.[0] ?? "";
  if (!matches(name, typed.slice(0, typed.length - digits.length))) return;
  let first = Number(digits);
  let size = digits === "" ? count : 1;
  do {
    for (let index = first; index < Math.min(first + size, count); index++) yield name + index;
    first *= 10;
    size *= 10;
  } while (first > 0 && first < count);
}

function symbolItem(symbol: Declaration, label: string): CompletionItem {
  const { kind, space, vector, type } = symbol;
  const declared = [space, vector && `.v${vector}`, type].filter(Boolean).join(" ");
  const demangled = kind === "parameter" ? label : shortName(label);
  return { label, kind: symbolItemKinds[kind], detail: demangled === label ? declared || kind : demangled };
}

function nameItems(symbols: Declaration[], wanted: keyof typeof isOffered, typed: string): CompletionList {
  const offered = symbols.filter(isOffered[wanted]);
  // Each range gets a share, so that `%f<5000>` does not crowd out `%r<20>`.
  const ranges = offered.filter(
    (symbol) => symbol.count !== undefined && !namesOf(symbol, typed).next().done,
  );
  const share = Math.ceil(mostNames / 2 / ranges.length);
  const items = new Map<string, CompletionItem>();
  for (const symbol of offered) {
    let count = 0;
    for (const name of namesOf(symbol, typed)) {
      if (count++ >= share || items.size >= mostNames) break;
      if (!items.has(name)) items.set(name, symbolItem(symbol, name));
    }
    if (items.size >= mostNames) break;
  }
  for (const { name, type, summary } of wanted === "operand" ? specialRegisters : []) {
    if (items.has(name) || !matches(name, typed)) continue;
    items.set(name, {
      label: name,
      kind: itemKinds.constant,
      detail: `.sreg ${type}`,
      documentation: summary,
    });
  }
  // The list depends on what is typed, so the editor must ask again at each character.
  return { isIncomplete: true, items: [...items.values()] };
}

function itemsFor(model: Model, offset: number, context: CompletionContext): CompletionList {
  const whole = (items: CompletionItem[]) => ({ isIncomplete: false, items });
  switch (context.wanted) {
    case "opcode":
      return whole(
        instructions.map(({ name, summary }) => ({ label: name, kind: itemKinds.keyword, detail: summary })),
      );
    case "directive":
      return whole(
        directives
          .filter(({ name, need }) => name.startsWith(".") && !need?.removed)
          .map(({ name, summary }) => ({ label: name, kind: itemKinds.keyword, detail: summary })),
      );
    case "target":
      return whole(
        [...targets, ...targetOptions].map(({ name, version }) => ({
          label: name,
          kind: itemKinds.constant,
          detail: `since PTX ISA ${version}`,
        })),
      );
    case "modifier":
      return whole(
        modifiersAfter(context.after, model.moduleAt(offset).header.platform).map(
          ({ modifier, instruction }) => ({
            label: modifier,
            kind: itemKinds.enumMember,
            detail: instruction.name,
            documentation: instruction.summary,
          }),
        ),
      );
    case "selector": {
      const symbol = model.resolve(context.of, offset);
      const width = symbol ? (symbol.vector ?? 0) : findSpecialRegister(context.of)?.vector ? 3 : 0;
      return whole(
        [".x", ".y", ".z", ".w"].slice(0, width).map((label) => ({ label, kind: itemKinds.field })),
      );
    }
    default:
      return nameItems([...model.visibleAt(offset)], context.wanted, context.typed);
  }
}

/** Opcodes, the modifiers that are valid next on the module's target, directives, and the names in scope. */
export function completion(document: PtxDocument, position: Position): CompletionList {
  const offset = document.offsetAt(position);
  const model = modelOf(document);
  const context = completionContext(model, offset);
  if (!context) return { isIncomplete: false, items: [] };
  const { isIncomplete, items } = itemsFor(model, offset, context);
  // Editors' own idea of a word leaves out `%`, `$` and `.`, so each item says what it replaces.
  const range = document.rangeOf({ start: offset - context.typed.length, end: offset });
  return {
    isIncomplete,
    items: items.map((item, index) => ({
      ...item,
      sortText: String(index).padStart(4, "0"),
      textEdit: { range, newText: item.label },
    })),
  };
}
