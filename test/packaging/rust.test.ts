import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import manifest from "../../package.json" with { type: "json" };
import { KERNEL, KERNEL_TREE, QUERY_SOURCES } from "../bindings/fixtures.ts";
import { copyOfCheckout, run, scratchFolder } from "../support/scratch.ts";
import { unpackDebianPackages } from "./debian.ts";

const PROGRAM = `
#[test]
fn parses_and_compiles_queries() {
    let language = tree_sitter_ptx::LANGUAGE.into();
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&language).unwrap();
    let tree = parser.parse(${JSON.stringify(KERNEL)}, None).unwrap();
    assert_eq!(tree.root_node().to_sexp(), ${JSON.stringify(KERNEL_TREE)});
    for source in [${Object.keys(QUERY_SOURCES).map((name) => `tree_sitter_ptx::${name}`)}] {
        tree_sitter::Query::new(&language, source).unwrap();
    }
}`;

test("the packaged crate parses, has the queries and passes its doc test", () => {
  // Debian's copies of the crates, so that the test needs no other registry. Debian 12's are too old.
  const crates = unpackDebianPackages("forky", "amd64", ["librust-tree-sitter-dev", "librust-cc-dev"]);
  const cargo = [
    ...["cargo", "--offline", "--config", 'source.crates-io.replace-with="debian"'],
    ...["--config", `source.debian.directory="${crates}/usr/share/cargo/registry"`],
  ];
  const checkout = copyOfCheckout();
  run([...cargo, "package", "--no-verify"], { cwd: checkout });

  const cwd = scratchFolder();
  const crate = join(checkout, "target", "package", `tree-sitter-ptx-${manifest.version}.crate`);
  run(["tar", "--extract", "--strip-components=1", "--file", crate], { cwd });
  writeFileSync(join(cwd, "outside.rs"), PROGRAM);
  appendFileSync(join(cwd, "Cargo.toml"), '\n[[test]]\nname = "outside"\npath = "outside.rs"\n');
  const output = run([...cargo, "test"], { cwd, env: { CARGO_PROFILE_DEV_DEBUG: "false" } });
  assert.equal(output.match(/ 1 passed/g)?.length, 2, output);
});
