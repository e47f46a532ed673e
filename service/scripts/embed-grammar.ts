// Copies the grammar's web entry into dist/ and points the built files at it. The package then installs from one
// tarball, and no package manager looks for tree-sitter-ptx on a registry, where the name is not ours.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { ROOT } from "../../scripts/tools.ts";

const DIST = join(ROOT, "service/dist");
const COPY = join(DIST, "grammar");

for (const path of ["bindings/web", "bindings/types", "tree-sitter-ptx.wasm"])
  cpSync(join(ROOT, path), join(COPY, path), { recursive: true });

for (const name of readdirSync(DIST, { recursive: true, encoding: "utf8" })) {
  if (!/\.(js|d\.ts)$/.test(name)) continue;
  const file = join(DIST, name);
  const entry = relative(dirname(file), join(COPY, "bindings/web/index.js")).replaceAll(sep, "/");
  const text = readFileSync(file, "utf8");
  const pointed = text.replaceAll('"tree-sitter-ptx/web"', `"./${entry}"`);
  if (pointed !== text) writeFileSync(file, pointed);
}
