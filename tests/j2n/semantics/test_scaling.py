"""The work per token must not grow with the sentence length. Work is counted in executed lines, not timed."""

import sys

import pytest

from conll2011.document import Dependency, Sentence
from j2n.semantics.missing_noun import Nominal, predict_missing_nouns
from j2n.semantics.modifiers import find_attributive_adjectives
from j2n.semantics.roles.features import extract_argument_features, find_candidate_arguments
from j2n.semantics.roles.svm import SvmLabeller
from j2n.semantics.roles.syntax import Tree
from j2n.tagger import Hit, Number, Reading


def count_executed_lines(function, argument):
    line_count = 0

    def trace_lines(frame, event, value):
        nonlocal line_count
        line_count += 1
        return trace_lines

    previous_trace = sys.gettrace()
    sys.settrace(trace_lines)
    try:
        function(argument)
    finally:
        sys.settrace(previous_trace)
    return line_count


def assert_linear(function, size):
    function(size)  # Fill the caches.
    assert count_executed_lines(function, 2 * size) < 2.5 * count_executed_lines(function, size)


def test_attributive_search_is_linear():
    def find_in_run(size):
        sentence = Sentence(("tall",) * size + ("tower",) * size, ("JJ",) * size + ("NN",) * size)
        assert find_attributive_adjectives(sentence) == dict.fromkeys(range(size), 2 * size - 1)

    assert_linear(find_in_run, 200)


def test_missing_noun_search_is_linear():
    def predict_in_list(size):
        sentence = Sentence(("the", "tallest", ",") * size, ("DT", "JJS", ",") * size)
        hits = [Hit(0, 3 * index + 1, Reading.ELIDED, Number.SINGULAR) for index in range(size)]
        assert predict_missing_nouns([Nominal(sentence, hit) for hit in hits]) == ["thing"] * size

    assert_linear(predict_in_list, 100)


@pytest.mark.parametrize("shape", ["flat", "deep"])
def test_role_features_are_linear(shape):
    frames = SvmLabeller.load().frames

    def extract_all_features(size):
        heads = [-1, *([0] * (size - 1) if shape == "flat" else range(size - 1))]
        dependencies = tuple(Dependency(head, "conj") for head in heads)
        tree = Tree(Sentence(("attack",) * size, ("NN",) * size, dependencies=dependencies))
        for predicate in range(0, size, 10):
            for token in find_candidate_arguments(tree, predicate):
                extract_argument_features(tree, predicate, "attack.01", token, frames)

    assert_linear(extract_all_features, 200)
