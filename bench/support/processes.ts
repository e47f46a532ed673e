import { spawnSync } from "node:child_process";

/** In seconds. The processor's time has that of every thread and child. */
export function processTimes(
  command: readonly string[],
  expectedStatus = 0,
): { readonly elapsed: number; readonly processor: number } {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" >/dev/null';
  const { status, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], { encoding: "utf8" });
  if (status !== expectedStatus) throw new Error(`${command[0]} failed:\n${stderr}`);
  const [elapsed = 0, user = 0, system = 0] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { elapsed, processor: user + system };
}
