// Proves the ISA table against ptxas. docs/isa-table.md describes the method.
import { parseArgs } from "node:util";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { variantsOf } from "../../src/isa/catalog.ts";
import {
  matchInstruction,
  opcodes,
  platform,
  resolveMnemonic,
  targets,
  versionNumber,
  versions,
} from "../../src/isa/index.ts";
import { provedVersion, shortfall } from "../../src/isa/platform.ts";
import {
  type Instance,
  instancesOf,
  nearMissesOf,
  pick,
  type Random,
  type Statement,
  specialRegisterInstances,
  spell,
} from "./instances.ts";
import { judge } from "./ptxas.ts";
import { Report } from "./report.ts";
import type { Setting } from "./samples.ts";

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    rounds: { type: "string", default: "1" },
    breadth: { type: "string", default: "24" },
    sweep: { type: "string", default: "2" },
    only: { type: "string" },
    missed: { type: "boolean", default: false },
  },
});
const rounds = Number(options.rounds);
const generator = xoroshiro128plus(Number(options.seed));
const random: Random = (limit) => uniformInt(generator, 0, limit - 1);

const atMost = (version: string, limit: string) => versionNumber(version) <= versionNumber(limit);

// These previews have features before their time, which the table does not track.
const undocumentedVersion = "5.1";
const undocumentedTarget = "sm_82";

/** Every target at the newest version; and every version with its newest plain target and its special ones. */
function allSettings(): Setting[] {
  return versions
    .filter((version) => atMost(version, provedVersion) && version !== undocumentedVersion)
    .toReversed()
    .flatMap((version) => {
      const known = targets
        .filter((target) => atMost(target.version, version))
        .map(({ name }) => name)
        .toReversed();
      const newest = known.find((name) => /\d$/.test(name) && name !== undocumentedTarget);
      const isTried = (name: string) => name === newest || /^sm_(90a|100a|103a|120a)$/.test(name);
      return known
        .filter((name) => version === provedVersion || isTried(name))
        .map((target) => ({ version, target }));
    });
}

const settings = allSettings();
const platforms = new Map(settings.map((setting) => [setting, platform(setting.version, setting.target)]));

function ourVerdict({ opcode, modifiers, operands }: Statement, setting: Setting): string | undefined {
  const mnemonic = resolveMnemonic(opcode + modifiers.join(""));
  // Working out which modifier to blame is slow, and only the verdict counts here.
  if (mnemonic.forms.length === 0) return "no form has these modifiers";
  return matchInstruction(
    mnemonic,
    operands.map(({ operand }) => operand),
    platforms.get(setting),
  ).problem?.message;
}

interface Trial {
  readonly statement: Statement;
  readonly name: string;
  /** An instance must be accepted by ptxas wherever we accept it. A near miss need not be. */
  readonly kind: string;
  readonly change: string;
}

const report = new Report();

function run(trials: readonly Trial[], setting: Setting): void {
  const on = platform(setting.version, setting.target);
  const possible = trials.filter(({ statement }) =>
    statement.operands.every(({ needs }) => !needs || !shortfall(needs, on)),
  );
  const unique = [...new Map(possible.map((trial) => [spell(trial.statement), trial]))];
  const complaints = judge(
    unique.map(([text]) => text),
    setting,
  );
  unique.forEach(([text, { statement, ...trial }], index) => {
    report.add({
      ...trial,
      text,
      setting,
      ours: ourVerdict(statement, setting),
      theirs: complaints[index],
    });
  });
}

const asTrial = (statement: Instance): Trial => ({
  statement,
  name: statement.name,
  kind: "instance",
  change: "",
});
const chosen = options.only?.split(",") ?? [...opcodes.keys()];
const byVariant = chosen.flatMap(variantsOf).map((variant) => instancesOf(variant, rounds, random));
const registers = chosen.includes("mov") ? specialRegisterInstances() : [];

// Each instance, and its near misses, on the newest setting where the table accepts it.
const byHome = new Map<Setting, Trial[]>(settings.map((setting) => [setting, []]));
const byName = new Map(
  pick(
    byVariant.flatMap((instances) => pick(instances, 1, random)),
    Infinity,
    random,
  ).map((each) => [each.name, each]),
);
for (const instances of byVariant) {
  const parents = new Set(pick(instances, rounds, random));
  for (const instance of instances) {
    const home = settings.find((setting) => !ourVerdict(instance, setting));
    const waiting = home && byHome.get(home);
    if (!waiting) throw new Error(`The table offers ${spell(instance)} and accepts it nowhere`);
    const isThorough = byName.get(instance.name) === instance;
    const misses =
      isThorough || parents.has(instance)
        ? nearMissesOf(instance, Number(options.breadth), isThorough, random)
        : [];
    waiting.push(
      ...misses.map((miss) => ({
        statement: miss,
        name: instance.name,
        kind: miss.kind,
        change: miss.change,
      })),
      asTrial(instance),
    );
    // Starting a process costs more the more memory this one holds.
    if (waiting.length > 10_000) run(waiting.splice(0), home);
  }
}
for (const [setting, trials] of byHome) run(trials, setting);

// A fresh sample of the instances on every version and target, which proves the minimums from both sides.
for (const setting of settings) {
  run(
    [...byVariant.flatMap((instances) => pick(instances, Number(options.sweep), random)), ...registers].map(
      asTrial,
    ),
    setting,
  );
}

console.log(
  `Seed ${options.seed}, ${byVariant.flat().length} instances, ${settings.length} settings of .version and .target`,
);
process.exitCode = report.print(options.missed) ? 0 : 1;
