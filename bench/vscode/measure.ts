// Runs with no network, so that VS Code cannot call home.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { VsCode } from "../../editors/vscode/test/code-server.ts";
import { ROOT } from "../../scripts/tools.ts";
import { readText } from "../../test/support/files.ts";
import { longKernel } from "../../test/support/large-modules.ts";
import { timeParse } from "../support/documents.ts";
import { median, timedAsync } from "../support/timing.ts";

const ROUNDS = 5;
/** VS Code has finished its own start by then. */
const SETTLING_MILLISECONDS = 8000;
/** On the first screen. TextMate takes the name after `bra` for a variable, and only the server for a label. */
const PLANTED = ".entry planted() { bra END; END: nosuch;\nLAST: }\n.entry typed() { ret; }\n";

function planted(text: string): string {
  const header = /^\.version.*\n\.target.*\n\.address_size.*\n/m.exec(text)?.[0] ?? "";
  return header + PLANTED + text.replace(header, "");
}

function colourOf(word: string): string | undefined {
  const spans = [...document.querySelectorAll(".view-line span span")];
  return spans.find(({ textContent }) => textContent.trim() === word)?.className;
}

function squiggles(page: Page, count: number): Promise<unknown> {
  return page.waitForFunction(
    (count) => document.querySelectorAll(".squiggly-error").length === count,
    count,
  );
}

async function timeOpening(code: VsCode, name: string): Promise<string> {
  const { page } = code;
  await page.locator(".explorer-folders-view").getByText(name, { exact: true }).click({ noWaitAfter: true });
  const waits = {
    text: () => page.waitForFunction(() => document.querySelector(".view-line")),
    "TextMate's colours": () => page.waitForFunction(`(${colourOf})("bra")`),
    "the parser's": () =>
      page.waitForFunction(`(${colourOf})("END") && (${colourOf})("END") === (${colourOf})("LAST")`),
    "an error": () => squiggles(page, 1),
  };
  const times = Object.entries(waits).map(
    async ([what, wait]) => `${what} ${(await timedAsync(wait))[1].toFixed(0)} ms`,
  );
  return (await Promise.all(times)).join(", ");
}

/** One key breaks an opcode, and the next mends it. */
async function timeKeys(code: VsCode): Promise<string> {
  const { page } = code;
  await page.locator(".view-line").first().click();
  await code.goTo(6, ".entry typed() { ret".length + 1);
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [key, errors] of [
      ["9", 2],
      ["Backspace", 1],
    ] as const) {
      await page.keyboard.press(key);
      times.push((await timedAsync(() => squiggles(page, errors)))[1]);
    }
  }
  return `a key until its error comes or goes ${median(times).toFixed(0)} ms`;
}

const path = process.argv[2];
const large = path ? readText(path) : longKernel(100_000);
const files = {
  "small.ptx": planted(readText(join(ROOT, "examples/reduce.ptx"))),
  "large.ptx": planted(large),
};
console.log(`A parse of the large file takes ${median([1, 2, 3].map(() => timeParse(large))).toFixed(0)} ms`);
for (const kind of ["workspace", "web"]) {
  const code = new VsCode(kind);
  try {
    await code.start(files);
    await code.shows(".explorer-folders-view", "small.ptx");
    console.log(kind === "web" ? "In a web worker" : "On Node");
    for (const name of Object.keys(files)) {
      await code.page.waitForTimeout(SETTLING_MILLISECONDS);
      console.log(`  ${name}: ${await timeOpening(code, name)}; ${await timeKeys(code)}`);
      await code.takeScreenshot(`${kind} ${name}`);
      await code.run("View: Revert and Close Editor");
    }
  } finally {
    await code.stop();
  }
}
