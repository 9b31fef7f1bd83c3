"""Rewrites, which change the annotation of the words that a tagger found."""

from j2n.rewriting.built_in import BUILT_IN_REWRITES
from j2n.rewriting.registry import RewriteSpec, get_rewrite_name, load_rewrite
from j2n.rewriting.rewrite import Rewrite, select_changed_hits
from j2n.rewriting.validation import get_non_adjective_warnings

__all__ = [
    "BUILT_IN_REWRITES",
    "Rewrite",
    "RewriteSpec",
    "get_non_adjective_warnings",
    "get_rewrite_name",
    "load_rewrite",
    "select_changed_hits",
]
