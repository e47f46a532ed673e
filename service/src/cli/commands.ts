// Each command and its flags. From this come `--help`, the check of a command line, and docs/reference/commands.md.
import type { Command, Options } from "./command.ts";

/** Code stands in backquotes. */
export type Flag = readonly [name: keyof Options, value: string, effect: string];

export interface CommandEntry {
  readonly usage: readonly string[];
  readonly summary: string;
  readonly flags: readonly Flag[];
  /** What makes the exit status 1. */
  readonly fails?: string;
  readonly needsNoInput?: boolean;
  /** Each loads only the modules that it needs. */
  load(): Promise<Command>;
}

const INPUTS = "FILE|FOLDER|- ...";
const KERNEL: Flag = [
  "kernel",
  "PATTERN",
  "Only functions whose C++ name or symbol holds this text or regular expression",
];
const THREADS: Flag = ["threads", "16,16", "The shape of the block, for kernels with no `.reqntid`"];

export const COMMANDS: ReadonlyMap<string, CommandEntry> = new Map<string, CommandEntry>([
  [
    "check",
    {
      usage: [`[--fix | --diff] [--format FORMAT] [--target sm_90] ${INPUTS}`],
      summary: "Check PTX, by itself or inline in CUDA, Python and other source files",
      flags: [
        ["fix", "", "Apply the fixes that are certain, and report what is left"],
        ["diff", "", "Print those fixes for `git apply` or `patch -p0`, and change nothing"],
        ["fail-on", "warning", "Exit with 1 for warnings too"],
        ["ignore", "CODE", "Leave out these codes, warnings or errors; commas may part several"],
        [
          "language",
          "cuda",
          "Read standard input and named files as `c`, `cuda`, `python`, `rust`, `julia` or `ptx`",
        ],
        ["force-exclude", "", "Leave out named files too if `ptx-ls.toml` excludes them, as for a hook"],
        ["format", "text", "Print compiler-style messages, in colour on a terminal; the default"],
        ["format", "json", "Print one array of findings, and no summary"],
        ["format", "github", "Print annotations for GitHub Actions"],
        ["format", "sarif", "Print SARIF 2.1.0, with paths from the working folder"],
        ["target", "sm_90", "The architecture of inline PTX, and of fragments with no `.target`"],
      ],
      fails: "there is an error; with `--diff`, if there is a fix",
      load: () => import("./check.ts"),
    },
  ],
  [
    "stats",
    {
      usage: [
        `[--ptxas] [--by line|opcode] [--kernel PATTERN] ${INPUTS}`,
        "--compare [--ptxas] [--fail-on LIMIT,...] OLD NEW",
      ],
      summary: "Count each function's instructions and loops, and list its costly accesses",
      flags: [
        ["format", "json", "Print one array, with an object for each function"],
        THREADS,
        KERNEL,
        ["by", "line", "Rank the lines of the source, in place of the table"],
        ["by", "opcode", "Print a histogram, in place of the table"],
        ["ptxas", "", "Add ptxas's registers, spills, occupancy, notes and machine instructions"],
        ["target", "sm_90", "The same, for this architecture and not each module's own"],
        ["dynamic-shared", "BYTES", "The same, with this much shared memory set at launch"],
        ["compare", "", "Show what changed in each kernel from one file or folder to another"],
        [
          "fail-on",
          "LIMIT,...",
          "Fail if ptxas's `spills`, `registers` or `occupancy` get worse; `registers=8` allows 8 more, and so for bytes and percentage points",
        ],
      ],
      fails: "a limit of `--fail-on` is broken",
      load: () => import("./stats.ts"),
    },
  ],
  [
    "sass",
    {
      usage: [`[--target sm_90] [--kernel PATTERN] [--threads X,Y,Z] ${INPUTS}`],
      summary: "Have ptxas build PTX, and print source, PTX and machine code together",
      flags: [
        ["target", "sm_90", "The architecture to build for, if not each module's own"],
        KERNEL,
        THREADS,
      ],
      load: () => import("./sass.ts"),
    },
  ],
  [
    "format",
    {
      usage: [`[--write | --check | --normalize] ${INPUTS}`],
      summary: "Print PTX with its white space put in order",
      flags: [
        ["write", "", "Change the files in place"],
        ["check", "", "List the files that would change"],
        ["normalize", "", "Also renumber names and drop debug data, to compare builds"],
      ],
      fails: "`--check` lists a file",
      load: () => import("./format.ts"),
    },
  ],
  [
    "explain",
    {
      usage: ["[CODE...]"],
      summary: "Say what the code of a finding means, or list all codes",
      flags: [],
      needsNoInput: true,
      load: () => import("./explain.ts"),
    },
  ],
]);

export const OWN_FLAGS: readonly Flag[] = [
  ["stdio", "", "Run the language server on standard input and output"],
  ["help", "", "Show the commands and their flags; after a command, only its own"],
  ["version", "", "Show the version"],
];

export const ABOUT_INPUTS =
  "Commands take files, folders, or `-` for standard input. They obey the nearest `ptx-ls.toml`, and in folders `.gitignore` too. " +
  "Results go to standard output, and progress and trouble to standard error.";

export const ABOUT_TROUBLE =
  "The exit status is 2 for bad usage, a wrong `ptx-ls.toml`, a missing tool, a limit that cannot be judged, a pattern that matches nothing, " +
  "output that cannot be written, or an input that cannot be read or built or holds no PTX. The other inputs are still read.";

export const spelled = ([name, value]: Flag): string => `--${name} ${value}`.trimEnd();
