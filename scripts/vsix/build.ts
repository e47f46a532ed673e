// Writes ptx.vsix, the VS Code extension: `npm run vsix`.
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build } from "esbuild";
import { licencesOf } from "../packaging/licences.ts";
import { ROOT } from "../tools.ts";
import { TEXTMATE_GRAMMARS } from "./textmate.ts";

const VSCE = join(import.meta.dirname, "node_modules/@vscode/vsce/vsce");

const BUNDLES: Readonly<Record<string, BuildOptions>> = {
  "desktop.cjs": {
    entryPoints: ["editors/vscode/src/desktop.ts"],
    platform: "node",
    format: "cjs",
    external: ["vscode"],
  },
  "web.cjs": {
    entryPoints: ["editors/vscode/src/web.ts"],
    platform: "browser",
    format: "cjs",
    external: ["vscode"],
  },
  "server.mjs": {
    entryPoints: ["editors/vscode/src/server.ts"],
    platform: "node",
    format: "esm",
    // For the CommonJS packages in the bundle.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  },
  "worker.js": {
    entryPoints: ["service/src/web-worker/main.ts"],
    platform: "browser",
    format: "iife",
    // web-tree-sitter imports these only in Node, and the WASM comes as bytes, so its address is never used.
    external: ["fs/promises", "module", "node:*"],
    define: { "import.meta.url": '"file:///"' },
  },
};

async function assemble(folder: string): Promise<void> {
  const dist = join(folder, "dist");
  const inputs: string[] = [];
  for (const [name, options] of Object.entries(BUNDLES)) {
    const shared = {
      absWorkingDir: ROOT,
      bundle: true,
      minify: true,
      target: "es2022",
      metafile: true,
    } as const;
    const { metafile } = await build({ ...options, ...shared, outfile: join(dist, name) });
    inputs.push(...Object.keys(metafile.inputs));
  }
  for (const wasm of ["tree-sitter-ptx/tree-sitter-ptx.wasm", "web-tree-sitter/web-tree-sitter.wasm"])
    cpSync(fileURLToPath(import.meta.resolve(wasm)), join(dist, basename(wasm)));
  for (const grammar of TEXTMATE_GRAMMARS)
    writeFileSync(join(dist, `${grammar.scopeName}.json`), JSON.stringify(grammar));

  const source = join(ROOT, "editors/vscode");
  for (const name of ["package.json", "language-configuration.json", "icon.png", "README.md"])
    cpSync(join(source, name), join(folder, name));
  writeFileSync(join(folder, "LICENSE"), readFileSync(join(ROOT, "LICENSE"), "utf8") + licencesOf(inputs));
}

if (!existsSync(VSCE))
  execSync("npm ci --no-audit --no-fund", { cwd: import.meta.dirname, stdio: "inherit" });
const folder = mkdtempSync(join(tmpdir(), "ptx-vsix-"));
try {
  await assemble(folder);
  const options = ["--no-dependencies", "--allow-missing-repository", "--out", join(ROOT, "ptx.vsix")];
  execFileSync(process.execPath, [VSCE, "package", ...options], { cwd: folder, stdio: "inherit" });
} finally {
  rmSync(folder, { recursive: true });
}
