// Installs the extension as docs/zed.md says, and runs Zed with it on a virtual screen.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { condaProgram, ROOT } from "../../../scripts/tools.ts";
import { documentedSteps } from "../../support/markdown.ts";
import { Home } from "./home.ts";

const PREFIX = join(condaProgram("zed", "0.226.4", "zed"), "../..");
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

const SETTINGS = {
  telemetry: { diagnostics: false, metrics: false },
  auto_update: false,
  disable_ai: true,
  auto_install_extensions: { html: false },
  auto_update_extensions: { ptx: false },
  // Zed asks its server about extensions whatever the rest say. A file address reaches no host.
  server_url: "file:///nowhere",
  session: { trust_all_worktrees: true },
  vim_mode: true,
  // The whole sample fits the screen.
  buffer_font_size: 12,
  show_completions_on_input: false,
};

// Typing straight after a save can make Zed take its own write for another program's, and ask what to do.
const KEYMAP = [{ context: "Editor", bindings: { f6: ["workspace::Save", { save_intent: "overwrite" }] } }];

export class Zed {
  readonly home: Home = new Home();
  readonly #processes: ChildProcess[] = [];
  readonly #env: Record<string, string | undefined> = {
    HOME: this.home.folder,
    PATH: process.env.PATH,
    XDG_RUNTIME_DIR: this.home.folder,
    XKB_CONFIG_ROOT: "/usr/share/X11/xkb",
    ZED_ALLOW_ROOT: "true",
    ZED_ALLOW_EMULATED_GPU: "1",
    // Software Vulkan draws a black window, and without it Zed takes OpenGL.
    VK_ICD_FILENAMES: join(this.home.folder, "none"),
  };

  async start(file: string, settings: object): Promise<void> {
    execFileSync("sh", ["-ec", documentedSteps("zed.md", "install.sh")], { cwd: ROOT, env: this.#env });
    this.home.write(".config/zed/settings.json", JSON.stringify({ ...SETTINGS, ...settings }));
    this.home.write(".config/zed/keymap.json", JSON.stringify(KEYMAP));
    const screen = this.#spawn("Xvfb", "-displayfd", "1", "-screen", "0", "1000x1200x24", "-nolisten", "tcp");
    this.#env.DISPLAY = `:${String((await once(screen.stdout as Readable, "data"))[0]).trim()}`;
    this.#spawn("matchbox-window-manager", "-use_titlebar", "no");
    this.#spawn(join(PREFIX, "lib/zed/zed-editor"), file);
  }

  stop(): void {
    for (const { pid, exitCode } of this.#processes.reverse())
      if (pid && exitCode === null) process.kill(-pid);
  }

  run(program: string, ...words: string[]): string {
    return execFileSync(program, words, { env: this.#env, encoding: "utf8" });
  }

  /** `\r` is Enter and `\x1b` Escape. */
  type(text: string): void {
    this.run("xdotool", "type", "--delay", "60", text);
  }

  save(): void {
    this.run("xdotool", "key", "F6");
  }

  async until(isReady: () => unknown): Promise<void> {
    for (const deadline = performance.now() + PATIENCE_MS; !isReady(); await sleep(500)) {
      if (performance.now() > deadline) throw new Error(`Waited in vain for ${isReady}`);
    }
  }

  #spawn(program: string, ...words: string[]): ChildProcess {
    const child = spawn(program, words, {
      env: this.#env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    child.stdout.resume();
    this.#processes.push(child);
    return child;
  }
}
