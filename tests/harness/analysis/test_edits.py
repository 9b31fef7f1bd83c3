from dataclasses import replace

import pytest

from conll2011.document import Entity
from harness.analysis.edits import count_edits, find_edits
from harness.runs.comparison import Arm

TREE = "(TOP (S (NP Rain) (VP fell) .))"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, []),
        ({"words": ("Snow", "fell", ".")}, [(0, "words", "Rain", "Snow")]),
        ({"tags": ("NN", "NN", ".")}, [(1, "tags", "VBD", "NN")]),
        ({"animate": frozenset({0})}, [(0, "animacy", "", "animate")]),
        ({"entities": (Entity(0, 0, "PERSON"),)}, [(None, "entities", "", "PERSON 0-0 Rain")]),
        ({"entities": ()}, []),
        ({"speakers": ("Ann",) * 3}, [(None, "speakers", "-", "Ann")]),
        ({"parse": ("(X*", "*", "*)")}, [(None, "trees", TREE, "(X Rain fell .)")]),
    ],
)
def test_each_layer_is_compared(comparison, changes, expected):
    *others, rain = comparison.baseline.documents
    edited = replace(rain, sentences=(rain.sentences[0], replace(rain.sentences[1], **changes)))
    result = replace(comparison, arms=(comparison.baseline, Arm("edited", (*others, edited))))
    assert find_edits(result) == {"edited": [(2, 1, *edit) for edit in expected]}


def test_edits_are_counted_by_layer(comparison):
    assert count_edits(comparison) == [
        ("mine+agree", "tags", 1, 1, 1),
        ("mine+agree", "animacy", 1, 1, 1),
        ("mine+agree", "trees", None, 1, 1),
        ("mine+nns", "tags", 2, 2, 2),
    ]
