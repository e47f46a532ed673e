// Runs one of NVIDIA's programs, with no shell, in a private folder. Neither outlasts the run, or this process.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import type { ToolResult, ToolRun } from "../document/index.ts";
import { findTool } from "./find-tool.ts";
import { reasonFor } from "./reason.ts";
import { ENDING_SIGNALS } from "./signals.ts";

const MAX_SECONDS = 600;
const [INPUT, OUTPUT] = ["input", "output"];

/** One for each run that is under way. They share their listeners, since Node warns of more than ten. */
const cleanUps = new Set<() => void>();

function cleanAll(): void {
  for (const cleanNow of cleanUps) cleanNow();
}

function onSignal(name: NodeJS.Signals): void {
  cleanAll();
  if (process.listenerCount(name) === 0) process.kill(process.pid, name);
}

function listen(way: "on" | "off"): void {
  process[way]("exit", cleanAll);
  for (const name of ENDING_SIGNALS) process[way](name, onSignal);
}

/** Calls `clean` if this process ends first. Returns a function that calls it now. */
function cleaningUp(clean: () => void): () => void {
  const cleanNow = () => {
    cleanUps.delete(cleanNow);
    if (cleanUps.size === 0) listen("off");
    clean();
  };
  if (cleanUps.size === 0) listen("on");
  cleanUps.add(cleanNow);
  return cleanNow;
}

/** The program may be a script, so all that it started is ended with it. */
function kill(child: ChildProcess | undefined): void {
  if (child?.pid === undefined || (child.stdout?.closed && child.exitCode !== null)) return;
  try {
    process.kill(process.platform === "win32" ? child.pid : -child.pid, "SIGKILL");
  } catch {
    // It has just ended.
  }
}

export async function runTool(
  run: ToolRun,
  maxSeconds: number = MAX_SECONDS,
): Promise<ToolResult | undefined> {
  const program = findTool(run.tool);
  if (!program) return undefined;
  const folder = mkdtempSync(resolve(tmpdir(), "ptx-ls-"));
  let started: ChildProcess | undefined;
  const cleanUp = cleaningUp(() => {
    kill(started);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  const cancelled = run.signal as AbortSignal | undefined;
  const stop = new AbortController();
  const cancel = () => stop.abort(cancelled?.reason);
  cancelled?.addEventListener("abort", cancel);
  const timer = setTimeout(
    () => stop.abort(new Error(`${run.tool} was stopped at the limit of ${maxSeconds} seconds`)),
    maxSeconds * 1000,
  );
  try {
    writeFileSync(join(folder, INPUT), run.input);
    cancelled?.throwIfAborted();
    const child = spawn(program, run.argumentsFor(INPUT, OUTPUT), {
      cwd: folder,
      env: { ...process.env, TMPDIR: folder, TEMP: folder, TMP: folder },
      stdio: ["ignore", "pipe", "pipe"],
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    started = child;
    createInterface({ input: child.stdout, crlfDelay: Number.POSITIVE_INFINITY }).on("line", (line) => {
      try {
        run.onLine?.(line);
      } catch (error) {
        stop.abort(error);
      }
    });
    const [[status, killer], log] = await Promise.all([
      once(child, "close", { signal: stop.signal }),
      text(child.stderr),
    ]).catch((error: unknown) => {
      stop.signal.throwIfAborted();
      throw new Error(`cannot run ${program}: ${reasonFor(error)}`);
    });
    if (killer) throw new Error(`${run.tool} was ended by ${killer}`);
    const output = join(folder, OUTPUT);
    return { isOk: status === 0, log, output: existsSync(output) ? readFileSync(output) : undefined };
  } finally {
    clearTimeout(timer);
    cancelled?.removeEventListener("abort", cancel);
    cleanUp();
  }
}
