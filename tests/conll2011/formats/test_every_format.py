"""What holds for all formats: the round trip, indifference to how a file was saved, and no tracebacks."""

import io
import random
from dataclasses import fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conll2011 import formats
from conll2011.corpus import read_corpus
from conll2011.document import Dependency, Document, Entity, Sentence
from conll2011.errors import InputError
from conll2011.formats.brackets import normalize_crossing_mentions
from conll2011.formats.source import ReadLog

pytestmark = pytest.mark.parametrize("name", formats.NAMES)

ODD_WORDS = [
    "#",
    "(7)",
    "|",
    "-",
    "_",
    "*",
    '"',
    "{",
    "New York",
    "a\xa0b",
    "\u2028",
    "\x85x",
    "#end document",
]
WORDS = st.sampled_from(ODD_WORDS) | st.text(
    st.characters(codec="utf-8", exclude_characters=" \t\r\n\0\ufeff"), min_size=1, max_size=4
)


def make_annotated_sentence(words):
    length = len(words)
    return Sentence(
        tuple(words),
        tags=("NN",) * length,
        parse=("(TOP*)",) if length == 1 else ("(TOP(NP*)", *["*"] * (length - 2), "*)"),
        entities=(Entity(0, length - 1, "ORG"),),
        speakers=("Zoë_K",) * length,
        lemmas=tuple(f"{word}s" for word in words),
        dependencies=tuple(Dependency(head, "dep") for head in range(-1, length - 1)),
        chunks=("B-NP", *["O"] * (length - 1)),
        propositions=(("go", "01", "-", "(V*)"), *[("-", "-", "-", "*")] * (length - 1)),
    )


@st.composite
def generate_corpora(draw):
    documents = []
    names = st.sampled_from(["d", "a b", "#x", "é(1);", "story_1", "x-001", "nw/wsj/00/wsj_0020"])
    for name, part in draw(
        st.lists(st.tuples(names, st.integers(0, 2)), min_size=1, max_size=2, unique=True)
    ):
        sentences = draw(st.lists(st.lists(WORDS, min_size=1, max_size=4), min_size=1, max_size=3))
        token = st.integers(0, sum(map(len, sentences)) - 1)
        chains = draw(st.lists(st.lists(st.tuples(token, token).map(sorted), max_size=3), max_size=3))
        documents.append(
            Document(
                name,
                tuple(map(make_annotated_sentence, sentences)),
                normalize_crossing_mentions(chains),
                part,
            )
        )
    return documents


def restrict_to_format(documents, name, without=frozenset()):
    """Return the documents with only what the format holds, and their chains in no particular order."""
    holds = formats.load_format(name).HOLDS - without
    lost = {
        field.name: None
        for field in fields(Sentence)
        if field.name not in {*holds, "animate", "conllu_lines"}
    }
    kept = [
        replace(d, sentences=tuple(replace(s, **lost) for s in d.sentences), chains=tuple(sorted(d.chains)))
        for d in documents
    ]
    return kept if "chains" in holds else [Document("corpus", kept[0].sentences)]


def serialize_documents(documents, name):
    file = io.StringIO()
    formats.load_format(name).write(documents, file)
    return file.getvalue()


def read_text(directory, text, **options):
    (directory / "corpus.txt").write_bytes(text.encode())
    documents = read_corpus([directory / "corpus.txt"], **options).documents
    return [replace(document, chains=tuple(sorted(document.chains))) for document in documents]


SAMPLE = [
    Document(
        "d",
        (make_annotated_sentence(["The", "poor", "#"]), make_annotated_sentence(["They", "(7)"])),
        (((0, 1), (3, 3)),),
        part,
    )
    for part in (0, 1)
]


@settings(max_examples=60)
@given(
    documents=generate_corpora(),
    without=st.sets(st.sampled_from(["parse", "entities", "speakers", "lemmas"])),
)
def test_write_then_read_is_the_identity(tmp_path_factory, name, documents, without):
    documents = restrict_to_format(documents, name, without)
    assert read_text(tmp_path_factory.getbasetemp(), serialize_documents(documents, name)) == documents


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="crlf"),
        pytest.param(lambda text: text.replace("\n", "\r"), id="cr"),
        pytest.param(lambda text: "\ufeff" + text, id="bom"),
        pytest.param(lambda text: text.replace("\n", "  \n"), id="trailing spaces"),
        pytest.param(lambda text: text.replace("\n", "\t\n"), id="trailing tab"),
        pytest.param(lambda text: text.replace("\n", " \t\t \n", 3), id="some trailing blanks"),
        pytest.param(lambda text: "\n \n" + text.replace("\n\n", "\n\n\n\t\n") + "\n\n", id="empty lines"),
        pytest.param(lambda text: text.rstrip("\n"), id="no final newline"),
    ],
)
def test_how_a_file_was_saved_changes_nothing(tmp_path, name, save):
    documents = restrict_to_format(SAMPLE, name)
    assert read_text(tmp_path, save(serialize_documents(documents, name))) == documents


def test_a_damaged_file_is_read_or_refused_with_its_line(tmp_path, name):
    rng = random.Random(0)
    clean = serialize_documents(restrict_to_format(SAMPLE, name), name)
    fragments = [*'\t\n ()[]{}|*#-_,:."019²', "", "\n\n", "9" * 5000, "null", "\u2028", "#end document\n"]
    refused_count = 0
    for _ in range(300):
        text = clean
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(text))
            text = text[:start] + rng.choice(fragments) + text[start + rng.choice([0, 1, 1, 9]) :]
        log = ReadLog(keep_going=True)
        read_text(tmp_path, text, log=log)
        if log.problems:
            refused_count += 1
            with pytest.raises(InputError) as caught:
                read_text(tmp_path, text)
            assert str(caught.value) == str(log.problems[0])
            assert all(1 <= problem.line <= text.count("\n") + 1 for problem in log.problems)
    assert refused_count > 100
