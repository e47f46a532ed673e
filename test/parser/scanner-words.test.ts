// The scanner knows some of the grammar's words by heart. These tests keep the two in step.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readProjectFile } from "../support/files.ts";
import { nativeParser } from "../support/runtimes.ts";

const { rules, externals } = JSON.parse(readProjectFile("src/grammar.json"));
const HEADER = readProjectFile("src/scanner/words.h").replaceAll(/"\s*\\\n\s*"|\\\n\s*/g, "");
const { HEADER_INITIALS, ...lists } = Object.fromEntries(
  Array.from(HEADER.matchAll(/^#define (\w+) +"(.*)"$/gm), ([, name, words]) => [
    name,
    words.trim().split(" "),
  ]),
);
const dotted = (...names) => names.flatMap((name) => lists[name].map((word) => `.${word}`)).sort();

const childrenOf = (rule) => rule.members ?? (rule.content ? [rule.content] : []);
const leavesOf = (rule) => (childrenOf(rule).length > 0 ? childrenOf(rule).flatMap(leavesOf) : [rule]);

function matchesNothing(rule) {
  if (rule.type === "BLANK" || rule.type === "REPEAT") return true;
  if (rule.type === "SYMBOL") return rule.name in rules && matchesNothing(rules[rule.name]);
  const children = childrenOf(rule);
  return rule.type === "SEQ" ? children.every(matchesNothing) : children.some(matchesNothing);
}

/** The strings and patterns with which a rule can begin. */
function firstTokens(rule, seen = new Set()) {
  if (rule.type === "STRING" || rule.type === "PATTERN") return [rule];
  if (rule.type === "SYMBOL") {
    return rule.name in rules && !seen.has(rule.name)
      ? firstTokens(rules[rule.name], seen.add(rule.name))
      : [];
  }
  const children = childrenOf(rule);
  const required = rule.type === "SEQ" ? children.findIndex((child) => !matchesNothing(child)) : -1;
  return children.slice(0, required + 1 || undefined).flatMap((child) => firstTokens(child, seen));
}

/** The dotted words of a string, or of a pattern such as `\.(a|b(::c)?)`, which has `.a` and `.b`. */
function dottedWords({ type, value }) {
  if (type === "STRING") return value.startsWith(".") ? [value] : [];
  const choices = /^\\\.\((.*)\)$/.exec(value)?.[1].replaceAll(/\([^()]*\)\?/g, "");
  return choices?.split("|").map((word) => `.${word}`) ?? [];
}

const firstWords = (...parts) =>
  [...new Set(parts.flatMap((rule) => firstTokens(rule)).flatMap(dottedWords))].sort();
const matches = ({ type, value }, word) =>
  type === "STRING" ? value === word : new RegExp(`^(${value})$`).test(word);

test("the scanner knows every dotted word that begins a statement, and no other", () => {
  const known = dotted(
    ...["STATEMENT_WORDS", "FUNCTION_WORDS", "STATE_SPACE_WORDS", "MODIFIER_OR_STATEMENT_WORDS"],
    ...["PRAGMA_WORD", "SECTION_WORD"],
  );
  // These far more often continue a declaration than begin one.
  const qualifiers = firstWords(rules._qualifiers);
  assert.deepEqual(
    known,
    firstWords(rules._statement).filter((word) => !qualifiers.includes(word)),
  );
});

test("it knows every directive that follows a label", () => {
  const afterLabel = Object.values(rules)
    .filter(({ type, members }) => type === "SEQ" && members[0].name === "_label_start")
    .map(({ members }) => members[1]);
  assert.deepEqual(dotted("AFTER_LABEL_WORDS"), firstWords(...afterLabel));
});

test("its shorter lists hold words that can stand where it expects them", () => {
  const places = {
    VISIBILITY_WORDS: "visibility",
    PARAMETER_SPACE_WORDS: "parameter",
    FUNCTION_LINKAGE_WORDS: "linkage",
    FUNCTION_WORDS: "declaration",
    DATA_WORDS: "data_directive",
    BODY_ONLY_WORDS: "_statement",
    MODULE_ONLY_WORDS: "_statement",
  };
  for (const [list, rule] of Object.entries(places)) {
    const tokens = firstTokens(rules[rule]);
    for (const word of dotted(list))
      assert.ok(
        tokens.some((token) => matches(token, word)),
        `${list}: ${word}`,
      );
  }
});

test("its other keywords are the grammar's", () => {
  const strings = Object.values(rules)
    .flatMap(leavesOf)
    .filter(({ type }) => type === "STRING");
  const keywords = [
    ...lists.RESERVED_WORDS,
    ...lists.OPCODES_WITH_TARGET,
    ...lists.SECTION_TYPE_WORDS.map((word) => `@${word}`),
  ];
  for (const word of keywords)
    assert.ok(
      strings.some(({ value }) => value === word),
      word,
    );
});

test("each opcode with no operands ends a broken line above it", () => {
  for (const opcode of lists.OPCODES_WITHOUT_OPERANDS) {
    const { rootNode } = nativeParser().parse(`membar.gl\n${opcode};`);
    assert.equal(rootNode.lastNamedChild?.text, `${opcode};`);
  }
});

test("its initials are those of the words that begin a header or end a block", () => {
  const words = dotted("FUNCTION_LINKAGE_WORDS", "FUNCTION_WORDS", "MODULE_ONLY_WORDS");
  assert.deepEqual([[...new Set(words.map((word) => word[1]))].join("")], HEADER_INITIALS);
});

test("its tokens are the grammar's externals, in order", () => {
  const punctuation = {
    "{": "OPEN_BRACE",
    "(": "OPEN_PARENTHESIS",
    ")": "CLOSE_PARENTHESIS",
    ";": "SEMICOLON",
  };
  const expected = externals.map(({ name, value }) =>
    (name?.replace(/^_/, "") ?? punctuation[value] ?? `${value.slice(1)}_keyword`).toUpperCase(),
  );
  const tokens = readProjectFile("src/scanner/tokens.h").match(/(?<=^ {2})\w+(?=,$)/gm);
  assert.deepEqual(tokens, [...expected, "TOKEN_TYPE_COUNT"]);
});
