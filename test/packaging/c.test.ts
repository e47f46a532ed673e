import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import manifest from "../../package.json" with { type: "json" };
import { KERNEL, KERNEL_TREE, QUERY_SOURCES } from "../bindings/fixtures.ts";
import { copyOfCheckout, run, scratchFolder } from "../support/scratch.ts";
import { RUNTIME_ARGUMENTS } from "./runtime.ts";

const cwd = copyOfCheckout();

function checkInstallation(prefix: string): void {
  const env = { PKG_CONFIG_PATH: join(prefix, "lib", "pkgconfig"), LD_LIBRARY_PATH: join(prefix, "lib") };
  const pkgConfig = (...args: string[]) => run(["pkg-config", ...args, "tree-sitter-ptx"], { env });
  assert.equal(pkgConfig("--modversion"), manifest.version);

  const program = join(scratchFolder(), "use-library");
  const source = join(import.meta.dirname, "programs", "use-library.c");
  run(["cc", source, ...RUNTIME_ARGUMENTS, ...pkgConfig("--cflags", "--libs").split(" "), "-o", program]);
  assert.equal(run([program, KERNEL], { env }), KERNEL_TREE);

  const queries = pkgConfig("--variable=queriesdir");
  const installed = readdirSync(queries).map((file) => readFileSync(join(queries, file), "utf8"));
  assert.deepEqual(installed, Object.values(QUERY_SOURCES));
}

test("make installs a library that parses, and uninstalls it", () => {
  const prefix = scratchFolder();
  run(["make", "install", `PREFIX=${prefix}`], { cwd });
  checkInstallation(prefix);
  run(["make", "uninstall", `PREFIX=${prefix}`], { cwd });
  assert.equal(run(["find", prefix, "-not", "-type", "d"]), "");
});

test("CMake installs a library that parses", () => {
  const prefix = scratchFolder();
  run(["cmake", "-B", "build/cmake", `-DCMAKE_INSTALL_PREFIX=${prefix}`], { cwd });
  run(["cmake", "--build", "build/cmake", "--target", "install"], { cwd });
  checkInstallation(prefix);
});
