import pytest

from conll2011.document import Dependency, Document, Sentence
from conll2011.mentions import EmptyNode, create_mention
from conll2011.metrics import align_mentions, count, count_alignment, get_metric_variant, score

# Word 2 governs the other words.
SENTENCE = Sentence(tuple("abcdefgh"), dependencies=tuple(Dependency(h, "dep") for h in (2, 2, -1, *[2] * 5)))


def create_span(first, last=None, head=None):
    return create_mention([(first, last or first)], head=first if head is None else head)


def create_zero(previous_token, *dependencies):
    node = EmptyNode(previous_token, 0, 1)
    pairs = [tuple(dependency.split(":")) for dependency in dependencies]
    return create_mention([], head=node, empty_nodes=[node], head_dependencies=pairs, anchor=previous_token)


def align_chains(key, response, *, declares_heads=True, **options):
    key_document = Document("d", (SENTENCE,), key, declares_heads=declares_heads)
    return align_mentions(key_document, Document("d", (SENTENCE,), response), **options)


PRONOUN = create_span(7)
KEY = ((create_span(0, 3, head=2), PRONOUN),)


@pytest.mark.parametrize(
    ("mention", "matches"),
    [
        (create_span(0, 3, head=2), {"exact", "partial", "head"}),
        (create_span(0, 3, head=1), {"exact", "partial"}),
        (create_span(1, 2, head=2), {"partial", "head"}),
        (create_span(1, 4, head=2), {"head"}),
        (create_span(0, 1, head=1), set()),
        (create_mention([(0, 0), (2, 3)], head=2), {"partial", "head"}),
        ((1, 4), {"head"}),
        (create_mention([(0, 3)], variant="cut"), set()),
    ],
)
@pytest.mark.parametrize("match", ["exact", "partial", "head"])
def test_matching_rules(mention, matches, match):
    alignment = align_chains(KEY, ((mention, PRONOUN),), match=match)
    assert (alignment.response == alignment.key) == (match in matches)
    assert count_alignment(alignment)["muc"].f1 == (match in matches)


def test_a_span_without_a_head_takes_that_of_the_equal_key_mention():
    key = ((create_span(0, 3, head=1), PRONOUN),)
    assert count_alignment(align_chains(key, (((0, 3), (7, 7)),), match="head"))["muc"].f1 == 1


def test_a_key_without_heads_gives_both_sides_the_heads_of_its_trees():
    response = ((create_span(1, 4, head=4), PRONOUN),)
    alignment = align_chains((((0, 3), (7, 7)),), response, declares_heads=False, match="head")
    assert alignment.response == (((0, 3), (7, 7)),)


def test_a_plain_span_implies_the_empty_nodes_between_its_words():
    key = ((create_mention([(0, 3)], head=2, empty_nodes=[EmptyNode(1, 0, 1)]), PRONOUN),)
    assert count_alignment(align_chains(key, (((0, 3), (7, 7)),)))["muc"].f1 == 1
    assert count_alignment(align_chains(key, KEY))["muc"].f1 == 0


def test_alignment_prefers_the_larger_overlap_then_the_earlier_mention():
    smaller, earlier, later = (create_span(*span, head=2) for span in [(2, 2), (0, 2), (1, 3)])
    alignment = align_chains(KEY, ((smaller,), (later,), (earlier,)), match="head")
    assert alignment.key_mentions == {earlier: KEY[0][0]}


def test_singletons_are_dropped_before_they_can_take_a_match():
    response = ((KEY[0][0],), (create_span(2), PRONOUN))
    for drop_singletons, expected in (True, 1), (False, 0):
        alignment = align_chains(KEY, response, match="head", drop_singletons=drop_singletons)
        assert count_alignment(alignment)["muc"].f1 == expected


@pytest.mark.parametrize(
    ("zero", "matches"),
    [
        (create_zero(4, "3:nsubj"), {"dependent", "linear"}),
        (create_zero(5, "3:nsubj"), {"dependent"}),
        (create_zero(5, "3:obj"), {"dependent"}),
        (create_zero(5, "1:nsubj"), set()),
        (create_zero(4), {"dependent", "linear"}),
        (create_zero(5), set()),
    ],
)
@pytest.mark.parametrize("zero_match", ["dependent", "linear"])
def test_zero_alignment(zero, matches, zero_match):
    antecedent = create_span(0)
    key = ((antecedent, create_zero(4, "3:nsubj")),)
    counts = count_alignment(align_chains(key, ((antecedent, zero),), zero_match=zero_match))
    correct_count = int(zero_match in matches)
    assert counts["zero"] == counts["muc"] == (correct_count, 1, correct_count, 1)


def test_a_zero_at_the_position_of_one_aligned_elsewhere_matches_nothing():
    key = ((create_zero(4, "3:nsubj"),),)
    alignment = align_chains(key, ((create_zero(4, "1:obj"),), (create_zero(5, "3:nsubj"),)))
    assert [chain == key[0] for chain in alignment.response] == [False, True]


def test_a_zero_linked_to_the_wrong_chain_is_an_error_of_recall_and_precision():
    first, second, zero = create_span(0), create_span(1), create_zero(4, "3:nsubj")
    alignment = align_chains(((first, zero), (second,)), ((first,), (second, zero)))
    assert count_alignment(alignment)["zero"] == (0, 1, 0, 1)


@pytest.mark.parametrize("match", ["exact", "partial", "head"])
def test_mor_counts_shared_nodes_under_every_matching(match):
    response = ((create_span(2, 5), PRONOUN, create_span(3)),)
    assert count_alignment(align_chains(KEY, response, match=match))["mor"] == (3, 5, 3, 6)


def test_repeated_spans_follow_the_scorer_of_the_key():
    a, b, c = map(create_span, (0, 1, 2))
    key, response = ((a, b, c),), ((a, b), (b, c))
    assert count_alignment(align_chains(key, response))["muc"] == (1, 2, 2, 2)
    assert count_alignment(align_chains(key, response, declares_heads=False))["muc"] == (1, 2, 1, 1)


def test_corefud_blanc_keeps_a_link_type_that_only_the_response_has():
    counts = count((((0, 0), (1, 1), (2, 2)),), (((0, 0), (1, 1)), ((2, 2),)))
    scores = [score(get_metric_variant("blanc", corefud_rules), counts) for corefud_rules in (False, True)]
    assert scores == pytest.approx([0.5, 0.25])
