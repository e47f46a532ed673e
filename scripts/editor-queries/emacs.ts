// Emacs reads queries as Lisp, with faces for captures and its own regular expressions.
import { translate } from "./translate.ts";

/** By capture: the font-lock feature that it belongs to, and its face. */
const STYLES: Readonly<Record<string, readonly [feature: string, face: string]>> = {
  attribute: ["modifier", "ptx-ts-mode-modifier-face"],
  comment: ["comment", "font-lock-comment-face"],
  "constant.builtin": ["constant", "font-lock-constant-face"],
  function: ["definition", "font-lock-function-name-face"],
  "function.builtin": ["keyword", "font-lock-builtin-face"],
  "function.builtin.memory": ["keyword", "ptx-ts-mode-memory-face"],
  "function.builtin.synchronization": ["keyword", "ptx-ts-mode-synchronization-face"],
  "function.builtin.tensor": ["keyword", "ptx-ts-mode-tensor-face"],
  "function.call": ["function", "font-lock-function-call-face"],
  "keyword.conditional": ["keyword", "font-lock-keyword-face"],
  "keyword.control": ["keyword", "font-lock-keyword-face"],
  "keyword.directive": ["keyword", "font-lock-preprocessor-face"],
  "keyword.modifier": ["type", "font-lock-keyword-face"],
  label: ["label", "font-lock-constant-face"],
  "label.target": ["label", "font-lock-constant-face"],
  module: ["constant", "font-lock-constant-face"],
  number: ["number", "font-lock-number-face"],
  "number.float": ["number", "font-lock-number-face"],
  operator: ["operator", "font-lock-operator-face"],
  property: ["property", "font-lock-property-use-face"],
  "punctuation.bracket": ["bracket", "font-lock-bracket-face"],
  "punctuation.delimiter": ["delimiter", "font-lock-delimiter-face"],
  string: ["string", "font-lock-string-face"],
  "string.escape": ["escape-sequence", "font-lock-escape-face"],
  type: ["type", "font-lock-type-face"],
  variable: ["variable", "font-lock-variable-use-face"],
  "variable.builtin": ["constant", "font-lock-constant-face"],
  "variable.parameter": ["parameter", "font-lock-variable-name-face"],
};

const withoutComments = (query: string): string => query.replace(/^;.*\n/gm, "").trim();

/** For the groups, alternatives, classes and anchors that the queries use. */
function emacsRegexp(pattern: string): string {
  if (/[\\{]|\(\?/.test(pattern)) throw new Error(`Cannot translate ${pattern} for Emacs`);
  return JSON.stringify(pattern.replace(/[()|]/g, "\\$&"));
}

function withLispPredicates(pattern: string): string {
  const translated = pattern
    .replace(/\(#any-of\? (@\S+)([^)]*)\)/g, (_, capture: string, strings: string) => {
      const words = strings
        .trim()
        .split(/\s+/)
        .map((word) => word.slice(1, -1).replaceAll(".", "[.]"));
      return `(#match? ${capture} "^(${words.join("|")})$")`;
    })
    .replace(
      /\(#match\? (@\S+)\s+"([^"]*)"\)/g,
      (_, capture, regexp) => `(:match ${emacsRegexp(regexp)} ${capture})`,
    );
  if (translated.includes("(#")) throw new Error(`Cannot translate a predicate for Emacs: ${pattern}`);
  return translated;
}

/** Arguments for `treesit-font-lock-rules`, in the query's order, so that the last pattern still wins. */
function fontLockRules(highlights: string): string {
  const rules: { feature: string; patterns: string[] }[] = [];
  for (const pattern of withoutComments(highlights).split(/\n{2,}/)) {
    const captures: Record<string, string> = {};
    let feature = "";
    for (const [, name = ""] of pattern.matchAll(/(?<=\s)@([\w.]+)/g)) {
      const style = STYLES[name];
      if (!style) throw new Error(`The capture ${name} has no face in Emacs`);
      if (!(name in captures)) feature = style[0];
      captures[name] = `@${style[1]}`;
    }
    if (rules.at(-1)?.feature !== feature) rules.push({ feature, patterns: [] });
    rules.at(-1)?.patterns.push(withLispPredicates(translate(pattern, { captures }).trim()));
  }
  return rules
    .map(
      ({ feature, patterns }) =>
        `:language ptx :override t :feature ${feature}\n(${patterns.join("\n").replaceAll("\n", "\n ")})`,
    )
    .join("\n\n");
}

/** A regular expression for the node types of a pattern that only lists them. */
function typesCapturedAs(query: string, capture: string): string {
  const pattern = withoutComments(query)
    .split("\n\n")
    .find((each) => each.endsWith(`@${capture}`));
  if (!pattern) throw new Error(`The query has no ${capture}`);
  const types = [...pattern.matchAll(/\((\w+)\)|"(.+?)"/g)].map(
    ([, named, anonymous]) => `"${named ?? anonymous}"`,
  );
  return `(rx bos (or ${types.join(" ")}) eos)`;
}

export function emacsQueries(notice: string, highlights: string, indents: string): string {
  const indentTypes = ["begin", "branch", "auto", "zero"].map(
    (name) => `(defconst ptx-ts-queries-indent-${name}\n  ${typesCapturedAs(indents, `indent.${name}`)})`,
  );
  return `${[
    `;;; ptx-ts-queries.el --- Queries for ptx-ts-mode  -*- lexical-binding: t -*-\n\n;; ${notice}`,
    `(defconst ptx-ts-queries-highlights\n  '(${fontLockRules(highlights).replace(/\n(?=.)/g, "\n    ")}))`,
    ...indentTypes,
    "(provide 'ptx-ts-queries)",
  ].join("\n\n")}\n`;
}
