// CommonJS with plain assignments to `exports`, which is the form that Node can also `import` by name.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");

const root = join(__dirname, "..", "..");
const readQuery = (name) => readFileSync(join(root, "queries", `${name}.scm`), "utf8");

exports.name = "ptx";
exports.language = require("node-gyp-build")(root).language;
exports.nodeTypeInfo = require("../../src/node-types.json");
exports.wasmPath = join(root, "tree-sitter-ptx.wasm");

exports.FOLDS_QUERY = readQuery("folds");
exports.HIGHLIGHTS_QUERY = readQuery("highlights");
exports.INDENTS_QUERY = readQuery("indents");
exports.INJECTIONS_QUERY = readQuery("injections");
exports.LOCALS_QUERY = readQuery("locals");
exports.TAGS_QUERY = readQuery("tags");
exports.TEXTOBJECTS_QUERY = readQuery("textobjects");
