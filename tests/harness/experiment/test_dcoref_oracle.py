"""Compare our chains with those of Stanford's own CoNLL-2011 runner."""

import csv

import pytest

from conll2011.corpus import read_corpus
from harness import compare_taggers


@pytest.mark.parametrize(
    ("trees", "rewrites", "conll"), [("given", ["nn", "nns"], 51.434), ("flat", ["nn"], 39.807)]
)
def test_chains_equal_the_runners_on_all_60_documents(data, server, trees, rewrites, conll):
    corpus = read_corpus([data / "dcoref-oracle" / "corpus"])
    documents = {document.name: document for document in corpus.documents}
    gold = {}
    with (data / "jn-gold.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            name, _, sentence = row["sent_id"].rpartition("-")
            if name in documents:
                gold.setdefault(documents[name].sentences, []).append(
                    (int(sentence) - 1, int(row["word_id"]) - 1)
                )

    taggers = {"gold": lambda sentences: gold.get(tuple(sentences), [])}
    comparison = compare_taggers(corpus, taggers, rewrites, trees=trees, cache=False, server=server)

    assert [len(arm.retags) for arm in comparison.arms] == [0] + [48] * len(rewrites)
    for arm, name in zip(comparison.arms, ["baseline", *rewrites], strict=True):
        expected = read_corpus([data / "dcoref-oracle" / "expected" / f"{trees}-{name}.conll"]).documents
        assert len(expected) == 60
        assert get_chain_sets(arm.documents) == get_chain_sets(expected)
    scores = comparison.scores.set_index(["arm", "metric"])
    assert scores.f1["baseline", "conll"] == pytest.approx(conll, abs=0.0005)


def get_chain_sets(documents):
    return {document.name: set(map(frozenset, document.chains)) for document in documents}
