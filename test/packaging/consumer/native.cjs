const Parser = require("tree-sitter");
const PTX = require("tree-sitter-ptx");
const report = require("./report.cjs");

const parser = new Parser();
parser.setLanguage(PTX);
console.log(JSON.stringify(report(parser, new Parser.Query(PTX, PTX.HIGHLIGHTS_QUERY))));
