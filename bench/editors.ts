// `npm run bench -- editors FILE`: opens, scrolls, folds and edits a large file in each real editor.
// docs/figures.md explains the figures.

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { HELIX_VERSION, Helix } from "../test/editors/support/helix.ts";
import { NEOVIM_VERSIONS, Neovim } from "../test/editors/support/neovim.ts";
import type { Screen, Terminal } from "../test/editors/support/terminal.ts";
import { median, timedAsync } from "./support/timing.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "5" } },
});
const [source] = positionals;
if (!source) throw new Error("Usage: npm run bench -- editors [--rounds N] FILE");

const FILE = "large.ptx";
const PAGES = 10;
const HELIX_TRIES = 5;
const TYPED = "mul.wide.u32 %typed, %r1, 4;";

const text = readFileSync(source, "utf8");
const lines = text.split("\n");
const instructionLines = lines.flatMap((line, index) => (/^\s+add\.\w+\s.*;$/.test(line) ? [index + 1] : []));
const editedLine = instructionLines[instructionLines.length >> 1];
if (!editedLine) throw new Error(`${source} has no add instruction to type after`);

type Times = Record<string, number>;

async function timeKeys(
  terminal: Terminal,
  keys: string,
  isDone: (screen: Screen) => unknown,
): Promise<number> {
  const [, time] = await timedAsync(() => {
    terminal.type(keys);
    return terminal.until(isDone);
  });
  return time;
}

/** Both editors end their status line with the cursor's line and column. */
const cursorLine = ({ text }: Screen): number =>
  Number([...text.matchAll(/ (\d+)[,:][\d-]+\s/g)].at(-1)?.[1]);

const isColoured = (screen: Screen): boolean => screen.colourOf("«.version»") === "keyword.directive";

async function scrollAndType(terminal: Terminal, insertMark: string): Promise<Times> {
  const jump = await timeKeys(terminal, `:${editedLine}\r`, (screen) => cursorLine(screen) === editedLine);

  await timeKeys(terminal, "o", (screen) => screen.text.includes(insertMark));
  await timeKeys(terminal, "@%new ", (screen) => screen.text.includes("@%new"));
  const keys: number[] = [];
  for (const [index, key] of [...TYPED].entries()) {
    const shown = `@%new ${TYPED.slice(0, index + 1)}`.trimEnd();
    const time = await timeKeys(terminal, key, ({ text }) => text.includes(shown));
    // The screen does not change for a space.
    if (key !== " ") keys.push(time);
  }
  await terminal.until((screen) => screen.colourOf("«.u32» %typed") === "type");
  await terminal.leaveInsertMode(insertMark);

  const pages: number[] = [];
  for (let page = 0; page < PAGES; page++) {
    const from = cursorLine(await terminal.until(cursorLine));
    pages.push(await timeKeys(terminal, "\x06", (screen) => cursorLine(screen) > from));
  }
  return {
    "Jump into the code": jump,
    "Page down, median": median(pages),
    "Keystroke, median": median(keys),
    "Keystroke, slowest": Math.max(...keys),
  };
}

async function useNeovim(neovim: Neovim): Promise<Times> {
  const start = performance.now();
  const terminal = neovim.open(FILE);
  await terminal.until(isColoured);
  const first = performance.now() - start;
  const probe = `:call wait(-1, 'foldlevel(${editedLine})', 5) | echo 'folds' 'ready'\r`;
  await timeKeys(terminal, probe, ({ text }) => text.includes("folds ready"));
  const folds = performance.now() - start;

  const times = await scrollAndType(terminal, "-- INSERT --");
  const close = await timeKeys(terminal, "zM", ({ text }) => text.includes("+--"));
  terminal.close();
  return { "First coloured screen": first, "Folds ready": folds, ...times, "Close all folds": close };
}

/** Helix leaves a file without colours if its parse takes half a second, as it may on a busy machine. */
async function useHelix(helix: Helix, tries = HELIX_TRIES): Promise<Times> {
  const start = performance.now();
  const terminal = helix.open(FILE);
  const screen = await terminal.until(({ text }) => text.includes(".version"));
  const first = performance.now() - start;
  const times = isColoured(screen) && (await scrollAndType(terminal, "INS"));
  terminal.close();
  if (times) return { "First coloured screen": first, ...times };
  return tries > 1 ? useHelix(helix, tries - 1) : {};
}

/** The editors' own library, with no buffer, query or screen. */
const bareParse = (neovim: Neovim): number =>
  neovim.evaluate(
    "empty.ptx",
    `local text, parser = io.open("${FILE}"):read("*a"), vim._create_ts_parser("ptx")
     local start = vim.uv.hrtime()
     parser:parse(nil, text)
     return (vim.uv.hrtime() - start) / 1e6`,
  ) as number;

const neovims = NEOVIM_VERSIONS.map((version) => Neovim.withPlugin(version));
const [helix, helixWithAll] = [new Helix(), new Helix()];
helix.install();
helixWithAll.install();
helixWithAll.turnOnAllQueries();
for (const { home } of [...neovims, helix, helixWithAll]) home.write(FILE, text);

const sessions = new Map<string, () => Promise<Times>>([
  ...neovims.map((neovim) => [`Neovim ${neovim.version}`, () => useNeovim(neovim)] as const),
  [`Helix ${HELIX_VERSION}`, () => useHelix(helix)],
  ["Helix --all-queries", () => useHelix(helixWithAll)],
]);

// The editors take turns and each figure is its best, so that a busy spell hits all alike.
let parse = Number.POSITIVE_INFINITY;
const best: Record<string, Times> = {};
for (let round = 0; round < Number(values.rounds); round++) {
  parse = Math.min(parse, ...neovims.map(bareParse));
  for (const [editor, use] of sessions) {
    const times = Object.entries(await use());
    if (times.length === 0)
      console.log(`${editor} gave up its parse ${HELIX_TRIES} times in round ${round + 1}`);
    for (const [figure, time] of times) {
      best[figure] = { ...best[figure], [editor]: Math.min(time, best[figure]?.[editor] ?? time) };
    }
  }
}

console.log(`As ratios to a bare parse, which took ${parse.toFixed(0)} ms:`);
const ratios = (times: Times) =>
  Object.fromEntries(Object.entries(times).map(([editor, time]) => [editor, +(time / parse).toFixed(2)]));
console.table(Object.fromEntries(Object.entries(best).map(([figure, times]) => [figure, ratios(times)])));
