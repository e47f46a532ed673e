// Cross-compiles the Node addon for every target: `npm run generate -- prebuilds`.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ROOT, TOOLS_FOLDER } from "../tools.ts";
import { addonSources, digest, PREBUILD_STAMP } from "./addon-sources.ts";
import { TARGETS, type Target } from "./targets.ts";
import { flagsFor, zig } from "./zig.ts";

const COMPILE_FLAGS = [
  ...["-std=c11", "-O2", "-g0", "-fPIC", "-fvisibility=hidden"],
  ...["-DNAPI_VERSION=8", "-DBUILDING_NODE_EXTENSION", "-Isrc", "-Inode_modules/node-api-headers/include"],
];

const LINK_FLAGS: Record<Target["platform"], string[]> = {
  linux: [],
  // Node-API comes from the program that loads the addon.
  darwin: ["-Wl,-undefined,dynamic_lookup", "-Wl,-install_name,@rpath/tree-sitter-ptx.node"],
  win32: ["-nostdlib", "-lkernel32", "-lapi-ms-win-crt-heap-l1-1-0", "-lapi-ms-win-crt-string-l1-1-0"],
};

function build({ platform, triple, path }: Target): void {
  const folder = join(TOOLS_FOLDER, "prebuild-objects", triple);
  mkdirSync(folder, { recursive: true });
  const sources = addonSources().filter((file) => file.endsWith(".c"));
  if (platform === "win32") sources.push("scripts/packaging/dll-entry.c");
  const objects = sources.map((source) => {
    const object = join(folder, `${basename(source, ".c")}.o`);
    zig("cc", "-target", triple, ...COMPILE_FLAGS, ...flagsFor(source), "-c", source, "-o", object);
    return object;
  });
  // Linked beside the objects, since the Windows linker also writes an import library.
  const addon = join(folder, basename(path));
  zig("cc", "-target", triple, "-shared", "-O2", "-s", ...objects, ...LINK_FLAGS[platform], "-o", addon);
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  renameSync(addon, join(ROOT, path));
}

const sourcesDigest = digest(ROOT, addonSources());
for (const target of TARGETS) {
  console.error(`Building ${target.path}`);
  build(target);
}
writeFileSync(PREBUILD_STAMP, sourcesDigest);
