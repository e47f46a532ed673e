import Parser from "tree-sitter";
import PTX, { HIGHLIGHTS_QUERY } from "tree-sitter-ptx";
import report from "./report.cjs";

const parser = new Parser();
parser.setLanguage(PTX);
console.log(JSON.stringify(report(parser, new Parser.Query(PTX, HIGHLIGHTS_QUERY))));
