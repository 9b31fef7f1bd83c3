"""PropBank's skeletons, whose words are masked, joined with the treebank that has the words.

A skeleton has these columns: document, sentence, token, word, POS, parse bit, frame file, roleset,
then one for each predicate's arguments.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath
from sys import intern

from conll2011.columns import BracketError
from conll2011.corpus.reader import Corpus
from conll2011.document import Document, Sentence
from conll2011.errors import InputError
from conll2011.formats.source import ReadLog, SourceFile
from conll2011.formats.stars import read_spans
from conll2011.formats.table import Table
from conll2011.support.files import StrPath
from conll2011.trees import check_parse

_WORD, _TAG, _PARSE, _ROLESET, _ARGUMENTS = 3, 4, 5, 7, 8


def read_propbank(skeleton_directory: StrPath, treebank_documents: Iterable[Document]) -> Corpus:
    """Return the treebank's documents that PropBank covers, with its gold `parse` and `propositions`.

    Words, tags and dependencies stay the treebank's. The roleset `take_off.01` becomes the predicate lemma
    `take_off` and the frameset `01`. A sentence that the two tokenize differently is skipped, and so
    are coreference chains, whose offsets would then be wrong.
    """
    skeletons = _find_skeletons(Path(skeleton_directory))
    log = ReadLog()
    documents = []
    for document in treebank_documents:
        if (path := skeletons.get(document.name)) is None:
            log.add_note("skipped {count} document(s) that PropBank does not cover")
            continue
        sentences = tuple(
            replace(sentence, parse=skeleton.parse, propositions=skeleton.propositions)
            for sentence, skeleton in _align_sentences(
                document.sentences, list(_read_skeleton(SourceFile(path)))
            )
        )
        log.add_note(
            "skipped {count} sentence(s) whose tokens do not line up with PropBank's",
            len(document.sentences) - len(sentences),
        )
        if sentences:
            documents.append(replace(document, sentences=sentences, chains=()))
    if not documents:
        raise InputError("no skeleton here matches a document of the treebank", skeleton_directory)
    return Corpus(tuple(documents), log.notes)


def _find_skeletons(directory: Path) -> dict[str, Path]:
    """Map UD's document names to files: `reviews/00/1.xml` is `reviews-1`."""
    if not directory.is_dir():
        raise InputError("no such directory", directory)
    skeletons = {}
    for path in sorted(directory.rglob("[!.]*.gold_skel")):
        if not (cells := SourceFile(path).head.split(maxsplit=1)):
            raise InputError("the file is empty", path)
        source = PurePosixPath(cells[0])
        skeletons[f"{source.parent.parent.name}-{source.name.removesuffix('.xml')}"] = path
    if not skeletons:
        raise InputError("this directory holds no PropBank skeletons (*.gold_skel)", directory)
    return skeletons


def _read_skeleton(source: SourceFile) -> Iterator[Sentence]:
    for line_numbers, rows in source.read_blocks():
        try:
            yield _parse_sentence(Table(rows))
        except BracketError as error:
            raise InputError(str(error), source.path, line_numbers[error.token]) from None


def _parse_sentence(table: Table) -> Sentence:
    if table.width < _ARGUMENTS:
        raise BracketError(f"{table.width} column(s), where a PropBank skeleton has {_ARGUMENTS} or more", 0)
    words, tags, parse = (tuple(map(intern, table.get_column(index))) for index in (_WORD, _TAG, _PARSE))
    check_parse(parse)
    arguments = [table.get_column(index) for index in range(_ARGUMENTS, table.width)]
    for column in arguments:
        read_spans(column, "argument")
    propositions = tuple(
        (*_split_roleset(roleset), "-", *cells)
        for roleset, *cells in zip(table.get_column(_ROLESET), *arguments, strict=True)
    )
    return Sentence(words, tags, parse, propositions=propositions)


def _split_roleset(roleset: str) -> tuple[str, str]:
    lemma, dot, frameset = roleset.rpartition(".")
    return (lemma, frameset) if dot else (roleset, "-")


def _align_sentences(
    sentences: Sequence[Sentence], skeletons: Sequence[Sentence]
) -> list[tuple[Sentence, Sentence]]:
    if len(sentences) == len(skeletons):
        return [pair for pair in zip(sentences, skeletons, strict=True) if len(pair[0]) == len(pair[1])]
    # Position proves nothing once a sentence was split or dropped, so here the tags must agree too.
    matcher = SequenceMatcher(None, [s.tags for s in sentences], [s.tags for s in skeletons], autojunk=False)
    return [
        (sentences[sentence_index + step], skeletons[skeleton_index + step])
        for sentence_index, skeleton_index, size in matcher.get_matching_blocks()
        for step in range(size)
    ]
