// Picks from an inlining chain the line that the user wrote.

import type { Steps } from "../document/index.ts";
import type { Model, Module, SourceFile } from "../model/index.ts";
import type { Frame } from "./inlining.ts";
import { distanceOf } from "./libraries.ts";
import { Trace } from "./trace.ts";

function distancesOf({ files }: Module): Map<SourceFile, number> {
  return new Map([...files.values()].map((file) => [file, distanceOf(file.path)]));
}

export interface FrameInFile {
  readonly frame: Frame;
  readonly file: SourceFile;
  /** 0 for the user's own file, and more for a library's. */
  readonly distance: number;
}

/** The frames that name a file and a line: the user's own first, then libraries', and the innermost first among equals. */
export function ownFirst(module: Module, frames: readonly Frame[]): FrameInFile[] {
  const distances = module.fact(distancesOf, undefined);
  const found: FrameInFile[] = [];
  for (const frame of frames) {
    const file = frame.line > 0 ? module.files.get(frame.fileIndex) : undefined;
    if (file) found.push({ frame, file, distance: distances.get(file) as number });
  }
  return found.sort((a, b) => a.distance - b.distance);
}

/**
 * The user's own source position, with a line that counts from 1, for each of some ascending offsets within one
 * function. Code that the user had no part in gets the library's.
 */
export function* ownPositions(
  model: Model,
  offsets: readonly number[],
): Steps<({ path: string; line: number } | undefined)[]> {
  const [first] = offsets;
  if (first === undefined) return [];
  const module = model.moduleAt(first);
  if (module.files.size === 0) return offsets.map(() => undefined);
  const trace = Trace.at(model, first);
  yield* trace.reach(offsets.at(-1) as number);
  let latest: { start: number | undefined; own: FrameInFile | undefined } | undefined;
  return offsets.map((offset) => {
    const location = trace.before(offset);
    // One `.loc` stands for several instructions.
    if (!latest || latest.start !== location?.start)
      latest = { start: location?.start, own: ownFirst(module, location?.frames() ?? [])[0] };
    return latest.own && { path: latest.own.file.path, line: latest.own.frame.line };
  });
}
