"""Prints, as JSON, the tree of a text and the queries of the installed package."""

import json
import sys

import tree_sitter_ptx
from tree_sitter import Language, Parser, Query

language = Language(tree_sitter_ptx.language())
tree = Parser(language).parse(sys.argv[1].encode())
queries = {name: source for name, source in vars(tree_sitter_ptx).items() if name.endswith("_QUERY")}
for source in queries.values():
    Query(language, source)
print(json.dumps({"tree": str(tree.root_node), "queries": queries}))
