; Generated from queries/tags.scm by `npm run generate -- editors`.

(kernel_definition
  name: (identifier) @name) @item

(function_definition
  name: (identifier) @name) @item

(alias_directive
  name: (identifier) @name) @item

(source_file
  (variable_declaration
    declarator: (declarator
      name: [(identifier) (register)] @name) @item))

(section_directive
  name: (section_name) @name) @item
