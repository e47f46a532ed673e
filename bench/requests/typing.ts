// Times a key together with the request that follows it.
import assert from "node:assert/strict";
import type { Position } from "vscode-languageserver";
import { ResponseError } from "vscode-languageserver";
import { Editor } from "../support/server.ts";
import { median, timedAsync } from "../support/timing.ts";
import type { Input } from "./inputs.ts";
import { HOST_QUESTIONS, type Place, PTX_QUESTIONS, type Question, SCREEN_LINES } from "./questions.ts";
import { QUIET_MILLISECONDS, type Table } from "./table.ts";

/** A slow request is not asked after every key. */
const MAX_MILLISECONDS = 1000;
/** The typing goes at the end of such a statement. */
const ANCHOR = /\b(?:add\.[suf]32\s[^;]*;|mma_async\.sync\.aligned\.)/;

/** A broken statement spares some analyses and a sound one spares recovery, so both are timed. */
const BROKEN_KEYS = " add.s32 %r1, %r0,";
const SOUND_KEYS = " ".repeat(10);

function placeAbove(uri: string, lines: readonly string[], last: number, at: RegExp): Place | undefined {
  const line = lines.findLastIndex((text, index) => index <= last && at.test(text));
  const match = at.exec(lines[line] ?? "");
  if (line < 0 || !match) return undefined;
  const range = { start: { line, character: 0 }, end: { line: line + SCREEN_LINES, character: 0 } };
  return { uri, position: { line, character: match.index + match[0].length }, range };
}

export async function typing({ uri, text, isHost }: Input, table: Table): Promise<void> {
  const lines = text.split("\n");
  const anchors = lines.flatMap((line, index) => (ANCHOR.test(line) ? index : []));
  const line = anchors[anchors.length >> 1];
  assert.ok(line !== undefined, "There is no `add.s32` to type after.");
  const anchor = ANCHOR.exec(lines[line] ?? "") as RegExpExecArray;
  const origin: Position = { line, character: anchor.index + anchor[0].length };
  const editor = await Editor.start();
  await editor.open(uri, text);

  /** The median over some keys, which are then taken out again. */
  const perKey = async (keys: string, wait: (checked: Promise<unknown>) => Promise<unknown>) => {
    const times: number[] = [];
    let end = origin;
    for (const key of keys) {
      const edit = { range: { start: end, end }, text: key };
      times.push((await timedAsync(() => wait(editor.change(uri, [edit]))))[1]);
      end = { line, character: end.character + 1 };
      if (times.length >= 3 && times.length * median(times) > MAX_MILLISECONDS) break;
    }
    void editor.change(uri, [{ range: { start: origin, end }, text: "" }]);
    return median(times);
  };
  const slower = async (wait: Parameters<typeof perKey>[1]) =>
    Math.max(await perKey(SOUND_KEYS, wait), await perKey(BROKEN_KEYS, wait));

  const measure = async ({ name, method, params, mayBeNull }: Question, place: Place) => {
    const request = () => editor.ask(uri, method, { ...place, ...params?.(place) });
    const [answer, first] = await timedAsync(request);
    assert.ok(answer || mayBeNull, name);
    // A rename and the formatter may refuse a broken text.
    const time = await slower(() => request().catch((error) => assert.ok(error instanceof ResponseError)));
    const kilobytes = JSON.stringify(answer).length / 1000;
    table.row(`a key, then ${name}`, time, `first ${first.toFixed(0)} ms, ${kilobytes.toFixed(0)} kB`);
  };
  for (const question of isHost ? HOST_QUESTIONS : PTX_QUESTIONS) {
    const place = placeAbove(uri, lines, line, question.at);
    if (place && table.wants(question.name)) await measure(question, place);
  }
  if (table.wants("diagnostics")) {
    const errors = await perKey(BROKEN_KEYS, (checked) => checked);
    table.row("a key, then its error", errors - QUIET_MILLISECONDS);
  }
  await editor.stop();
}
