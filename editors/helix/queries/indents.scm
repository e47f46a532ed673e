; Generated from queries/indents.scm by `npm run generate -- editors`.

[
  (block)
  (section_body)
  (code_block_list)
  (code_block)
  (parameter_list)
  (initializer_list)
  (instruction)
  (argument_list)
  (result_list)
  (vector)
] @indent

; Helix indents a new line relative to an earlier one, but passes over a line that is aligned. So a
; label may stand in any column without moving the code after it.
(label) @align @anchor

[
  "}"
  ")"
] @outdent
