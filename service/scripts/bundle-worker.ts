// Bundles the worker's server, since vscode-languageserver is CommonJS, which Vite's development server does not
// convert for a package's worker. What finds a WASM file by its own address stays outside.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { licencesOf } from "../../scripts/packaging/licences.ts";
import { ROOT } from "../../scripts/tools.ts";

const FOLDER = join(ROOT, "service/dist/web-worker");
const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: ["service/src/web-worker/main.ts"],
  bundle: true,
  format: "esm",
  external: ["tree-sitter-ptx", "web-tree-sitter"],
  outdir: FOLDER,
  metafile: true,
});
writeFileSync(join(FOLDER, "LICENSES.txt"), licencesOf(Object.keys(metafile.inputs)).trimStart());
