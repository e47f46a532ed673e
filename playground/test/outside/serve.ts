import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";

/** Runs a command that starts Vite, up to the address that it prints. */
export async function serve([program, ...args], cwd) {
  // In a group of its own, since npm leaves its children running.
  const child = spawn(program, args, { cwd, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(child.stdout)) {
    const url = /Local:\s+(\S+)/.exec(stripVTControlCharacters(line))?.[1];
    if (url) return { url, stop: () => process.kill(-child.pid) };
  }
  throw new Error(`${program} ${args.join(" ")} ended without serving anything`);
}
