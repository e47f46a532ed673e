; Generated from queries/folds.scm by `npm run generate -- editors`.

; An editor folds a node only if it spans lines, which leaves out short lists and comments.
[
  (kernel_definition)
  (function_definition)
  (initializer_list)
  (section_directive)
  (intermediate_source_directive)
  (code_block)
  (comment)
] @fold

(parameter_list) @fold

; A function's body folds with its header, so only the other blocks fold alone.
(block
  (block) @fold)
(source_file
  (block) @fold)
