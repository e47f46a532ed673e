; Generated from queries/highlights.scm by `npm run generate -- editors`.

; The last pattern that matches a node wins, so general patterns come first.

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
  target: (identifier) @label)

(instruction
  prototype: (identifier) @label)

(branch_targets_directive
  target: (identifier) @label)

(label_range
  name: (identifier) @label)

(label_difference
  (identifier) @label)

(location_directive
  function_name: [
    (identifier) @label
    (offset_expression base: (identifier) @label)
  ])

(data_directive
  value: [
    (identifier) @label
    (offset_expression base: (identifier) @label)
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

((opcode) @keyword
  (#any-of? @keyword "bra" "brkpt" "brx" "call" "exit" "ret" "trap"))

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
] @comment @spell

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

; A guard has one colour from its `@` to the end of its predicate.
"@" @keyword.conditional

(guard
  ["!" (register) (identifier) (placeholder)] @keyword.conditional)
