// For pages and workers: this entry imports nothing of Node and loads no addon.
export * from "./queries.js";

// Bundlers recognise exactly this expression, and copy the file to their output.
export const wasmUrl = new URL("../../tree-sitter-ptx.wasm", import.meta.url);
