import assert from "node:assert/strict";
import { test } from "node:test";
import { at, Client } from "./client.ts";

const TEXT = "add.s32\nld.v2.f32 \nadd.f32 a, ";

async function session(t, textDocument, name = "test") {
  const client = new Client();
  t.after(() => client.stop());
  await client.initialize({ textDocument }, { clientInfo: { name } });
  return client.open("untitled:a", TEXT);
}

test("a client gets snippets, Markdown and label offsets only if it takes them", async (t) => {
  const signatureInformation = {
    documentationFormat: ["markdown"],
    parameterInformation: { labelOffsetSupport: true },
  };
  const able = {
    completion: { completionItem: { snippetSupport: true } },
    signatureHelp: { signatureInformation },
  };
  const seen = async (ask) => {
    const { signatures, activeParameter } = await ask("signatureHelp", at(2, 11));
    const { label, documentation } = signatures[0].parameters[activeParameter];
    const { items } = await ask("completion", at(1, 10));
    return [items.map(({ insertTextFormat }) => insertTextFormat), label, documentation];
  };
  assert.deepEqual(await seen(await session(t, able)), [
    [2],
    [27, 34],
    { kind: "markdown", value: "`a`: .f32, read" },
  ]);
  assert.deepEqual(await seen(await session(t, {})), [
    [],
    "a: .f32",
    { kind: "plaintext", value: "a: .f32, read" },
  ]);
});

test("a whole word closes a list that is narrowing, and any list of Helix", async (t) => {
  const isOpen = async (ask, triggerKind) =>
    (await ask("completion", { ...at(0, 7), context: { triggerKind } })).items.length > 0;
  const [other, helix] = [await session(t, {}), await session(t, {}, "helix")];
  assert.deepEqual(
    [await isOpen(other, 1), await isOpen(other, 3), await isOpen(helix, 1)],
    [true, false, false],
  );
});
