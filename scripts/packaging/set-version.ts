// Sets the version of every package: `npm run set-version -- 1.2.3`.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tools.ts";
import { VERSION_PLACES } from "./version-places.ts";

const version = process.argv[2] ?? "";
// parser.c keeps each part in a byte, and CMake takes no suffix.
if (
  !/^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}$/.test(version) ||
  version.split(".").some((part) => Number(part) > 255)
) {
  console.error("Usage: npm run set-version -- MAJOR.MINOR.PATCH, each from 0 to 255");
  process.exit(2);
}

for (const [file, pattern] of VERSION_PLACES) {
  const path = join(ROOT, file);
  writeFileSync(path, readFileSync(path, "utf8").replace(pattern, version));
}

execSync("npm install --package-lock-only --ignore-scripts", { cwd: ROOT, stdio: "inherit" });
// The version is compiled into the parser, and so into the WASM and the prebuilds.
execSync("npm run generate", { cwd: ROOT, stdio: "inherit" });
