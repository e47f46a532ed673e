// The `ptx-ls` command.
import { parseArgs } from "node:util";
import {
  AS_WORKER,
  type Command,
  OPTIONS,
  type Options,
  SettingsError,
  UsageError,
  VERSION,
} from "./command.ts";
import { printable } from "./terminal.ts";

const USAGE = `Usage: ptx-ls check [--fix | --diff] [--format FORMAT] [--target sm_90] FILE|FOLDER|- ...
       ptx-ls stats [--ptxas] [--by line|opcode] [--kernel PATTERN] FILE|FOLDER|- ...
       ptx-ls stats --compare [--ptxas] [--fail-on LIMIT,...] OLD NEW
       ptx-ls sass [--target sm_90] [--kernel PATTERN] [--threads X,Y,Z] FILE|FOLDER|- ...
       ptx-ls format [--write | --check | --normalize] FILE|FOLDER|- ...
       ptx-ls explain [CODE...]
       ptx-ls --stdio | --help | --version

Checks, summarizes and formats NVIDIA PTX, or serves it to an editor.
Commands take files, all such files under folders, or standard input (-).
They obey the nearest ptx-ls.toml, and in folders .gitignore too.

  check              Check PTX, by itself or inline in CUDA, Python and other source files
    --fix            Apply the fixes that are certain, and report what is left
    --diff           Print those fixes as a patch, and change nothing
    --fail-on warning
                     Exit with 1 for warnings too
    --ignore CODE    Leave out these codes, warnings or errors; commas may part several
    --language cuda  Read standard input and named files as this: ptx, python, rust...
    --force-exclude  Leave out named files too if ptx-ls.toml excludes them, as for a hook
    --format json    Print one array of problems in place of compiler-style messages
    --format github  Print annotations for GitHub Actions
    --format sarif   Print SARIF 2.1.0, for code scanning
    --target sm_90   The architecture of inline PTX, and of fragments with no .target
  stats              Count each function's instructions and loops, and list its costly accesses
    --format json    Print one array, with an object for each function
    --threads 16,16  The shape of the block, for kernels with no .reqntid
    --kernel gemm    Only the kernels with this in their C++ name or symbol
    --by line        Rank the lines of the source; --by opcode gives a histogram
    --ptxas          Add ptxas's registers, spills, occupancy and machine instructions
    --target sm_90   The same, for this architecture
    --dynamic-shared BYTES
                     The same, with this much shared memory set at launch
    --compare        Show what changed in each kernel from OLD to NEW
    --fail-on spills,registers=8,occupancy
                     Fail if ptxas's figures get worse, or worse by more than a number
  sass               Have ptxas build PTX, and print source, PTX and machine code together
    --target sm_90   The architecture to build for, if not each module's own
    --kernel gemm    Only the kernels with this in their C++ name or symbol
    --threads 16,16  The shape of the block, for the occupancy of kernels with no .reqntid
  format             Print PTX with its white space put in order
    --write          Change the files in place
    --check          List the files that would change
    --normalize      Also renumber names and drop debug data, to compare builds
  explain            Say what the code of a finding means, or list all codes
  --stdio            Run the language server on standard input and output
  -h, --help         Show this text
  --version          Show the version

Exit status: 1 if check finds errors, --check or --diff finds changes, or a --fail-on limit is broken,
2 for bad usage, a wrong ptx-ls.toml or unreadable input, otherwise 0.
`;

/** Each loads only the modules that it needs. */
const COMMANDS = new Map<
  string,
  { takes: (keyof Options)[]; needsNoInput?: boolean; load(): Promise<Command> }
>([
  [
    "check",
    {
      takes: ["format", "target", "fail-on", "ignore", "language", "force-exclude", "fix", "diff"],
      load: () => import("./check.ts"),
    },
  ],
  [
    "stats",
    {
      takes: ["format", "threads", "kernel", "by", "ptxas", "target", "dynamic-shared", "compare", "fail-on"],
      load: () => import("./stats.ts"),
    },
  ],
  ["sass", { takes: ["target", "kernel", "threads"], load: () => import("./sass.ts") }],
  ["format", { takes: ["write", "check", "normalize"], load: () => import("./format.ts") }],
  ["explain", { takes: [], needsNoInput: true, load: () => import("./explain.ts") }],
]);

function readArguments(): { values: Options; positionals: string[] } {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message.replace(/\. To specify.*/s, ""));
  }
}

/** Returns the exit status. */
async function main(): Promise<number> {
  const { values, positionals } = readArguments();
  const [name, ...paths] = positionals;

  if (values.help || values.version) {
    process.stdout.write(values.help ? USAGE : `ptx-ls ${VERSION}\n`);
    return 0;
  }
  if (values.stdio) {
    if (name !== undefined) throw new UsageError("--stdio takes no command or file");
    const { serveOnStdio } = await import("./stdio.ts");
    const { bundledGrammar } = await import("./grammar.ts");
    await bundledGrammar();
    await serveOnStdio(VERSION);
    return 0;
  }
  if (name === undefined) throw new UsageError("no command given");
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(`unknown command '${name}'`);
  const foreign = Object.keys(values).find((option) => !command.takes.includes(option as keyof Options));
  if (foreign) throw new UsageError(`${name} does not take --${foreign}`);
  if (paths.length === 0 && !command.needsNoInput)
    throw new UsageError(`${name} needs a file, a folder or -`);
  return (await command.load()).run(paths, values);
}

function statusOf(error: unknown): number {
  if (error instanceof SettingsError) process.stderr.write(`${error.lines.map(printable).join("\n")}\n`);
  else if (error instanceof UsageError)
    process.stderr.write(`ptx-ls: ${printable(error.message)}\n\n${USAGE.split("\n\n")[0]}\n`);
  else throw error;
  return 2;
}

async function runCommand(): Promise<void> {
  // A closed pipe must not end in a stack trace. Commands learn of it from each write's own result.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  process.exitCode = await main().catch(statusOf);
}

if (process.argv.includes(AS_WORKER)) void import("./pool.ts").then(({ serveTasks }) => serveTasks());
else void runCommand();
