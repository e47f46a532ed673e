import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { wasmPath } from "tree-sitter-ptx";
import { readProjectFile } from "../support/files.ts";

test("parser.c is under 1.6 MB", () => assert.ok(readProjectFile("src/parser.c").length < 1_600_000));

test("the WASM is under 300 KB", () => assert.ok(statSync(wasmPath).size < 300_000));
