from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conll2011.document import Document, Sentence
from conll2011.mentions import create_mention
from conll2011.metrics import count
from harness.scoring.link_counts import find_target_links
from harness.scoring.links import build_link_scoreboard
from harness.scoring.mention_types import MentionClassifier
from harness.scoring.options import ScoringOptions, resolve_options
from harness.scoring.verdicts import Finding

WORDS = ("so", "Ann", "she", "cats", "they", "Bo", "dogs", "it")
TYPES = ("common-noun", "name", "pronoun", "common-noun", "pronoun", "name", "common-noun", "pronoun")
CATS, THEY, DOGS = (3, 3), (4, 4), (6, 6)

LABELINGS = st.lists(st.integers(0, 3), min_size=len(WORDS), max_size=len(WORDS))


def build_document(chains, name="d", words=WORDS):
    return Document(name, (Sentence(tuple(words)),), tuple(map(tuple, chains)))


def group_tokens(labels):
    return [[(n, n) for n, other in enumerate(labels) if other == label] for label in set(labels) - {0}]


def get_link_counts(key, response, targets=None, **options):
    links = build_link_scoreboard(
        [key], {"r": [response]}, ScoringOptions(**options), targets=[targets or {}]
    )
    return {row.link_class: (row.correct_links, row.key_links, row.response_links) for row in links.rows}


@settings(max_examples=100)
@given(LABELINGS, LABELINGS, st.dictionaries(st.integers(0, 7), st.sampled_from("xy"), min_size=1))
def test_the_counts_equal_an_enumeration_of_pairs(key_labels, response_labels, strata):
    key, response = (build_document(group_tokens(labels)) for labels in (key_labels, response_labels))
    key_pairs, response_pairs = (
        {(a, b) for chain in document.chains for (a, _), (b, _) in combinations(chain, 2)}
        for document in (key, response)
    )
    predicates = {
        "target": lambda pair: any(token in strata for token in pair),
        "target-pronoun": lambda pair: [TYPES[token] for token in pair if token not in strata] == ["pronoun"],
        "all": lambda pair: True,
    }
    for label in strata.values():
        predicates[f"target:{label}"] = lambda pair, label=label: label in map(strata.get, pair)
    for mention_type in TYPES:
        predicates[mention_type] = lambda pair, mention_type=mention_type: TYPES[pair[1]] == mention_type
    sides = key_pairs & response_pairs, key_pairs, response_pairs
    expected = {name: tuple(sum(map(test, side)) for side in sides) for name, test in predicates.items()}

    actual = get_link_counts(key, response, {(token, token): (label,) for token, label in strata.items()})
    assert actual == expected
    blanc = count(key.chains, response.chains)["blanc_coref"]
    assert actual["all"] == (blanc.recall_num, blanc.recall_den, blanc.precision_den)


def test_a_long_chain_is_counted_without_enumerating_its_pairs():
    document = build_document([[(n, n) for n in range(50_000)]], words=["the", "she"] * 25_000)
    counts = get_link_counts(document, document, {(0, 0): ()})
    assert (counts["all"][0], counts["target"][0]) == (50_000 * 49_999 // 2, 49_999)


def test_a_repeated_span_counts_once():
    counts = get_link_counts(
        build_document([[CATS, THEY]]), build_document([[CATS, CATS, THEY], [CATS, DOGS]])
    )
    assert counts["all"] == (1, 1, 1)


def test_links_follow_the_matching():
    pronoun = create_mention([THEY], head=4)
    key = build_document([[create_mention([(2, 3)], head=3), pronoun]])
    response = build_document([[create_mention([CATS], head=3), pronoun]])
    assert get_link_counts(key, response, {(2, 3): ()})["target"] == (0, 1, 0)
    assert get_link_counts(key, response, {(2, 3): ()}, match="head")["target"] == (1, 1, 1)


@pytest.mark.parametrize("text", ["_ _ _ _ _ _ _ _", "der Hund und die Katze sind nicht hier"])
def test_mention_types_need_english_words(text):
    document = build_document([[CATS, THEY]], words=text.split())
    assert list(get_link_counts(document, document, {CATS: ()})) == ["target", "all"]


def test_target_links_are_tested_over_documents_with_holms_correction():
    key = [build_document([[CATS, THEY]], f"d{index}") for index in range(10)]
    responses = {
        "base": [replace(document, chains=()) for document in key],
        "right": key,
        "greedy": [replace(document, chains=((CATS, THEY, DOGS),)) for document in key],
    }
    targets = [{CATS: (), DOGS: ()}] * 10
    links = build_link_scoreboard(key, responses, ScoringOptions(), {"greedy": "right"}, targets)
    rows = {row.arm: row for row in links.rows if row.link_class == "target"}
    assert (rows["greedy"].precision, rows["greedy"].recall) == pytest.approx((100 / 3, 100))
    assert (rows["right"].delta_f1, rows["right"].p_value, rows["right"].p_adjusted) == (
        100,
        2 / 2**10,
        4 / 2**10,
    )
    assert list(map(links.get_finding, links.tests)) == [Finding.BETTER, Finding.WORSE]
    assert "target-link F1 (95% bound" in links.verdict("greedy")


def test_the_links_of_each_target_are_listed():
    key, response = build_document([[(1, 1), CATS, THEY]]), build_document([[CATS, THEY, DOGS]])
    links = find_target_links(key, response, [CATS, (0, 0)], resolve_options(ScoringOptions(), [key]))
    assert links == {CATS: ((THEY,), ((1, 1),), (DOGS,)), (0, 0): ((), (), ())}


@pytest.mark.parametrize(
    ("text", "mention_type"),
    [
        ("[ They ] left", "pronoun"),
        ("so [ I ] left", "pronoun"),
        ("in the [ US ] today", "name"),
        ("[ Ann ] left", "name"),
        ("[ Cats ] chase cats", "common-noun"),
        ('" [ Cats ] chase cats', "common-noun"),
        ("saw [ Ann 's ] cat", "name"),
        ("saw [ Ann 's cat ] .", "common-noun"),
        ("saw [ the mayor of Rome ] .", "common-noun"),
        ("saw [ the Bank of England ] .", "name"),
        ("saw [ Ann , a teacher ] .", "name"),
        ("[ The poor ] wait", "common-noun"),
    ],
)
def test_mention_types_come_from_the_words(text, mention_type):
    tokens = text.split()
    document = build_document([], words=[token for token in tokens if token not in "[]"])
    assert (
        MentionClassifier(document).classify_mention((tokens.index("["), tokens.index("]") - 2))
        == mention_type
    )
