// Builds what `bin/ptx-ls.js` runs: one bundle, its bytecode, the WASM files, and `start.cjs`, which loads them.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, relative, sep } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { licencesOf } from "../../scripts/packaging/licences.ts";
import { ROOT } from "../../scripts/tools.ts";

const FOLDER = join(ROOT, "service/dist/cli");
const WASM_FILES = ["tree-sitter-ptx/tree-sitter-ptx.wasm", "web-tree-sitter/web-tree-sitter.wasm"];
/** What this runs is compiled ahead. */
const REHEARSAL = ["check", "examples"];

const startedAt = Date.now();
const { resolve } = createRequire(import.meta.url);
const inputs = [import.meta.filename, ...WASM_FILES.map((name) => resolve(name))];

/** Whole or not at all, since another `ptx-ls` may be starting or building. */
function write(name: string, contents: string | Uint8Array): void {
  const draft = join(FOLDER, `${name}.${process.pid}`);
  writeFileSync(draft, contents);
  renameSync(draft, join(FOLDER, name));
}

async function bundled(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: ROOT,
    entryPoints: [join("service/src/cli", entry)],
    bundle: true,
    platform: "node",
    format: "cjs",
    write: false,
    metafile: true,
  });
  inputs.push(...Object.keys(metafile.inputs).map((path) => join(ROOT, path)));
  return outputFiles.map(({ text }) => text).join("");
}

mkdirSync(FOLDER, { recursive: true });
for (const name of WASM_FILES) write(basename(name), readFileSync(resolve(name)));
write("start.cjs", await bundled("start.ts"));

const code = await bundled("main.ts", {
  // A script that Node has not loaded itself has no `import`.
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  // The package's other form has a variable named `require`.
  alias: { "web-tree-sitter": resolve("web-tree-sitter") },
});
// Node reads ASCII five times as fast. esbuild has escaped all else, except in regular expressions.
const ascii = code.replace(/[^\0-\x7f]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);
const digest = createHash("sha256").update(ascii).digest("hex");
write("bundle.cjs", `// ${digest}\n(function (require, __filename, __dirname) {\n${ascii}})\n`);

write("bundle.bytecode", "");
const rehearse = `const { bytecode } = require("./service/dist/cli/start.cjs").start();
  process.on("exit", () => require("node:fs").writeFileSync(3, bytecode()));`;
const { output, stderr, status } = spawnSync(process.execPath, ["-e", rehearse, ...REHEARSAL], {
  cwd: ROOT,
  stdio: ["ignore", "pipe", "pipe", "pipe"],
  maxBuffer: Number.POSITIVE_INFINITY,
});
// The examples have errors.
if (status !== 1 || !output[1]?.length) console.error(`ptx-ls ${REHEARSAL.join(" ")} failed:\n${stderr}`);
write("bundle.bytecode", output[3] ?? "");

const sources = inputs.map((path) => relative(ROOT, path).replaceAll(sep, "/"));
write("LICENSES.txt", licencesOf(sources).trimStart());
write("sources.json", JSON.stringify({ startedAt, sources }));
