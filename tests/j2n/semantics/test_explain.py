import subprocess
import sys

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from j2n import models, semantics
from j2n.models import archive
from j2n.semantics.attribute_space import AttributeSpace
from j2n.semantics.attributes import EMBEDDING, Attributes, Phrase
from j2n.semantics.classes import Classes
from j2n.semantics.missing_noun import Nominal, predict_missing_nouns
from j2n.semantics.modifiers import find_attributive_adjectives
from j2n.studies.semantics.attributes import read_triples, select_training_senses
from j2n.studies.semantics.classes import compute_cohens_kappa
from j2n.tagger import Hit, Number, Reading
from j2n.training.semantics.attributes import count_attributes, fit_embedding_model
from j2n.training.semantics.classes import count_patterns
from j2n.training.semantics.senses import collect_adjective_senses


def make_untagged_sentence(text):
    return Sentence(tuple(text.split()))


def make_tagged_sentence(text):
    return Sentence(*zip(*(token.split("/") for token in text.split()), strict=True))


@pytest.fixture(scope="module")
def senses(wordnet):
    return collect_adjective_senses(wordnet)


def test_explain_on_prose(run_jsonl, tmp_path):
    (tmp_path / "news.txt").write_text("The wealthy drive fast cars. The economic crisis hit the poor.")
    actual = {
        record["word"]: tuple(record[field] for field in ("use", "reading", "noun", "class", "attribute"))
        for record in run_jsonl("explain", tmp_path / "news.txt")
    }
    assert actual == {
        "wealthy": ("nominal", "people", "people", "property", "wealth"),
        "fast": ("attributive", None, "cars", "property", "speed"),
        "poor": ("nominal", "people", "people", "property", "wealth"),
        "economic": ("attributive", None, "crisis", "relational", None),
    }


def test_explain_accepts_empty_input_and_rejects_wrong_model_kind(run_jsonl, tmp_path):
    (tmp_path / "empty.txt").touch()
    assert run_jsonl("explain", tmp_path / "empty.txt") == []
    with pytest.raises(UserError, match="a roles model, not a classes or attributes model"):
        run_jsonl("explain", tmp_path / "empty.txt", "--model", models.SHIPPED_MODELS_DIRECTORY / "roles")


def test_explain_loads_model_directory(run_jsonl, tmp_path):
    archive.save_archive(tmp_path / "custom", "classes", Classes({"fast": True}, {})._asdict(), {}, inputs=[])
    (tmp_path / "a.txt").write_text("Fast cars.")
    (actual,) = run_jsonl("explain", tmp_path / "a.txt", "--model", tmp_path / "custom")
    assert actual["class"] == "relational"


def test_describe():
    sentence = make_tagged_sentence("The/DT poorest/JJS are/VBP the/DT blorgish/JJ and/CC the/DT dental/JJ")
    assert semantics.describe([(sentence, token) for token in (4, 7)]) == [
        {"class": "unknown", "attribute": "none"},
        {"class": "relational", "attribute": "none"},
    ]
    assert semantics.describe([(sentence, 1)])[0]["class"] == "property"
    assert semantics.describe([]) == []


def test_explain_treats_universal_tags_as_absent(run_jsonl, tmp_path):
    (tmp_path / "d.jsonl").write_text(
        '{"doc_key": "d", "sentences": [["Fast", "cars"]], "pos": [["ADJ", "NOUN"]], "clusters": []}'
    )
    (record,) = run_jsonl("explain", tmp_path / "d.jsonl", "--tagger", "identity")
    assert (record["noun"], record["attribute"]) == ("cars", "speed")


def test_importing_the_package_and_its_commands_loads_no_library():
    code = (
        "import sys, j2n.semantics, j2n.commands.explain, j2n.commands.choose, j2n.commands.roles\n"
        "assert not {'numpy', 'torch', 'lemminflect'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_classify_reports_source():
    classes = Classes.load()
    assert classes.classify_adjective("Tallest") == ("property", "wordnet")
    assert classes.classify_adjective("dental") == ("relational", "wordnet")
    assert classes.classify_adjective("quasi-dental") == ("relational", "model")
    assert classes.classify_adjective("blorgish") == classes.classify_adjective("") == ("unknown", None)


def test_attribute_selection_depends_on_noun():
    attributes = Attributes.load()
    phrases = [Phrase("short", "rope"), Phrase("short", "holiday"), Phrase("hot", "stove")]
    assert [actual.name for actual in attributes.select_attributes(phrases)] == [
        "length",
        "duration",
        "temperature",
    ]
    assert attributes.select_attributes([Phrase("sick", "people")])[0].name is None
    assert attributes.select_attributes(phrases[2:], EMBEDDING)[0][:2] == ("temperature", "model")
    assert attributes.select_attributes([Phrase("blorgish", "car")], "pmi")[0].name is None


def test_the_additive_model_on_the_papers_toy_space():
    counts = {"fast": {"speed": 81, "color": 1, "price": 4}, "car": {"speed": 34, "color": 20, "price": 63}}
    space = AttributeSpace(["speed", "color", "price", "height"], counts)
    assert space.compose_phrase("fast", "car", "counts").tolist() == [115, 21, 67, 0]
    pmi = np.log2(81 * 203 / (86 * 115))
    expected = {"condp": 81 / 86, "pmi": pmi, "npmi": pmi / -np.log2(81 / 203), "mi": 81 / 203 * pmi}
    for weighting, speed in expected.items():
        assert space.compute_vector("fast", weighting)[[0, 3]] == pytest.approx([speed, 0])


def test_corpus_counts():
    documents = [
        Document("d", (make_tagged_sentence("The/DT speeds/NNS of/IN cars/NNS are/VBP very/RB high/JJ ./."),))
    ]
    assert count_attributes(documents, ["speed"]) == {"car": {"speed": 1}, "high": {"speed": 1}}
    assert set(count_patterns(documents)["high"]) == {"any", "predicative", "graded", "after an adverb"}


def test_training_senses_exclude_test_adjectives_and_synsets(data, senses):
    triples, attributes = read_triples(data / "heiplas-lexcomp")
    assert (len(triples), len(attributes)) == (390, 186)
    training_senses = select_training_senses(senses, triples)
    assert {sense.adjective for sense in training_senses}.isdisjoint(triple.adjective for triple in triples)
    # "Speedy" shares a synset with the test's "rapid".
    assert senses["rapid"][1].synset in {sense.synset for sense in senses["speedy"]} - {
        s.synset for s in training_senses
    }
    assert len(training_senses) > 6000


def test_a_fitted_model_generalises_to_new_adjectives(senses):
    attributes = ["size", "speed", "temperature"]
    test_phrases = [Phrase("huge", "house"), Phrase("swift", "horse"), Phrase("icy", "water")]
    training_senses = [
        sense._replace(attributes=sense.attributes[:1])
        for adjective, actual in senses.items()
        for sense in actual
        if sense.attributes and sense.attributes[0] in attributes and adjective not in dict(test_phrases)
    ]
    assert fit_embedding_model(training_senses[::2], attributes, seed=0).compute_logits(test_phrases).argmax(
        axis=1
    ).tolist() == [0, 1, 2]


def test_cohens_kappa_matches_sklearn():
    gold, actual = np.random.default_rng(0).random((2, 50)) < [[0.3], [0.4]]
    true_positives = (gold & actual).sum()
    assert compute_cohens_kappa(
        np.array([true_positives, gold.sum(), true_positives, actual.sum(), 50])
    ) == pytest.approx(cohen_kappa_score(gold, actual))


def test_adjectives_before_nouns_from_any_layers(parse_sentence):
    parsed = parse_sentence(
        "Many/JJ/6/amod tall/JJ/6/amod and/CC/4/cc ugly/JJ/2/conj office/NN/6/compound towers/NNS/8/nsubj "
        "are/VBP/8/cop empty/JJ/0/root"
    )
    for sentence in (parsed, Sentence(parsed.words, parsed.tags), Sentence(parsed.words)):
        assert find_attributive_adjectives(sentence) == {1: 5, 3: 5}


def test_elided_noun_is_predicted_from_context():
    before = make_untagged_sentence("There are three towers in the park .")
    sentence = make_untagged_sentence("The tallest was built in 1900 .")
    nominals = [
        Nominal(sentence, Hit(0, 1, Reading.ELIDED, Number.SINGULAR), before),
        Nominal(sentence, Hit(0, 1, Reading.PEOPLE, Number.SINGULAR)),
    ]
    assert predict_missing_nouns(nominals) == ["tower", "person"]
