"""The seven classes on small chains, and the corrections on arbitrary ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll2011.document import Document, Sentence
from conll2011.mentions import EmptyNode, create_mention
from conll2011.metrics import Alignment
from harness.analysis.errors.classes import ErrorClass
from harness.analysis.errors.corrections import apply_corrections
from harness.analysis.errors.documents import classify_alignment
from harness.analysis.errors.key_text import KeyText

SENTENCES = ("he met the cat .", "Ann fed it and she", "saw a dog", "they left")
TEXT = KeyText(Document("story", tuple(Sentence(tuple(text.split())) for text in SENTENCES)), True)
HE, THE_CAT, CAT, ANN, IT, SHE, A_DOG, THEY = (
    (0, 0),
    (2, 3),
    (3, 3),
    (5, 5),
    (7, 7),
    (9, 9),
    (11, 12),
    (13, 13),
)


def classify_chains(key, response, drop_singletons=False):
    return classify_alignment(
        Alignment(tuple(map(tuple, key)), tuple(map(tuple, response))), TEXT, drop_singletons
    )


def list_errors(key, response):
    return [(error.error_class, error.mentions) for error in classify_chains(key, response).errors]


def to_sets(chains):
    return {frozenset(chain) for chain in chains}


@pytest.mark.parametrize(
    ("key", "response", "expected"),
    [
        ([[THE_CAT, IT]], [[IT, THE_CAT]], []),
        ([[THE_CAT, IT]], [[CAT, IT]], [("span_error", (CAT,))]),
        ([[THE_CAT, IT], [ANN, SHE]], [[THE_CAT, ANN, IT, SHE]], [("conflated_entities", (ANN, SHE))]),
        ([[THE_CAT, IT]], [[THE_CAT, IT, A_DOG]], [("extra_mention", (A_DOG,))]),
        ([], [[THE_CAT, A_DOG]], [("extra_entity", (THE_CAT, A_DOG))]),
        ([], [[A_DOG]], [("extra_entity", (A_DOG,))]),
        ([[THE_CAT, IT, A_DOG, THEY]], [[THE_CAT, IT], [A_DOG, THEY]], [("divided_entity", (A_DOG, THEY))]),
        ([[THE_CAT, IT, A_DOG]], [[THE_CAT, IT]], [("missing_mention", (A_DOG,))]),
        ([[ANN, SHE]], [], [("missing_entity", (ANN, SHE))]),
    ],
)
def test_classifies_each_kind_of_difference(key, response, expected):
    assert list_errors(key, response) == expected


def test_the_anchor_is_the_first_mention_that_is_not_a_pronoun():
    (error,) = classify_chains([[HE, ANN, SHE]], [[HE], [ANN, SHE]]).errors
    assert (error.error_class, error.mentions, error.reference) == ("divided_entity", (HE,), ANN)
    assert (error.antecedent, error.distance_bin) == (None, "no antecedent")


def test_an_entity_is_missing_if_only_its_pronouns_are_found():
    assert list_errors([[THE_CAT, IT, A_DOG], [ANN, SHE]], [[ANN, IT, SHE]]) == [
        ("conflated_entities", (IT,)),
        ("divided_entity", (IT,)),
        ("missing_entity", (THE_CAT, A_DOG)),
    ]


def test_a_wrong_antecedent_outside_the_key_is_not_counted_twice():
    assert list_errors([[ANN, SHE]], [[THE_CAT, SHE]]) == [
        ("conflated_entities", (SHE,)),
        ("divided_entity", (SHE,)),
    ]


def test_an_ambiguous_head_is_no_span_error():
    errors = list_errors([[(10, 12), THEY]], [[A_DOG, THEY], [(12, 12), IT]])
    assert "span_error" not in dict(errors)


def test_type_and_distance_are_those_of_the_wrong_link():
    (error,) = classify_chains([[ANN, SHE, THEY]], [[ANN, SHE]]).errors
    assert (error.mention, error.antecedent, error.mention_type) == (THEY, SHE, "pronoun")
    assert (error.distance, error.distance_bin) == (2, "2-3 sentences")


def test_a_repeated_span_is_counted_once():
    assert list_errors([[THE_CAT, IT], [ANN, SHE]], [[THE_CAT, IT, IT], [ANN, IT, SHE]]) == []


def test_a_discontinuous_mention_can_be_a_span_error_and_a_zero_cannot():
    pieces = create_mention([(2, 2), (3, 3), (5, 5)])
    zero = create_mention([], empty_nodes=[EmptyNode(9, 1, 1)], anchor=9)
    assert list_errors([[pieces, IT, zero]], [[(2, 5), IT, SHE]]) == [
        ("span_error", ((2, 5),)),
        ("extra_mention", (SHE,)),
        ("missing_mention", (zero,)),
    ]


def test_correcting_one_class_leaves_the_other_errors():
    result = classify_chains([[THE_CAT, IT, THEY]], [[CAT, IT, A_DOG]])
    corrected = {
        error.error_class: to_sets(apply_corrections(result.key, result.response, [error]))
        for error in result.errors
    }
    assert corrected == {
        "span_error": to_sets([[THE_CAT, IT, A_DOG]]),
        "extra_mention": to_sets([[CAT, IT]]),
        "missing_mention": to_sets([[CAT, IT, A_DOG, THEY]]),
    }


MENTIONS = [
    *(HE, THE_CAT, CAT, (2, 4), ANN, IT, (5, 7), SHE, A_DOG, (12, 12), THEY),
    create_mention([(2, 2), (12, 12)]),
    create_mention([], empty_nodes=[EmptyNode(9, 1, 1)], anchor=9),
]
CLUSTERINGS = st.lists(st.lists(st.sampled_from(MENTIONS), min_size=1, max_size=5), max_size=5)


@given(CLUSTERINGS, CLUSTERINGS, st.booleans())
def test_applying_all_corrections_gives_the_key(key, response, drop_singletons):
    result = classify_chains(key, response, drop_singletons)
    corrected = apply_corrections(result.key, result.response, result.errors)
    assert to_sets(corrected) == to_sets(result.key)
    assert sum(map(len, corrected)) == sum(map(len, result.key))
    assert bool(result.errors) == (to_sets(result.key) != to_sets(result.response))
    assert apply_corrections(result.key, result.response, []) == result.response


@given(CLUSTERINGS, CLUSTERINGS, st.sampled_from([ErrorClass.SPAN_ERROR, ErrorClass.MISSING_MENTION]))
def test_a_partial_correction_repeats_no_span(key, response, error_class):
    result = classify_chains(key, response)
    errors = [error for error in result.errors if error.error_class is error_class]
    spans = [span for chain in apply_corrections(result.key, result.response, errors) for span in chain]
    assert len(spans) == len(set(spans))
