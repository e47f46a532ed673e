// The `ptx-ls` command.
import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { printable } from "./terminal.ts";

const usage = `Usage: ptx-ls check [--format text|json|github] [--target sm_90] FILE|FOLDER|- ...
       ptx-ls --stdio

Checks NVIDIA PTX, by itself or inline in C, C++, CUDA, Python and Rust, or serves it to an editor.

  check            Check files, all such files under folders, or PTX on standard input (-)
  --format json    Print one array of problems in place of compiler-style messages
  --format github  Print annotations for GitHub Actions
  --target sm_90   The architecture of inline PTX, and of fragments with no .target
  --stdio          Run the language server on standard input and output
  -h, --help       Show this text
  --version        Show the version

Exit status of check: 0 if there are no errors, 1 if there are, 2 for bad usage or unreadable input.
`;

const options = {
  format: { type: "string", default: "text" },
  target: { type: "string" },
  stdio: { type: "boolean" },
  // LSP asks servers to take this; vscode-languageserver acts on it.
  clientProcessId: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

function badUsage(problem: string): number {
  process.stderr.write(`ptx-ls: ${printable(problem)}\n\n${usage}`);
  return 2;
}

/** Returns the exit status. Each command loads only the modules that it needs. */
async function main(): Promise<number> {
  let parsed: ReturnType<typeof parseArgs<{ options: typeof options; allowPositionals: true }>>;
  try {
    parsed = parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return badUsage((error as Error).message.replace(/\. To specify.*/s, ""));
  }
  const { values } = parsed;
  const [command, ...paths] = parsed.positionals;
  const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };

  if (values.help || values.version) {
    process.stdout.write(values.help ? usage : `ptx-ls ${version}\n`);
    return 0;
  }
  if (values.stdio) {
    if (command !== undefined) return badUsage("--stdio takes no command or file");
    const { serveOnStdio } = await import("./stdio.ts");
    await serveOnStdio(version);
    return 0;
  }
  if (command !== "check")
    return badUsage(command === undefined ? "no command given" : `unknown command '${command}'`);
  if (paths.length === 0) return badUsage("check needs a file, a folder or -");
  const { format, target } = values;
  const { isArchitecture } = await import("../workspace/index.ts");
  if (target !== undefined && !isArchitecture(target)) return badUsage(`unknown target '${target}'`);
  const report = (await import("./report.ts")).REPORTS.get(format);
  if (!report) return badUsage(`unknown format '${format}'`);

  const { checkPaths } = await import("./check.ts");
  return checkPaths(paths, report(), { withSummary: format !== "json", target });
}

// A closed pipe must not end in a stack trace. `check` learns of it from each write's own result.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
process.exitCode = await main();
