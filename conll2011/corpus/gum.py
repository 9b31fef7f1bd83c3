"""A clone of the GUM repository, which stores splits and trees separately from its CoNLL-U files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from conll2011.document import Document
from conll2011.formats.source import SourceFile
from conll2011.support.files import read_text
from conll2011.trees import read_tree, unescape_brackets

COREFERENCE_DIRECTORY = Path("coref", "ontogum", "conllu")
"""Of the many copies of each document in a clone, the one with coreference in the OntoNotes scheme."""

GENTLE_SPLIT = "test2"
"""The split of an out-of-domain corpus that shares the clone. One of its files has unbalanced brackets."""

_TREE_START_PATTERN = re.compile(r"\n(?=\()")


def find_clone(directory: Path) -> Path | None:
    """Return the root of the clone that contains a directory of documents."""
    ancestors = directory.resolve().parents[:3]
    return next((root for root in ancestors if (root / COREFERENCE_DIRECTORY).is_dir()), None)


def read_splits(clone: Path) -> dict[str, str]:
    """Return each document's split, from the headings and lists of `splits.md`."""
    path = clone / "splits.md"
    splits, split = {}, ""
    for line in read_text(path).split("\n") if path.is_file() else ():
        match line.split():
            case ["##", heading, *_]:
                split = heading.lower()
            case ["*" | "-", name, *_]:
                splits[name] = split
    return splits


def attach_trees(document: Document, source: SourceFile) -> Document:
    """Add the trees of a file in `const/`. The document keeps its own tags, which are the gold ones."""
    trees = list(_split_trees(source))
    if len(trees) != len(document.sentences):
        source.problem(
            f"{len(trees)} tree(s) for the {len(document.sentences)} sentences of {document.origin}"
        )
        return document
    sentences = list(document.sentences)
    for index, (line, tree) in enumerate(trees):
        try:
            parse, leaves = read_tree(tree)
            _check_leaves(leaves, sentences[index].words)
        except ValueError as error:
            source.problem(str(error), line)
        else:
            sentences[index] = replace(sentences[index], parse=parse)
    return replace(document, sentences=tuple(sentences))


def _split_trees(source: SourceFile) -> Iterator[tuple[int, str]]:
    """Yield the line number and text of each tree. A tree starts with a bracket in the first column."""
    line = 1
    for text in _TREE_START_PATTERN.split(source.read_text()):
        if text.strip():
            yield line, text
        line += text.count("\n") + 1


def _check_leaves(leaves: tuple[str, ...], words: tuple[str, ...]) -> None:
    if leaves == words:
        return
    if len(leaves) != len(words):
        raise ValueError(
            f"the tree does not match its words: it has {len(leaves)}, the sentence {len(words)}"
        )
    for leaf, word in zip(leaves, words, strict=True):
        if leaf != word and unescape_brackets(leaf) != unescape_brackets(word):
            raise ValueError(f"the tree does not match its words: it has {leaf!r} for {word!r}")
