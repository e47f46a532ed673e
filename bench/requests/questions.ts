// Every request that the server answers without running a program.
import type { Position, Range } from "vscode-languageserver";

export interface Place {
  readonly uri: string;
  readonly position: Position;
  /** A screen of lines, from the position's on. */
  readonly range: Range;
}

export interface Question {
  readonly name: string;
  readonly method: string;
  /** It is asked at the end of the nearest match above the typing, and left out if there is none. */
  readonly at: RegExp;
  /** Besides those of the place. */
  params?(place: Place): object;
  /** The answer may rightly be null. */
  readonly mayBeNull?: boolean;
}

export const SCREEN_LINES = 60;

const LINE = /^/;
const OPCODE = /\ba(?=dd\.)|\bw(?=gmma\.)/;
const MODIFIER = /\b(?:add|wgmma)\./;
const REGISTER = /%r(?=\d+,[^,]*;)/;
const ADDRESS = /^\s*(?:ld|st)\.(?:global|shared)\.[^[]*\[/;
const LABEL = /^\$L(?=\w*:)/;
const FUNCTION = /^[^/]*\.(?:entry|func)\s+(?:\([^)]*\)\s*)?\w/;
const RANGE_OF_REGISTERS = /\.reg .*%r(?=<)/;
const PLACEHOLDER = /[%$](?=\d+,)/;

const references = () => ({ context: { includeDeclaration: true } });
const actions = (triggerKind: number) => () => ({ context: { diagnostics: [], triggerKind } });
const newName = () => ({ newName: "renamed" });
const indented = () => ({ options: { tabSize: 8, insertSpaces: false } });
const item = ({ uri, position }: Place) => ({
  item: { uri, selectionRange: { start: position, end: position } },
});

function ask(name: string, method: string, at: RegExp, params?: Question["params"]): Question {
  return {
    name,
    method: method.includes(":") ? method.replace(":", "/") : `textDocument/${method}`,
    at,
    params,
  };
}

const IN_ANY_FILE = [
  ask("hover on an opcode", "hover", OPCODE),
  ask("completion of opcodes", "completion", OPCODE),
  ask("completion of modifiers", "completion", MODIFIER),
  ask("a screen's hints", "inlayHint", LINE),
  ask("code actions, unasked", "codeAction", LINE, actions(2)),
];

const ofName = (at: RegExp) => [
  ask("hover on a register", "hover", at),
  ask("completion of names", "completion", at),
  ask("signature help", "signatureHelp", at),
  ask("definition", "definition", at),
  ask("declaration", "declaration", at),
  ask("references", "references", at, references),
  ask("highlights", "documentHighlight", at),
];

export const HOST_QUESTIONS: readonly Question[] = [
  ...IN_ANY_FILE,
  ...ofName(PLACEHOLDER),
  ask("renaming a register", "rename", /\.reg \.b32 (?=t;)/, newName),
];

export const PTX_QUESTIONS: readonly Question[] = [
  ...IN_ANY_FILE,
  ...ofName(REGISTER),
  ask("hover on an address", "hover", ADDRESS),
  ask("hover on a label", "hover", LABEL),
  ask("hover on a function", "hover", FUNCTION),
  ask("a screen's tokens", "semanticTokens/range", LINE),
  { ...ask("all tokens", "semanticTokens/full", LINE), mayBeNull: true },
  ask("folds", "foldingRange", LINE),
  ask("outline", "documentSymbol", LINE),
  ask("a search for symbols", "workspace:symbol", LINE, () => ({ query: "sm" })),
  ask("preparing to rename", "prepareRename", LABEL),
  ask("renaming a label", "rename", LABEL, newName),
  ask("renaming all of %r<N>", "rename", RANGE_OF_REGISTERS, newName),
  ask("the call hierarchy's item", "prepareCallHierarchy", FUNCTION),
  ask("incoming calls", "callHierarchy:incomingCalls", FUNCTION, item),
  ask("outgoing calls", "callHierarchy:outgoingCalls", FUNCTION, item),
  ask("formatting a screen", "rangeFormatting", LINE, indented),
  ask("formatting the file", "formatting", LINE, indented),
  ask("the graph", "ptx:controlFlow", LINE),
  { ...ask("an access's lanes", "ptx:accesses", ADDRESS), mayBeNull: true },
  { ...ask("a missing source", "ptx:missingSource", LINE), mayBeNull: true },
  ask("code actions, with the hazards", "codeAction", LINE, actions(1)),
];
