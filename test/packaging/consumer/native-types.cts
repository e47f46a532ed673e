import Parser = require("tree-sitter");
import PTX = require("tree-sitter-ptx");

new Parser().setLanguage(PTX);
new Parser.Query(PTX, PTX.FOLDS_QUERY);

"opcode" satisfies PTX.FieldName;
// @ts-expect-error There is no such field.
"op" satisfies PTX.FieldName;
