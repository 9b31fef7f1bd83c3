from itertools import islice, repeat

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from j2n.text.prose import MAX_SENTENCE_LENGTH, split_prose
from j2n.text.sentences import split_tokenized


def format_split(text):
    return " | ".join(" ".join(located.sentence.words) for located in split_prose([text], ""))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The poor can't, won’t and cannot.", "The poor ca n't , wo n’t and can not ."),
        ("The poor's lot, the dogs' bowl, O'Brien’s", "The poor 's lot , the dogs ' bowl , O'Brien ’s"),
        ("the cafe\u0301’s poor", "the cafe\u0301 ’s poor"),
        ("I'M SURE THEY DON'T", "I 'M SURE THEY DO N'T"),
        ("the rich—and the poor--all well-off", "the rich — and the poor -- all well - off"),
        ("e-mail AT&T $1,000.50 at 9:30 (5%)", "e-mail AT&T $ 1,000.50 at 9:30 ( 5 % )"),
        (
            "See https://example.org/a?b=1. Or a.b@example.org.",
            "See https://example.org/a?b=1 . | Or a.b@example.org .",
        ),
        ("_The poor_, **the rich**, snake_case, 2*3", "The poor , the rich , snake_case , 2 * 3"),
        ("the nai\u0308ve\u00a0and home\u00adless", "the nai\u0308ve and home\u00adless"),
        (
            "Mr. J. Smith, e.g. in No. 5, said no. So did I. Good.",
            "Mr. J. Smith , e.g. in No. 5 , said no . | So did I . | Good .",
        ),
        ("The U.S. Army is in the U.S. They stay.", "The U.S. Army is in the U.S. | They stay ."),
        ("“Why?” asked Tom. “Go. Now!” He went.", "“ Why ? ” asked Tom . | “ Go . | Now ! ” | He went ."),
        ('He said "no." "Yes," I said.', 'He said " no . " | " Yes , " I said .'),
        ("_It ended._ Wait... no. Yes.Then", "It ended . | Wait ... no . | Yes . | Then"),
        ("i think so. the poor agree", "i think so . | the poor agree"),
        ("They spoke of the\nFrench and the\r\npoor.", "They spoke of the French and the poor ."),
        ("Help the poor\n \nchildren play", "Help the poor | children play"),
        ("HELP FOR THE POOR\nCity staff met.", "HELP FOR THE POOR | City staff met ."),
        ("Helping the Poor\nCity staff met.", "Helping the Poor | City staff met ."),
        ("ALL OF THE POOR\nPEOPLE LEFT.", "ALL OF THE POOR PEOPLE LEFT ."),
        ("Help for the poor\nThe city met.", "Help for the poor | The city met ."),
        ("# On the poor\nmany agree", "# On the poor | many agree"),
        ("- the poor\n- the rich", "- the poor | - the rich"),
        (" \n\n_\n", ""),
    ],
)
def test_tokens_and_sentence_boundaries(text, expected):
    assert format_split(text) == expected


FRAGMENTS = [
    "The",
    "poor",
    "n't",
    "’s",
    "Mr.",
    ".",
    "?",
    "”",
    '"',
    "_",
    "*",
    "#",
    "-",
    "é",
    "😀",
    " ",
    "\n",
    "\r",
    "1",
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=40).map("".join)


@pytest.mark.parametrize("split_text", [split_prose, split_tokenized])
@given(text=TEXTS)
def test_offsets_are_exact_and_no_letter_is_lost(split_text, text):
    end, kept = 0, ""
    for located in split_text([text], ""):
        for token, word in enumerate(located.sentence.words):
            assert located.starts[token] >= end
            start, end = located.get_span(token)
            assert text[start:end] == word
            kept += word
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


@given(text=TEXTS)
def test_chunk_boundaries_do_not_affect_the_result(text):
    text += "\n"
    lines = [line + "\n" for line in text.split("\n")[:-1]]
    assert list(split_prose(lines, "")) == list(split_prose([text], ""))


def test_unterminated_text_streams():
    sentences = islice(split_prose(repeat("and so on\n"), ""), 3)
    assert [len(located.sentence) for located in sentences] == [MAX_SENTENCE_LENGTH] * 3


def test_line_numbers_and_indices():
    assert [(s.index, s.line) for s in split_prose(["One. Two\nlines.\n\nThree."], "")] == [
        (0, 1),
        (1, 1),
        (2, 4),
    ]
    first, second = split_tokenized(["Mr. A . B .\n\n  _c_\td\n"], "")
    assert first.sentence.words == ("Mr.", "A", ".", "B", ".")
    assert (second.sentence.words, second.index) == (("_c_", "d"), 2)


def test_agreement_with_gum(data):
    """Compare with GUM's development and test documents, with their paragraphs reconstructed."""
    splits = dict(line.split() for line in (data / "gum/splits.tsv").read_text().splitlines())
    text, starts, spans = "", set(), set()
    for name in (name for name, split in splits.items() if split in ("dev", "test")):
        source = (data / f"gum/coref/ontogum/conllu/{name}.conllu").read_text(encoding="utf-8")
        for sentence in conllu.parse(source, fields=("id", "form")):
            text += "\n\n" if {"newpar", "newdoc id"} & set(sentence.metadata) else " "
            starts.add(end := len(text))
            text += sentence.metadata["text"]
            for token in sentence.filter(id=lambda number: isinstance(number, int)):
                if (start := text.find(token["form"], end)) >= 0:
                    spans.add((start, end := start + len(token["form"])))

    def compute_f1(key, response):
        return 2 * len(key & response) / (len(key) + len(response))

    sentences = list(split_prose([text], ""))
    assert (
        compute_f1(spans, {s.get_span(token) for s in sentences for token in range(len(s.sentence))}) > 0.99
    )
    assert compute_f1(starts, {s.starts[0] for s in sentences}) > 0.97
