// The global and shared accesses of a function, with what each costs a warp.
import type { Steps } from "../../document/index.ts";
import { flowOf } from "../../flow/index.ts";
import { effectsOf, type MemoryAccess } from "../../isa/index.ts";
import { type Instruction, lineNumberAt, type Model, type Segment, type Unit } from "../../model/index.ts";
import { ownPositions } from "../../sources/index.ts";
import {
  type Access,
  Accesses,
  assumptionsIn,
  isCostly,
  laneAccessesOf,
  valuesOf,
} from "../../values/index.ts";
import { placedLoops } from "../loops.ts";
import { categoriesOf } from "./categories.ts";
import type { AccessStats } from "./types.ts";

/** `costly` is for a reader who is shown no others. */
export type WantedAccesses = "all" | "costly" | "none";

interface Found extends Pick<Instruction, "start" | "mnemonic"> {
  readonly access: Access | MemoryAccess;
}

type Place = Pick<AccessStats, "line" | "source" | "depth">;

function costsTooMuch(access: Access | MemoryAccess): boolean {
  return "pattern" in access && isCostly(access);
}

function toStats({ mnemonic, access }: Found, { line, source, depth }: Place): AccessStats {
  const known = "pattern" in access && access.pattern ? access : undefined;
  const { cost = null, worstCost = null, ideal = null } = known?.pattern ?? {};
  const figures =
    access.space === ".global"
      ? ({ space: "global", sectors: cost, mostSectors: worstCost, fewestSectors: ideal } as const)
      : ({ space: "shared", ways: cost, mostWays: worstCost } as const);
  return {
    line,
    source,
    instruction: mnemonic.opcode + mnemonic.modifiers.join(""),
    depth,
    ...figures,
    isCostly: costsTooMuch(access),
    assumptions: known ? assumptionsIn(known.assumes) : [],
  };
}

function* accessesIn(
  model: Model,
  unit: Unit,
  isWanted: (access: Found["access"]) => boolean,
): Steps<Found[]> {
  const segments: Segment[] = [];
  for (const segment of unit.segments) {
    if (categoriesOf(segment, model, true).all.some(({ hasLaneAccess }) => hasLaneAccess))
      segments.push(segment);
    yield segment.start;
  }
  if (segments.length === 0) return [];
  const values = yield* valuesOf(model, unit);
  const accesses = values && new Accesses(values);
  const found: Found[] = [];
  for (const segment of segments) {
    const { all } = categoriesOf(segment, model);
    const extents = segment
      .extents()
      .filter(({ kind }) => kind === "instruction")
      .filter((_, index) => all[index]?.hasLaneAccess);
    for (const instruction of (yield* model.read(segment, extents)) as Instruction[]) {
      // With a syntax error, only the state space that an instruction names is known.
      for (const access of accesses?.of(instruction) ?? laneAccessesOf(effectsOf(instruction)))
        if ((access.space === ".global" || access.space === ".shared") && isWanted(access))
          found.push({ start: instruction.start, mnemonic: instruction.mnemonic, access });
      yield instruction.start;
    }
  }
  return found;
}

export function* accessStatsOf(model: Model, unit: Unit, wanted: WantedAccesses): Steps<AccessStats[]> {
  const found =
    wanted === "none" ? [] : yield* accessesIn(model, unit, wanted === "all" ? () => true : costsTooMuch);
  if (found.length === 0) return [];
  const { document } = model;
  const flow = yield* flowOf(model, unit);
  const loops = placedLoops(model, flow, document.positionAt(unit.start));
  const depths = new Map(loops.map(({ loop, depth }) => [loop, depth]));
  const sources = yield* ownPositions(
    model,
    found.map(({ start }) => start),
  );
  return found.map((each, index) => {
    const loop = flow.loopOf(flow.blockAt(each.start));
    const depth = (loop && depths.get(loop)) ?? 0;
    return toStats(each, { line: lineNumberAt(document, each.start), source: sources[index], depth });
  });
}
