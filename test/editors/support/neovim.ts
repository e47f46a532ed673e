// Installs the plugin as docs/neovim.md says, and runs Neovim with it.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { condaProgram } from "../../../scripts/tools.ts";
import { NEOVIM_HIGHLIGHTS, OPCODE_CLASSES } from "../../queries/documented-captures.ts";
import { documentedSteps } from "../../support/markdown.ts";
import { Home, publish } from "./home.ts";
import { hostParser } from "./host-parsers.ts";
import { palette, Terminal } from "./terminal.ts";

export const NEOVIM_VERSIONS: readonly string[] = ["0.11.7", "0.12.2"];

const HELPERS = `
  local function press(keys)
    vim.api.nvim_feedkeys(vim.keycode(keys), "mtx", false)
  end
  local function fold_levels()
    return table.concat(vim.tbl_map(vim.fn.foldlevel, vim.fn.range(1, vim.fn.line("$"))))
  end`;

export class Neovim {
  readonly home: Home = new Home();
  readonly version: string;
  readonly program: string;

  constructor(version: string) {
    this.version = version;
    this.program = condaProgram("nvim", version, "nvim");
  }

  /** With no plugin manager. */
  static withPlugin(version: string): Neovim {
    const neovim = new Neovim(version);
    neovim.home.shell(documentedSteps("neovim.md", "git clone", publish()));
    return neovim;
  }

  /** Parsers and minimal queries, in the places that nvim-treesitter gives them. */
  installHostLanguages(): void {
    const site = ".local/share/nvim/site";
    const strings = { cpp: "[(string_literal) (raw_string_literal)] @string", python: "(string) @string" };
    for (const language of ["cpp", "python"] as const) {
      cpSync(hostParser(language), join(this.home.folder, site, "parser", `${language}.so`));
      this.home.write(`${site}/queries/${language}/highlights.scm`, strings[language]);
    }
  }

  /** Opens a file with no screen, and returns the value of a Lua function body, which may call HELPERS. */
  evaluate(file: string, body: string, init = ""): unknown {
    this.home.write(".config/nvim/init.lua", init);
    const script = this.home.write(
      "probe.lua",
      `${HELPERS}
       local ok, value = pcall(function() ${body} end)
       vim.fn.writefile({ vim.json.encode({ ok = ok, value = value, error = vim.v.errmsg }) }, "probe.json")
       vim.cmd("qall!")`,
    );
    this.home.write("probe.json", "");
    const run = `lua vim.schedule(function() dofile(${JSON.stringify(script)}) end)`;
    const { stderr } = spawnSync(this.program, ["--headless", "-n", "-i", "NONE", file, "-c", run], {
      cwd: this.home.folder,
      env: this.home.env,
      encoding: "utf8",
      timeout: 120_000,
    });
    const { ok, value, error } = JSON.parse(this.home.read("probe.json") || "{}");
    if (!ok || error) throw new Error(`Neovim failed: ${error || value}\n${stderr}`);
    return value;
  }

  /** Opens a file on a screen where each of `groups` has its own colour. */
  open(file: string, groups = [...NEOVIM_HIGHLIGHTS, ...OPCODE_CLASSES], init = ""): Terminal {
    const colours = palette(groups);
    const theme = [...colours].map(([name, fg]) => `vim.api.nvim_set_hl(0, "@${name}", { fg = "${fg}" })`);
    this.home.write(".config/nvim/init.lua", [init, "vim.o.termguicolors = true", ...theme].join("\n"));
    return new Terminal(this.home, [this.program, "-n", "-i", "NONE", file], colours);
  }

  runtime(): string {
    return execFileSync(this.program, ["--clean", "-l", "-"], {
      input: "io.write(vim.env.VIMRUNTIME)",
      env: this.home.env,
      encoding: "utf8",
    });
  }
}
