"""CoNLL-U: UD treebanks, with coreference as CorefUD, GUM and stanza write it."""

from conll2011.formats.conllu.reader import read
from conll2011.formats.conllu.writer import ConlluWriter, describe_limits, write

__all__ = ["HOLDS", "ConlluWriter", "describe_limits", "read", "write"]

HOLDS = frozenset({"words", "chains", "tags", "lemmas", "dependencies", "speakers"})
