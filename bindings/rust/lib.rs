//! NVIDIA PTX grammar for tree-sitter 0.25 and later.
//!
//! ```
//! let mut parser = tree_sitter::Parser::new();
//! parser.set_language(&tree_sitter_ptx::LANGUAGE.into()).unwrap();
//! let tree = parser.parse(".entry empty() { ret; }", None).unwrap();
//! assert_eq!(tree.root_node().child(0).unwrap().kind(), "kernel_definition");
//! ```

use tree_sitter_language::LanguageFn;

extern "C" {
    fn tree_sitter_ptx() -> *const ();
}

/// The PTX language. `.into()` makes a `tree_sitter::Language` of it.
// SAFETY: the function is the one that the tree-sitter CLI generated in src/parser.c.
pub const LANGUAGE: LanguageFn = unsafe { LanguageFn::from_raw(tree_sitter_ptx) };

/// The content of `src/node-types.json`.
pub const NODE_TYPES: &str = include_str!("../../src/node-types.json");

/// The source of `queries/folds.scm`.
pub const FOLDS_QUERY: &str = include_str!("../../queries/folds.scm");

/// The source of `queries/highlights.scm`.
pub const HIGHLIGHTS_QUERY: &str = include_str!("../../queries/highlights.scm");

/// The source of `queries/indents.scm`.
pub const INDENTS_QUERY: &str = include_str!("../../queries/indents.scm");

/// The source of `queries/injections.scm`.
pub const INJECTIONS_QUERY: &str = include_str!("../../queries/injections.scm");

/// The source of `queries/locals.scm`.
pub const LOCALS_QUERY: &str = include_str!("../../queries/locals.scm");

/// The source of `queries/tags.scm`.
pub const TAGS_QUERY: &str = include_str!("../../queries/tags.scm");

/// The source of `queries/textobjects.scm`.
pub const TEXTOBJECTS_QUERY: &str = include_str!("../../queries/textobjects.scm");
