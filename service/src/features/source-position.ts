// Reads `.loc` directives: where in the CUDA source an instruction came from, and through which inlined calls.
import type { Node } from "web-tree-sitter";
import { analyze, type SourceFile } from "../analysis/index.ts";
import type { PtxDocument } from "../document/index.ts";
import { enclosing, nodeAt } from "./nodes.ts";

/** A file that a `.file` directive names, as the host has found it. */
export interface Source {
  readonly uri: string;
  /** `line` counts from 1. */
  lineText(line: number): string | undefined;
}

/** Given a path as `.file` spells it. */
export type FindSource = (path: string) => Source | undefined;

/** Lines and columns count from 1; compilers write 0 for one that they don't know. */
export interface SourcePosition {
  readonly fileIndex: number;
  readonly file?: SourceFile;
  readonly line: number;
  readonly column: number;
}

export interface Frame extends SourcePosition {
  /** The symbol of the function that holds the position. */
  readonly functionName?: string;
}

const longestChain = 64;
const longestName = 20_000;

function integer(literal = "0"): number {
  const digits = literal.replace(/U$/, "");
  return (/^0\d/.test(digits) ? Number.parseInt(digits, 8) : Number(digits)) || 0;
}

/** `node` has the fields `file`, `line` and `column`. */
export function positionIn(document: PtxDocument, node: Node): SourcePosition {
  const field = (name: string) => integer(node.childForFieldName(name)?.text);
  const fileIndex = field("file");
  const file = analyze(document).moduleAt(node.startIndex).files.get(fileIndex);
  return { fileIndex, file, line: field("line"), column: field("column") };
}

/** The `.loc` directives of a function that begin before `offset`, nearest first. */
class EarlierLocations {
  readonly #document: PtxDocument;
  readonly #start: number;
  /** Searching the text is far quicker than stepping back through the tree, which then confirms each find. */
  #text: string;

  constructor(document: PtxDocument, offset: number) {
    const analysis = analyze(document);
    this.#document = document;
    this.#start = (analysis.functionAt(offset) ?? analysis.moduleAt(offset)).start;
    this.#text = document.getText({ start: this.#start, end: offset });
  }

  /** Goes back to the next one, or to the next one that states `wanted`. */
  next(wanted?: SourcePosition): Node | undefined {
    for (let at = this.#text.lastIndexOf(".loc"); at >= 0; at = this.#text.lastIndexOf(".loc")) {
      const passed = this.#text.slice(at);
      this.#text = this.#text.slice(0, at);
      if (wanted && !passed.includes(String(wanted.line))) continue;
      if (nodeAt(this.#document, this.#start + at).type !== ".loc") continue;
      const node = enclosing(this.#document, this.#start + at, "location_directive");
      if (node && (!wanted || isSame(positionIn(this.#document, node), wanted))) return node;
    }
    return undefined;
  }
}

function isSame(a: SourcePosition, b: SourcePosition): boolean {
  return a.fileIndex === b.fileIndex && a.line === b.line && a.column === b.column;
}

/** Where the data begins that a label or a section's name stands for. */
function dataStart(document: PtxDocument, name: Node): number | undefined {
  const analysis = analyze(document);
  if (name.text !== ".debug_str") return analysis.occurrenceAt(name.startIndex)?.symbol?.declaration.start;
  const module = analysis.moduleAt(name.startIndex);
  const section = /\.section\s+\.debug_str\s*\{/.exec(document.getText(module));
  return section ? module.start + section.index + section[0].length : undefined;
}

/** The string that `function_name` points to, which .debug_str holds as `.b8` numbers ended by a zero. */
function functionNameOf(document: PtxDocument, location: Node): string | undefined {
  const pointer = location.childForFieldName("function_name");
  const start = pointer ? dataStart(document, pointer.childForFieldName("base") ?? pointer) : undefined;
  if (start === undefined) return undefined;
  let skipped = integer(pointer?.childForFieldName("offset")?.text);
  let name = "";
  const pieces = /(\d\w*)|[\s,]+|\.b8\b|[\w$%]+\s*:|\/\/.*|\/\*.*?\*\//gy;
  for (const [, literal] of document.getText({ start, end: document.length }).matchAll(pieces)) {
    if (literal === undefined || skipped-- > 0) continue;
    if (integer(literal) === 0 || name.length > longestName) break;
    name += String.fromCharCode(integer(literal));
  }
  return name || undefined;
}

/** The position that the nearest `.loc` before `offset` states. */
export function sourcePositionAt(document: PtxDocument, offset: number): SourcePosition | undefined {
  const location = new EarlierLocations(document, offset).next();
  return location && positionIn(document, location);
}

/**
 * That position, then each call that it was inlined at. `inlined_at` names only the nearest call: the
 * latest `.loc` of that call's own position tells where it, in turn, was inlined.
 */
export function inliningChain(document: PtxDocument, offset: number): Frame[] {
  const earlier = new EarlierLocations(document, offset);
  let location = earlier.next();
  let position = location && positionIn(document, location);
  const frames: Frame[] = [];
  while (position && frames.length < longestChain) {
    const call = location?.childForFieldName("inlined_at");
    const functionName =
      location && (call ? functionNameOf(document, location) : analyze(document).functionAt(offset)?.name);
    frames.push({ ...position, functionName });
    position = call ? positionIn(document, call) : undefined;
    location = position && earlier.next(position);
  }
  return frames;
}
