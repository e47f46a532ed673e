// Times the work on a whole text: opening it, and changing all of it.
import { PtxDocument } from "../../service/src/index.ts";
import { grammar } from "../support/documents.ts";
import { Editor } from "../support/server.ts";
import { median, timedAsync } from "../support/timing.ts";
import type { Input } from "./inputs.ts";
import { SCREEN_LINES } from "./questions.ts";
import { QUIET_MILLISECONDS, type Table } from "./table.ts";

const ROUNDS = 3;

/** Without these, a clean file would show no sign of when each kind of check ends. */
const PLANTED = `
.entry planted_error() { nosuch; }
.entry planted_hazard() { .reg .b32 x; .shared .b32 word; ld.shared.b32 x, [word+4]; ret; }`;

function withMistakes(text: string): string {
  return text.replace(/^\.address_size \d+/m, `$&${PLANTED}`);
}

export async function opening({ uri, text, isHost }: Input, table: Table): Promise<void> {
  const planted = isHost ? text : withMistakes(text);
  const rounds: number[][] = [];
  while (rounds.length < ROUNDS) {
    const start = performance.now();
    const since = () => performance.now() - start;
    const editor = await Editor.start();
    const times = [since()];
    await editor.open(uri, planted, ({ diagnostics }) => {
      times.push(since());
      return planted === text || diagnostics.some(({ code }) => code === "out-of-bounds");
    });
    rounds.push(times);
    await editor.stop();
  }
  const at = (index: number) => median(rounds.map((times) => times.at(index) as number));
  table.row("starting the server", at(0));
  table.row("that and opening, to the errors", at(1));
  if (planted !== text) table.row("that and opening, to the hazards", at(-1));
}

/** As in VS Code, which asks for all this as soon as a file is shown. */
export async function openingWithRequests({ uri, text, isHost }: Input, table: Table): Promise<void> {
  if (isHost) return;
  const editor = await Editor.start();
  const range = { start: { line: 0, character: 0 }, end: { line: SCREEN_LINES, character: 0 } };
  const context = { diagnostics: [], triggerKind: 2 };
  const ask = (method: string) => editor.ask(uri, `textDocument/${method}`, { range, context });
  const waits = {
    errors: () => editor.open(uri, withMistakes(text)),
    tokens: () => ask("semanticTokens/range"),
    hints: () => ask("inlayHint"),
    folds: () => ask("foldingRange"),
    outline: () => ask("documentSymbol"),
    "code actions": () => ask("codeAction"),
  };
  const timings = Object.entries(waits).map(
    async ([what, wait]) => [what, (await timedAsync(wait))[1]] as const,
  );
  for (const [what, time] of await Promise.all(timings))
    table.row(`opening with five requests: ${what}`, time);
  await editor.stop();
}

export async function hoverDuringLoad({ uri, text }: Input, table: Table): Promise<void> {
  const editor = await Editor.start();
  const small = "untitled:small";
  const hover = () => editor.ask(small, "textDocument/hover", { position: { line: 0, character: 0 } });
  await editor.open(small, "ret;");
  await hover();
  let isLoading = true;
  void Promise.all(["a", "b"].map((copy) => editor.open(uri.replace(":", `:${copy}-`), text))).then(
    () => (isLoading = false),
  );
  let longest = 0;
  while (isLoading) {
    longest = Math.max(longest, (await timedAsync(hover))[1]);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  table.row("longest hover while two copies load", longest);
  await editor.stop();
}

export async function replaceAll({ uri, text }: Input, table: Table): Promise<void> {
  const document = new PtxDocument(grammar, text);
  const changes = [...text.matchAll(/%r/g)]
    .map(({ index }) => ({ range: document.rangeOf({ start: index, end: index + 2 }), text: "%value" }))
    .reverse();
  document.dispose();
  if (changes.length === 0) return;
  const replace = async (edits: typeof changes) => {
    const editor = await Editor.start();
    await editor.open(uri, text);
    const [, time] = await timedAsync(() => editor.change(uri, edits));
    return { time, peak: await editor.stop() };
  };
  const [none, all] = [await replace([]), await replace(changes)];
  const memory = `${(all.peak / none.peak).toFixed(2)} times the peak memory`;
  table.row(`${changes.length} edits at once`, all.time - QUIET_MILLISECONDS, memory);
}
