; extends

((gnu_asm_expression) @injection.content
  (#ptx-inline-assembly! @injection.content)
  (#set! injection.language "ptx")
  (#set! injection.include-children))
