import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { loadGrammar } from "../../src/document/index.ts";
import { Poller } from "../../src/lsp/poller.ts";
import { Workspace } from "../../src/workspace/index.ts";

const grammar = await loadGrammar();

test("only the open files and the folders above them are looked at", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const seen = new Set();
  const host = { stat: async (uri) => void seen.add(uri), readText: assert.fail };
  const workspace = new Workspace(grammar, host);
  const [kept, closed] = ["file:///a/k.ptx", "file:///b/k.ptx"];
  const onForgotten = () => workspace.settingsOf(kept);
  const poller = new Poller(workspace, host, { onSettings: assert.fail, onBuild: assert.fail, onForgotten });
  const lookedAt = async () => {
    seen.clear();
    t.mock.timers.tick(1000);
    await setImmediate();
    return [...seen].sort();
  };
  for (const uri of [kept, closed]) {
    poller.follow(uri);
    await workspace.settingsOf(uri);
  }
  assert.equal((await lookedAt()).length, 5);
  poller.noteClosed(closed);
  await lookedAt();
  assert.deepEqual(await lookedAt(), [kept, "file:///a/ptx-ls.toml", "file:///ptx-ls.toml"]);
  poller.stop();
  assert.deepEqual(await lookedAt(), []);
});
