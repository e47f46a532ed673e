// Copies the grammar's web entry into dist/ and points the built files at it. The package then installs from one
// tarball, and no package manager looks for tree-sitter-ptx on a registry, where the name is not ours.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { ROOT } from "../../scripts/tools.ts";

const dist = join(ROOT, "service/dist");
const copy = join(dist, "grammar");

for (const path of ["bindings/web", "bindings/types", "tree-sitter-ptx.wasm"])
  cpSync(join(ROOT, path), join(copy, path), { recursive: true });

for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
  if (!/\.(js|d\.ts)$/.test(name)) continue;
  const file = join(dist, name);
  const entry = relative(dirname(file), join(copy, "bindings/web/index.js")).replaceAll(sep, "/");
  const text = readFileSync(file, "utf8");
  const pointed = text.replaceAll('"tree-sitter-ptx/web"', `"./${entry}"`);
  if (pointed !== text) writeFileSync(file, pointed);
}
