// Modules, scopes and symbols. Work is cached by function, and survives edits elsewhere.
import type { PtxDocument } from "../document/index.ts";
import { Queries } from "./queries.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { finish } from "./steps.ts";
import type { Analysis } from "./types.ts";

export type * from "./types.ts";

const analyses = new WeakMap<Snapshot, Analysis>();

/** Call it for each request: it does nothing twice for one version of the document. */
export function analyze(document: PtxDocument): Analysis {
  const snapshot = finish(takeSnapshot(document));
  const analysis = analyses.get(snapshot) ?? new Queries(snapshot);
  analyses.set(snapshot, analysis);
  return analysis;
}
