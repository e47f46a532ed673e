// The `ptx-ls` command.
import { parseArgs } from "node:util";
import { AS_WORKER, OPTIONS, type Options, SettingsError, UsageError, VERSION } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { helpOf, usageOf } from "./help.ts";
import { printable } from "./terminal.ts";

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
    process.stdout.write(values.help ? helpOf(name) : `ptx-ls ${VERSION}\n`);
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
  const foreign = Object.keys(values).find((option) => !command.flags.some(([flag]) => flag === option));
  if (foreign) throw new UsageError(`${name} does not take --${foreign}`);
  if (paths.length === 0 && !command.needsNoInput)
    throw new UsageError(`${name} needs a file, a folder or -`);
  return (await command.load()).run(paths, values);
}

function statusOf(error: unknown): number {
  if (error instanceof SettingsError) process.stderr.write(`${error.lines.map(printable).join("\n")}\n`);
  else if (error instanceof UsageError)
    process.stderr.write(`ptx-ls: ${printable(error.message)}\n\n${usageOf()}`);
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
