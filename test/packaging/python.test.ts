import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { condaProgram } from "../../scripts/tools.ts";
import { KERNEL, KERNEL_TREE, QUERY_SOURCES } from "../bindings/fixtures.ts";
import { codeBlocks } from "../support/markdown.ts";
import { copyOfCheckout, run, scratchFolder } from "../support/scratch.ts";

test("the sdist builds an abi3 wheel, which parses and has the queries", () => {
  const builder = condaProgram("setuptools", "84.0.0", "python");
  const user = condaProgram("tree_sitter", "0.25.2", "python");
  const dist = scratchFolder();
  const built = (ending: string) =>
    join(
      dist,
      readdirSync(dist).find((file) => file.endsWith(ending)),
    );

  const buildSdist = "import sys; from setuptools import build_meta; build_meta.build_sdist(sys.argv[1])";
  run([builder, "-c", buildSdist, dist], { cwd: copyOfCheckout() });
  run([builder, "-m", "pip", "wheel", "--no-index", "--no-build-isolation", built(".tar.gz")], { cwd: dist });
  assert.match(built(".whl"), /-cp310-abi3-/);

  const site = scratchFolder();
  run([user, "-m", "pip", "install", "--no-index", "--target", site, built(".whl")]);
  const files = readdirSync(join(site, "tree_sitter_ptx"));
  for (const file of ["_binding.abi3.so", "_binding.pyi", "py.typed"]) assert.ok(files.includes(file), file);

  const program = join(import.meta.dirname, "programs", "use_wheel.py");
  const report = JSON.parse(run([user, program, KERNEL], { env: { PYTHONPATH: site } }));
  assert.deepEqual(report, { tree: KERNEL_TREE, queries: QUERY_SOURCES });

  const [example] = codeBlocks("docs/bindings.md", "python");
  assert.equal(run([user, "-c", example], { env: { PYTHONPATH: site } }), "b'empty'");
});
