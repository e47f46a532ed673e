const { join } = require("node:path");

const binding = require("node-gyp-build")(join(__dirname, "..", ".."));
binding.name = "ptx";
binding.nodeTypeInfo = require("../../src/node-types.json");
module.exports = binding;
