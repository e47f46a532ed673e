import { HIGHLIGHTS_QUERY, wasmUrl } from "tree-sitter-ptx/web";
import { Language, Parser, Query } from "web-tree-sitter";
import report from "./report.cjs";

await Parser.init();
const language = await Language.load(wasmUrl);
const parser = new Parser().setLanguage(language);
console.log(JSON.stringify(report(parser, new Query(language, HIGHLIGHTS_QUERY))));
