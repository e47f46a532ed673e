// ISA versions and targets, and what an instruction may require of them.
import type { Availability, Target } from "./types.ts";
import { alternatives } from "./wording.ts";

/** The newest ISA that the table describes. */
export const TABLE_VERSION = "9.4";
/** The newest ISA that the table is proved for, by ptxas. */
export const PROVED_VERSION = "9.3";

const LAST_MINOR_VERSIONS = [5, 3, 2, 3, 1, 5, 8, 8, 4];

/** Every ISA version up to the table's, oldest first. */
export const VERSIONS: readonly string[] = LAST_MINOR_VERSIONS.flatMap((last, index) =>
  Array.from({ length: last + 1 }, (_, minor) => `${index + 1}.${minor}`),
);

const TARGETS_BY_VERSION: Record<string, string> = {
  "1.0": "10 11",
  "1.2": "12 13",
  "2.0": "20 21",
  "3.0": "30",
  "3.1": "35",
  "4.0": "32 50",
  "4.1": "37 52",
  "4.2": "53",
  "5.0": "60 61 62",
  "5.1": "70",
  "6.1": "72",
  "6.2": "82",
  "6.3": "75",
  "7.0": "80",
  "7.1": "86",
  "7.4": "87",
  "7.8": "89 90",
  "8.0": "90a",
  "8.6": "100 100a 101 101a",
  "8.7": "120 120a",
  "8.8": "100f 101f 103 103a 103f 120f 121 121a 121f",
  "9.0": "88 110 110a 110f",
  "9.4": "107 107a 107f",
};

/** Every `sm_` target, lowest first. */
export const TARGETS: readonly Target[] = Object.entries(TARGETS_BY_VERSION)
  .flatMap(([version, names]) => names.split(" ").map((name) => ({ name: `sm_${name}`, version })))
  .sort(
    (a, b) =>
      parseArchitecture(a.name).number - parseArchitecture(b.name).number || (a.name < b.name ? -1 : 1),
  );

/** The other words that `.target` takes. */
export const TARGET_OPTIONS: readonly Target[] = [
  { name: "texmode_unified", version: "1.0" },
  { name: "texmode_independent", version: "1.5" },
  { name: "debug", version: "3.0" },
  { name: "map_f64_to_f32", version: "1.0" },
];

/** Looks up an architecture, by its `sm_` or `compute_` name, or an option. */
export function findTarget(name: string): Target | undefined {
  const wanted = name.replace(/^compute_/, "sm_");
  return [...TARGETS, ...TARGET_OPTIONS].find((target) => target.name === wanted);
}

/** Makes versions comparable: `7.8` is 708. */
export function versionNumber(version: string): number {
  const [major, minor] = version.split(".");
  return Number(major) * 100 + Number(minor);
}

function versionText(version: number): string {
  return `${Math.floor(version / 100)}.${version % 100}`;
}

interface Architecture {
  readonly name: string;
  readonly number: number;
  /** `a` for architecture-specific, `f` for family-specific, or empty. */
  readonly suffix: string;
}

function parseArchitecture(name: string): Architecture {
  const [, number, suffix = ""] = /(\d+)([af]?)$/.exec(name) ?? [];
  return { name, number: Number(number), suffix };
}

/** A module's `.version` and `.target`. Make one with `platform` for each module. */
export interface Platform {
  readonly version?: number;
  readonly architecture?: Architecture;
  /** What the table lacks may exist here, so it is no problem. */
  readonly newerThanTable: boolean;
}

/**
 * `version` is as in `8.7` and `target` as in `sm_90a`; what is missing or unknown is not checked.
 * A version too old for the target is not checked either: that is one mistake, in the header.
 */
export function platform(version?: string, target?: string): Platform {
  const known = target && /^(sm|compute)_/.test(target) ? findTarget(target) : undefined;
  const number = version && /^\d+\.\d+$/.test(version) ? versionNumber(version) : undefined;
  const isUsable = number !== undefined && (!known || number >= versionNumber(known.version));
  return {
    // ptxas takes 5.1, which was never documented, for a preview of 6.0.
    version: isUsable ? (number === 501 ? 600 : number) : undefined,
    architecture: known && parseArchitecture(known.name),
    newerThanTable: number !== undefined && number > versionNumber(TABLE_VERSION),
  };
}

export interface Requirement {
  /** The version and targets are those that no longer have the feature. */
  readonly removed: boolean;
  /** The manual states it and ptxas does not enforce it, so it is shown and never reported. */
  readonly advisory: boolean;
  readonly version: number;
  /** Any one of them will do. */
  readonly architectures: readonly Architecture[];
  /** The one target that it concerns, which got the feature later than newer ones did. */
  readonly onlyOn?: string;
}

/** Reads `@7.8/90` and the like. docs/contributing/isa-table.md has the notation. */
export function parseRequirement(text: string): Requirement {
  const parts = /^@([<~])?(\d+\.\d+)?(?:\/(\d+[af]?(?:,\d+[af]?)*)|:(\d+))?$/.exec(text);
  if (!parts) throw new Error(`Bad requirement in the ISA table: ${text}`);
  return {
    removed: parts[1] === "<",
    advisory: parts[1] === "~",
    version: versionNumber(parts[2] ?? "1.0"),
    architectures: parts[3]?.split(",").map((name) => parseArchitecture(`sm_${name}`)) ?? [],
    onlyOn: parts[4] && `sm_${parts[4]}`,
  };
}

function provides(actual: Architecture, needed: Architecture): boolean {
  if (needed.suffix === "") return actual.number >= needed.number;
  // ISA 9.0 renamed sm_101 to sm_110.
  const number = actual.number === 101 ? 110 : actual.number;
  if (needed.suffix === "a") return actual.suffix === "a" && number === needed.number;
  const sameFamily = Math.floor(number / 10) === Math.floor(needed.number / 10);
  return actual.suffix !== "" && sameFamily && number >= needed.number;
}

function allows({ architectures }: Requirement, actual: Architecture): boolean {
  return architectures.length === 0 || architectures.some((needed) => provides(actual, needed));
}

export type Shortfall = "version-too-old" | "unsupported-target" | "removed-instruction";

export function shortfall(need: Requirement, { version, architecture }: Platform): Shortfall | undefined {
  if (need.advisory || (need.onlyOn && need.onlyOn !== architecture?.name)) return undefined;
  if (need.removed) {
    const onTarget = architecture ? allows(need, architecture) : need.architectures.length === 0;
    return onTarget && version !== undefined && version >= need.version ? "removed-instruction" : undefined;
  }
  if (architecture && !allows(need, architecture)) return "unsupported-target";
  return version !== undefined && version < need.version ? "version-too-old" : undefined;
}

function describeArchitectures(architectures: readonly Architecture[]): string {
  const phrases = architectures.map(({ name, number, suffix }) =>
    suffix === "" ? `${name} or later` : suffix === "a" ? name : `sm_${number}a/f`,
  );
  const hasFamily = architectures.some(({ suffix }) => suffix === "f");
  return alternatives(phrases) + (hasFamily ? " (or later in the family)" : "");
}

function describeRemoval({ version, architectures }: Requirement): string {
  const where = architectures.length > 0 ? ` for ${describeArchitectures(architectures)}` : "";
  return `PTX ISA ${versionText(version)}${where}`;
}

/** Words a requirement that `on` does not meet. */
export function describeShortfall(subject: string, need: Requirement, on: Platform): string {
  switch (shortfall(need, on)) {
    case "removed-instruction":
      return `${subject} was removed in ${describeRemoval(need)}`;
    case "unsupported-target":
      return `${subject} needs ${describeArchitectures(need.architectures)}, but the target is ${on.architecture?.name}`;
    default:
      return `${subject} needs PTX ISA ${versionText(need.version)} or later${need.onlyOn ? ` on ${need.onlyOn}` : ""}, but \`.version\` is ${versionText(on.version ?? 0)}`;
  }
}

const ARCHITECTURES = TARGETS.map((target) => parseArchitecture(target.name));

/** How few targets meet a requirement. */
export function strictness(need: Requirement): number {
  return ARCHITECTURES.filter((architecture) => !allows(need, architecture)).length;
}

export function availability(needs: readonly Requirement[]): Availability {
  const minimums = needs.filter((need) => !need.removed && !need.onlyOn);
  const version = Math.max(100, ...minimums.map((need) => need.version));
  const strictest = minimums.toSorted((a, b) => strictness(b) - strictness(a))[0];
  const removal = needs.find((need) => need.removed);
  const late = needs.find((need) => need.onlyOn && need.version > version);
  const exception = late ? ` (on ${late.onlyOn} itself since ${versionText(late.version)})` : "";
  return {
    version: versionText(version),
    target: (strictest && describeArchitectures(strictest.architectures) + exception) || undefined,
    removed: removal && describeRemoval(removal),
    manualOnly: version > versionNumber(PROVED_VERSION),
  };
}
