// A function's figures in one line, for the top of its listing and for the line above it in an editor.
import { counted, type Steps } from "../../document/index.ts";
import type { Frame, MachineFunction } from "../../machine/index.ts";
import type { Model, Unit } from "../../model/index.ts";
import {
  occupancyLimit,
  occupancyOf,
  occupancyPercent,
  threadsPerBlock,
  usesDynamicShared,
} from "../../reports/index.ts";

function spillsOf(frames: readonly Frame[]): string | undefined {
  const stored = frames.reduce((sum, frame) => sum + frame.spillStoreBytes, 0);
  const loaded = frames.reduce((sum, frame) => sum + frame.spillLoadBytes, 0);
  return stored + loaded > 0 ? `${stored} bytes stored, ${loaded} loaded` : undefined;
}

function* occupancyIn(
  model: Model,
  unit: Unit,
  built: MachineFunction,
  target: string,
  threadsOption: string,
): Steps<string | undefined> {
  const { registers, sharedBytes = 0, barriers = 0 } = built;
  if (registers === undefined) return undefined;
  const threads = threadsPerBlock(model, unit);
  if (!threads) return `occupancy needs ${threadsOption}`;
  const hasDynamicShared = yield* usesDynamicShared(model, unit);
  const launch = { threads, dynamicSharedBytes: hasDynamicShared ? null : 0 };
  const occupancy = occupancyOf(target, { registers, sharedBytes, barriers }, launch);
  return (
    occupancy &&
    [`${occupancyPercent(occupancy)} occupancy`, occupancyLimit(occupancy)].filter(Boolean).join(", ")
  );
}

/** `32 registers | no spills | 50% occupancy, limited by registers | sm_80`. */
export function* figuresOf(
  model: Model,
  unit: Unit,
  built: MachineFunction,
  target: string,
  threadsOption: string,
): Steps<string> {
  const [own, called] = [spillsOf([built]), spillsOf(built.callees)];
  return [
    built.registers !== undefined && counted(built.registers, "register"),
    own
      ? `spills: ${own}`
      : !called && (built.sass?.some(({ isSpill }) => isSpill) ? "spills to shared memory" : "no spills"),
    called && `spills in its callees: ${called}`,
    yield* occupancyIn(model, unit, built, target, threadsOption),
    target,
  ]
    .filter(Boolean)
    .join(" | ");
}
