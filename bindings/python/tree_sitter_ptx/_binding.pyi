def language() -> object:
    """Return the PTX language, to pass to tree_sitter.Language."""
