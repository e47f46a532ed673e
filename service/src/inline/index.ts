// PTX in the strings of C, C++, CUDA, Python and Rust. docs/inline-ptx.md says what is found and checked.
export { diagnosticsOf } from "./diagnostics.ts";
export { completion, prepareRename, rename, signatureHelp } from "./editing.ts";
export { HostFile } from "./host-file.ts";
export { hostLanguageOf, mayHoldPtx } from "./languages.ts";
export { definition, documentHighlights, hover, inlayHints, references } from "./navigation.ts";
export type { HostLanguage } from "./types.ts";
