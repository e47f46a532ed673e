// What `check` says at its end: counts by code, the PTX that it has not checked, and the totals.
import { counted } from "../document/index.ts";
import { type TracedFinding, UNCHECKED_REASONS, type Unchecked } from "../rules/index.ts";

export interface CountedFinding extends Pick<TracedFinding, "severity" | "code"> {
  readonly isFixable: boolean;
}

interface Tally {
  count: number;
  fixable: number;
}

export class Summary {
  readonly findings = { error: 0, warning: 0 };
  readonly files = { checked: 0, fragments: 0, unchecked: 0, hosts: 0, fixed: 0 };
  statements = 0;
  fixes = 0;
  /** By severity and code, as they are printed. */
  readonly #byCode = new Map<string, Tally>();
  readonly #unchecked = new Map<Unchecked["reason"], { count: number; readonly first: string }>();

  addFinding(finding: CountedFinding): void {
    const key = `${finding.severity.padEnd("warning".length)}  ${finding.code}`;
    const { count = 0, fixable = 0 } = this.#byCode.get(key) ?? {};
    this.#byCode.set(key, { count: count + 1, fixable: fixable + (finding.isFixable ? 1 : 0) });
    this.findings[finding.severity]++;
  }

  addUnchecked(reason: Unchecked["reason"], place: string): void {
    const { count = 0, first = place } = this.#unchecked.get(reason) ?? {};
    this.#unchecked.set(reason, { count: count + 1, first });
  }

  /** Errors first, and then the commonest. One finding needs no table. */
  #table(offersFix: boolean): string[] {
    const total = this.findings.error + this.findings.warning;
    const rows = [...this.#byCode].sort(
      ([a, one], [b, other]) =>
        a.charCodeAt(0) - b.charCodeAt(0) || other.count - one.count || (a < b ? -1 : 1),
    );
    return (total > 1 ? rows : []).map(([key, { count, fixable }]) => {
      const hint = offersFix && fixable > 0 ? ` (--fix mends ${fixable})` : "";
      return `${String(count).padStart(5)}  ${key}${hint}`;
    });
  }

  #total(): string {
    const { error, warning } = this.findings;
    const { checked, fragments, unchecked, hosts } = this.files;
    const found = [error && counted(error, "error"), warning && counted(warning, "warning")].filter(Boolean);
    return [
      `${found.join(" and ") || "No problems"} in ${counted(checked, "file")}`,
      hosts > 0 ? `, with ${counted(this.statements, "statement")} of inline PTX` : "",
      fragments > 0
        ? `; ${fragments} checked only as a fragment, for lack of \`.version\` and \`.target\``
        : "",
      unchecked > 0 ? `; ${unchecked} not checked` : "",
      ".",
    ].join("");
  }

  /** `2 fixes in 1 file`. */
  get fixed(): string {
    return `${this.fixes} ${this.fixes === 1 ? "fix" : "fixes"} in ${counted(this.files.fixed, "file")}`;
  }

  /** `notes` tell of more PTX that was not checked. */
  lines(notes: readonly string[], offersFix: boolean): string[] {
    const unchecked = [...this.#unchecked].map(([reason, { count, first }]) => {
      const { problem, advice } = UNCHECKED_REASONS[reason];
      return `${first}: note: ${count > 1 ? `this and ${counted(count - 1, "more statement")} were` : "this statement was"} ${problem}; ${advice}`;
    });
    return [
      ...unchecked,
      ...notes,
      ...this.#table(offersFix),
      ...(this.fixes > 0 ? [`Made ${this.fixed}.`] : []),
      ...(this.files.checked > 0 ? [this.#total()] : []),
    ];
  }
}
