import io

import pytest

from conll2011 import formats
from conll2011.corpus import read_corpus
from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from conll2011.language import check_english, has_penn_tags

WORDS = ("The", "poor", "wait", ".")
PENN = Sentence(WORDS, ("DT", "JJ", "VBP", "."))
OTHER_TAG_SETS = {
    "universal": ("DET", "ADJ", "VERB", "PUNCT"),
    "lower case": ("dt", "jj", "vbp", "."),
    "brown": ("AT", "JJ", "VB", "."),
    "treetagger": ("DT", "JJ", "VVP", "SENT"),
}


def make_document(text):
    return Document("d", (Sentence(tuple(text.split())),))


@pytest.mark.parametrize("tags", OTHER_TAG_SETS.values(), ids=list(OTHER_TAG_SETS))
@pytest.mark.parametrize("name", [n for n in formats.NAMES if "tags" in formats.load_format(n).HOLDS])
def test_other_tag_sets_are_dropped_with_a_note_in_every_format(tmp_path, name, tags):
    document = Document("d", (Sentence(WORDS, tags, chunks=("B-NP", "I-NP", "B-VP", "O")),))
    assert not has_penn_tags(document)
    buffer = io.StringIO()
    formats.load_format(name).write([document], buffer)
    (tmp_path / "a").write_text(buffer.getvalue())
    corpus = read_corpus([tmp_path / "a"])
    assert corpus.documents[0].sentences[0].tags is None
    assert "not Penn Treebank tags" in corpus.notes[0]
    assert read_corpus([tmp_path / "a"], any_tag_set=True).documents[0].sentences[0].tags == tags


@pytest.mark.parametrize(
    ("last_tags", "expected"),
    [
        (PENN.tags, True),
        (("DT", "JN", "VBP", "."), False),
        (OTHER_TAG_SETS["universal"], False),
        (None, False),
    ],
    ids=["penn", "one JN tag", "one universal sentence", "one untagged sentence"],
)
def test_one_other_tag_disqualifies_a_long_document(last_tags, expected):
    assert has_penn_tags(Document("d", (*[PENN] * 100, Sentence(WORDS, last_tags)))) == expected


@pytest.mark.parametrize(
    ("text", "evidence"),
    [
        ("Der Hund sieht die Katze , und er bellt .", "German"),
        ("Le chien voit la lune et il aboie .", "French"),
        ("El perro ve al gato y él ladra .", "Spanish"),
        ("De hond is in het park en hij blaft .", "Dutch"),
        ("Собака видит кошку .", "not in the Latin alphabet"),
        ("他 看见 了 猫 。", "not in the Latin alphabet"),
    ],
)
def test_one_foreign_document_is_refused(text, evidence):
    with pytest.raises(UserError, match=f"the text of d is not English: .*{evidence}"):
        check_english([make_document("She sold them to us . " * 50), make_document(text)])


@pytest.mark.parametrize(
    ("texts", "evidence"),
    [
        (["Der Hund bellt .", "Sie lacht .", "Er ruft ."], "German"),
        (["Mbwa anaona paka ."] * 40, "only 0 of 120"),
    ],
)
def test_short_foreign_documents_are_refused_together(texts, evidence):
    with pytest.raises(UserError, match=f"the text of the corpus is not English: .*{evidence}"):
        check_english(list(map(make_document, texts)))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Thanks",
        "Maria de la Cruz smiled .",
        "V K S Rao",
        "I recommend La Casa del Sol",
        "gr8 pizza lol 10/10",
        "He wrote 猫 and said la vie est belle to her .",
    ],
)
def test_short_and_odd_english_is_accepted(text):
    assert check_english([make_document(text)]) is None


@pytest.mark.parametrize("name", ["gum", "ewt", "litbank", "winobias"])
def test_every_document_of_an_english_corpus_is_accepted(data, name):
    documents = read_corpus([data / name], chains_only=True).documents
    assert documents
    check_english(documents)
