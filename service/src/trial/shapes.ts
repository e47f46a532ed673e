// The shapes that a kernel's block may have, the likelier first.
import type { Body } from "../flow/index.ts";
import type { Model } from "../model/index.ts";
import { type Dimensions, launchBoundsOf, WARP_SIZE } from "../values/index.ts";
import type { Launch } from "./events.ts";
import type { Sign } from "./signs.ts";

export type Shape = Pick<Launch, "dimensions" | "basis">;

/** For a kernel with no `.maxntid`. Kernels for larger blocks mostly fit these too. */
const USUAL_SIZES = [256, 128, 64, 32, 16, 8, 4, 2];
const USUAL_PLANES: readonly Dimensions[] = [
  [16, 16, 1],
  [32, 8, 1],
  [32, 4, 1],
  [8, 8, 1],
  [32, 2, 1],
  [4, 4, 1],
];
const USUAL_BOXES: readonly Dimensions[] = [
  [8, 8, 4],
  [4, 4, 4],
];
const MAX_DEPTH = 64;

const rowOf = (size: number): Dimensions => [size, 1, 1];

function divisorsOf(size: number): number[] {
  return Array.from({ length: size }, (_, index) => index + 1).filter((each) => size % each === 0);
}

/** The squarest first, and then the wider. */
function planesOf(size: number, depth = 1): Dimensions[] {
  const skew = (width: number) => Math.abs(Math.log2((width * width) / size) - 0.1);
  return divisorsOf(size)
    .sort((a, b) => skew(a) - skew(b))
    .map((width) => [width, size / width, depth]);
}

function shapesOfSize(size: number, axes: number): Dimensions[] {
  if (axes < 3) return axes === 1 ? [rowOf(size)] : planesOf(size);
  const depths = divisorsOf(size).filter((depth) => depth <= MAX_DEPTH);
  return [rowOf(size), ...depths.flatMap((depth) => planesOf(size / depth, depth))];
}

function usualShapes(axes: number): Dimensions[] {
  const rows = USUAL_SIZES.map(rowOf);
  if (axes < 3) return axes === 1 ? rows : [...USUAL_PLANES, ...rows];
  return [...rows.slice(0, 4), ...USUAL_BOXES, ...USUAL_PLANES, ...rows.slice(4)];
}

/** Where lanes work together, a row is mostly a warp. */
function withWarpsFirst(shapes: readonly Dimensions[]): Dimensions[] {
  return shapes.toSorted((a, b) => Number(b[0] === WARP_SIZE) - Number(a[0] === WARP_SIZE));
}

/** Libraries read all three of `%tid`'s axes to number the threads of a row, so rows come first then. */
export function shapesOf(model: Model, kernel: Body, signs: ReadonlySet<Sign>): Shape[] {
  const axes = signs.has("z") ? 3 : signs.has("y") ? 2 : 1;
  if (model.moduleAt(kernel.start).header.isFragment) return [{ dimensions: rowOf(1), basis: "required" }];
  const { required, most } = launchBoundsOf(model, kernel);
  // Julia writes the product of a plane as the first size of `.reqntid`.
  const isProduct = axes === 2 && required?.[1] === 1 && required[2] === 1 && signs.has("required");
  if (required && !isProduct) return [{ dimensions: required, basis: "required" }];
  const bound = required ?? most;
  if (bound && bound[1] * bound[2] > 1) return [{ dimensions: bound, basis: "largest" }];
  // `.maxntid` bounds only the product, and nvcc writes that as its first size, whatever the shape.
  const shapes = bound ? shapesOfSize(bound[0], axes) : usualShapes(axes);
  const sorted = axes === 2 && signs.has("warps") ? withWarpsFirst(shapes) : shapes;
  return sorted.map((dimensions) => ({ dimensions, basis: bound ? "largest" : "guessed" }));
}
