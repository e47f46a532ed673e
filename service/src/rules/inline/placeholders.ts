// Placeholders and escapes that the host's compiler would not turn into the PTX that was meant.
import { certain, error, replacement, warning, withFix } from "../../findings/index.ts";
import {
  type AsmVariant,
  type Fragment,
  type Misspelled,
  type Misspelling,
  placeholderOf,
} from "../../inline/index.ts";
import { quote, SPECIAL_REGISTERS } from "../../isa/index.ts";
import { defineRule } from "../rule.ts";
import type { InlineFinding, Subject } from "./subject.ts";

interface Judgement {
  message(misspelled: Misspelled, variant: AsmVariant): string;
  readonly isClangOnly?: boolean;
  /** The compiler passes it on to ptxas, so it does no harm in a comment. */
  readonly isPassedOn?: boolean;
  readonly hasNoFix?: boolean;
}

function describeCount({ operands = [] }: AsmVariant): string {
  const { length } = operands;
  return `the statement has ${length === 0 ? "none" : length === 1 ? "one, numbered 0" : `${length}, numbered from 0`}`;
}

const JUDGEMENTS: Readonly<Record<Misspelling, Judgement>> = {
  "unknown-operand": {
    message: ({ written }, variant) =>
      `there is no operand ${quote(written)}${/^\W*[a-z_]/i.test(written) ? "" : `: ${describeCount(variant)}`}`,
  },
  "single-percent": {
    message({ written, meant = "" }, { notation }) {
      const problem =
        written === "%"
          ? "refuses a `%` at the end"
          : `takes ${quote(written)} for an operand with a modifier`;
      return `${notation === "oxide" ? "`ptx_asm!` refuses a single `%`" : `nvcc ${problem}`}; write ${quote(meant)}`;
    },
  },
  "doubled-percent": {
    message: (_, { notation }) =>
      `${notation === "llvm" ? "LLVM leaves `%%` as it is" : "in a statement with no operands `%%` stays as it is"}; write one \`%\``,
    isPassedOn: true,
  },
  "single-brace": { message: ({ meant = "" }) => `a brace of PTX is written twice: ${quote(meant)}` },
  "no-operands": {
    message: ({ written }) => `${quote(written)} is not replaced in a statement with no operands`,
    isPassedOn: true,
  },
  "named-operand": {
    message: ({ written }) => `Clang takes ${quote(written)}, but nvcc refuses named operands`,
    isClangOnly: true,
  },
  "operand-modifier": {
    message: ({ written }) =>
      `Clang takes ${quote(written)} for an operand with a modifier, but nvcc refuses it`,
    isClangOnly: true,
  },
  "hidden-input": {
    message: ({ written }, variant) =>
      `Clang takes ${quote(written)} for a \`+\` output once more, but nvcc refuses it: ${describeCount(variant)}`,
    isClangOnly: true,
    // It is more likely a slip than meant for that output.
    hasNoFix: true,
  },
  "escaped-brace": {
    message: ({ written, meant = "" }) =>
      `Clang reads ${quote(written)} as ${quote(meant)}, but nvcc drops it`,
    isClangOnly: true,
    isPassedOn: true,
  },
  "only-colons": {
    message: ({ written }) =>
      `Clang replaces ${quote(written)} in any statement with a colon, but nvcc only in one with an operand, so there it does not compile`,
    isClangOnly: true,
    isPassedOn: true,
    // Clang refuses the one `%` that nvcc wants.
    hasNoFix: true,
  },
};

/** Whether the PTX is another without its escaped braces: they make a vector, or the scope of a name. */
function needsBraces({ fragment, instructions, model }: Subject): boolean {
  return (
    instructions.some(({ text }) => text.includes("{")) ||
    fragment.hasHoles ||
    model.segments.some(({ declarations }) => declarations.length > 0)
  );
}

/** `%r1` may be a slip for `%1`, and a brace with no partner a piece of a placeholder. */
function isCertain({ code, braces }: Fragment, { kind, start }: Misspelled): boolean {
  if (kind === "single-brace") return braces.opening.size + braces.closing.size === 0;
  const isNamedHere = ({ name }: { name: string }) => code.startsWith(name, start);
  return (kind === "single-percent" || kind === "doubled-percent") && SPECIAL_REGISTERS.some(isNamedHere);
}

function* misspellings(subject: Subject): Iterable<InlineFinding> {
  const { fragment } = subject;
  const { misspelled } = fragment.expansion;
  const isHarmless: Partial<Record<Misspelling, boolean>> = {
    "unknown-operand": subject.hasError("invalid-constraint"),
    "escaped-brace": misspelled.length > 0 && !needsBraces(subject),
  };
  for (const each of misspelled) {
    const { kind, written, meant, source } = each;
    const { message, isClangOnly, isPassedOn, hasNoFix } = JUDGEMENTS[kind];
    if (isHarmless[kind] || (isPassedOn && fragment.code[each.start] === " ")) continue;
    const words = message(each, fragment.variant);
    const finding = isClangOnly
      ? warning("clang-only", source, words)
      : error("invalid-placeholder", source, words);
    const isMendable = meant !== undefined && !hasNoFix;
    const text = isMendable ? fragment.literalAt(source.start)?.escape(meant, source) : undefined;
    const mistake = kind === "unknown-operand" ? written : kind;
    const fix = text === undefined ? undefined : replacement(source, text);
    yield { ...withFix(finding, certain(fix, isCertain(fragment, each))), mistake };
  }
}

/** `%%1`, or another host's `$1`, reaches ptxas as a name that nothing declares. */
function* unreplaced(subject: Subject): Iterable<InlineFinding> {
  const { variant } = subject.fragment;
  for (const { names } of variant.notation === "raw" ? [] : subject.instructions) {
    for (const name of names) {
      if (name.kind !== "placeholder" || name.declaration || subject.operandAt(name)) continue;
      if (!/^.\d/.test(name.text)) continue;
      const number = Number(name.text.slice(1));
      const [spelled, own] = [subject.spelling(name), placeholderOf(variant, number)];
      if (name.text[0] === own[0] && !/^(%%|\$\$)/.test(spelled)) continue;
      const text = variant.notation === "rust" ? `{${number}}` : own;
      const message = `${quote(spelled)} is not replaced by an operand; write ${quote(text)}`;
      const place = subject.inHost(name);
      const edit = subject.fragment.literalAt(place.start)?.escape(text, place);
      yield { ...error("invalid-placeholder", place, message, edit), mistake: "unreplaced" };
    }
  }
}

export const INVALID_PLACEHOLDER = defineRule({
  explains: {
    "invalid-placeholder": {
      severity: "error",
      summary:
        "A template names an operand that does not exist, or has a `%` or a brace wrongly doubled or single.",
      details:
        "In C, a statement with operands writes a register's `%` twice, and one with none writes it once. Python's templates write it once. Rust writes each brace of PTX twice.",
      language: "cuda",
      wrong: 'asm("add.s32 %0, %1, %3;" : "=r"(sum) : "r"(a), "r"(b));',
      right: 'asm("add.s32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));',
    },
  },
  inline: { statement: (subject) => [...misspellings(subject), ...unreplaced(subject)] },
});
