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

((instruction) @entry.inside @entry.around)

((comment) @comment.around @comment.inside)

; The outer object of a list's item takes the comma after it. That of the last takes the comma before
; it, unless the item is alone or a comment is in the way.
(parameter_list
  (parameter) @parameter.inside @parameter.around . "," @parameter.around)
(parameter_list
  "," @parameter.around . (parameter) @parameter.inside @parameter.around . (comment)? . ")")
(parameter_list
  ["(" (comment)] . (parameter) @parameter.inside @parameter.around . (comment)? . ")")

(instruction
  [operand: (_) results: (_) callee: (_) arguments: (_)] @parameter.inside @parameter.around
  . "," @parameter.around)
(instruction
  "," @parameter.around .
  [operand: (_) callee: (_) arguments: (_) prototype: (_) target: (_)] @parameter.inside @parameter.around
  . (comment)? . ";")
(instruction
  [(opcode) (modifier) (state_space) (type) (comment)] .
  [operand: (_) callee: (_) target: (_)] @parameter.inside @parameter.around
  . (comment)? . ";")

(argument_list
  (_) @parameter.inside @parameter.around . "," @parameter.around)
(argument_list
  "," @parameter.around . (_) @parameter.inside @parameter.around . ")")
(argument_list
  "(" . (_) @parameter.inside @parameter.around . ")")
