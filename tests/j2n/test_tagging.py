import numpy as np
import pytest

from conll2011.document import Sentence
from conll2011.errors import UserError
from j2n import registry
from j2n.tagger import Hit, Number, Reading
from j2n.tagging import run_tagger

SENTENCES = [Sentence(("The", "poor", "are", "here"), ("DT", "JJ", "VBP", "RB"))]


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (None, "returned None"),
        (3, "returned 3; expected a list"),
        ("", "returned ''; expected a list"),
        ([(False, True)], "got a bool"),
        ([Hit(0, 1, confidence=10**400)], "too large"),
        ([1], "expected a Hit or a pair"),
        (["ab"], "expected a Hit or a pair"),
        ([(1, 0)], r"sentence must be in \[0, 0\], got 1"),
        ([(0, 4)], r"token must be in \[0, 3\]"),
        ([(0, -1)], r"token must be in \[0, 3\]"),
        ([(0, 1.0)], "integer"),
        ([(0, 1, "folk")], "'folk' is not a valid Reading"),
        ([Hit(0, 1, confidence=float("nan"))], r"confidence must be in \[0, 1\], got nan"),
    ],
)
def test_invalid_result_is_an_error(result, message):
    with pytest.raises(UserError, match=f"the tagger lambda .*{message}"):
        run_tagger(registry.load(lambda sentences: result), SENTENCES)


def test_hits_are_sorted_deduplicated_and_classified():
    result = [(0, 3, "abstract"), (np.int64(0), np.int64(1)), (0, 1, "elided")]
    first, second = run_tagger(registry.load(lambda sentences: result), SENTENCES)
    assert first == Hit(0, 1, Reading.PEOPLE, Number.PLURAL)
    assert type(first.token) is int
    assert second.reading is Reading.ABSTRACT
    assert second.number is None


def test_plugin_cannot_modify_the_callers_list():
    sentences = list(SENTENCES)
    assert run_tagger(registry.load(lambda argument: argument.clear() or []), sentences) == []
    assert sentences == SENTENCES


@pytest.mark.parametrize("tags", [("DET", "ADJ", "AUX", "ADV"), ("dt", "jj", "vbp", "rb")])
def test_non_penn_tags_never_reach_a_tagger(tags):
    sentences = [Sentence(SENTENCES[0].words, tags)]
    with pytest.raises(UserError, match=f"linear needs Penn Treebank tags, got {tags[0]}"):
        run_tagger(registry.load("linear"), sentences)
    received = []
    run_tagger(registry.load(lambda argument: received.extend(argument) or []), sentences)
    assert received == [Sentence(SENTENCES[0].words)]
