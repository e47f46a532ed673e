// Follows docs/emacs.md in an empty home, then runs emacs/mode-test.el there.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { condaProgram } from "../../scripts/tools.ts";
import { documentedSteps } from "../support/markdown.ts";
import { Home, languageServer, publish } from "./support/home.ts";
import { sample } from "./support/samples.ts";

const program = condaProgram("emacs", "30.2", "emacs");
const home = new Home();
home.env.PATH += `:${languageServer()}`;
home.shell(documentedSteps("emacs.md", "git clone", publish()));
home.write("init.el", documentedSteps("emacs.md", "load-path"));
home.write("module.ptx", sample("module.ptx"));

const emacs = (options) => home.shell(`'${program}' -Q --batch -l init.el ${options} 2>&1 || echo FAILED`);

test("the mode compiles without a warning", () => {
  assert.equal(emacs("-f batch-byte-compile tree-sitter-ptx/editors/emacs/*.el"), "");
});

test("without the grammar, a file opens and the mode says what to run", () => {
  assert.match(
    emacs("module.ptx --eval '(princ major-mode)'"),
    /M-x ptx-ts-mode-install-grammar\nptx-ts-mode$/,
  );
});

test("with the grammar installed, the mode's own tests pass", () => {
  assert.match(emacs("-f ptx-ts-mode-install-grammar"), /Library installed/);
  assert.equal(home.shell("git -C tree-sitter-ptx status --porcelain src"), "");
  const output = emacs(
    `-l '${join(import.meta.dirname, "emacs/mode-test.el")}' -f ert-run-tests-batch-and-exit`,
  );
  assert.ok(/Ran ([1-9]\d*) tests, \1 results as expected/.test(output), output);
});
