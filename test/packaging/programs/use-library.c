// Prints the tree of a text with the installed C library: `use-library TEXT`.
#include <stdio.h>
#include <string.h>
#include <tree_sitter/api.h>
#include <tree_sitter/tree-sitter-ptx.h>

int main(int argc, char **argv) {
  TSParser *parser = ts_parser_new();
  if (!ts_parser_set_language(parser, tree_sitter_ptx())) return 1;
  TSTree *tree = ts_parser_parse_string(parser, NULL, argv[1], strlen(argv[1]));
  puts(ts_node_string(ts_tree_root_node(tree)));
  return 0;
}
