import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { addonSources } from "../../scripts/packaging/addon-sources.ts";
import { TARGETS } from "../../scripts/packaging/targets.ts";
import { ROOT } from "../../scripts/tools.ts";
import { KERNEL, KERNEL_TREE } from "../bindings/fixtures.ts";
import { run, scratchFolder } from "../support/scratch.ts";
import { NODE_WITH_NPM_10, NODE_WITH_NPM_11, pathWithoutCompiler, withNode } from "./nodes.ts";

const packFolder = scratchFolder();
const [pack] = JSON.parse(run(["npm", "pack", "--json", "--pack-destination", packFolder], { cwd: ROOT }));
const tarball = join(packFolder, pack.filename);
const packedFiles = pack.files.map((file) => file.path).sort();

function emptyProject(env: NodeJS.ProcessEnv) {
  const cwd = scratchFolder();
  cpSync(join(import.meta.dirname, "consumer"), cwd, { recursive: true });
  writeFileSync(join(cwd, "package.json"), '{ "private": true }');
  const installed = join(cwd, "node_modules", "tree-sitter-ptx");
  const inProject = (...command: string[]) => run(command, { cwd, env });

  function parsesAndHighlights(program: string): void {
    const { tree, captures } = JSON.parse(inProject("node", program, KERNEL));
    assert.equal(tree, KERNEL_TREE, program);
    for (const capture of ["empty function", "ret keyword.control", "/* done */ comment"]) {
      assert.ok(captures.includes(capture), `${program}: no ${capture} in ${captures}`);
    }
  }

  function typeChecks(...args: string[]): void {
    const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
    for (const module of ["nodenext", "preserve"]) {
      run(
        [process.execPath, tsc, "--noEmit", "--strict", "--target", "es2022", "--module", module, ...args],
        { cwd },
      );
    }
  }

  return { cwd, installed, inProject, parsesAndHighlights, typeChecks };
}

test("the tarball holds the binaries and the sources, and no tests, benchmarks or editor files", () => {
  for (const file of [
    ...TARGETS.map(({ path }) => path),
    ...addonSources(),
    "tree-sitter-ptx.wasm",
    "LICENSE",
  ]) {
    assert.ok(packedFiles.includes(file), `${file} is missing`);
  }
  const belongs = /^(bindings\/(node|types|web)\/|grammar\/|prebuilds\/|queries\/\w+\.scm$|src\/|[^/]+$)/;
  assert.deepEqual(
    packedFiles.filter((file) => !belongs.test(file)),
    [],
  );
});

/** The tree-sitter package compiles itself on Node 20, so it gets a compiler, once, and projects link to it. */
function installRuntime(node: string): string {
  const { cwd, inProject } = emptyProject(withNode(node));
  inProject("npm", "install", "tree-sitter");
  return join(cwd, "node_modules", "tree-sitter");
}

for (const node of [NODE_WITH_NPM_10, NODE_WITH_NPM_11]) {
  let runtime: string;
  for (const [kind, source] of Object.entries({ tarball, "git URL": `git+${pathToFileURL(ROOT)}` })) {
    test(`the ${kind} on Node ${node}, with no compiler`, async (t) => {
      const { cwd, installed, inProject, parsesAndHighlights, typeChecks } = emptyProject({
        PATH: pathWithoutCompiler(node),
      });

      await t.test("installs with node-gyp-build alone", () => {
        assert.equal(inProject("node", "--version"), `v${node}`);
        inProject("npm", "install", source);
        const packages = readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."));
        assert.deepEqual(packages, ["node-gyp-build", "tree-sitter-ptx"]);
        for (const folder of ["build", "editors", "service", "test"])
          assert.ok(!existsSync(join(installed, folder)), folder);
        typeChecks("package-types.mts");
      });

      for (const version of ["0.25", "latest"]) {
        await t.test(`works with web-tree-sitter ${version}`, () => {
          inProject("npm", "install", `web-tree-sitter@${version}`);
          parsesAndHighlights("wasm.cjs");
          parsesAndHighlights("wasm.mjs");
          typeChecks("--skipLibCheck", "wasm-types.mts");
        });
      }

      await t.test("works with tree-sitter", () => {
        runtime ??= installRuntime(node);
        inProject("npm", "install", "--ignore-scripts", runtime);
        parsesAndHighlights("native.cjs");
        parsesAndHighlights("native.mjs");
        typeChecks("--skipLibCheck", "native-types.mts", "native-types.cts");
      });
    });
  }
}

test("on a platform with no prebuild, the tarball compiles from source", () => {
  // node-gyp-build takes the platform from this setting.
  const { cwd, installed, inProject } = emptyProject({
    ...withNode(NODE_WITH_NPM_10),
    npm_config_platform: "freebsd",
  });
  inProject("npm", "install", tarball);
  const addon = inProject("node", "-p", 'require("node-gyp-build").resolve("node_modules/tree-sitter-ptx")');
  assert.equal(addon, join(installed, "build", "Release", "tree_sitter_ptx_binding.node"));
  // The checkout lends its tree-sitter, which may have taken half a minute to compile.
  const report = run(["node", "native.cjs", KERNEL], { cwd, env: { NODE_PATH: join(ROOT, "node_modules") } });
  assert.equal(JSON.parse(report).tree, KERNEL_TREE);
});
