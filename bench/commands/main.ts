// Times each command of the installed `ptx-ls` as a whole process, against Node's own start and against ptxas.
// With no argument, it shows what ten times the input costs in time and memory.
//
//   npm run bench -- commands [FILE|FOLDER...]
//
// A folder is compared with ptxas on the last file before it. PTX_LS names another `ptx-ls`, such as an older one.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { build } from "../../scripts/run.ts";
import { ptxasProgram, ROOT } from "../../scripts/tools.ts";
import { median, timed } from "../support/timing.ts";
import { SHAPES } from "./inputs.ts";

const COMMANDS = ["check", "stats", "format --check", "format --normalize"];
const [MIN_ROUNDS, MAX_ROUNDS, MILLISECONDS_FOR_AN_INPUT] = [3, 25, 20_000];
const REPORT_MEMORY = `if (require("node:worker_threads").isMainThread)
  process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS / 1024)));`;

const scratch = mkdtempSync(join(tmpdir(), "commands-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
// With this, Node reads certificates for longer than it takes to start, which would flatter every ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

/** The files of the package alone, since a checkout first looks for changes to its sources. */
function install(): string {
  build("service");
  for (const name of ["package.json", "bin", "dist"])
    cpSync(join(ROOT, "service", name), join(scratch, "package", name), { recursive: true });
  return join(scratch, "package/bin/ptx-ls.js");
}

const bin = process.env.PTX_LS ?? install();
const ours = (command: string, path: string) => [process.execPath, bin, ...command.split(" "), path];

function run([program = "", ...args]: readonly string[]): string {
  const { status, error, output } = spawnSync(program, args, {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  // Ours end with 1 for findings.
  if (status !== 0 && (status !== 1 || program !== process.execPath))
    throw new Error(`${program} ${args.join(" ")} failed: ${error ?? status}`);
  return String(output[3]);
}

/** The median time of each. They take turns, so that a busy spell hits all alike. */
function timesOf(commands: readonly (readonly string[])[]): number[] {
  const rounds: number[][] = [];
  const end = performance.now() + MILLISECONDS_FOR_AN_INPUT;
  while (rounds.length < MIN_ROUNDS || (rounds.length < MAX_ROUNDS && performance.now() < end))
    rounds.push(commands.map((command) => timed(() => run(command))[1]));
  return commands.map((_, index) => median(rounds.map((round) => round[index] as number)));
}

function peakMegabytes([node = "", ...args]: readonly string[]): number {
  writeFileSync(join(scratch, "memory.cjs"), REPORT_MEMORY);
  return Number(run([node, "--require", join(scratch, "memory.cjs"), ...args]));
}

function row(name: string, ...cells: string[]): void {
  console.log(name.padEnd(26) + cells.map((cell) => cell.padStart(12)).join(""));
}

function ptxasOn(file: string): string[] {
  const target = /^\s*\.target\s+(\w+)/m.exec(readFileSync(file, "latin1"))?.[1] ?? "sm_90";
  return [ptxasProgram(), "-O0", "-c", "-arch", target, "-o", join(scratch, "out.o"), file];
}

function compare(paths: readonly string[]): void {
  let ptxas: string[] | undefined;
  for (const path of paths) {
    if (path.endsWith(".ptx") && statSync(path).isFile()) ptxas = ptxasOn(path);
    const hasPtx = spawnSync(process.execPath, [bin, "format", path], { stdio: "ignore" }).status !== 2;
    const names = hasPtx ? COMMANDS : ["check"];
    const commands = names.map((name) => ours(name, path));
    const times = timesOf([...commands, [process.execPath, "-e", "0"], ...(ptxas ? [ptxas] : [])]);
    const [node = 0, assembler] = times.slice(names.length);
    console.log(`\n${path}`);
    row("", "ms", "÷ node", "÷ ptxas", "peak MB");
    for (const [index, command] of commands.entries()) {
      const time = times[index] as number;
      const ratios = [(time / node).toFixed(1), assembler ? (time / assembler).toFixed(2) : ""];
      row(`  ${names[index]}`, time.toFixed(0), ...ratios, peakMegabytes(command).toFixed(0));
    }
    row("  node -e 0", node.toFixed(0));
    if (assembler) row("  ptxas -O0 -c", assembler.toFixed(0));
  }
}

function grow(): void {
  for (const { name, size, isPtx, files } of SHAPES) {
    const folders = [size, 10 * size].map((count) => {
      const folder = join(scratch, `${count} ${name}`);
      for (const [path, text] of Object.entries(files(count))) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
      }
      return folder;
    });
    console.log(`\n${size} and ${10 * size} ${name}`);
    row("", "ms", "ms", "growth", "peak MB", "peak MB", "growth");
    for (const command of isPtx ? COMMANDS : ["check"]) {
      const commands = folders.map((folder) => ours(command, folder));
      const cells = [timesOf(commands), commands.map(peakMegabytes)].flatMap(([small = 0, large = 0]) => [
        small.toFixed(0),
        large.toFixed(0),
        `${(large / small).toFixed(1)}×`,
      ]);
      row(`  ${command}`, ...cells);
    }
  }
}

if (process.argv.length > 2) compare(process.argv.slice(2));
else grow();
