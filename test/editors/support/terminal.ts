// Runs a program in tmux, and reads its screen with the colours.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Home, scratchFolder } from "./home.ts";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const POLL_MS = 5;

/** A colour of its own for each name, so that the screen tells which name coloured a cell. */
export function palette(names: readonly string[]): Map<string, string> {
  return new Map(names.map((name, index) => [name, `#0101${(index + 1).toString(16).padStart(2, "0")}`]));
}

export class Screen {
  readonly text: string = "";
  readonly #colours: (string | undefined)[] = [];

  constructor(capture: string, colours: ReadonlyMap<string, string>) {
    const names = new Map([...colours].map(([name, colour]) => [colour, name]));
    let current: string | undefined;
    // biome-ignore lint/suspicious/noControlCharactersInRegex: escape sequences carry the colours
    for (const [piece, codes] of capture.matchAll(/\x1b\[([\d;:]*)m|[^\x1b]+/g)) {
      if (codes === undefined) {
        this.text += piece;
        this.#colours.push(...Array<string | undefined>(piece.length).fill(current));
      } else if (codes.startsWith("38;2;")) {
        const channels = codes.split(";").slice(2);
        current = names.get(
          `#${channels.map((value) => Number(value).toString(16).padStart(2, "0")).join("")}`,
        );
      } else if (/^(0|39|38;5)(;|$)/.test(codes)) current = undefined;
    }
  }

  /** The palette's name for the text between « and », where `marked` first appears. Several are joined by `+`. */
  colourOf(marked: string): string | undefined {
    const start = this.text.indexOf(marked.replace(/[«»]/g, ""));
    if (start < 0) return undefined;
    const cells = this.#colours.slice(start + marked.indexOf("«"), start + marked.indexOf("»") - 1);
    return [...new Set(cells.map((name) => name ?? "none"))].join("+");
  }
}

export class Terminal {
  readonly #socket = join(scratchFolder("tmux"), "socket");
  readonly #colours: ReadonlyMap<string, string>;

  constructor(home: Home, command: string[], colours: ReadonlyMap<string, string>, size = [120, 70]) {
    this.#colours = colours;
    const env = { ...home.env, TERM: "tmux-256color", COLORTERM: "truecolor" };
    const program = ["env", "-i", ...Object.entries(env).map((pair) => pair.join("=")), ...command];
    this.#tmux("new-session", "-d", "-x", `${size[0]}`, "-y", `${size[1]}`, "-c", home.folder, ...program);
    // Before the scratch folder goes, and the socket with it.
    process.prependListener("exit", this.close);
  }

  #tmux(...words: string[]): string {
    return execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", this.#socket, ...words], {
      encoding: "utf8",
    });
  }

  /** `\r` is Enter. */
  type(text: string): void {
    this.#tmux("send-keys", "-H", ...[...Buffer.from(text)].map((byte) => byte.toString(16)));
  }

  /** Escape is read as Alt if the next key comes with it, so this waits until `insertMark` has gone. */
  async leaveInsertMode(insertMark: string): Promise<void> {
    await this.until((screen) => screen.text.includes(insertMark));
    this.type("\x1b");
    await this.until((screen) => !screen.text.includes(insertMark));
  }

  capture(): string {
    return this.#tmux("capture-pane", "-p", "-e");
  }

  async until(isReady: (screen: Screen) => unknown): Promise<Screen> {
    const deadline = performance.now() + PATIENCE_MS;
    for (;;) {
      const screen = new Screen(this.capture(), this.#colours);
      if (isReady(screen)) return screen;
      if (performance.now() > deadline) throw new Error(`Waited in vain for ${isReady}\n${screen.text}`);
      await sleep(POLL_MS);
    }
  }

  /** Waits until each text that is marked with « and » has its colour. */
  async assertColours(expected: Readonly<Record<string, string>>): Promise<void> {
    const marks = Object.keys(expected);
    const coloursOn = (screen: Screen) =>
      Object.fromEntries(marks.map((mark) => [mark, screen.colourOf(mark)]));
    const screen = await this.until((each) => isDeepStrictEqual(coloursOn(each), expected)).catch(() =>
      this.until(() => true),
    );
    const wrong = Object.entries(coloursOn(screen)).filter(([mark, colour]) => colour !== expected[mark]);
    assert.ok(wrong.length === 0, `Wrong colours: ${JSON.stringify(wrong)}\n${screen.text.trimEnd()}`);
  }

  readonly close = (): void => {
    process.off("exit", this.close);
    this.#tmux("kill-server");
  };
}
