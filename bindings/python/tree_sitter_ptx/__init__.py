"""NVIDIA PTX grammar for tree-sitter."""

from importlib.resources import files
from typing import Final

from ._binding import language as language


def _read_query(name: str) -> str:
    return (files(__name__) / "queries" / f"{name}.scm").read_text(encoding="utf-8")


FOLDS_QUERY: Final = _read_query("folds")
HIGHLIGHTS_QUERY: Final = _read_query("highlights")
INDENTS_QUERY: Final = _read_query("indents")
INJECTIONS_QUERY: Final = _read_query("injections")
LOCALS_QUERY: Final = _read_query("locals")
TAGS_QUERY: Final = _read_query("tags")
TEXTOBJECTS_QUERY: Final = _read_query("textobjects")
