; Generated from queries/locals.scm by `npm run generate -- editors`.

; Names that `%r<10>` declares, and labels used before their definition, are beyond a locals query.
; The language service resolves them.

[
  (kernel_definition)
  (kernel_declaration)
  (function_definition)
  (function_declaration)
  (call_prototype_directive)
  (block)
] @local.scope

(parameter
  name: [(identifier) (register)] @local.definition.variable.parameter)

(declarator
  name: [(identifier) (register)] @local.definition.variable
  !count)

; A reference takes its definition's colour, so guards, callees and labels are left out.
(instruction
  operand: [(identifier) (register)] @local.reference)
(address [(identifier) (register)] @local.reference)
(argument_list [(identifier) (register)] @local.reference)
(array_element [(identifier) (register)] @local.reference)
(coordinate_address [(identifier) (register)] @local.reference)
(destination_pair [(identifier) (register)] @local.reference)
(negation [(identifier) (register)] @local.reference)
(offset_expression [(identifier) (register)] @local.reference)
(result_list [(identifier) (register)] @local.reference)
(selection [(identifier) (register)] @local.reference)
(vector [(identifier) (register)] @local.reference)
