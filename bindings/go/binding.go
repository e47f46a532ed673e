// Package tree_sitter_ptx is the tree-sitter grammar for NVIDIA PTX.
package tree_sitter_ptx

// #cgo CFLAGS: -std=c11 -fPIC
// #include "../../src/parser.c"
// #include "../../src/scanner.c"
import "C"

import "unsafe"

// Language returns the grammar, for go-tree-sitter's NewLanguage.
func Language() unsafe.Pointer {
	return unsafe.Pointer(C.tree_sitter_ptx())
}
