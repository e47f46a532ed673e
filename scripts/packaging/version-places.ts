/** Each file that states the version by hand, with a pattern that matches only the number. */
export const VERSION_PLACES: [file: string, pattern: RegExp][] = [
  ["package.json", /(?<="version": ")[\d.]+/],
  ["tree-sitter.json", /(?<="version": ")[\d.]+/],
  ["service/package.json", /(?<="version": ")[\d.]+/],
  ["service/package.json", /(?<="tree-sitter-ptx": "\^)[\d.]+/],
  ["editors/vscode/package.json", /(?<="version": ")[\d.]+/],
  ["editors/emacs/ptx-ts-mode.el", /(?<=^;; Version: )[\d.]+/m],
  ["editors/zed/extension.toml", /(?<=^version = ")[\d.]+/m],
  ["Cargo.toml", /(?<=^version = ")[\d.]+/m],
  ["pyproject.toml", /(?<=^version = ")[\d.]+/m],
  ["CMakeLists.txt", /(?<=^project\(tree-sitter-ptx VERSION )[\d.]+/m],
  ["Makefile", /(?<=^VERSION := )[\d.]+/m],
];
