const { HIGHLIGHTS_QUERY } = require("tree-sitter-ptx/web");
const { Language, Parser, Query } = require("web-tree-sitter");
const report = require("./report.cjs");

Parser.init().then(async () => {
  const language = await Language.load(require.resolve("tree-sitter-ptx/tree-sitter-ptx.wasm"));
  const parser = new Parser().setLanguage(language);
  console.log(JSON.stringify(report(parser, new Query(language, HIGHLIGHTS_QUERY))));
});
