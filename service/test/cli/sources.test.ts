import assert from "node:assert/strict";
import { join, relative, sep } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { sourcesFor } from "../../src/cli/sources.ts";
import { folderWith } from "./command.ts";

test("a source is found however its path is spelled", async (t) => {
  const files = ["work/build/near.cu", "work/src/k.cu", "work/k.cu", "work/src/é #1.cu", "above/up.cu"];
  const root = folderWith(t, Object.fromEntries(files.map((name) => [name, ""])));
  const uri = (path) => pathToFileURL(join(root, path)).href;
  const findSource = sourcesFor(uri("work/build/a.ptx"), [uri("work"), "remote://host/work"]);
  const expected = {
    [join(root, "above/up.cu")]: "above/up.cu",
    "near.cu": "work/build/near.cu",
    "../src/k.cu": "work/src/k.cu",
    "src/é #1.cu": "work/src/é #1.cu",
    "above/up.cu": "above/up.cu",
    "..\\src\\k.cu": "work/src/k.cu",
    "C:\\\\Users\\\\me\\\\src\\\\k.cu": "work/src/k.cu",
    "/no/such/builder/src/k.cu": "work/src/k.cu",
    "gone.cu": undefined,
    src: undefined,
    "": undefined,
    "a\0b": undefined,
  };
  for (const [path, found] of Object.entries(expected)) {
    const source = await findSource(path, false);
    assert.equal(source && relative(root, fileURLToPath(source.uri)).replaceAll(sep, "/"), found, path);
  }
});

test("a source is read only if its text is wanted", async (t) => {
  const root = folderWith(t, { "k.cu": "a\r\nb" });
  const textOf = async (wantsText) =>
    (await sourcesFor("untitled:a", [])(join(root, "k.cu"), wantsText)).text;
  assert.deepEqual([await textOf(true), await textOf(false)], ["a\r\nb", undefined]);
});
