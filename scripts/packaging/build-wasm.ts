// Builds tree-sitter-ptx.wasm.
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../tools.ts";
import { flagsFor, zig } from "./zig.ts";

const OUTPUT = "tree-sitter-ptx.wasm";
const COMPILE = "cc -target wasm32-wasi -mcpu=mvp+mutable_globals -fPIC -Os -g0 -fvisibility=hidden -Isrc -c";
const LINK =
  "wasm-ld --experimental-pic -shared --no-entry --allow-undefined --export=tree_sitter_ptx --strip-debug";

const folder = mkdtempSync(join(tmpdir(), "ptx-wasm-"));
try {
  const objects = ["parser", "scanner"].map((name) => {
    const object = join(folder, `${name}.o`);
    const source = `src/${name}.c`;
    zig(...COMPILE.split(" "), ...flagsFor(source), source, "-o", object);
    return object;
  });
  zig(...LINK.split(" "), ...objects, "-o", OUTPUT);
  chmodSync(join(ROOT, OUTPUT), 0o644);
} finally {
  rmSync(folder, { recursive: true });
}
