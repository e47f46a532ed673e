(kernel_definition
  name: (identifier) @name) @definition.function

(function_definition
  name: (identifier) @name) @definition.function

(alias_directive
  name: (identifier) @name) @definition.function

(source_file
  (variable_declaration
    declarator: (declarator
      name: [(identifier) (register)] @name) @definition.variable))

(section_directive
  name: (section_name) @name) @definition.module

(instruction
  callee: (identifier) @name) @reference.call

(call_targets_directive
  target: (identifier) @name @reference.call)
