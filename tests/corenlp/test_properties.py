import pytest

from conll2011.errors import UserError
from corenlp.properties import SIEVES, validate_properties
from corenlp.resolution import ResolutionStep

THRESHOLDS = "coref.statistical.pairwiseScoreThresholds"


@pytest.mark.parametrize(
    ("resolver", "name", "value", "expected"),
    [
        ("dcoref", "dcoref.sievePasses", "PronounMatch, MarkRole", "PronounMatch,MarkRole"),
        ("dcoref", "dcoref.sievePasses", ["-PronounMatch", "-MarkRole"], ",".join(SIEVES[1:-1])),
        ("dcoref", "dcoref.maxdist", -1, "-1"),
        ("dcoref", "dcoref.postprocessing", False, "false"),
        ("neural", "coref.neural.greedyness", " .50", "0.5"),
        ("statistical", THRESHOLDS, [0, 0.2, 0.3, 1], "0.0,0.2,0.3,1.0"),
    ],
)
def test_values_are_normalized_idempotently(resolver, name, value, expected):
    assert validate_properties(resolver, {name: value}) == {name: expected}
    assert validate_properties(resolver, {name: expected}) == {name: expected}


@pytest.mark.parametrize(
    ("resolver", "name"),
    [
        ("dcoref", "dcoref.maxDist"),
        ("dcoref", "dcoref.mentionFinder"),
        ("dcoref", "annotators"),
        ("neural", "coref.neural.modelPath"),
        ("neural", "dcoref.maxdist"),
        ("mine.py:resolve", "dcoref.maxdist"),
    ],
)
def test_a_property_outside_the_allowlist_is_rejected(resolver, name):
    with pytest.raises(UserError, match=f"does not accept the property '{name}'; expected"):
        validate_properties(resolver, {name: "1"})


@pytest.mark.parametrize(
    ("resolver", "name", "value"),
    [
        ("dcoref", "dcoref.sievePasses", "AliasMatch"),
        ("dcoref", "dcoref.sievePasses", "MarkRole,-PronounMatch"),
        ("dcoref", "dcoref.sievePasses", [f"-{sieve}" for sieve in SIEVES]),
        ("dcoref", "dcoref.sievePasses", ""),
        ("dcoref", "dcoref.maxdist", -2),
        ("dcoref", "dcoref.maxdist", 2**31),
        ("dcoref", "dcoref.maxdist", "1\n2"),
        ("dcoref", "dcoref.postprocessing", "yes"),
        ("neural", "coref.neural.greedyness", "nan"),
        ("neural", "coref.neural.greedyness", 1.5),
        ("statistical", THRESHOLDS, "0.1,0.2"),
    ],
)
def test_an_invalid_value_is_rejected_with_the_property_name(resolver, name, value):
    with pytest.raises(UserError, match=f"property {name}: expected .*, got"):
        ResolutionStep(resolver, overrides={name: value})


def test_the_listed_sieves_are_the_default_of_dcoref(resolve, story):
    assert resolve(story, overrides={"dcoref.sievePasses": SIEVES}) == resolve(story)
