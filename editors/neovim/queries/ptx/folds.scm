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

; Vim cannot begin two folds on one line, so this one begins under the function's name.
((parameter_list) @fold
  (#offset! @fold 1 0 0 0))

; A function's body folds with its header. A pattern rooted at the outer block would make each
; edit walk all of that block's statements.
((block) @fold
  (#not-has-parent? @fold kernel_definition function_definition))
