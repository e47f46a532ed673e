// Checked without skipLibCheck and with nothing else installed: the declarations stand alone.
export * as native from "tree-sitter-ptx";
export * as web from "tree-sitter-ptx/web";
