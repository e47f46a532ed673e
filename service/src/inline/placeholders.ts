// Turns a template into the PTX that the compiler would emit, with one spelling for each operand.
import type { Span } from "../document/index.ts";
import { HOLE, MappedText } from "./mapped-text.ts";
import type { AsmVariant, HostOperand } from "./types.ts";

/** The span is in the PTX. */
export interface Placeholder extends Span {
  readonly operand: HostOperand;
}

/** How a run of a template is not what the compiler, which for C is nvcc, wants. */
export type Misspelling =
  | "unknown-operand"
  | "single-percent"
  | "doubled-percent"
  | "single-brace"
  | "no-operands"
  // Clang takes these.
  | "named-operand"
  | "operand-modifier"
  | "hidden-input"
  | "escaped-brace"
  | "only-colons";

/** The span is in the PTX, which has what was likely meant. */
export interface Misspelled extends Span {
  readonly kind: Misspelling;
  /** As the template has it, and as it should. */
  readonly written: string;
  readonly meant?: string;
  /** In the host's statement. */
  readonly source: Span;
}

export interface Expansion {
  /** It maps to the template. */
  readonly ptx: MappedText;
  readonly uses: readonly Placeholder[];
  readonly misspelled: readonly Misspelled[];
}

/** What a special run of a template stands for: text, or the operand with a number or a name. */
type Meaning = ({ readonly text: string } | { readonly operand: number | string }) & {
  readonly misspelling?: Misspelling;
};

interface Notation {
  /** Stands before an operand's number, if the template counts them so. */
  readonly sigil?: "%" | "$";
  /** How it asks for a number that differs at each use. */
  readonly unique?: string;
  readonly special: RegExp;
  /** `next` counts the placeholders that have no number. */
  meaning(special: string, variant: AsmVariant, next: () => number): Meaning;
  /** Spells PTX, so that a template gives it. */
  spell(ptx: string): string;
}

/** In place of `%=`, which is a different number at each use. */
export const UNIQUE_NUMBER = "987654";

/** How much of a template is searched for a declaration, at each `%r1`. */
const MAX_SEARCHED = 2000;
const MAX_MISSPELLED = 10_000;
const UNKNOWN: Meaning = { text: HOLE };
const ESCAPES: Readonly<Record<string, string>> = { "%%": "%", "%=": UNIQUE_NUMBER, "%{": "{", "%}": "}" };

/** Clang has `%c1` and `%n1` for a constant, `%l1` for a label, and `%r1` for any operand. */
function modifiedMeaning(special: string, { operands, template }: AsmVariant): Meaning {
  const [, letter, number] = /^%([clnr])(\d+)$/.exec(special) ?? [];
  const kind = operands?.[Number(number)]?.value.kind;
  if (!operands && letter && letter !== "r") return UNKNOWN;
  // Where the statement declares such a register, Clang too makes nonsense of it.
  const isOperand =
    letter === "r"
      ? kind && !/\.reg\b[^;]{0,200}%r[\d<]/.test(template.text.slice(0, MAX_SEARCHED))
      : letter !== "l" && (kind === "integer" || kind === "unknown");
  if (!isOperand) return { text: special, misspelling: "single-percent" };
  return { ...(letter === "n" ? UNKNOWN : { operand: Number(number) }), misspelling: "operand-modifier" };
}

function numberedMeaning(operand: number, { operands }: AsmVariant): Meaning {
  if (!operands || operand < operands.length) return { operand };
  // Clang counts each `+` output once more, after the inputs.
  const twin = operands.filter(({ constraint }) => constraint.startsWith('"+'))[operand - operands.length];
  return twin ? { operand: operands.indexOf(twin), misspelling: "hidden-input" } : { operand };
}

function percentMeaning(special: string, variant: AsmVariant): Meaning {
  if (/^%\d/.test(special)) return numberedMeaning(Number(special.slice(1)), variant);
  const text = ESCAPES[special];
  if (text) return { text, misspelling: /[{}]/.test(text) ? "escaped-brace" : undefined };
  if (special.startsWith("%[")) return { operand: special.slice(2, -1), misspelling: "named-operand" };
  if (special.endsWith(HOLE)) return UNKNOWN;
  // nvcc drops a lone `%` together with the space after it.
  return special === "% " ? { text: "" } : modifiedMeaning(special, variant);
}

function dollarMeaning(special: string): Meaning {
  if (special === "$$") return { text: "$" };
  if (special.endsWith(":uid}")) return { text: UNIQUE_NUMBER };
  if (special === "%%") return { text: "%", misspelling: "doubled-percent" };
  const number = /^\$\{?(\d+)(?::\w+\}|\})?$/.exec(special)?.[1];
  return number ? { operand: Number(number) } : UNKNOWN;
}

const NOTATIONS = {
  gcc: {
    sigil: "%",
    unique: "%=",
    special: /%(?:[%= {}\uE000]|\d+|\[\w*\]|[A-Za-z]\d\w*|$)/g,
    meaning: percentMeaning,
    spell: (ptx) => ptx.replace(/%(?!\d)/g, "%%"),
  },
  /** `ptx_asm!` refuses any other `%`, with operands or without. */
  oxide: {
    sigil: "%",
    special: /%(?:[%\uE000]|\d+|[A-Za-z_]\w*)?/g,
    meaning(special) {
      if (special === "%%") return { text: "%" };
      if (special.endsWith(HOLE)) return UNKNOWN;
      return /^%\d/.test(special)
        ? { operand: Number(special.slice(1)) }
        : { text: special, misspelling: "single-percent" };
    },
    spell: (ptx) => ptx.replace(/%(?!\d)/g, "%%"),
  },
  /** A C statement with no operands, where nothing is replaced. */
  basic: {
    sigil: "%",
    unique: "%=",
    special: /%%(?=[\w$])|%\d+|%=/g,
    meaning: (special) =>
      special === "%%"
        ? { text: "%", misspelling: "doubled-percent" }
        : { ...UNKNOWN, misspelling: "no-operands" },
    spell: (ptx) => ptx,
  },
  /** One with colons and no operands, which is written for Clang. */
  colons: {
    sigil: "%",
    unique: "%=",
    special: /%[%={}]/g,
    meaning: (special) => ({ text: ESCAPES[special] as string, misspelling: "only-colons" }),
    spell: (ptx) => ptx.replaceAll("%", "%%"),
  },
  llvm: {
    sigil: "$",
    unique: `\${:uid}`,
    special: /\$(?:[$\uE000]|\d+|\{[\w:\uE000]*\})|%%(?=[a-z])/g,
    meaning: dollarMeaning,
    spell: (ptx) => ptx.replace(/\$(?!\d)/g, "$$$$"),
  },
  nvvm: {
    special: /\{\$[\w\uE000]+\}|\$(?:\$|(?:rw|[rwp])?[\d\uE000]+)|%%|%\d+/g,
    meaning(special) {
      if (special === "%%" || special === "$$") return { text: special.charAt(0) };
      if (special.includes(HOLE)) return UNKNOWN;
      return { operand: /\$(?:rw|[rw])\d+(?=\}?$)/.exec(special)?.[0] ?? "" };
    },
    spell: (ptx) => ptx,
  },
  rust: {
    special: /\{\{|\}\}|\{\s*(?:[\w\uE000]+\s*)?(?::\w*)?\}|[{}]/g,
    meaning(special, _, next) {
      if (special === "{{" || special === "}}") return { text: special.charAt(0) };
      if (special.length === 1) return { text: special, misspelling: "single-brace" };
      if (special.includes(HOLE)) return UNKNOWN;
      const name = /\w*/.exec(special.slice(1).trimStart())?.[0] ?? "";
      return { operand: name === "" ? next() : /^\d/.test(name) ? Number(name) : name };
    },
    spell: (ptx) => ptx.replace(/[{}]/g, "$&$&"),
  },
  raw: { special: /(?!)/g, meaning: (text) => ({ text }), spell: (ptx) => ptx },
} satisfies Record<string, Notation>;

export function notationOf({ notation, operands, colons, template }: AsmVariant): Notation {
  if (notation !== "gcc" || operands?.length !== 0) return NOTATIONS[notation];
  const rest = colons?.length ? template.text.replace(NOTATIONS.colons.special, "") : template.text;
  return NOTATIONS[rest.length < template.text.length && !rest.includes("%") ? "colons" : "basic"];
}

/** An operand's name in the PTX, which the grammar reads as a placeholder. */
export function placeholderOf({ notation }: AsmVariant, index: number): string {
  return `${(NOTATIONS[notation] as Notation).sigil ?? "$"}${index}`;
}

/** A constant may be part of a word, as in `m64n%1k16`, and one that is not known then makes it unknown. */
function render(value: HostOperand["value"], placeholder: string, before: string, after: string): string {
  if (value.kind === "text") return value.text ?? HOLE;
  if (value.kind === "register") return placeholder;
  if (value.kind === "integer" && value.value !== undefined) return String(value.value);
  return /[\w.:%$]/.test(before) || /[\w.%$]/.test(after) ? HOLE : placeholder;
}

export function expand(variant: AsmVariant): Expansion {
  const { template, operands } = variant;
  const { text } = template;
  const notation = notationOf(variant);
  const ptx = new MappedText();
  const uses: Placeholder[] = [];
  const misspelled: Misspelled[] = [];
  const numbers = new Map<string, number>();
  operands?.forEach(({ name }, index) => void (name && numbers.set(name, index)));
  let [from, unnumbered] = [0, 0];
  const next = () => unnumbered++;
  const { special } = notation;
  special.lastIndex = 0;
  for (let match = special.exec(text); match; match = special.exec(text)) {
    const { 0: written, index: start } = match;
    const end = start + written.length;
    ptx.append(text.slice(from, start), from);
    from = end;
    const at = ptx.text.length;
    const meaning = notation.meaning(written, variant, next);
    let kind = meaning.misspelling;
    let meant: string | undefined;
    if ("text" in meaning) {
      ptx.append(meaning.text, start, end);
      if (kind && meaning.text !== HOLE) meant = notation.spell(meaning.text);
    } else {
      const index = typeof meaning.operand === "number" ? meaning.operand : numbers.get(meaning.operand);
      const operand = index === undefined ? undefined : operands?.[index];
      const before = text.charAt(start - 1);
      const after = text.charAt(end);
      if (operand) {
        const placeholder = placeholderOf(variant, index ?? 0);
        ptx.append(render(operand.value, placeholder, before, after), start, end);
        uses.push({ start: at, end: ptx.text.length, operand });
        // A digit after it would become part of its number.
        if (kind && !/\d/.test(after)) meant = placeholder;
      } else if (operands && meaning.operand !== "") {
        ptx.append(HOLE, start, end);
        kind = "unknown-operand";
      } else {
        // It may be a constant or a piece of text, and no known operand has this number.
        const unknown = placeholderOf(variant, operands?.length ?? index ?? 0);
        ptx.append(render({ kind: "unknown" }, unknown, before, after), start, end);
      }
    }
    if (!kind || misspelled.length === MAX_MISSPELLED) continue;
    const source = template.sourceOf({ start, end });
    misspelled.push({ start: at, end: ptx.text.length, kind, written, meant, source });
  }
  ptx.append(text.slice(from), from);
  return { ptx, uses, misspelled };
}
