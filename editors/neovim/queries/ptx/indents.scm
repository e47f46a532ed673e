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
] @indent.begin

; A label stands one level out from the code that it names.
[
  (label)
  "}"
  ")"
] @indent.branch

[
  "}"
  ")"
] @indent.end

[
  (comment)
  (raw_source)
] @indent.auto

(preprocessor_line) @indent.zero
