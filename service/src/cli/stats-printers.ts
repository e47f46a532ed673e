// What `ptx-ls stats` prints.
import { addTo, counted } from "../document/index.ts";
import {
  adviceLines,
  type Change,
  type ComparedFunction,
  type Comparison,
  type Failure,
  type FunctionStats,
  lineRanking,
  MACHINE_NOTE,
  machineRows,
  opcodeRanking,
  rowLines,
  STATS_NOTE,
  type StatsDetails,
  shortPlace,
  statsTable,
  withUnit,
  wrapped,
  wrappedWords,
} from "../reports/index.ts";
import { noteText } from "../requests/index.ts";
import { jsonArray } from "./json-array.ts";
import { printable } from "./terminal.ts";

export type Entry = { readonly file: string } & FunctionStats;

/** Each method returns the text to print. */
interface Printer<Item> {
  add(item: Item): string;
  end(): string;
}

const [NARROWEST, USUAL_WIDTH] = [44, 80];
const WIDTH = Math.max(process.stdout.columns || USUAL_WIDTH, NARROWEST);
const ROW_WIDTH = WIDTH - 2;

function block(
  { kind, demangled, file, line, target }: Entry,
  rows: readonly string[],
  ...more: string[]
): string {
  const cells = [demangled, `${file}:${line}`, ...(target ? [target] : []), ...more];
  const heading = wrapped(`${kind} `, cells.map(printable), WIDTH, 4);
  return `${[...heading, ...rows.map((row) => `  ${printable(row)}`)].join("\n")}\n\n`;
}

function noteLines({ file, machine }: Entry): string[] {
  return (machine?.notes ?? []).flatMap((note) => [
    `${file}:${note.line}${note.source ? `, from ${shortPlace(note.source)}` : ""}`,
    ...wrappedWords("  ", noteText(note), ROW_WIDTH),
  ]);
}

function rowsOf(entry: Entry, by: StatsDetails["by"]): string[] {
  if (!by) return [...statsTable(entry, ROW_WIDTH), ...adviceLines(entry.accesses, ROW_WIDTH)];
  const figures = entry.machine ? rowLines(machineRows(entry.machine), "", ROW_WIDTH) : [];
  return [...figures, ...(by === "line" ? lineRanking(entry, ROW_WIDTH) : opcodeRanking(entry))];
}

export function tables(by: StatsDetails["by"]): Printer<Entry> {
  let note: string | undefined;
  return {
    add(entry) {
      note = entry.machine ? MACHINE_NOTE : (note ?? STATS_NOTE);
      return block(entry, [...rowsOf(entry, by), ...noteLines(entry)]);
    },
    end: () => (note ? `${wrappedWords("", note, WIDTH).join("\n")}\n` : ""),
  };
}

function changeText({ figure, item, old, new: now }: Change, isAdded: boolean): string {
  if (isAdded) return withUnit(figure, now);
  return item ? `${item} ${old} → ${now}` : `${withUnit(figure, old)} → ${withUnit(figure, now)}`;
}

/** Those that are the same are only counted. */
export function comparisonTables(): Printer<Comparison> {
  const counts = { changed: 0, renamed: 0, added: 0, removed: 0, same: 0 };
  let failed = 0;
  let hasMachine = false;
  return {
    add({ status, old, new: now, changes, failures }) {
      counts[status]++;
      hasMachine ||= (now ?? old)?.machine !== undefined;
      if (failures.length > 0) failed++;
      else if (status === "same") return "";
      const cells = new Map<string, string[]>();
      if (status === "renamed" && old)
        cells.set("was", [old.demangled === now?.demangled ? old.name : old.demangled]);
      for (const change of changes)
        if (old || change.new) addTo(cells, change.figure, changeText(change, !old));
      const verdicts = failures.flatMap(({ message }) => wrappedWords("FAILED: ", message, ROW_WIDTH));
      return block((now ?? old) as Entry, [...rowLines([...cells], "", ROW_WIDTH), ...verdicts], status);
    },
    end() {
      const parts = Object.entries(counts).flatMap(([status, count]) =>
        count > 0 ? `${count} ${status === "same" ? "unchanged" : status}` : [],
      );
      if (parts.length === 0) return "";
      const verdict = failed > 0 ? `; ${counted(failed, "function")} failed a limit` : "";
      const note = hasMachine ? [] : wrappedWords("", STATS_NOTE, WIDTH);
      return `${[`${parts.join(", ")}${verdict}.`, ...note].join("\n")}\n`;
    },
  };
}

type JsonSide = Pick<ComparedFunction, "file" | "line" | "name" | "target" | "machine"> | null;

interface JsonComparison extends Pick<ComparedFunction, "name" | "demangled" | "kind"> {
  readonly status: "same" | "changed" | "renamed" | "added" | "removed";
  readonly changes: readonly Change[];
  readonly failures: readonly Failure[];
  readonly old: JsonSide;
  readonly new: JsonSide;
}

export function comparisonArray(): Printer<Comparison> {
  const array = jsonArray();
  const placeOf = (each: ComparedFunction | undefined): JsonSide =>
    each
      ? { file: each.file, line: each.line, name: each.name, target: each.target, machine: each.machine }
      : null;
  return {
    add({ status, old, new: now, changes, failures }) {
      const { name, demangled, kind } = (now ?? old) as ComparedFunction;
      return array.add({
        name,
        demangled,
        kind,
        status,
        changes,
        failures,
        old: placeOf(old),
        new: placeOf(now),
      } satisfies JsonComparison);
    },
    end: array.end,
  };
}
