// Puts what a trial run has shown into a finding's words and places.
import { finish } from "../../document/index.ts";
import { type Finding, warning, withRelated } from "../../findings/index.ts";
import { quote } from "../../isa/index.ts";
import type { Declaration, Instruction } from "../../model/index.ts";
import { framesAt, ownFirst } from "../../sources/index.ts";
import { shortName } from "../../symbols/index.ts";
import type { Place, Site, Trial } from "../../trial/index.ts";
import { threadIdOf } from "../../values/index.ts";

/** A debug build calls the library's functions, so the user's own instruction may be a call. */
export function ownInstruction({ model }: Trial, site: Site): Instruction {
  let [own, nearest] = [site.instruction, Infinity];
  for (let each: Site | undefined = site; site.caller && each && nearest > 0; each = each.caller) {
    const { start } = each.instruction;
    const [frame] = ownFirst(model.moduleAt(start), finish(framesAt(model, start)));
    if (frame && frame.distance < nearest) [own, nearest] = [each.instruction, frame.distance];
  }
  return own;
}

export function hasSourceLine(trial: Trial, site: Site): boolean {
  const { start } = ownInstruction(trial, site);
  return ownFirst(trial.model.moduleAt(start), finish(framesAt(trial.model, start))).length > 0;
}

export function hazard(
  trial: Trial,
  code: string,
  site: Site,
  message: string,
  ...related: (readonly [Site, string])[]
): Finding {
  return related.reduce(
    (finding, [other, note]) => withRelated(finding, ownInstruction(trial, other), note),
    warning(code, ownInstruction(trial, site), message),
  );
}

/** `thread 32`, or `thread (3, 1)`. */
export function threadName({ launch: { dimensions } }: Trial, thread: number): string {
  if (dimensions.every((size) => size === 1)) return "the thread";
  const axes = dimensions[2] > 1 ? 3 : dimensions[1] > 1 ? 2 : 1;
  const id = threadIdOf({ dimensions }, thread).slice(0, axes);
  return axes === 1 ? `thread ${thread}` : `thread (${id.join(", ")})`;
}

/** To end a message with, where the witness rests on a shape that the kernel does not require. */
export function inBlockOf({ launch: { dimensions, basis } }: Trial): string {
  const sizes = dimensions.filter((size, axis) => axis === 0 || size > 1);
  return basis === "required" ? "" : `, in a block of ${sizes.join(" × ")}`;
}

/** A static variable of a C++ function is named without that function. */
export function variableName({ name }: Declaration): string {
  // nvcc and Clang put all of a function's local arrays into this one.
  if (name.startsWith("__local_depot")) return "the function's local memory";
  return quote(shortName(name).replace(/^.*::/, ""));
}

/** "bytes 128 to 131 of `s`". Without an exact address, only what it is in. */
export function bytesOf({ variable, isExact }: Place, offset: number, length: number): string {
  const name = variable ? variableName(variable) : "shared memory";
  if (!isExact || !variable) return `the same bytes of ${name}`;
  return `${length === 1 ? `byte ${offset}` : `bytes ${offset} to ${offset + length - 1}`} of ${name}`;
}

export const VERBS = { read: "reads", write: "writes", "read-write": "updates" } as const;
