// The units and modules of a document's current version.
import type { PtxDocument } from "../document/index.ts";
import { type Module, splitModules } from "./module.ts";
import type { Steps } from "./steps.ts";
import { readUnits, type Unit } from "./unit.ts";

export interface Snapshot {
  readonly version: number;
  readonly text: string;
  readonly units: readonly Unit[];
  readonly modules: readonly Module[];
}

const latest = new WeakMap<PtxDocument, Snapshot>();

/** The steps must not be resumed after an edit. */
export function* takeSnapshot(document: PtxDocument): Steps<Snapshot> {
  const { version } = document;
  const previous = latest.get(document);
  if (previous?.version === version) return previous;
  const text = document.getText();
  const units = yield* readUnits(document, text, previous?.units ?? []);
  // A request that came during a pause may have finished first.
  const rival = latest.get(document);
  if (rival?.version === version) return rival;
  const snapshot = { version, text, units, modules: splitModules(units, text) };
  latest.set(document, snapshot);
  return snapshot;
}
