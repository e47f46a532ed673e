#!/usr/bin/env node
import { existsSync } from "node:fs";

// A checkout runs its sources, so it needs no build and never runs a stale one. The package has only dist/.
const source = new URL("../src/cli/main.ts", import.meta.url);
if (existsSync(source)) {
  const { register } = await import("tsx/esm/api");
  register({ tsconfig: false });
  await import(source.href);
} else {
  await import("../dist/cli/main.js");
}
