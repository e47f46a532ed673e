// biome-ignore-all format: generated from queries/ by `npm run generate -- bindings`. Do not edit.

export const FOLDS_QUERY = `; An editor folds a node only if it spans lines, which leaves out short lists and comments.
[
  (kernel_definition)
  (function_definition)
  (initializer_list)
  (section_directive)
  (intermediate_source_directive)
  (code_block)
  (comment)
] @fold

(parameter_list) @fold

; A function's body folds with its header, so only the other blocks fold alone.
(block
  (block) @fold)
(source_file
  (block) @fold)
`;

export const HIGHLIGHTS_QUERY = `; The last pattern that matches a node wins, so general patterns come first.

; Names

(register) @variable

(identifier) @variable

(placeholder) @variable.parameter

(sink) @variable.builtin

(warp_size) @constant.builtin

(selector) @property

; Two percent signs stand for one in inline assembly. Neovim allows a regular expression nine groups.
((register) @variable.builtin
  (#match? @variable.builtin
    "^[%]+(n?(tid|ctaid|warpid|smid|clusterid)|laneid|gridid|is_explicit_cluster|cluster_n?cta(id|rank)|lanemask_(eq|[lg][et])|clock(_hi|64)?|pm[0-7]|pm[0-7]_64|envreg[12]?[0-9]|envreg3[01]|globaltimer(_lo|_hi)?|reserved_smem_offset_(begin|end|cap|0|1)|(total|aggr|dynamic)_smem_size|current_graph_exec|perctamemoryoffset|perctamemorysize)$"))

(parameter
  name: [(identifier) (register)] @variable.parameter)

(field_initializer
  name: (identifier) @property)

(field_initializer
  value: (identifier) @constant.builtin)

(target_directive
  (identifier) @constant.builtin)

(section_name) @module

; Functions

(kernel_definition
  name: (identifier) @function)

(kernel_declaration
  name: (identifier) @function)

(function_definition
  name: (identifier) @function)

(function_declaration
  name: (identifier) @function)

(alias_directive
  (identifier) @function)

(instruction
  callee: (identifier) @function.call)

(call_targets_directive
  target: (identifier) @function.call)

"generic" @function.builtin

; Labels

(label
  name: (identifier) @label)

(branch_targets_directive
  name: (identifier) @label)

(call_targets_directive
  name: (identifier) @label)

(call_prototype_directive
  name: (identifier) @label)

(instruction
  target: (identifier) @label.target)

(instruction
  prototype: (identifier) @label.target)

(branch_targets_directive
  target: (identifier) @label.target)

(label_range
  name: (identifier) @label.target)

(label_difference
  (identifier) @label.target)

(location_directive
  function_name: [
    (identifier) @label.target
    (offset_expression base: (identifier) @label.target)
  ])

(data_directive
  value: [
    (identifier) @label.target
    (offset_expression base: (identifier) @label.target)
  ])

; Instructions

(opcode) @function.builtin

((opcode) @function.builtin.memory
  (#any-of? @function.builtin.memory
    "alloca" "applypriority" "atom" "cp" "createpolicy" "discard" "fabric" "istypep" "ld" "ldu"
    "multimem" "prefetch" "prefetchu" "red" "st" "stackrestore" "stacksave" "suld" "suq" "sured"
    "sust" "tensormap" "tex" "tld4" "txq"))

((opcode) @function.builtin.tensor
  (#any-of? @function.builtin.tensor
    "ldmatrix" "mma" "movmatrix" "stmatrix" "tcgen05" "wgmma" "wmma"))

((opcode) @function.builtin.synchronization
  (#any-of? @function.builtin.synchronization
    "activemask" "bar" "barrier" "clusterlaunchcontrol" "elect" "fence" "griddepcontrol" "match"
    "mbarrier" "membar" "redux" "shfl" "vote"))

((opcode) @keyword.control
  (#any-of? @keyword.control "bra" "brkpt" "brx" "call" "exit" "ret" "trap"))

(type) @type

(state_space) @keyword.modifier

; After the plain state space: the tree-sitter CLI drops a whole match once one of its captures loses.
((instruction
  modifier: (state_space) @keyword.modifier
  operand: (address
    base: (identifier) @variable.parameter))
  (#any-of? @keyword.modifier ".param" ".param::entry" ".param::func"))

[
  (modifier)
  (vector_size)
  (attribute_name)
] @attribute

; Directives

[
  (linkage)
  (visibility)
  ".abi_preserve"
  ".abi_preserve_control"
  ".address_size"
  ".alias"
  ".align"
  ".attribute"
  ".blocksareclusters"
  ".branchtargets"
  ".callprototype"
  ".calltargets"
  ".code_block"
  ".entry"
  ".explicitcluster"
  ".file"
  ".func"
  ".ir_name"
  ".language"
  ".loc"
  ".loc_intermediate"
  ".maxclusterrank"
  ".maxnctapersm"
  ".maxnreg"
  ".maxntid"
  ".minnctapersm"
  ".minperctamemory"
  ".noreturn"
  ".nv_intermediate_source_section"
  ".pragma"
  ".ptr"
  ".reqnctapercluster"
  ".reqntid"
  ".section"
  ".sourceFileName"
  ".source_begin"
  ".source_end"
  ".target"
  ".version"
  "@@DWARF"
  "@progbits"
  "function_name"
  "inlined_at"
  (preprocessor_line)
] @keyword.directive

; Literals and comments

(integer_literal) @number

[
  (float_literal)
  (version_number)
] @number.float

[
  (string_literal)
  (raw_source)
] @string

(escape_sequence) @string.escape

[
  (comment)
  (dump_banner)
] @comment

; Punctuation

[ "(" ")" "[" "]" "{" "}" ] @punctuation.bracket

[ "," ";" ":" ] @punctuation.delimiter

[
  "=" "+" "-" "*" "/" "%" "!" "~" "&" "|" "^" "&&" "||" "<<" ">>" "==" "!=" "<" ">" "<=" ">=" "?"
] @operator

(declarator
  ["<" ">"] @punctuation.bracket)

(label_range
  ["<" ">"] @punctuation.bracket)

(conditional_expression
  ":" @operator)

; A guard has one colour from its \`@\` to the end of its predicate.
"@" @keyword.conditional

(guard
  ["!" (register) (identifier) (placeholder)] @keyword.conditional)
`;

export const INDENTS_QUERY = `[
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
`;

export const INJECTIONS_QUERY = `; Compilers write comments by the thousand, so only those with a note or a link get a parser of their own.
((comment) @injection.content
  (#match? @injection.content "TODO|FIXME|NOTE|HACK|XXX|https?:")
  (#set! injection.language "comment"))
`;

export const LOCALS_QUERY = `; Names that \`%r<10>\` declares, and labels used before their definition, are beyond a locals query.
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
  name: [(identifier) (register)] @local.definition (#set! kind parameter))

(declarator
  name: [(identifier) (register)] @local.definition (#set! kind variable)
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
`;

export const TAGS_QUERY = `(kernel_definition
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
`;

export const TEXTOBJECTS_QUERY = `; The inner object of a function, block or comment is the whole node, delimiters included: a pattern
; that captured each statement of a body would take time quadratic in its length.

(kernel_definition
  body: (block) @function.inner) @function.outer

(function_definition
  body: (block) @function.inner) @function.outer

[
  (kernel_declaration)
  (function_declaration)
] @function.outer

([
  (block)
  (section_body)
] @block.outer @block.inner)

((instruction) @instruction.outer)

((comment) @comment.outer @comment.inner)

; The outer object of a list's item takes the comma after it. That of the last takes the comma before
; it, unless the item is alone or a comment is in the way.
(parameter_list
  (parameter) @parameter.inner @parameter.outer . "," @parameter.outer)
(parameter_list
  "," @parameter.outer . (parameter) @parameter.inner @parameter.outer . (comment)? . ")")
(parameter_list
  ["(" (comment)] . (parameter) @parameter.inner @parameter.outer . (comment)? . ")")

(instruction
  [operand: (_) results: (_) callee: (_) arguments: (_)] @operand.inner @operand.outer
  . "," @operand.outer)
(instruction
  "," @operand.outer .
  [operand: (_) callee: (_) arguments: (_) prototype: (_) target: (_)] @operand.inner @operand.outer
  . (comment)? . ";")
(instruction
  [(opcode) (modifier) (state_space) (type) (comment)] .
  [operand: (_) callee: (_) target: (_)] @operand.inner @operand.outer
  . (comment)? . ";")

(argument_list
  (_) @operand.inner @operand.outer . "," @operand.outer)
(argument_list
  "," @operand.outer . (_) @operand.inner @operand.outer . ")")
(argument_list
  "(" . (_) @operand.inner @operand.outer . ")")
`;
