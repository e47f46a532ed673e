// The pairs of `.version` and `.target` that the proof tries.
import { type Platform, platform, TARGETS, VERSIONS, versionNumber } from "../../service/src/isa/index.ts";
import { PROVED_VERSION } from "../../service/src/isa/platform.ts";

export interface Setting {
  readonly version: string;
  readonly target: string;
  readonly platform: Platform;
}

export function settingOf(version: string, target: string): Setting {
  return { version, target, platform: platform(version, target) };
}

const atMost = (version: string, limit: string) => versionNumber(version) <= versionNumber(limit);

// These previews have features before their time, which the table does not track.
const UNDOCUMENTED_VERSION = "5.1";
const UNDOCUMENTED_TARGET = "sm_82";

/** Newest first: every target at the newest version, and every version with its newest and its special targets. */
export const SETTINGS: readonly Setting[] = VERSIONS.filter(
  (version) => atMost(version, PROVED_VERSION) && version !== UNDOCUMENTED_VERSION,
)
  .toReversed()
  .flatMap((version) => {
    const known = TARGETS.filter((target) => atMost(target.version, version))
      .map(({ name }) => name)
      .toReversed();
    const newest = known.find((name) => /\d$/.test(name) && name !== UNDOCUMENTED_TARGET);
    const isTried = (name: string) => name === newest || /^sm_(90a|100[af]|103a|120a)$/.test(name);
    return known
      .filter((name) => version === PROVED_VERSION || isTried(name))
      .map((target) => settingOf(version, target));
  });
