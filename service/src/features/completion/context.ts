// Works out what is being typed. This reads the text, because a half-typed statement has no settled tree.
import type { Model } from "../../analysis/index.ts";

/** `typed` is the part of the word that stands before the cursor. */
export type CompletionContext = { readonly typed: string } & (
  | { readonly wanted: "opcode" | "directive" | "target" | "predicate" | "label" | "operand" }
  | { readonly wanted: "modifier"; readonly after: string }
  | { readonly wanted: "selector"; readonly of: string }
);

const NO_CODE = new Set(["comment", "raw_source", "preprocessor_line"]);
/** Far enough back for the longest operand lists, those of `wgmma`. */
const lookBack = 4000;
const name = String.raw`[\w$%]`;
const commentOrString = /\/\/.*|\/\*[\s\S]*?(\*\/|$)|"[^"\r\n]*"?/g;
/** What may come before a statement's first word: braces, labels and a guard. */
const preamble = new RegExp(String.raw`^(\s*([{}]|${name}+\s*:(?!:)))*\s*(@\s*!?\s*${name}+\s+)?`);
/** An opcode and the whole modifiers after it. */
const mnemonic = /^[A-Za-z]\w*(\s*\.[\w:]+)*/;

/** The statement up to the cursor, without comments. Undefined inside a comment or a string. */
function statementBefore(model: Model, offset: number): string | undefined {
  const { document } = model;
  const token = model.tokenAt(offset - 1);
  if (token && NO_CODE.has(token.type) && offset < token.endIndex) return undefined;
  const unit = model.unitAt(offset);
  if (unit?.kind === "section_directive" && offset >= unit.opening.end) return undefined;
  // The mark survives unless a comment or string runs up to the cursor.
  const marked = `${document.getText({ start: offset - lookBack, end: offset })};`;
  const code = marked.replace(commentOrString, " ");
  if (!code.endsWith(";")) return undefined;
  const lines = (code.slice(0, -1).split(";").at(-1) ?? "").split(/[\r\n]+/).map((line) => line.trimStart());
  // A line goes on from the one before only if that ends in mid-list: a missing `;` is likelier than a wrap.
  let statement = lines.pop() ?? "";
  for (const line of lines.reverse()) {
    if (line !== "" && !/[,(]\s*$|\bcall(\.uni)?\s*$/.test(line) && !/^[,)]/.test(statement)) break;
    statement = `${line} ${statement}`;
  }
  return statement.replace(preamble, "");
}

export function completionContext(model: Model, offset: number): CompletionContext | undefined {
  const statement = statementBefore(model, offset);
  if (statement === undefined) return undefined;
  const typed = statement.split(/[^\w$%]/).at(-1) ?? "";
  const before = statement.slice(0, statement.length - typed.length);
  if (before === "") return { wanted: "opcode", typed };
  if (before === ".") return { wanted: "directive", typed: statement };
  if (/^@\s*!?\s*$/.test(before)) return { wanted: "predicate", typed };
  if (/^\.target\s/.test(before)) return { wanted: "target", typed };
  if (/^\.branchtargets\s/.test(before)) return { wanted: "label", typed };
  if (/^\.(calltargets|alias)\s/.test(before) || /^\..*=/.test(before)) return operand(before, typed);

  const head = mnemonic.exec(statement)?.[0];
  if (head === undefined) return undefined;
  if (/^(\s*\.)?$/.test(statement.slice(head.length))) {
    const dot = statement.lastIndexOf(".");
    return dot < 0
      ? undefined
      : { wanted: "modifier", after: statement.slice(0, dot), typed: statement.slice(dot) };
  }
  const wantsLabel = /^bra\b/.test(head) || (/^brx\b/.test(head) && before.includes(","));
  return wantsLabel ? { wanted: "label", typed } : operand(before, typed);
}

function operand(before: string, typed: string): CompletionContext | undefined {
  if (/^\d/.test(typed)) return undefined;
  if (!before.endsWith(".")) return { wanted: "operand", typed };
  return {
    wanted: "selector",
    of:
      before
        .slice(0, -1)
        .split(/[^\w$%]/)
        .at(-1) ?? "",
    typed: `.${typed}`,
  };
}
