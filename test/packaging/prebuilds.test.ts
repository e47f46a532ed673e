import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TARGETS } from "../../scripts/packaging/targets.ts";
import { ROOT } from "../../scripts/tools.ts";
import { KERNEL, KERNEL_TREE } from "../bindings/fixtures.ts";
import { run } from "../support/scratch.ts";
import { buildAddonHost } from "./addon-host.ts";
import { unpackDebianPackages } from "./debian.ts";

const FORMATS = {
  "linux-x64": "elf64-x86-64",
  "linux-arm64": "elf64-littleaarch64",
  "darwin-x64": "Mach-O 64-bit x86-64",
  "darwin-arm64": "Mach-O arm64",
  "win32-x64": "COFF-x86-64",
  "win32-arm64": "COFF-ARM64",
};

// Libraries that every installation of the system has.
const SYSTEM_LIBRARIES = {
  glibc: /^lib(c|m|dl|pthread)\.so\.\d$/,
  musl: /^libc\.so$/,
  darwin: /^(\/usr\/lib\/libSystem\.B\.dylib|@rpath\/tree-sitter-ptx\.node)$/,
  win32: /^(KERNEL32|api-ms-win-crt-.*)\.dll$/,
};

const LIST_EXPORTS = {
  linux: ["llvm-nm", "--dynamic", "--defined-only"],
  darwin: ["llvm-objdump", "--macho", "--exports-trie"],
  win32: ["llvm-readobj", "--coff-exports"],
};

test("prebuilds/ holds eight addons", () => {
  const files = readdirSync(join(ROOT, "prebuilds"), { recursive: true, encoding: "utf8" });
  assert.equal(files.filter((file) => file.endsWith(".node")).length, 8);
});

for (const { platform, arch, libc, path } of TARGETS) {
  test(`${path} is chosen for its platform, and has its architecture and exports`, () => {
    const env = { npm_config_platform: platform, npm_config_arch: arch, LIBC: libc, PREBUILDS_ONLY: "1" };
    assert.equal(
      run(["node", "-p", 'require("node-gyp-build").resolve(".")'], { cwd: ROOT, env }),
      join(ROOT, path),
    );

    const header = run(["llvm-readobj", "--needed-libs", path], { cwd: ROOT });
    assert.equal(header.match(/Format: (.*)/)?.[1], FORMATS[`${platform}-${arch}`]);
    const libraries = header
      .match(/NeededLibraries \[([^\]]*)\]/)[1]
      .trim()
      .split(/\s+/);
    for (const library of libraries) assert.match(library, SYSTEM_LIBRARIES[libc ?? platform]);
    assert.match(run([...LIST_EXPORTS[platform], path], { cwd: ROOT }), /napi_register_module_v1$/m);
    assert.ok(!readFileSync(join(ROOT, path)).includes(ROOT), "It holds the checkout's path");
  });
}

const arm64Root = unpackDebianPackages("bookworm", "arm64", ["libc6", "musl"]);

for (const target of TARGETS.filter(({ platform }) => platform === "linux")) {
  test(`${target.path} loads and parses`, () => {
    const emulator = target.arch === "arm64" ? ["qemu-aarch64", "-L", arm64Root] : [];
    assert.equal(run([...emulator, buildAddonHost(target), join(ROOT, target.path), KERNEL]), KERNEL_TREE);
  });
}
