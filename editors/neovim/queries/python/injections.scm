; extends

; Triton takes the assembly as the first argument, or as `asm`.
(call
  function: [
    (identifier) @_function
    (attribute attribute: (identifier) @_function)
  ]
  arguments: (argument_list
    . (comment)* .
    [(string) (concatenated_string) (parenthesized_expression)] @injection.content)
  (#eq? @_function "inline_asm_elementwise")
  (#ptx-inline-assembly! @injection.content)
  (#set! injection.language "ptx")
  (#set! injection.include-children))

(call
  function: [
    (identifier) @_function
    (attribute attribute: (identifier) @_function)
  ]
  arguments: (argument_list
    (keyword_argument
      name: (identifier) @_keyword
      value: (_) @injection.content))
  (#eq? @_function "inline_asm_elementwise")
  (#eq? @_keyword "asm")
  (#ptx-inline-assembly! @injection.content)
  (#set! injection.language "ptx")
  (#set! injection.include-children))
