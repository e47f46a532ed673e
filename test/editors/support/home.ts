// A user's home folder with nothing in it, and a git repository to install from.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "../../../scripts/tools.ts";

const scratch = mkdtempSync(join(tmpdir(), "ptx-editors-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const scratchFolder = (name: string): string => mkdtempSync(join(scratch, `${name}-`));

export const COMPILER = ["cc", "as", "ld"];
const SYSTEM = ["git", "sh", "cat", "cp", "dirname", "grep", "mkdir", "sed", "sleep", "uname"];

/** A folder for PATH with these programs, and neither Node nor the tree-sitter CLI. */
export function pathWith(programs: string[]): string {
  const folder = scratchFolder("bin");
  for (const name of [...SYSTEM, ...programs]) {
    symlinkSync(execFileSync("which", [name], { encoding: "utf8" }).trim(), join(folder, name));
  }
  return folder;
}

/** A folder for PATH with this checkout's ptx-ls alone. */
export function languageServer(): string {
  const folder = scratchFolder("server");
  const script = `#!/bin/sh\nexec '${process.execPath}' '${join(ROOT, "service/bin/ptx-ls.js")}' "$@"\n`;
  writeFileSync(join(folder, "ptx-ls"), script, { mode: 0o755 });
  return folder;
}

/** Commits what the editors use of the work tree to a new repository, and returns its URL. */
export function publish(): string {
  const folder = join(scratchFolder("remote"), "tree-sitter-ptx");
  for (const path of ["editors", "plugin", "queries", "src"]) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  const git = (...words: string[]) => execFileSync("git", words, { cwd: folder });
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--quiet", "-m", "Snapshot");
  return `file://${folder}`;
}

export class Home {
  readonly folder: string = scratchFolder("home");
  readonly env: Record<string, string> = { HOME: this.folder, LANG: "C.UTF-8", PATH: pathWith(COMPILER) };

  write(path: string, text: string): string {
    const file = join(this.folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  }

  /** Empty for a file that does not exist yet. */
  read(path: string): string {
    const file = join(this.folder, path);
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  }

  shell(commands: string): string {
    return execFileSync("sh", ["-ec", commands], {
      cwd: this.folder,
      env: this.env,
      encoding: "utf8",
      stdio: "pipe",
    });
  }
}
