// Times the playground in Chromium: its load, a file, each pane and keystrokes, against a full parse in the same page.
//
//   npm run bench -- playground [FILE]
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import type {} from "../../playground/src/main.ts";
import { launchChromium, openPage, servePlayground } from "../../playground/test/browser.ts";
import { build } from "../../scripts/run.ts";
import { percentile } from "../support/timing.ts";
import { type KeyTimes, timeNextKey } from "./key-timer.ts";
import { loadPage, openFile, openPanes, type Times } from "./waits.ts";

const PAUSE_BETWEEN_KEYS = 80;

/** Each line is typed after the middle one of the lines that match. */
const PLACES = [
  {
    name: "in a kernel",
    after: "^\\s+(ld|st|mov)\\..*;$",
    typed: "@%p1 ld.global.v2.u32 {%r1, %r2}, [%rd1+8]; // two words",
  },
  {
    name: "in DWARF",
    after: "^\\s*\\.b8 \\d+$",
    typed: ".b8 112, 116, 120, 0, 17, 1, 18, 1, 64, 10, 58, 11, 59, 5",
  },
] as const;

function generatedInput(): string {
  const body = "\tld.global.u32 %r1, [%rd1+4];\n\tmad.lo.u32 %r2, %r1, 3, %r2;\n".repeat(100);
  const kernel = (_: unknown, index: number) =>
    `.entry k${index}()\n{\n\t.reg .pred %p1;\n\t.reg .b32 %r<3>;\n\t.reg .b64 %rd1;\n${body}}\n`;
  const data = Array.from({ length: 180_000 }, (_, index) => `.b8 ${(index * 31) % 251}\n`);
  const kernels = Array.from({ length: 400 }, kernel).join("");
  return `.version 8.0\n.target sm_80\n.address_size 64\n${kernels}.section .debug_info\n{\n${data.join("")}}\n`;
}

function fastestFullParse(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const grammar = await playground.loadGrammar();
    const times = Array.from({ length: 3 }, () => {
      const parsed = new playground.PtxDocument(grammar, playground.editor.getValue());
      const milliseconds = parsed.tree && parsed.parseMilliseconds;
      parsed.dispose();
      return milliseconds;
    });
    return Math.min(...times);
  });
}

async function typeLine(page: Page, { after, typed }: (typeof PLACES)[number]): Promise<KeyTimes[]> {
  const isFound = await page.evaluate((pattern) => {
    const { editor } = playground;
    const matches = editor.getModel()?.findMatches(pattern, false, true, true, null, false, 1e6) ?? [];
    const position = matches[matches.length >> 1]?.range.getEndPosition();
    if (!position) return false;
    editor.setPosition(position);
    editor.revealPositionInCenter(position, 1);
    editor.focus();
    return true;
  }, after);
  const times: KeyTimes[] = [];
  for (let round = 0; isFound && round < 2; round++) {
    await page.keyboard.press("Enter");
    for (const key of typed) {
      await page.waitForTimeout(PAUSE_BETWEEN_KEYS);
      const timer = await page.evaluateHandle(timeNextKey);
      await page.keyboard.press(key);
      times.push(await timer.evaluate(({ time }) => time));
    }
    await page.keyboard.press("Escape");
  }
  return times;
}

const path = process.argv[2];
const input = path ? readFileSync(path, "utf8") : generatedInput();
build("playground");
const [server, browser] = await Promise.all([servePlayground(), launchChromium()]);
try {
  const { page, complaints } = await openPage(browser, server.url, "commit");
  const loading = await loadPage(page);
  const opening = await openFile(page, input);
  const panes = await openPanes(page, input);
  const fullParse = await fastestFullParse(page);
  const relative = (time: number) =>
    `${time.toFixed(1)} ms, 1/${(fullParse / time).toFixed(1)} of a full parse`;
  console.log(
    `${path ?? "Generated input"}: ${(input.length / 1e6).toFixed(1)} MB, full parse ${fullParse.toFixed(0)} ms`,
  );
  const list = (times: Times) => times.map(([what, time]) => `${what} ${time.toFixed(0)} ms`).join(", ");
  console.log(`Loading the page: ${list(loading)}`);
  console.log(`Opening the file: ${list(opening)}`);
  console.log(`The panes: ${list(panes)}`);
  const report = (label: string, times: number[]) => {
    const [median = 0, slow = 0] = [0.5, 0.95].map((share) => percentile(times, share));
    const figures = `median ${median.toFixed(1)} ms; 95th percentile ${relative(slow)}`;
    console.log(`${label}: ${times.length > 0 ? figures : "the file has no such place"}`);
  };
  for (const place of PLACES) {
    const times = await typeLine(page, place);
    report(
      `Key to colours set, ${place.name}`,
      times.map(({ set }) => set),
    );
    report(
      `Key to colours drawn, ${place.name}`,
      times.map(({ drawn }) => drawn),
    );
  }
  await page.evaluate("playground.monaco.editor.setModelLanguage(playground.editor.getModel(), 'plaintext')");
  const plain = await typeLine(page, PLACES[0]);
  report(
    "Key to plain text drawn, without the adapter",
    plain.map(({ drawn }) => drawn),
  );
  if (complaints.length > 0) throw new Error(complaints.join("\n"));
} finally {
  await Promise.all([browser.close(), server.close()]);
}
