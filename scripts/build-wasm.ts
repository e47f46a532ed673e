// Builds tree-sitter-ptx.wasm. The compiler is pinned so that every machine writes the same bytes.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { condaProgram, root, toolsFolder } from "./tools.ts";

const zig = condaProgram("zig", "0.15.2", "zig");
const run = (...args: string[]): unknown => execFileSync(zig, args, { cwd: root, stdio: "inherit" });

const objectFolder = join(toolsFolder, "wasm-objects");
mkdirSync(objectFolder, { recursive: true });

const compile = "cc -target wasm32-wasi -mcpu=mvp+mutable_globals -fPIC -O2 -g0 -fvisibility=hidden -Isrc -c";
const objects = ["parser", "scanner"].map((name) => {
  const object = join(objectFolder, `${name}.o`);
  run(...compile.split(" "), `src/${name}.c`, "-o", object);
  return object;
});

const link =
  "wasm-ld --experimental-pic -shared --no-entry --allow-undefined --export=tree_sitter_ptx --strip-debug";
run(...link.split(" "), ...objects, "-o", "tree-sitter-ptx.wasm");
