from dataclasses import replace

from harness.analysis.targets import find_targets
from harness.runs.comparison import Retag
from j2n.tagger import Hit


def test_targets_are_the_phrases_headed_by_a_word_that_any_arm_retagged(comparison):
    assert [set(spans) for spans in find_targets(comparison)] == [{(0, 1), (1, 1)}, {(3, 4), (4, 4)}, set()]


def test_a_mention_of_one_response_is_a_target_for_every_arm(comparison):
    key = tuple(replace(document, chains=()) for document in comparison.key)
    assert (0, 1) in find_targets(replace(comparison, key=key))[0]


def test_a_phrase_with_a_retagged_modifier_is_no_target(comparison):
    arm = replace(comparison.arms[2], retags=(Retag(1, Hit(0, 0)),))
    assert list(find_targets(replace(comparison, arms=(comparison.baseline, arm)))[1]) == [(0, 0)]


def test_substitutions_replace_the_retags_as_targets(comparison, substitution):
    first, *others = find_targets(replace(comparison, substitutions=(substitution,)))
    assert (list(first), others) == ([(0, 1)], [{}, {}])


def test_link_scores_have_a_class_for_each_stratum_and_animacy_list(comparison, substitution):
    links = replace(comparison, substitutions=(substitution,)).links.set_index(["class", "arm"])
    labelled_classes = [name for name in links.index.levels[0] if name.startswith("target:")]
    assert sorted(name.split(":")[-1] for name in labelled_classes) == ["animacy=animate", "people"]
    for name in ["target", *labelled_classes]:
        assert list(links.loc[name].recall) == [0, 100, 100]
