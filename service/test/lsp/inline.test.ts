import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { at, Client, range } from "./client.ts";

const CUDA = `__device__ int f(int a, int sum) {
  asm("add.s32 %0, %0, %1;" : "=r"(sum) : "r"(a));
  asm volatile("griddepcontrol.wait;");
  return sum;
}
`;

const client = new Client();
const codesOf = (diagnostics) => diagnostics.map(({ code }) => code);
before(() =>
  client.initialize(
    { textDocument: { codeAction: { codeActionLiteralSupport: {} } } },
    { initializationOptions: { ptx: { target: "sm_80" } } },
  ),
);
after(() => client.stop());

test("the language comes from the languageId, or else the ending", async () => {
  for (const [uri, languageId] of [
    ["untitled:1", "cuda-cpp"],
    ["file:///k.cuh", "plaintext"],
  ]) {
    client.open(uri, CUDA, languageId);
    assert.deepEqual(codesOf(await client.diagnostics(uri)), ["output-read-first", "unsupported-target"]);
  }
});

test("requests are answered inside the strings, and not outside", async () => {
  const uri = "file:///requests.cu";
  const ask = client.open(uri, CUDA, "cuda");
  assert.deepEqual((await ask("hover", at(1, 8))).range, range(1, 7, 14));
  assert.deepEqual(await ask("definition", at(1, 24)), [{ uri, range: range(1, 42, 48) }]);
  assert.equal((await ask("inlayHint", { range: range(0, 0, 0, 4) })).length, 3);
  const [action] = await ask("codeAction", { range: range(1, 20), context: { diagnostics: [] } });
  assert.deepEqual(action.edit.changes[uri], [{ range: range(1, 31, 32), newText: "+" }]);
  for (const method of ["hover", "definition", "completion", "documentHighlight", "prepareRename"])
    assert.equal(await ask(method, at(3, 10)), null, method);
  for (const method of ["documentSymbol", "foldingRange", "semanticTokens/full"])
    assert.equal(await ask(method), null, method);
});

test("a change of settings checks the open documents again", async () => {
  const [host, fragment] = ["file:///settings.cu", "file:///fragment.ptx"];
  client.open(host, CUDA, "cuda");
  client.open(fragment, "griddepcontrol.wait;");
  assert.deepEqual(codesOf(await client.diagnostics(fragment)), ["unsupported-target"]);
  await client.diagnostics(host);
  client.received.length = 0;
  const settings = { ptx: { target: "sm_90", warnings: { "output-read-first": false } } };
  client.send({ method: "workspace/didChangeConfiguration", params: { settings } });
  assert.deepEqual(await client.diagnostics(host), []);
  assert.deepEqual(await client.diagnostics(fragment), []);
});

test("an unknown target is told to the user", async () => {
  client.send({
    method: "workspace/didChangeConfiguration",
    params: { settings: { ptx: { target: "90" } } },
  });
  const { params } = await client.message(({ method }) => method === "window/showMessage");
  assert.match(params.message, /"90"/);
});
