import assert from "node:assert/strict";
import { test } from "node:test";
import { checkInSteps } from "../../src/index.ts";
import { diagnostics, diagnosticsInSlices, quickFixes } from "../../src/requests/index.ts";
import { applied, header, kernel, open } from "./fixture.ts";

const manyFunctions = header + Array.from({ length: 5000 }, (_, n) => `.func f${n}() { ret; }\n`).join("");

test("a slip is located, and its quick fix mends it", () => {
  const { document, ranges } = open(kernel("ld«.globl».u32 %r1, [%rd1];"));
  const found = diagnostics(document);
  assert.deepEqual(
    found.map(({ range, code, severity }) => ({ range, code, severity })),
    [{ range: ranges[0], code: "unknown-modifier", severity: 1 }],
  );
  const edits = quickFixes(found).map((fix) => fix.edit);
  assert.equal(applied(document, edits), kernel("ld.global.u32 %r1, [%rd1];"));
});

test("a file of another format gets one message that names it", () => {
  const formats = [
    ['<?xml version="1.0"?>\n<pretext><p>a; b</p></pretext>', "XML"],
    ["3\n2\n0 0 0\n1.5 -2e-3 0.25 0.5\n", "a point cloud"],
    [Buffer.from(header, "utf16le").toString(), "binary data, or text saved as UTF-16"],
  ];
  for (const [text, format] of formats) {
    const found = diagnostics(open(text).document).map(({ code, message }) => [code, message]);
    assert.deepEqual(found, [["not-ptx", `this is not PTX assembly: it looks like ${format}`]]);
  }
});

test("damaged PTX is not taken for another format", () => {
  for (const text of [`<a\n${header}`, "ret;\0\n", "12"]) {
    assert.ok(diagnostics(open(text).document).every(({ code }) => code !== "not-ptx"));
  }
});

test("a check in slices answers for the text as it is after an edit", async () => {
  const { document } = open(manyFunctions);
  const onProgress = (fraction) => {
    if (fraction < 0.5 || document.version > 0) return;
    setTimeout(() =>
      document.applyEdits([
        { span: { start: header.length, end: header.length }, text: ".global .u64 p = q;" },
      ]),
    );
  };
  const found = await diagnosticsInSlices(document, { onProgress });
  assert.deepEqual(
    found.map(({ code }) => code),
    ["undeclared-name"],
  );
});

test("a check in slices can be cancelled", async () => {
  const { document } = open(manyFunctions);
  await document.parse();
  const controller = new AbortController();
  const check = diagnosticsInSlices(document, {
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await assert.rejects(check, { name: "AbortError" });
});

test("progress leaves room for the hazards", () => {
  const body = ".shared .b32 s; .reg .b32 t; mov.u32 t, %tid.x; st.shared.u32 [s], 1; bar.sync 0;";
  const kernels = Array.from({ length: 200 }, (_, index) => `.entry k${index}() { ${body} }\n`);
  const fractions = [...checkInSteps(open(header + kernels.join("")).document)];
  assert.ok(fractions.filter((fraction) => fraction > 0.99).length < fractions.length / 10);
});
