import csv

import pytest

from conll2011.document import Sentence
from j2n.commands.study import main
from j2n.semantics.missing_noun import Nominal, predict_missing_nouns
from j2n.tagger import Hit, Number, Reading


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She was the [wisest] and the very best of all our teachers .", "teacher"),
        ("The fleet sailed on the [fifth] of May .", "day"),
        ("The door is shut , said the [other] .", "person"),
        ("Even the [best] of us need a map .", "person"),
        ("On one side is a lake , and on the [other] a forest .", "side"),
    ],
)
def test_constructions_give_the_noun(text, expected):
    token = next(index for index, word in enumerate(text.split()) if word.startswith("["))
    sentence = Sentence(tuple(word.strip("[]") for word in text.split()))
    assert predict_missing_nouns([Nominal(sentence, Hit(0, token, Reading.ELIDED, Number.SINGULAR))]) == [
        expected
    ]


def test_the_study_beats_the_preceding_noun(data, tmp_path):
    main(["nouns", str(data / "litbank"), "--out", str(tmp_path)])
    baseline_row, model_row = csv.DictReader((tmp_path / "nouns.csv").read_text().splitlines())
    assert float(model_row["score"]) > float(baseline_row["score"])
