// Installs ptx.vsix into a real VS Code and drives it from Chromium. Importing this module installs VS Code.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type Page } from "playwright-core";
import { browserPath } from "../../../playground/test/browser.ts";
import { condaProgram, ROOT } from "../../../scripts/tools.ts";
import { Home } from "../../../test/editors/support/home.ts";
import manifest from "../package.json" with { type: "json" };

// Its own launcher would take another Node from PATH.
const NODE = condaProgram("code-server", "4.114.0", "node");
const ENTRY = join(NODE, "../../share/code-server/out/node/entry.js");
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);
const ONE_ATTEMPT = { timeout: PATIENCE_MS / 12 };

const SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "workbench.enableExperiments": false,
  "chat.disableAIFeatures": true,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "git.enabled": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.editor.useModal": "off",
  "editor.minimap.enabled": false,
  "editor.autoClosingBrackets": "never",
  "editor.autoSurround": "never",
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
};

/** Retries `attempt` until it stops throwing: keys that come before an extension is ready do nothing. */
export async function retry<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (
    const deadline = Date.now() + PATIENCE_MS;
    ;
    await new Promise((resolve) => setTimeout(resolve, 300))
  ) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class VsCode {
  home = new Home();
  readonly kind: string;
  server?: ChildProcess;
  browser?: Browser;
  page!: Page;

  /** `kind` is where the extension runs: "workspace" is Node, and "web" a worker in the browser. */
  constructor(kind: string) {
    this.kind = kind;
  }

  async start(files: Record<string, string>, { asksForTrust = false } = {}) {
    const { folder } = this.home;
    for (const [name, text] of Object.entries(files)) this.home.write(join("work", name), text);
    const id = `${(manifest as { publisher?: string }).publisher ?? "undefined_publisher"}.ptx`;
    const placement = { "remote.extensionKind": { [id]: [this.kind] } };
    this.home.write("data/User/settings.json", JSON.stringify({ ...SETTINGS, ...placement }));
    const command = [
      ENTRY,
      "--user-data-dir",
      join(folder, "data"),
      "--extensions-dir",
      join(folder, "extensions"),
      "--disable-telemetry",
      "--disable-update-check",
    ];
    // No Node is on this PATH.
    const env = { ...this.home.env, EXTENSIONS_GALLERY: "{}" };
    execFileSync(NODE, [...command, "--install-extension", join(ROOT, "ptx.vsix")], { env, stdio: "pipe" });
    const serving = [
      "--bind-addr",
      "127.0.0.1:0",
      "--auth",
      "none",
      ...(asksForTrust ? [] : ["--disable-workspace-trust"]),
      "--disable-proxy",
    ];
    const server = spawn(NODE, [...command, ...serving], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.server = server;
    let url: string | undefined;
    for await (const line of createInterface(server.stdout)) {
      url = /listening on (http\S+)/.exec(line)?.[1];
      if (url) break;
    }
    assert.ok(url, "VS Code ended without serving anything");
    server.stdout.resume();

    this.browser = await chromium.launch({
      executablePath: browserPath("CHROMIUM", "chromium"),
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1100, height: 700 } });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${url}?folder=${join(folder, "work")}`);
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode !== null) return;
    process.kill(-(this.server.pid as number), "SIGKILL");
    await once(this.server, "exit");
  }

  /** Only if $SCREENSHOTS names a folder. */
  takeScreenshot(name: string) {
    const folder = process.env.SCREENSHOTS;
    return folder && this.page.screenshot({ path: join(folder, `${name}.png`) });
  }

  /** Whether the language server is a process, and not a web worker. */
  hasServerProcess() {
    const commands = execFileSync("ps", ["-ww", "-e", "-o", "args"], { encoding: "utf8" }).split("\n");
    return commands.some((command) => command.includes(this.home.folder) && command.includes("server.mjs"));
  }

  async open(name: string) {
    await this.page.locator(".explorer-folders-view").getByText(name, { exact: true }).dblclick();
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"] .view-line`).first().waitFor();
  }

  /** Opens any file, in a tab that stays. */
  async openPath(path: string) {
    await this.#pick(path, basename(path));
    await this.page.locator(`.monaco-editor.focused[data-uri$="${path}"] .view-line`).first().waitFor();
    await this.run("View: Keep Editor");
  }

  run(title: string) {
    return this.#pick(`>${title}`, title);
  }

  /** From the command palette, which closes if anything takes the focus, and is then opened again. */
  #pick(typed: string, entry: string) {
    return retry(async () => {
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(typed, ONE_ATTEMPT);
      await this.page.locator(".quick-input-list").getByText(entry).first().click(ONE_ATTEMPT);
    });
  }

  /** Replaces settings, in the editor, since VS Code need not notice a change on disk. */
  async configure(settings: object, scope = "Workspace") {
    const { keyboard } = this.page;
    await this.run(`Preferences: Open ${scope} Settings (JSON)`);
    await this.page
      .locator('.monaco-editor.focused[data-uri$="/settings.json"] .view-line')
      .first()
      .waitFor();
    await keyboard.press("Control+a");
    await keyboard.insertText(JSON.stringify(settings));
    await keyboard.press("Control+s");
    await this.countOf(".tab.active.dirty", 0);
    await keyboard.press("Control+w");
    await this.countOf('.monaco-editor[data-uri$="/settings.json"]', 0);
  }

  async goTo(line: number, column: number) {
    await this.page.keyboard.press("Escape");
    await this.#pick(`:${line}:${column}`, `line ${line}`);
    await this.shows("#status\\.editor\\.selection", new RegExp(`Ln ${line},`));
  }

  /** Puts the cursor somewhere and presses keys or calls a function, until an element shows what is expected. */
  ask(line: number, column: number, keys: string[] | (() => unknown), selector: string, expected: RegExp) {
    return retry(async () => {
      await this.goTo(line, column);
      if (typeof keys === "function") await keys();
      else for (const key of keys) await this.page.keyboard.press(key);
      await this.page
        .locator(selector)
        .filter({ hasText: expected, visible: true })
        .first()
        .waitFor(ONE_ATTEMPT);
    });
  }

  shows(selector: string, expected: string | RegExp) {
    return this.page.locator(selector).filter({ hasText: expected, visible: true }).first().waitFor();
  }

  countOf(selector: string, expected: number) {
    return retry(async () => assert.equal(await this.page.locator(selector).count(), expected));
  }

  /** The colour of the character after « in the first line on screen that has this text. */
  async colourOf(marked: string) {
    const colour = await this.page.$$eval(
      ".view-lines > .view-line",
      (lines, marked) => {
        for (const line of lines) {
          let offset = line.textContent.replaceAll("\u00a0", " ").indexOf(marked.replace("«", ""));
          if (offset < 0) continue;
          offset += marked.indexOf("«");
          for (const span of line.firstElementChild?.children ?? []) {
            offset -= span.textContent.length;
            if (offset < 0) return getComputedStyle(span).color;
          }
        }
      },
      marked,
    );
    assert.ok(colour, `${marked} is not on screen`);
    return colour;
  }

  /** Waits until the texts of each group have one colour, which is no other group's. */
  hasColours(...groups: string[][]) {
    return retry(async () => {
      const colours = await Promise.all(
        groups.map((group) => Promise.all(group.map((text) => this.colourOf(text)))),
      );
      const message = JSON.stringify([groups, colours]);
      for (const group of colours) assert.equal(new Set(group).size, 1, message);
      assert.equal(new Set(colours.flat()).size, groups.length, message);
    });
  }
}
