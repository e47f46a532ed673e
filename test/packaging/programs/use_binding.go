//go:build ignore

// Prints the tree of its argument, with the Go binding and tree-sitter's C runtime.
package main

// #include "lib.c"
import "C"

import (
	"fmt"
	"os"

	tree_sitter_ptx "tree-sitter-ptx/bindings/go"
)

func main() {
	parser := C.ts_parser_new()
	if !C.ts_parser_set_language(parser, (*C.TSLanguage)(tree_sitter_ptx.Language())) {
		panic("the runtime refused the grammar")
	}
	source := os.Args[1]
	tree := C.ts_parser_parse_string(parser, nil, C.CString(source), C.uint32_t(len(source)))
	fmt.Println(C.GoString(C.ts_node_string(C.ts_tree_root_node(tree))))
}
