;;; ptx-ts-queries.el --- Queries for ptx-ts-mode  -*- lexical-binding: t -*-

;; Generated from queries/ by `npm run generate -- editors`.

(defconst ptx-ts-queries-highlights
  '(:language ptx :override t :feature variable
    ((register) @font-lock-variable-use-face
     (identifier) @font-lock-variable-use-face)

    :language ptx :override t :feature parameter
    ((placeholder) @font-lock-variable-name-face)

    :language ptx :override t :feature constant
    ((sink) @font-lock-constant-face
     (warp_size) @font-lock-constant-face)

    :language ptx :override t :feature property
    ((selector) @font-lock-property-use-face)

    :language ptx :override t :feature constant
    (((register) @font-lock-constant-face
       (:match "^[%]+\\(n?\\(tid\\|ctaid\\|warpid\\|smid\\|clusterid\\)\\|laneid\\|gridid\\|is_explicit_cluster\\|cluster_n?cta\\(id\\|rank\\)\\|lanemask_\\(eq\\|[lg][et]\\)\\|clock\\(_hi\\|64\\)?\\|pm[0-7]\\|pm[0-7]_64\\|envreg[12]?[0-9]\\|envreg3[01]\\|globaltimer\\(_lo\\|_hi\\)?\\|reserved_smem_offset_\\(begin\\|end\\|cap\\|0\\|1\\)\\|\\(total\\|aggr\\|dynamic\\)_smem_size\\|current_graph_exec\\|perctamemoryoffset\\|perctamemorysize\\)$" @font-lock-constant-face)))

    :language ptx :override t :feature parameter
    ((parameter
       name: [(identifier) (register)] @font-lock-variable-name-face))

    :language ptx :override t :feature property
    ((field_initializer
       name: (identifier) @font-lock-property-use-face))

    :language ptx :override t :feature constant
    ((field_initializer
       value: (identifier) @font-lock-constant-face)
     (target_directive
       (identifier) @font-lock-constant-face)
     (section_name) @font-lock-constant-face)

    :language ptx :override t :feature definition
    ((kernel_definition
       name: (identifier) @font-lock-function-name-face)
     (kernel_declaration
       name: (identifier) @font-lock-function-name-face)
     (function_definition
       name: (identifier) @font-lock-function-name-face)
     (function_declaration
       name: (identifier) @font-lock-function-name-face)
     (alias_directive
       (identifier) @font-lock-function-name-face))

    :language ptx :override t :feature function
    ((instruction
       callee: (identifier) @font-lock-function-call-face)
     (call_targets_directive
       target: (identifier) @font-lock-function-call-face))

    :language ptx :override t :feature keyword
    ("generic" @font-lock-builtin-face)

    :language ptx :override t :feature label
    ((label
       name: (identifier) @font-lock-constant-face)
     (branch_targets_directive
       name: (identifier) @font-lock-constant-face)
     (call_targets_directive
       name: (identifier) @font-lock-constant-face)
     (call_prototype_directive
       name: (identifier) @font-lock-constant-face)
     (instruction
       target: (identifier) @font-lock-constant-face)
     (instruction
       prototype: (identifier) @font-lock-constant-face)
     (branch_targets_directive
       target: (identifier) @font-lock-constant-face)
     (label_range
       name: (identifier) @font-lock-constant-face)
     (label_difference
       (identifier) @font-lock-constant-face)
     (location_directive
       function_name: [
         (identifier) @font-lock-constant-face
         (offset_expression base: (identifier) @font-lock-constant-face)
       ])
     (data_directive
       value: [
         (identifier) @font-lock-constant-face
         (offset_expression base: (identifier) @font-lock-constant-face)
       ]))

    :language ptx :override t :feature keyword
    ((opcode) @font-lock-builtin-face
     ((opcode) @ptx-ts-mode-memory-face
       (:match "^\\(alloca\\|applypriority\\|atom\\|cp\\|createpolicy\\|discard\\|fabric\\|istypep\\|ld\\|ldu\\|multimem\\|prefetch\\|prefetchu\\|red\\|st\\|stackrestore\\|stacksave\\|suld\\|suq\\|sured\\|sust\\|tensormap\\|tex\\|tld4\\|txq\\)$" @ptx-ts-mode-memory-face))
     ((opcode) @ptx-ts-mode-tensor-face
       (:match "^\\(ldmatrix\\|mma\\|movmatrix\\|stmatrix\\|tcgen05\\|wgmma\\|wmma\\)$" @ptx-ts-mode-tensor-face))
     ((opcode) @ptx-ts-mode-synchronization-face
       (:match "^\\(activemask\\|bar\\|barrier\\|clusterlaunchcontrol\\|elect\\|fence\\|griddepcontrol\\|match\\|mbarrier\\|membar\\|redux\\|shfl\\|vote\\)$" @ptx-ts-mode-synchronization-face))
     ((opcode) @font-lock-keyword-face
       (:match "^\\(bra\\|brkpt\\|brx\\|call\\|exit\\|ret\\|trap\\)$" @font-lock-keyword-face)))

    :language ptx :override t :feature type
    ((type) @font-lock-type-face
     (state_space) @font-lock-keyword-face)

    :language ptx :override t :feature parameter
    (((instruction
       modifier: (state_space) @font-lock-keyword-face
       operand: (address
         base: (identifier) @font-lock-variable-name-face))
       (:match "^\\([.]param\\|[.]param::entry\\|[.]param::func\\)$" @font-lock-keyword-face)))

    :language ptx :override t :feature modifier
    ([
       (modifier)
       (vector_size)
       (attribute_name)
     ] @ptx-ts-mode-modifier-face)

    :language ptx :override t :feature keyword
    ([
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
     ] @font-lock-preprocessor-face)

    :language ptx :override t :feature number
    ((integer_literal) @font-lock-number-face
     [
       (float_literal)
       (version_number)
     ] @font-lock-number-face)

    :language ptx :override t :feature string
    ([
       (string_literal)
       (raw_source)
     ] @font-lock-string-face)

    :language ptx :override t :feature escape-sequence
    ((escape_sequence) @font-lock-escape-face)

    :language ptx :override t :feature comment
    ([
       (comment)
       (dump_banner)
     ] @font-lock-comment-face)

    :language ptx :override t :feature bracket
    ([ "(" ")" "[" "]" "{" "}" ] @font-lock-bracket-face)

    :language ptx :override t :feature delimiter
    ([ "," ";" ":" ] @font-lock-delimiter-face)

    :language ptx :override t :feature operator
    ([
       "=" "+" "-" "*" "/" "%" "!" "~" "&" "|" "^" "&&" "||" "<<" ">>" "==" "!=" "<" ">" "<=" ">=" "?"
     ] @font-lock-operator-face)

    :language ptx :override t :feature bracket
    ((declarator
       ["<" ">"] @font-lock-bracket-face)
     (label_range
       ["<" ">"] @font-lock-bracket-face))

    :language ptx :override t :feature operator
    ((conditional_expression
       ":" @font-lock-operator-face))

    :language ptx :override t :feature keyword
    ("@" @font-lock-keyword-face
     (guard
       ["!" (register) (identifier) (placeholder)] @font-lock-keyword-face))))

(defconst ptx-ts-queries-indent-begin
  (rx bos (or "block" "section_body" "code_block_list" "code_block" "parameter_list" "initializer_list" "instruction" "argument_list" "result_list" "vector") eos))

(defconst ptx-ts-queries-indent-branch
  (rx bos (or "label" "}" ")") eos))

(defconst ptx-ts-queries-indent-auto
  (rx bos (or "comment" "raw_source") eos))

(defconst ptx-ts-queries-indent-zero
  (rx bos (or "preprocessor_line") eos))

(provide 'ptx-ts-queries)
