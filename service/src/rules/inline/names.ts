// Names and braces, which one statement may leave to another. So each statement notes what it gives and takes, and
// the file's statements together decide which findings hold.
import { addTo, firstOfEach } from "../../document/index.ts";
import { type Edit, error, type Finding, type Fix, fixOf } from "../../findings/index.ts";
import { COMPILER_REGISTER, type Fragment, HOLE, UNIQUE_NUMBER } from "../../inline/index.ts";
import { didYouMean, effectsOf, quote, SPECIAL_REGISTERS, similarWords } from "../../isa/index.ts";
import { type Declaration, operandOf, specialRegisterOf, stemOf } from "../../model/index.ts";
import { fits, typesFor } from "../ptxas/register-type.ts";
import type { Notes } from "../results.ts";
import { defineRule } from "../rule.ts";
import { uncertainSpans } from "./holes.ts";
import { isWrite, type Mention, type NotedStatement, type Subject } from "./subject.ts";

/** Names are without their closing digits, and `{` counts as a name. */
class Links {
  /** What it leaves declared or open, or `ANYTHING`. */
  readonly gives = new Set<string>();
  /** What it uses or closes, and has not declared or opened, or `ANYTHING`. */
  readonly takes = new Set<string>();
  /** Code that the model does not have. Its words are read only if some statement of the file has a claim. */
  readonly unread: string[] = [];
  /** A macro or a field may hold an operand. */
  hasUnknownOperand = false;
  /** The braces that it leaves open, less those that it closes. */
  depth = 0;
  /** Each holds unless some statement gives, or takes, a name. */
  readonly claims: { finding: Finding; unless: "gives" | "takes"; name: string }[] = [];
}

const ANYTHING = "*";
/** A suggestion takes a search of every name in scope, so only this many errors of a statement get a fix. */
const MAX_ADVISED = 10;
/** A piece that stands for whole statements, or one in a declaration, outside the statement's own braces. */
const MAY_DECLARE = /(?:^|[;\n])[ \t]*(?:\uE000+\s*(?:$|[;:\n])|\.\w[^;\n]*\uE000)/;

/** `unread` is the part of its code that the model does not have. */
function noteText(fragment: Fragment, unread: string, notes: Notes): Links {
  const { code, braces } = fragment;
  const links = notes.of(Links);
  if (unread) links.unread.push(unread);
  if (braces.opening.size > 0) links.gives.add("{");
  if (braces.closing.size > 0) links.takes.add("{");
  links.depth = braces.opening.size - braces.closing.size;
  if (!code.includes(HOLE)) return links;
  links.hasUnknownOperand ||= /(?<!\.)\uE000/.test(unread);
  const isEnclosed = /^\s*\{/.test(code) && braces.opening.size === 0;
  if (!isEnclosed && MAY_DECLARE.test(code)) for (const set of [links.gives, links.takes]) set.add(ANYTHING);
  return links;
}

function readWords(links: Links): void {
  for (const text of links.unread.splice(0))
    for (const [, word = "", colon] of text.matchAll(/(?<![\w$%.:])([\w$%]+)(\s*:(?!:))?/g))
      links[colon ? "gives" : "takes"].add(stemOf(word));
}

function isEnclosed({ model, fragment }: Subject, offset: number): boolean {
  const scope = model.unitAt(offset)?.scopes.at(offset);
  return scope !== undefined && fragment.hasBothBraces(scope);
}

/** The declarations that outlast the statement. */
function leftDeclared(subject: Subject): Declaration[] {
  return subject.model.segments
    .flatMap(({ declarations }) => declarations)
    .filter(({ start }) => !isEnclosed(subject, start));
}

/** By spelling. */
function undeclaredIn({ instructions, model }: Subject): Map<string, Mention[]> {
  const { header } = model.moduleAt(0);
  const found = new Map<string, Mention[]>();
  for (const instruction of instructions)
    for (const name of instruction.names)
      if (name.kind !== "placeholder" && !name.declaration && !specialRegisterOf(name, header))
        addTo(found, name.text, { name, instruction });
  return found;
}

function noteLinks(subject: Subject): [] {
  const { fragment, statement } = subject;
  if (fragment.variant.isModule) return [];
  const unread = uncertainSpans(fragment)
    .map(({ start, end }) => fragment.code.slice(start, end))
    .join(" ");
  const { gives, takes } = noteText(fragment, unread, statement.notes);
  for (const { name } of leftDeclared(subject)) gives.add(stemOf(name));
  for (const name of undeclaredIn(subject).keys()) takes.add(stemOf(name));
  return [];
}

/** Puts `opening` before the PTX and a brace after it, if those are the same two places in every `#if` branch. */
function enclose({ statement }: Subject, title: string, opening: string): Fix | undefined {
  const [edits = [], ...others] = statement.fragments.map((fragment): Edit[] => {
    const { code, braces, hasHoles } = fragment;
    const { start, end } = fragment.inHost({
      start: code.length - code.trimStart().length,
      end: code.trimEnd().length,
    });
    const [before, after] = [fragment.spell(opening, start), fragment.spell(" }", end)];
    if (!before || !after || hasHoles || braces.opening.size + braces.closing.size > 0) return [];
    return [
      { start, end: start, text: before },
      { start: end, end, text: after },
    ];
  });
  const isCommon = others.every((each) => JSON.stringify(each) === JSON.stringify(edits));
  return isCommon ? fixOf(title, edits) : undefined;
}

function declare(subject: Subject, mentions: readonly Mention[], mayEnclose: boolean): Fix | undefined {
  const { model, statement } = subject;
  const { name, instruction } = mentions[0] as Mention;
  const { header } = model.moduleAt(0);
  const type = typesFor(instruction, name, header).find((type) =>
    mentions.every((each) => fits(each.instruction, ({ text }) => text === name.text, type, header)),
  );
  if (!type || statement.fragments.length > 1 || name.text.includes(UNIQUE_NUMBER)) return undefined;
  const declaration = `.reg ${type} ${name.text}`;
  const title = `Declare ${quote(declaration)}`;
  if (!isEnclosed(subject, name.start))
    return mayEnclose ? enclose(subject, title, `{ ${declaration}; `) : undefined;
  const scope = model.unitAt(name.start)?.scopes.at(name.start);
  // A second declaration in the block would clash, and a use after it would be left out.
  if (!scope || scope.names.find(name.text) || mentions.some((each) => each.name.start > scope.end))
    return undefined;
  const edit = subject.edit({ start: scope.start + 1, end: scope.start + 1 }, ` ${declaration};`);
  return edit && fixOf(title, [edit]);
}

function mayBeOfProgram({ name, instruction }: Mention): boolean {
  if (name.text.startsWith("%")) return COMPILER_REGISTER.test(name.text);
  const operand = operandOf(name, instruction);
  if (!operand) return false;
  if ("base" in operand.syntax && operand.syntax.kind !== "selection") return true;
  const { operands } = instruction;
  const isPacking = operands.some(({ value }) => value.kind === "vector");
  return !isPacking && effectsOf(instruction).symbolOperands.includes(operands.indexOf(operand));
}

function undeclared(
  subject: Subject,
  mentions: readonly Mention[],
  blamed: Mention,
  mayEnclose: boolean,
): Finding {
  const { model, statement } = subject;
  const { name } = blamed;
  const isAdvised = statement.notes.of(Links).claims.length < MAX_ADVISED;
  const known = isAdvised ? [...model.visibleAt(name.start), ...SPECIAL_REGISTERS] : [];
  const [suggestion] = similarWords(
    name.text,
    known.map((each) => each.name),
  ).filter((each) => !each.includes(UNIQUE_NUMBER));
  const meant = suggestion && model.resolve(suggestion, name.start);
  const edits = mentions.flatMap(
    (each) =>
      (suggestion &&
        model.resolve(suggestion, each.name.start) === meant &&
        subject.edit(each.name, suggestion)) ||
      [],
  );
  const fixes = [
    isAdvised && isScratch(mentions) ? declare(subject, mentions, mayEnclose) : undefined,
    fixOf(`Change to ${quote(suggestion ?? "")}`, edits),
  ].filter((fix) => fix !== undefined);
  const message = `${quote(subject.spelling(name))} is not declared${didYouMean(suggestion)}`;
  return { ...error("undeclared-name", subject.inHost(name), message), ...(fixes.length > 0 && { fixes }) };
}

/** The statement writes it and then reads it. */
function isScratch(mentions: readonly Mention[]): boolean {
  const [first, last] = [mentions[0] as Mention, mentions.at(-1) as Mention];
  return isWrite(first) && mentions.some((each) => !isWrite(each)) && first.instruction !== last.instruction;
}

/** Another error, or an unknown piece, could hide a declaration. */
function noteClaims(subject: Subject): [] {
  const { fragment, model, statement } = subject;
  if (fragment.hasHoles || fragment.variant.isModule) return [];
  const { claims } = statement.notes.of(Links);
  const left = leftDeclared(subject);
  for (const [text, mentions] of firstOfEach([...undeclaredIn(subject)], ([text]) => stemOf(text))) {
    // A macro, or a function that is not plainly a GPU's, may well use a plain register of another file's.
    const isOwn =
      text.startsWith("%") || left.length > 0 || fragment.variant.processor || isScratch(mentions);
    const blamed = mentions.find(
      (each) =>
        !mayBeOfProgram(each) &&
        (isOwn || each.name === each.instruction.syntax.target || isEnclosed(subject, each.name.start)),
    );
    const finding = blamed && undeclared(subject, mentions, blamed, left.length === 0);
    if (finding) claims.push({ finding, unless: "gives", name: stemOf(text) });
  }
  const [[opening], [closing]] = [fragment.braces.opening, fragment.braces.closing];
  for (const [start, unless, message] of [
    [opening, "takes", "no `}` closes this `{`"],
    [closing, "gives", "no `{` opens this `}`"],
  ] as const) {
    if (start === undefined) continue;
    const finding = error("syntax-error", fragment.inHost({ start, end: start + 1 }), message);
    claims.push({ finding, unless, name: "{" });
  }
  const bare = left.find(
    ({ kind, name, start }) =>
      (kind === "register" || kind === "label") &&
      !name.includes(UNIQUE_NUMBER) &&
      model.unitAt(start)?.scopes.at(start)?.start === 0,
  );
  if (!bare || fragment.margin === 0 || closing !== undefined) return [];
  const message = `${quote(bare.name)} is declared outside braces, so a second inlining in one function declares it twice`;
  const finding = subject.warning("unscoped-name", bare, message, enclose(subject, "Put it in braces", "{ "));
  claims.push({ finding, unless: "takes", name: stemOf(bare.name) });
  return [];
}

function settle(statements: readonly NotedStatement[]): Finding[] {
  const all = statements.map(({ source, notes }) => ({ source, links: notes.of(Links) }));
  if (all.every(({ links }) => links.claims.length === 0)) return [];
  for (const { links } of all) readWords(links);
  const [gives, takes] = (["gives", "takes"] as const).map(
    (link) => new Set(all.flatMap(({ links }) => [...links[link]])),
  ) as [Set<string>, Set<string>];
  const hasUnknownOperand = all.some(({ links }) => links.hasUnknownOperand);
  const found: Finding[] = [];
  let depth = 0;
  for (const { source, links } of all) {
    for (const { finding, unless, name } of firstOfEach(
      links.claims,
      ({ finding }) => `${finding.start} ${finding.code}`,
    )) {
      const others = unless === "gives" ? gives : takes;
      const isUnscoped = finding.code === "unscoped-name";
      if (others.has(name) || others.has(ANYTHING) || (isUnscoped && depth > 0)) continue;
      // Braces would hide all that the statement declares.
      const wouldHide = isUnscoped && (hasUnknownOperand || [...links.gives].some((each) => takes.has(each)));
      found.push(source.findingInFile(wouldHide ? { ...finding, fixes: undefined } : finding));
    }
    depth = Math.max(depth + links.depth, 0);
  }
  return found;
}

export const INLINE_NAMES = defineRule({
  explains: {
    "unscoped-name": {
      severity: "warning",
      summary: "A `.reg` or a label stands outside braces.",
      details:
        "If the statement is inlined twice into one function, or its loop is unrolled, the name is declared twice. It is not reported if another statement of the file uses it, or opens a brace before it, or if it holds `%=`.",
      language: "cuda",
      wrong: 'asm(".reg .b32 t; not.b32 t, %1; brev.b32 %0, t;" : "=r"(b) : "r"(a));',
      right: 'asm("{ .reg .b32 t; not.b32 t, %1; brev.b32 %0, t; }" : "=r"(b) : "r"(a));',
    },
  },
  inline: {
    otherAssembly: (fragment, notes) => noteText(fragment, fragment.code, notes),
    statement: noteLinks,
    soundStatement: noteClaims,
    file: settle,
  },
});
