// Reads `.loc` directives: where in the CUDA source an instruction came from.

import { finish } from "../document/index.ts";
import { type Extent, literalValue, type Model, type Segment, type Syntax } from "../model/index.ts";

/** Lines and columns count from 1; compilers write 0 for one that they don't know. */
export interface SourcePosition {
  readonly fileIndex: number;
  readonly line: number;
  readonly column: number;
}

/** Where in `.debug_str` a function's name is: a label or the section, and a count of bytes from there. */
export interface NamePointer {
  readonly base: string;
  readonly offset: number;
}

export interface Location extends SourcePosition {
  /** From the start of its segment. */
  readonly start: number;
  readonly end: number;
  /** The same for equal positions. */
  readonly key: string;
  readonly inlined?: {
    readonly at: SourcePosition;
    readonly key: string;
    readonly name: NamePointer | undefined;
  };
  /** The statement before it is a `.loc` too. Undefined if that statement is in another segment. */
  readonly followsLocation: boolean | undefined;
}

export function positionIn(
  node: Syntax<"location_directive" | "inlined_at" | "intermediate_location_directive">,
): SourcePosition {
  const { file, line, column } = node;
  return {
    fileIndex: literalValue(file) ?? 0,
    line: literalValue(line) ?? 0,
    column: literalValue(column) ?? 0,
  };
}

function pointerIn(node: Syntax<"location_directive">["function_name"]): NamePointer | undefined {
  if (node?.kind !== "offset_expression") return node && { base: node.text, offset: 0 };
  return { base: node.base?.text ?? "", offset: literalValue(node.offset) ?? 0 };
}

export function keyOf({ fileIndex, line, column }: SourcePosition): string {
  return `${fileIndex} ${line} ${column}`;
}

function readLocations(segment: Segment, model: Model): Location[] {
  if (!segment.text.includes(".loc")) return [];
  const extents = segment.extents();
  const indexes = [...extents.keys()].filter((index) => extents[index]?.kind === "location_directive");
  const own = indexes.map((index) => extents[index] as Extent);
  const nodes = finish(model.read(segment, own)) as Syntax<"location_directive">[];
  return nodes.map((node, place) => {
    const index = indexes[place] as number;
    const position = positionIn(node);
    const at = node.inlined_at && positionIn(node.inlined_at);
    return {
      fileIndex: position.fileIndex,
      line: position.line,
      column: position.column,
      start: node.start - segment.start,
      end: node.end - segment.start,
      key: keyOf(position),
      inlined: at && { at, key: keyOf(at), name: pointerIn(node.function_name) },
      followsLocation: index > 0 ? indexes[place - 1] === index - 1 : undefined,
    };
  });
}

/** The `.loc` directives of a segment, in order. */
export function locationsOf(segment: Segment, model: Model): readonly Location[] {
  return segment.fact(readLocations, model);
}
