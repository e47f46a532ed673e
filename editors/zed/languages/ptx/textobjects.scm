; Generated from queries/textobjects.scm by `npm run generate -- editors`.

; The inner object of a function, block or comment is the whole node, delimiters included: a pattern
; that captured each statement of a body would take time quadratic in its length.

(kernel_definition
  body: (block) @function.inside) @function.around

(function_definition
  body: (block) @function.inside) @function.around

[
  (kernel_declaration)
  (function_declaration)
] @function.around

([
  (block)
  (section_body)
] @class.around @class.inside)

((comment) @comment.around @comment.inside)
