import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { condaProgram, ROOT } from "../../scripts/tools.ts";
import { KERNEL, KERNEL_TREE } from "../bindings/fixtures.ts";
import { documentedSteps } from "../support/markdown.ts";
import { run, scratchFolder } from "../support/scratch.ts";
import { RUNTIME_ARGUMENTS } from "./runtime.ts";

test("a Go module that follows docs/bindings.md parses a kernel", () => {
  const cwd = scratchFolder();
  const env = {
    PATH: `${dirname(condaProgram("go", "1.26.3", "go"))}:${process.env.PATH}`,
    HOME: scratchFolder(),
    // conda-forge's Go names a compiler that it does not install.
    CC: "gcc",
    CGO_ENABLED: "1",
    CGO_CFLAGS: RUNTIME_ARGUMENTS.filter((argument) => argument.startsWith("-I")).join(" "),
    GOPROXY: "off",
    GOTOOLCHAIN: "local",
  };
  cpSync(join(import.meta.dirname, "programs/use_binding.go"), join(cwd, "main.go"));
  const steps = documentedSteps("bindings.md", "go mod edit").replace("/path/to/clone", '"$0"');
  run(["sh", "-ec", `go telemetry off; go mod init outside; ${steps}`, ROOT], { cwd, env });
  assert.equal(run(["go", "run", "main.go", KERNEL], { cwd, env }), KERNEL_TREE);
});
