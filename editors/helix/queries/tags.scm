; Generated from queries/tags.scm by `npm run generate -- editors`.

(kernel_definition
  name: (identifier) @name) @definition.function

(function_definition
  name: (identifier) @name) @definition.function

(alias_directive
  name: (identifier) @name) @definition.function

(source_file
  (variable_declaration
    declarator: (declarator
      name: [(identifier) (register)] @name) @definition.constant))

(section_directive
  name: (section_name) @name) @definition.section

(instruction
  callee: (identifier) @name) @reference.call

(call_targets_directive
  target: (identifier) @name @reference.call)
