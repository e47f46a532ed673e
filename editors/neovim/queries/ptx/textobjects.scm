; Generated from queries/textobjects.scm by `npm run generate -- editors`.

; The inner object of a function, block or comment is the whole node, delimiters included: a pattern
; that captured each statement of a body would take time quadratic in its length.

(kernel_definition
  body: (block) @function.inner (#ptx-inside! @function.inner)) @function.outer

(function_definition
  body: (block) @function.inner (#ptx-inside! @function.inner)) @function.outer

[
  (kernel_declaration)
  (function_declaration)
] @function.outer

([
  (block)
  (section_body)
] @block.outer @block.inner (#ptx-inside! @block.inner))

((instruction) @statement.outer)

((comment) @comment.outer @comment.inner (#ptx-inside! @comment.inner))

; The outer object of a list's item takes the comma after it. That of the last takes the comma before
; it, unless the item is alone or a comment is in the way.
(parameter_list
  (parameter) @parameter.inner @parameter.outer . "," @parameter.outer)
(parameter_list
  "," @parameter.outer . (parameter) @parameter.inner @parameter.outer . (comment)? . ")")
(parameter_list
  ["(" (comment)] . (parameter) @parameter.inner @parameter.outer . (comment)? . ")")

(instruction
  [operand: (_) results: (_) callee: (_) arguments: (_)] @parameter.inner @parameter.outer
  . "," @parameter.outer)
(instruction
  "," @parameter.outer .
  [operand: (_) callee: (_) arguments: (_) prototype: (_) target: (_)] @parameter.inner @parameter.outer
  . (comment)? . ";")
(instruction
  [(opcode) (modifier) (state_space) (type) (comment)] .
  [operand: (_) callee: (_) target: (_)] @parameter.inner @parameter.outer
  . (comment)? . ";")

(argument_list
  (_) @parameter.inner @parameter.outer . "," @parameter.outer)
(argument_list
  "," @parameter.outer . (_) @parameter.inner @parameter.outer . ")")
(argument_list
  "(" . (_) @parameter.inner @parameter.outer . ")")
