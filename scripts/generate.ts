// `npm run generate [-- PART...]`: rewrites the generated files, or only the named parts of them.
import { runScript } from "./run.ts";

/** In order: each part reads what those before it write. */
const PARTS: Readonly<Record<string, () => void>> = {
  parser: () => runScript("scripts/tree-sitter.ts", "generate"),
  wasm: () => runScript("scripts/packaging/build-wasm.ts"),
  bindings() {
    runScript("scripts/packaging/generate-bindings.ts");
    runScript("service/scripts/generate-shapes.ts");
  },
  editors: () => runScript("scripts/editor-queries/main.ts"),
  reference: () => runScript("service/scripts/reference/main.ts"),
  prebuilds: () => runScript("scripts/packaging/build-prebuilds.ts"),
};

const names = process.argv.slice(2);
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown !== undefined) {
  console.error(`There is no part called ${unknown}. The parts are ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}
for (const [name, generate] of Object.entries(PARTS)) {
  if (names.length === 0 || names.includes(name)) generate();
}
