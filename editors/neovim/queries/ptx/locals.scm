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
  name: [(identifier) (register)] @local.definition.parameter)

(declarator
  name: [(identifier) (register)] @local.definition.var
  !count)

; Neovim's plugins navigate by locals and take no colours from them, so every name counts.
(label
  name: (identifier) @local.definition)

([
  (kernel_definition name: (identifier) @local.definition.function)
  (function_definition name: (identifier) @local.definition.function)
]
  (#set! definition.function.scope "parent"))

[(identifier) (register)] @local.reference
