// Counts agreements with ptxas, and prints the disagreements, grouped by instruction and cause.
import { abridge } from "./samples.ts";
import type { Setting } from "./settings.ts";

export interface Outcome {
  readonly name: string;
  readonly kind: string;
  readonly change: string;
  readonly text: string;
  readonly setting: Setting;
  /** Each side's complaint, if it has one. */
  readonly ours?: string;
  readonly theirs?: string;
}

function printGroups(title: string, outcomes: readonly Outcome[]): void {
  if (outcomes.length === 0) return;
  console.log(`\n${title}: ${outcomes.length}`);
  const groups = new Map<string, Outcome[]>();
  for (const outcome of outcomes) {
    const cause =
      outcome.kind === "offered"
        ? (outcome.theirs ?? outcome.ours)?.replace(/`[^`]*`|, but.*|'sm_.*/g, "")
        : outcome.kind;
    const key = `${outcome.name}: ${cause}`;
    groups
      .set(key, groups.get(key) ?? [])
      .get(key)
      ?.push(outcome);
  }
  for (const [key, group] of groups) {
    const { text, setting, ours, theirs } = group[0] as Outcome;
    const changes = new Set(
      group.map(({ change, setting }) => change || `${setting.version}/${setting.target.slice(3)}`),
    );
    console.log(`  ${key} (${group.length}) ${[...changes].slice(0, 60).join(" ")}`);
    console.log(`    ${setting.version} ${setting.target}: ${abridge(text)}\n    ${theirs ?? ours}`);
  }
}

/** The least share of ptxas's refusals that we must catch, over the whole table. */
const floors: ReadonlyMap<string, number> = new Map([
  ["all near misses", 0.99],
  ["operand replaced", 0.98],
]);

export class Report {
  private trials = 0;
  private readonly falseErrors: Outcome[] = [];
  private readonly falseOffers: Outcome[] = [];
  private readonly missed: Outcome[] = [];
  private readonly rates = new Map<string, { refused: number; caught: number }>();

  add(outcome: Outcome): void {
    const { kind, ours, theirs } = outcome;
    this.trials++;
    if (ours && !theirs) this.falseErrors.push(outcome);
    if (!theirs) return;
    if (!ours) (kind === "offered" ? this.falseOffers : this.missed).push(outcome);
    const isInstance = ["offered", "tolerated", "manual-only"].includes(kind);
    for (const key of isInstance ? ["instances"] : ["all near misses", kind]) {
      const { refused = 0, caught = 0 } = this.rates.get(key) ?? {};
      this.rates.set(key, { refused: refused + 1, caught: caught + (ours ? 1 : 0) });
    }
  }

  /** Returns whether the table is proved. */
  print(listMissed: boolean, isWholeTable: boolean): boolean {
    if (listMissed) printGroups("Near misses that only ptxas refuses", this.missed);
    printGroups("FAILED. We refuse and ptxas accepts", this.falseErrors);
    printGroups("FAILED. The table offers and ptxas refuses", this.falseOffers);
    console.log(
      `\n${this.trials} trials, ${this.falseErrors.length} false errors, ${this.falseOffers.length} false offers. Of what ptxas refuses, we catch:`,
    );
    let meetsFloors = true;
    for (const [kind, { refused, caught }] of [...this.rates].sort()) {
      const floor = (isWholeTable && floors.get(kind)) || 0;
      const isLow = caught / refused < floor;
      meetsFloors &&= !isLow;
      const rate = ((100 * caught) / refused).toFixed(2).padStart(6);
      console.log(
        `  ${kind.padEnd(26)} ${rate}% of ${refused}${isLow ? `  FAILED: below ${100 * floor}%` : ""}`,
      );
    }
    return this.trials > 0 && meetsFloors && this.falseErrors.length === 0 && this.falseOffers.length === 0;
  }
}
