// Proves the ISA table against ptxas. docs/isa-table.md describes the method and the options.
import { parseArgs } from "node:util";
import { variantsOf } from "../../src/isa/catalog.ts";
import { matchInstruction, opcodes, resolveMnemonic } from "../../src/isa/index.ts";
import { shortfall } from "../../src/isa/platform.ts";
import { instancesOf, type Statement, specialRegisterReads, spell } from "./instances.ts";
import { nearMissesOf } from "./near-misses.ts";
import { judge } from "./ptxas.ts";
import { pick, seeded } from "./random.ts";
import { Report } from "./report.ts";
import { type Setting, settings } from "./settings.ts";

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
const rounds = Number(options.rounds);
const random = seeded(Number(options.seed));
const report = new Report();

interface Verdict {
  readonly complaint?: string;
  /** Whether it passes as a form that the table offers, and not one that it merely tolerates. */
  readonly isOffered: boolean;
}

function ourVerdict({ opcode, modifiers, operands }: Statement, { platform }: Setting): Verdict {
  const mnemonic = resolveMnemonic(opcode + modifiers.join(""));
  // Working out which modifier to blame is slow, and only the verdict counts here.
  if (mnemonic.forms.length === 0) return { complaint: "no form has these modifiers", isOffered: false };
  const described = operands.map(({ operand }) => operand);
  const { form, problem } = matchInstruction(mnemonic, described, platform);
  const isOffered = !problem && mnemonic.candidates.some((each) => each.form === form && !each.hidden);
  return { complaint: problem?.message, isOffered };
}

function compare(statements: readonly Statement[], setting: Setting): void {
  const declarable = statements.filter(({ operands }) =>
    operands.every(({ needs }) => !needs || !shortfall(needs, setting.platform)),
  );
  const unique = new Map(declarable.map((statement) => [spell(statement), statement]));
  const complaints = judge([...unique.keys()], setting);
  [...unique].forEach(([text, statement], index) => {
    const { name, change } = statement;
    const { complaint: ours, isOffered } = ourVerdict(statement, setting);
    const kind = statement.kind === "offered" && !ours && !isOffered ? "tolerated" : statement.kind;
    report.add({ name, kind, change, text, setting, ours, theirs: complaints[index] });
  });
}

const waiting = new Map<Setting, Statement[]>(settings.map((setting) => [setting, []]));

function submit(statements: readonly Statement[], setting: Setting | undefined): void {
  const queue = setting && waiting.get(setting);
  if (!queue) return;
  // Starting a process costs more the more memory this one holds.
  if (queue.push(...statements) > 5000) compare(queue.splice(0), setting);
}

/** Where the table accepts an instance: mostly the newest such setting, and sometimes any of them. */
function homeOf(instance: Statement): Setting | undefined {
  const order = random(4) === 0 ? pick(settings, Infinity, random) : settings;
  const home = order.find((setting) => !ourVerdict(instance, setting).complaint);
  if (!home && instance.kind === "offered")
    throw new Error(`${spell(instance)} is offered and valid nowhere`);
  return home;
}

const chosen = options.only?.split(",") ?? [...opcodes.keys()];
const all = chosen.flatMap(variantsOf).map((variant) => instancesOf(variant, rounds, random));
const byVariant = all.map((instances) => instances.filter(({ kind }) => kind !== "manual-only"));

// ptxas must not take what the table dates after it.
const tooNew = all.flat().filter(({ kind }) => kind === "manual-only");
submit(
  tooNew,
  settings.find(({ target }) => target === "sm_100a"),
);

// Every instance once, and near misses of a few from each form.
const parents = byVariant.flatMap((instances) => pick(instances, rounds, random));
const oneByName = new Map(pick(parents, Infinity, random).map((parent) => [parent.name, parent]));
for (const parent of parents) {
  const isThorough = oneByName.get(parent.name) === parent;
  submit(nearMissesOf(parent, Number(options.breadth), isThorough, random), homeOf(parent));
}
for (const instance of byVariant.flat()) submit([instance], homeOf(instance));

// A fresh sample from each form on every setting, which proves the minimums from both sides.
const registerReads = chosen.includes("mov") ? specialRegisterReads() : [];
for (const [setting, queue] of waiting) {
  const sample = byVariant.flatMap((instances) => pick(instances, Number(options.sweep), random));
  const reads = registerReads.filter(({ kind }) => kind === "offered" || setting === settings[0]);
  compare([...queue.splice(0), ...sample, ...reads], setting);
}

const provable = byVariant.filter((instances) => instances.length > 0);
console.log(
  `Seed ${options.seed}: ${provable.length} forms, ${provable.flat().length} instances, ${settings.length} settings`,
);
process.exitCode = report.print(options.missed) ? 0 : 1;
