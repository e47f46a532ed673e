// The pages of what programs read: the JSON of the commands, and the server's own requests.
import { ASSUMPTIONS } from "../../src/values/index.ts";
import { declarations, fenced, table } from "./markdown.ts";

const types = (...parts: string[]) => fenced("ts", parts.join("\n\n"));
const STATS = "reports/stats/types.ts";

export const jsonPage = (): string[] => [
  "# JSON",
  "`--format json` prints one array for the whole run. A field that is `undefined` is left out.",
  "## check",
  "A warning with a `source` stands once for each file that was compiled from it. The other formats give it once in all.",
  types(declarations("cli/report.ts", "JsonFinding", "JsonPlace"), declarations("cli/places.ts", "Lines")),
  "## stats",
  "Each item is a `FunctionStats`, with the path of its input as `file`.",
  types(
    declarations(
      STATS,
      "FunctionStats",
      "FunctionCounts",
      "Counts",
      "Tally",
      "Accesses",
      "LoopStats",
      "LoopCounts",
      "LineStats",
    ),
  ),
  "### Accesses",
  types(declarations(STATS, "AccessStats", "AccessPlace")),
  table(
    ["Assumption", "It assumes that"],
    Object.entries(ASSUMPTIONS).map(([name, text]) => [`\`${name}\``, text]),
  ),
  "### With --ptxas",
  types(
    declarations(STATS, "MachineStats", "SassCounts", "MachineNote"),
    declarations("machine/types.ts", "PtxasNote", "Frame"),
    declarations("reports/occupancy.ts", "Occupancy", "Launch", "OccupancyLimit"),
  ),
  "### With --compare",
  types(
    declarations("cli/stats-printers.ts", "JsonComparison", "JsonSide"),
    declarations("reports/comparison.ts", "Change", "Failure"),
  ),
];

export const protocolPage = (): string[] => [
  "# The server's own requests",
  "They take LSP's `TextDocumentPositionParams`, unless other parameters are shown.",
  "## ptx/instructionsFrom",
  "What a line of a source file made. That file need not be open; the server looks in the open PTX documents.",
  types(
    declarations("lsp/source.ts", "InstructionsFromParams"),
    declarations("requests/source/instruction-list.ts", "InstructionList"),
    declarations("requests/source/made-from.ts", "MadeInstruction"),
  ),
  "## ptx/missingSource",
  "The path that a definition there seeks and does not find, or `null`.",
  "## ptx/controlFlow",
  "The function there, as the library's `controlFlow` gives it too.",
  types(declarations("reports/control-flow.ts", "ControlFlow", "BasicBlock", "ControlFlowLoop")),
  "## ptx/accesses",
  "One item for each global or shared address of the instruction on that line. A syntax error in its function gives `null`.",
  types(
    declarations("requests/threads/accesses.ts", "WarpAccess"),
    declarations("values/patterns.ts", "Lane"),
  ),
  "## ptx/machineCode",
  "Runs ptxas on the present text. No other request runs a program. A cancellation or an edit ends the run.",
  types(
    declarations("lsp/machine.ts", "MachineCodeParams"),
    declarations("requests/machine/view.ts", "MachineCode", "Mark"),
    declarations("requests/machine/origins.ts", "SourcePlace"),
  ),
];
