import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** The checkout's own, unless PTX_LS names an installed copy. */
export const bin = process.env.PTX_LS ?? join(import.meta.dirname, "../../bin/ptx-ls.js");

export function run(args, options = {}) {
  return spawnSync(process.execPath, [bin, ...args], { encoding: "utf8", timeout: 120_000, ...options });
}

/** A folder that holds `files`, and is removed when the test ends. */
export function folderWith(t, files) {
  const folder = mkdtempSync(join(tmpdir(), "ptx-ls-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** A module whose `body` begins on line 7, counted from 1. */
export function module(body, after = "") {
  return `.version 8.0\n.target sm_80\n.address_size 64\n.entry k()\n{\n.reg .b32 %r<4>;\n${body}\n}\n${after}`;
}
