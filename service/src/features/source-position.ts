// Reads `.loc` directives: where in the CUDA source an instruction came from.
import { literalValue, type Model, type Segment, type SourceFile, type Syntax } from "../analysis/index.ts";
import { finish, firstIndex } from "../document/index.ts";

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
  readonly inlined?: { readonly at: SourcePosition; readonly name: NamePointer | undefined };
  /** The statement before it is a `.loc` too, or the start of its segment. */
  readonly followsLocation: boolean;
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

export function fileOf(model: Model, offset: number, { fileIndex }: SourcePosition): SourceFile | undefined {
  return model.moduleAt(offset).files.get(fileIndex);
}

function pointerIn(node: Syntax<"location_directive">["function_name"]): NamePointer | undefined {
  if (node?.kind !== "offset_expression") return node && { base: node.text, offset: 0 };
  return { base: node.base?.text ?? "", offset: literalValue(node.offset) ?? 0 };
}

function locationsOf(segment: Segment, model: Model): Location[] {
  const extents = segment.extents();
  return extents.flatMap((extent, index) => {
    const [node] = extent.kind === "location_directive" ? finish(model.read(segment, [extent])) : [];
    if (node?.kind !== "location_directive") return [];
    return {
      ...positionIn(node),
      start: node.start - segment.start,
      inlined: node.inlined_at && { at: positionIn(node.inlined_at), name: pointerIn(node.function_name) },
      followsLocation: (extents[index - 1] ?? extent).kind === "location_directive",
    };
  });
}

/** The `.loc` directives of a function that begin before `offset`, nearest first. */
export function* locationsBefore(model: Model, offset: number): Generator<Location> {
  const { start } = model.unitAt(offset - 1) ?? model.moduleAt(offset - 1);
  for (const segment of model.segmentsIn({ start, end: offset }).toReversed()) {
    const locations = segment.fact(locationsOf, model);
    const count = firstIndex(locations, (each) => segment.start + each.start >= offset);
    for (let index = count - 1; index >= 0; index--) yield locations[index] as Location;
  }
}
