import { wasmPath } from "tree-sitter-ptx";
import { HIGHLIGHTS_QUERY, type NodeType, wasmUrl } from "tree-sitter-ptx/web";
import { Language, Query } from "web-tree-sitter";

new Query(await Language.load(wasmUrl.href), HIGHLIGHTS_QUERY);
await Language.load(wasmPath);

["instruction", ";", "ERROR"] satisfies NodeType[];
// @ts-expect-error A supertype is no node's type.
"expression" satisfies NodeType;
