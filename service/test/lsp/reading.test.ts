import assert from "node:assert/strict";
import { test } from "node:test";
import { module } from "../cli/command.ts";
import { at, Client, range } from "./client.ts";

const sample = module("mov.b32 %r1, 0;\nL: not.b32 %r2, %r1;\ncall _Z4stepv;\nbra L;").replace(
  ".entry",
  ".func _Z4stepv() { ret; } .entry",
);

test("values, calls, loops and symbols reach a client that takes the least", async (t) => {
  const client = new Client();
  t.after(() => client.stop());
  await client.initialize();
  const uri = "untitled:a";
  const ask = client.open(uri, sample);
  client.open("untitled:b", module("ret;", ".entry _Z5stepsv() { ret; }"));
  client.open("untitled:c", 'asm("{ .reg .b32 t; mov.b32 t, 0; not.b32 t, t; }");', "cpp");

  assert.deepEqual(await ask("definition", at(7, 17)), [{ uri, range: range(6, 8, 11) }]);
  assert.deepEqual(await ask("declaration", at(7, 17)), [{ uri, range: range(5, 10, 12) }]);
  const inHost = async (method) =>
    (await client.request(`textDocument/${method}`, { textDocument: { uri: "untitled:c" }, ...at(0, 45) }))[0]
      .range;
  assert.deepEqual(
    [await inHost("definition"), await inHost("declaration")],
    [range(0, 28, 29), range(0, 17, 18)],
  );

  const symbols = await ask("documentSymbol", {});
  assert.deepEqual(
    symbols.map(({ name, containerName }) => [name, containerName]),
    [
      ["step", undefined],
      ["k", undefined],
      ["loop L", "k"],
    ],
  );

  const [item] = await ask("prepareCallHierarchy", at(8, 6));
  const [{ from }] = await client.request("callHierarchy/incomingCalls", { item });
  const [{ to }] = await client.request("callHierarchy/outgoingCalls", { item: from });
  assert.deepEqual([from.name, to], ["k", item]);

  const found = await client.request("workspace/symbol", { query: "step" });
  assert.deepEqual(
    found.map(({ name, location }) => [name, location.uri]),
    [
      ["step", uri],
      ["steps", "untitled:b"],
    ],
  );
});
