import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { TARGETS } from "../../../scripts/packaging/targets.ts";
import { ROOT } from "../../../scripts/tools.ts";
import { KERNEL, KERNEL_TREE } from "../../bindings/fixtures.ts";
import { copyOfCheckout, run, scratchFolder } from "../../support/scratch.ts";
import { buildAddonHost } from "../addon-host.ts";
import { unpackDebianPackages } from "../debian.ts";

const cwd = copyOfCheckout();
cpSync(join(ROOT, "node_modules", "node-gyp-build"), join(cwd, "node_modules", "node-gyp-build"), {
  recursive: true,
});

// Written to a file, since Node's standard streams do not open on a Unix pipe under Wine.
const LOAD_PACKAGE = `
  const { language } = require("./");
  const addon = Object.keys(require.cache).find((file) => file.endsWith(".node"));
  require("fs").writeFileSync("loaded.txt", require("util").types.isExternal(language) + " " + addon);`;
const loaded = () => readFileSync(join(cwd, "loaded.txt"), "utf8");

const env = { WINEPREFIX: scratchFolder(), WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=" };
after(() => run(["wineserver", "--wait"], { env }));

test("the Windows x64 prebuild loads and parses under Wine", () => {
  const target = TARGETS.find(({ platform, arch }) => platform === "win32" && arch === "x64");
  assert.equal(run(["wine", buildAddonHost(target), target.path, KERNEL], { cwd, env }), KERNEL_TREE);
});

test("Node for Windows x64 loads the package under Wine", () => {
  const node = join(scratchFolder(), "node");
  run([
    "micromamba",
    "create",
    "--yes",
    "-p",
    node,
    "-c",
    "conda-forge",
    "--platform",
    "win-64",
    "--no-deps",
    "nodejs=20.20.0",
  ]);
  run(["wine", "winecfg", "-v", "win10"], { env });
  run(["wine", join(node, "node.exe"), "-e", LOAD_PACKAGE], { cwd, env });
  assert.match(loaded(), /^true .*prebuilds.win32-x64/);
});

test("Node for Linux arm64 loads the package under QEMU", () => {
  const system = unpackDebianPackages("bookworm", "arm64", ["nodejs"]);
  run(["qemu-aarch64", "-L", system, join(system, "usr", "bin", "node"), "-e", LOAD_PACKAGE], { cwd });
  assert.match(loaded(), /^true .*prebuilds.linux-arm64.*glibc/);
});
