"""Explanations of the real resolvers' decisions."""

from dataclasses import replace

import pytest

from conll2011.document import Document, Sentence
from conll2011.trees import read_tree
from harness import ArmSpec, Comparison
from harness.analysis.decisions.dcoref import DcorefRules
from harness.analysis.decisions.history import LinkHistory
from harness.analysis.decisions.pairs import get_explainer
from harness.corpora.packaged import load_sample

THEY = "(S (NP (PRP They)) (VP (VBD left)) (. .))"
FILLER = "(S (VP (VB Wait)) (. .))"
SUBJECT = (0, 1)


def create_document(name, subject, *trees):
    """Return a document whose key links its first two words to the first word of its last sentence."""
    sentences = []
    for tree in (f"(S {subject} (VP (VBD suffered)) (. .))", *trees):
        parse, words = read_tree(tree)
        tags = tuple(leaf.split()[0] for leaf in tree.split("(") if ")" in leaf)
        sentences.append(Sentence(words, tags, parse, entities=()))
    pronoun = sum(map(len, sentences[:-1]))
    return Document(name, tuple(sentences), ((SUBJECT, (pronoun, pronoun)),))


def explain_key_link(comparison, arm_name, index=0):
    ((antecedent, mention),) = comparison.key[index].chains
    explainer = get_explainer(comparison, comparison.get_arm(arm_name), index)
    return explainer.explain_pair(mention, antecedent, lambda span: f"<{span[0]}-{span[1]}>")


@pytest.fixture(scope="module")
def adjective_comparison(compare):
    documents = [create_document(word, f"(NP (DT The) (JJ {word}))", THEY) for word in ("gifted", "poor")]
    return compare(documents, taggers=["linear"], rewrites=["nn", "agree"])


def test_explains_the_gifted_in_every_arm(adjective_comparison):
    rows = adjective_comparison.decisions.query("document == 'gifted'").set_index("arm")
    assert rows.is_linked.to_dict() == {"baseline": False, "linear+nn": False, "linear+agree": True}
    assert rows.explanation["baseline"] == (
        "“They” is not linked to “The gifted”: PronounMatch's animacy agreement test fails: "
        "“They” is animate, but “The gifted” is inanimate (dcoref lists “gifted” as inanimate)."
    )
    assert rows.failed_tests["linear+nn"] == "number animacy"
    assert rows.sieve["linear+agree"] == "PronounMatch"
    assert "number plural, gender unknown, animacy animate" in rows.antecedent_features["linear+agree"]


def test_a_change_has_its_features_and_its_sieve_or_failed_test(adjective_comparison):
    rows = adjective_comparison.changes.set_index(["arm", "document"])
    broken, repaired = rows.loc["linear+nn", "poor"], rows.loc["linear+agree", "gifted"]
    assert (broken.old_sieve, broken.changed_features, broken.failed_tests) == (
        "PronounMatch",
        "number",
        "number",
    )
    assert "number went from unknown to singular" in broken.explanation
    assert "“They” is plural, but “The poor” is singular" in broken.explanation
    assert repaired.new_sieve == "PronounMatch"
    assert "animacy went from inanimate to animate" in repaired.explanation


def test_explanations_get_all_corpus_words_through_quote(adjective_comparison):
    explanation = explain_key_link(adjective_comparison, "linear+nn").explanation
    assert "<0-1>" in explanation
    assert "gifted" not in explanation


def test_a_saved_run_has_the_same_explanations(adjective_comparison, tmp_path):
    adjective_comparison.save(tmp_path)
    assert Comparison.load(tmp_path).decisions.equals(adjective_comparison.decisions)
    assert {"sieves.csv", "decisions.csv"} <= {path.name for path in tmp_path.iterdir()}


def test_a_run_without_traces_has_no_explanations(adjective_comparison):
    result = replace(
        adjective_comparison, arms=tuple(replace(a, traces=()) for a in adjective_comparison.arms)
    )
    assert result.changes.explanation.isna().tolist() == [True, True]
    assert result.sieves.empty and result.decisions.empty


def test_counts_the_links_of_each_sieve(adjective_comparison):
    rows = adjective_comparison.sieves.query("sieve == 'PronounMatch'")
    assert rows.links.tolist() == rows.correct_links.tolist() == [1, 0, 2]
    wrong_key = tuple(replace(document, chains=()) for document in adjective_comparison.key[:1])
    result = replace(adjective_comparison, key=(*wrong_key, adjective_comparison.key[1]))
    assert result.sieves.precision.dropna().tolist() == [100, 50]


def test_names_the_tests_other_than_agreement(run_arms):
    plural = "(NP (DT The) (NNS workers))"
    comparison = run_arms(
        ArmSpec("omitted", properties={"dcoref.sievePasses": "-PronounMatch"}),
        ArmSpec("near", properties={"dcoref.maxdist": "0"}),
        documents=[
            create_document("adjacent", plural, THEY),
            create_document("distant", plural, FILLER, FILLER, FILLER, THEY),
            create_document("misparsed", "(NP (DT The) (JJ gifted) (NN finish))", THEY),
            create_document("speaker", plural, THEY.replace("They", "We")),
        ],
    )
    decisions = [explain_key_link(comparison, "baseline", index) for index in range(4)]
    assert [decision.failed_tests for decision in decisions] == [
        (),
        ("distance",),
        ("mention_detection",),
        (),
    ]
    assert "it detected <0-2>, with head <2-2>" in decisions[2].explanation
    assert decisions[3].explanation.endswith("the trace does not record why.")
    assert explain_key_link(comparison, "omitted").failed_tests == ("sieve_omitted",)
    assert explain_key_link(comparison, "near").failed_tests == ("distance",)


def test_a_learned_resolver_shows_its_links_and_no_cause(run_arms):
    documents = [create_document("workers", "(NP (DT The) (NNS workers))", THEY)]
    comparison = run_arms(baseline=ArmSpec("baseline", resolver="statistical"), documents=documents)
    decision = explain_key_link(comparison, "baseline")
    assert (decision.explanation, decision.sieve) == ("The resolver linked <4-4> to <0-1>.", None)
    assert comparison.sieves[["links", "correct_links"]].values.tolist() == [[1, 1]]


def test_no_test_rejects_a_link_that_dcoref_made(run_arms):
    (arm,) = run_arms(documents=load_sample().documents).arms
    link_count = 0
    for document, trace in zip(arm.documents, arm.traces, strict=True):
        history = LinkHistory(trace)
        rules = DcorefRules(history, document.sentences, {})
        for link in trace.links:
            mention, antecedent = history.mentions[link.mention], history.mentions[link.antecedent]
            if link.sieve == "PronounMatch" or mention.type != "pronominal":
                assert rules.find_failed_tests(mention, antecedent, link.sieve, str) == []
                link_count += 1
    assert link_count > 50
