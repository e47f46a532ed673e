// Proves the ISA table against ptxas. docs/contributing/isa-table.md describes the method.
//
//   --seed N        picks the trials
//   --only add,ld   the opcodes to prove
//   --rounds N      instances for each modifier, and parents of near misses for each form
//   --breadth N     bounds the modifiers and operands tried in each place; 200 tries all
//   --sweep N       instances of each form on each setting of `.version` and `.target`
//   --missed        also lists the near misses that only ptxas refuses
import { parseArgs } from "node:util";
import { OPCODES } from "../../service/src/isa/index.ts";
import { seeded } from "../../test/support/random.ts";
import { complaintAbout } from "./checker.ts";
import { judge, judgeWithCode } from "./ptxas.ts";
import { Report } from "./report.ts";
import { trials } from "./trials.ts";

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    rounds: { type: "string", default: "1" },
    breadth: { type: "string", default: "16" },
    sweep: { type: "string", default: "1" },
    only: { type: "string" },
    missed: { type: "boolean", default: false },
  },
});

const report = new Report();
for (const { setting, statements } of trials({
  opcodes: options.only?.split(",") ?? [...OPCODES.keys()],
  rounds: Number(options.rounds),
  breadth: Number(options.breadth),
  sweep: Number(options.sweep),
  random: seeded(Number(options.seed)),
})) {
  const complaints = judge([...statements.keys()], setting);
  [...statements].forEach(([text, statement], index) => {
    const ours = complaintAbout(text, setting);
    const theirs = complaints[index] ?? (ours && judgeWithCode(text, setting));
    const { name, kind, change } = statement;
    report.add({ name, kind, change, text, setting, ours, theirs });
  });
}

console.log(`Seed ${options.seed}`);
process.exitCode = report.print(options.missed, !options.only) ? 0 : 1;
