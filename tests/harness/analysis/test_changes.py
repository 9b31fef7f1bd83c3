import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll2011.metrics import count
from harness.analysis.changes import find_link_changes

A, B, C, D = ((n, n) for n in range(4))


def list_change_kinds(key, old, new):
    return [(change.mention, change.kind) for change in find_link_changes(key, old, new)]


@pytest.mark.parametrize(
    ("key", "old", "new", "expected"),
    [
        pytest.param([(A, B)], [], [(A, B)], [(B, "repaired")], id="found"),
        pytest.param([(A, B)], [(A, B)], [], [(B, "broken")], id="lost"),
        pytest.param([], [], [(A, B)], [(B, "broken")], id="spurious"),
        pytest.param([], [(A, B)], [], [(B, "repaired")], id="withdrawn"),
        pytest.param([(A, C)], [(B, C)], [(A, C)], [(C, "repaired")], id="corrected"),
        pytest.param([], [(A, C)], [(B, C)], [(C, "moved")], id="still wrong"),
        pytest.param([(A, C)], [(A, C)], [(A, B, C)], [(B, "broken")], id="a wrong mention breaks one link"),
        pytest.param([(A, B, C)], [(A, C)], [(A, B, C)], [(B, "repaired"), (C, "moved")], id="inserted"),
        pytest.param([(A, B, C, D)], [(A, B), (C, D)], [(A, B, C, D)], [(C, "repaired")], id="merged"),
        pytest.param([(A,)], [], [(A,)], [(A, "singleton")], id="singleton"),
        pytest.param([(A, B)], [(A, B), (C, D)], [(D, C), (B, A)], [], id="order"),
        pytest.param([(A, B)], [(A, B)], [(A, B, B), (A,)], [], id="repeats"),
    ],
)
def test_kinds(key, old, new, expected):
    assert list_change_kinds(key, old, new) == expected


def test_a_change_names_all_three_antecedents():
    (change,) = find_link_changes(((A, D),), ((B, D),), ((C, D),))
    assert (change.old, change.new, change.gold) == (("wrong", B), ("wrong", C), ("correct", A))


SPANS = [(first, first + length) for first in range(4) for length in range(2)]
clusterings = st.dictionaries(st.sampled_from(SPANS), st.integers(0, 3)).map(
    lambda chain_of: tuple(
        tuple(span for span in chain_of if chain_of[span] == chain) for chain in set(chain_of.values())
    )
)


@given(clusterings, clusterings, clusterings)
def test_the_changes_add_up_to_the_change_in_muc(key, old, new):
    before, after = (count(key, side, ["muc"])["muc"] for side in (old, new))
    changes = find_link_changes(key, old, new)

    def count_gain(status):
        return sum((change.new.status == status) - (change.old.status == status) for change in changes)

    assert count_gain("correct") == after.precision_num - before.precision_num
    assert count_gain("correct") + count_gain("wrong") == after.precision_den - before.precision_den


@given(clusterings, clusterings, clusterings)
def test_every_change_of_chains_is_listed(key, old, new):
    assert bool(find_link_changes(key, old, new)) == (set(map(frozenset, old)) != set(map(frozenset, new)))


@given(clusterings, clusterings, clusterings)
def test_undoing_a_repair_breaks_the_link(key, old, new):
    opposite = {"repaired": "broken", "broken": "repaired"}
    assert list_change_kinds(key, new, old) == [
        (span, opposite.get(kind, kind)) for span, kind in list_change_kinds(key, old, new)
    ]
