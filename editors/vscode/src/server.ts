// `ptx-ls --stdio`, with the WASM files that lie beside the bundle.
import { fileURLToPath } from "node:url";
import { serveOnStdio } from "../../../service/src/cli/stdio.ts";
import { loadGrammar } from "../../../service/src/document/index.ts";
import manifest from "../package.json" with { type: "json" };

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

await loadGrammar({ grammar: beside("tree-sitter-ptx.wasm"), runtime: beside("web-tree-sitter.wasm") });
await serveOnStdio(manifest.version);
