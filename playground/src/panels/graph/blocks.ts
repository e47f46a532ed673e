import type { BasicBlock, ControlFlow, Position } from "ptx-language-service";

function compare(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

/** Numbers the `.branchtargets` lists by their place in the text too, which is mostly beside their jump. */
export function inTextOrder(flow: ControlFlow): ControlFlow {
  const sorted = [...flow.blocks.entries()].sort(([, a], [, b]) => compare(a.range.start, b.range.start));
  const numbers = new Int32Array(sorted.length);
  for (const [number, [old]] of sorted.entries()) numbers[old] = number;
  const renumber = (old: number) => numbers[old] as number;
  return {
    ...flow,
    blocks: sorted.map(([, block]) => ({ ...block, successors: block.successors.map(renumber) })),
    loops: flow.loops.map((loop) => ({ ...loop, header: renumber(loop.header) })),
  };
}

/** -1 outside the function. */
export function blockAt({ range, blocks }: ControlFlow, position: Position): number {
  if (compare(position, range.start) < 0 || compare(range.end, position) < 0) return -1;
  const hasBegun = (block: BasicBlock) => compare(block.range.start, position) <= 0;
  // A list lies inside another block, and no block holds the space after a jump.
  const around = blocks.findLastIndex((block) => hasBegun(block) && compare(position, block.range.end) < 0);
  return around >= 0 ? around : Math.max(blocks.findLastIndex(hasBegun), 0);
}

/** The loops that a block is part of, from the innermost out. */
export function loopsAround({ blocks, loops }: ControlFlow, block: number): number[] {
  const around: number[] = [];
  for (let loop = blocks[block]?.loop; loop !== undefined; loop = loops[loop]?.outer) around.push(loop);
  return around;
}
