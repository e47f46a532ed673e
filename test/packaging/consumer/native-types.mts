import Parser from "tree-sitter";
import PTX, { type FieldName, HIGHLIGHTS_QUERY, type NamedNodeType, nodeTypeInfo } from "tree-sitter-ptx";

const parser = new Parser();
parser.setLanguage(PTX);
new Parser.Query(PTX, HIGHLIGHTS_QUERY);

const kernel: NamedNodeType = "kernel_definition";
const body: FieldName = "body";
parser.parse("").rootNode.descendantsOfType(kernel)[0]?.childForFieldName(body);

// @ts-expect-error There is no such node.
"kernel" satisfies NamedNodeType;
// @ts-expect-error There is no such field.
nodeTypeInfo.find((info) => info.fields?.bodies);
