import pickle
from dataclasses import replace

import pytest

from conll2011.document import Document, Sentence
from conll2011.mentions import EmptyNode, create_mention
from harness import Comparison
from harness.runs.comparison import Arm
from harness.scoring.options import ScoringOptions

WORDS = ("the", "old", "kettle", "and", "lid", "broke", "it")
KETTLE, IT = create_mention([(0, 2)], head=2), create_mention([(6, 6)], head=6)


def compare_chains(key, old, new, match):
    key_document, *documents = (Document("d", (Sentence(WORDS),), chains) for chains in (key, old, new))
    arms = tuple(Arm(name, (document,)) for name, document in zip(["old", "new"], documents, strict=True))
    return Comparison((key_document,), arms, options=ScoringOptions(match=match))


@pytest.mark.parametrize(("match", "expected"), [("exact", ["broken"]), ("partial", []), ("head", [])])
def test_a_shorter_span_is_a_change_only_under_exact_matching(match, expected):
    shorter = create_mention([(1, 2)], head=2)
    result = compare_chains(((KETTLE, IT),), ((KETTLE, IT),), ((shorter, IT),), match)
    assert list(result.changes.change) == expected
    assert result.changed["new"] == (0,) * len(expected)


@pytest.mark.parametrize(("match", "expected"), [("exact", []), ("head", ["broken"])])
def test_another_head_is_a_change_only_under_head_matching(match, expected):
    other_head = create_mention([(0, 2)], head=0)
    result = compare_chains(((KETTLE, IT),), ((KETTLE, IT),), ((other_head, IT),), match)
    assert list(result.changes.change) == expected


def test_changes_quote_discontinuous_and_zero_mentions():
    node = EmptyNode(5, 0, 1)
    chain = (
        create_mention([(0, 0), (4, 4)], head=4),
        create_mention([], head=node, empty_nodes=[node], anchor=5),
    )
    changes = compare_chains((chain,), (), (chain,), "head").changes
    assert changes[["change", "mention", "new_antecedent"]].values.tolist() == [
        ["repaired", "∅", "the … lid"]
    ]


def test_every_table_compares_an_arm_with_its_own_baseline(comparison):
    baseline, agree, nns = comparison.arms
    result = replace(comparison, arms=(baseline, agree, replace(nns, baseline=agree.name)))
    pair = replace(comparison, arms=(agree, nns))
    for name in ("changes", "retags", "edits", "breakdowns"):
        actual, expected = (getattr(run, name).query("arm == 'mine+nns'") for run in (result, pair))
        assert len(actual) > 0
        assert actual.to_csv(index=False) == expected.to_csv(index=False)
    assert result.changed["mine+nns"] == (1,)
    assert result.scoreboard.tests["mine+nns"].delta == pair.scoreboard.tests["mine+nns"].delta


def test_a_comparison_can_be_pickled_with_its_cached_results(comparison):
    expected = comparison.render()
    assert pickle.loads(pickle.dumps(comparison)).render() == expected
