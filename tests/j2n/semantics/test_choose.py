from dataclasses import replace
from pathlib import Path

import pytest
from scipy.stats import chi2_contingency

from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from j2n.__main__ import main
from j2n.semantics.encoders import Gap, load_masked_model
from j2n.semantics.selection import Query, Selector, compute_association
from j2n.semantics.translations import read_translations
from j2n.studies.semantics.selection import iter_folds
from j2n.training.semantics import selection
from j2n.training.semantics.pairs import find_untagged_pairs


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["tall|high", "status"], "high"),
        (["High, tall", "Men"], "tall"),
        (["--from", "alto", "man"], "tall"),
        (["--from", "alta", "girl", "--method", "clusters"], "tall"),
        (["powerful|strong", "tea"], "strong"),
        (["high|tall", "My brother is six feet ___."], "tall"),
        (["tall|high", "<s> The price was too [MASK] for us."], "high"),
        (["scrumptious|tall", "Thank you for the ___ cake!"], "scrumptious"),
    ],
)
def test_choose_ranks_expected_adjective_first(run_jsonl, arguments, expected):
    assert run_jsonl("choose", *arguments)[0]["adjective"] == expected


def test_a_single_adjective_is_ranked_with_its_near_synonyms(run_jsonl):
    ranked = [row["adjective"] for row in run_jsonl("choose", "huge", "majority")]
    assert len(ranked) == 5
    assert ranked.index("vast") < ranked.index("huge")


def test_a_model_of_the_first_release_still_loads(run_jsonl):
    model = Path(__file__).parents[1] / "models" / "version-1" / "selection"
    assert run_jsonl("choose", "tall|high", "man", "--model", model)[0]["probability"] == pytest.approx(
        0.74, abs=0.01
    )
    assert (
        run_jsonl("choose", "high|tall", "She was a ___ woman.", "--model", model)[0]["adjective"] == "tall"
    )


def test_plain_text_words_take_their_usual_tags():
    corpus = [Document("d", (Sentence(("tall", "men", "run"), ("JJ", "NNS", "VBP")),))]
    text = [Sentence(("Tall", "men", "stand", "tall", "run"))]
    assert [pair[:2] for pair in find_untagged_pairs(text, corpus)] == [("tall", "men")]


def test_unknown_noun_prints_warning(capsys):
    main(["choose", "tall|high", "blorg"])
    assert "'blorg' is unknown" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["blig|blag", "man"], "nothing to rank by"),
        (["blig", "man"], "no near-synonyms of 'blig'"),
        (["tall|=1+1", "man"], "expected adjectives"),
        (["tall|high", ""], "expected one noun"),
        (["tall|high", "a ___ and ___ man"], "expected one noun"),
        (["--from", "basso", "man"], "no translation of 'basso'"),
    ],
)
def test_invalid_query_raises_user_error(run_jsonl, arguments, message):
    with pytest.raises(UserError, match=message):
        run_jsonl("choose", *arguments)


def test_table_option_adds_translations(run_jsonl, tmp_path):
    table = tmp_path / "custom.txt"
    table.write_text("\ufeff# custom\r\nBasso, bassa: short | low\r\n", encoding="utf-8")
    assert run_jsonl("choose", "--from", "bassa", "price", "--table", table)[0]["adjective"] == "low"
    table.write_text("basso: low\nbrutto ugly bad\n")
    with pytest.raises(UserError, match=r"custom.txt:2: expected"):
        run_jsonl("choose", "--from", "basso", "price", "--table", table)


@pytest.mark.parametrize(
    "text",
    [
        "BASSO BASSA: Low Short\n",
        "basso bassa\tlow\tshort\n\t\t\n",
        "basso, bassa;low;short\r\n;;\r\n",
        '"basso bassa","low short"\n',
        '"basso, bassa",low,short\n',
        '"basso bassa: low, short"\n',
    ],
)
def test_translation_table_accepts_spreadsheet_rows(tmp_path, text):
    (tmp_path / "table.csv").write_text(text, newline="")
    assert read_translations(tmp_path / "table.csv") == {"basso": ("low", "short"), "bassa": ("low", "short")}


def test_association_matches_scipy():
    pmi, chi_square = compute_association(joint_count=30, adjective_count=50, cluster_count=40, total=200)
    assert 2**pmi == pytest.approx(3)
    assert chi_square == pytest.approx(chi2_contingency([[30, 10], [20, 140]], correction=False).statistic)
    assert compute_association(0, 50, 0, 200) == (None, None)


def test_gap_scores_match_full_forward_pass():
    import torch
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    from j2n.semantics.encoder_names import ROBERTA

    tokenizer = AutoTokenizer.from_pretrained(ROBERTA)
    inputs = tokenizer("He is a <mask> man.", return_tensors="pt")
    with torch.no_grad():
        row = AutoModelForMaskedLM.from_pretrained(ROBERTA)(**inputs).logits[0, 4].log_softmax(0)
    expected = row[tokenizer.convert_tokens_to_ids(["Ġtall", "Ġhigh"])].tolist()
    (actual,) = load_masked_model().compute_log_probabilities([Gap("He is a ", " man.")], [["tall", "high"]])
    assert actual == pytest.approx(expected, abs=0.3)


def test_indefinite_article_does_not_affect_probabilities():
    queries = [Query(["whole", "entire"], "day", (f"It took {article} ", " day.")) for article in ("a", "an")]
    first, second = Selector.load().predict_probabilities(queries)
    assert first == pytest.approx(second)


def test_folds_exclude_test_pairs_from_counts():
    documents = [
        Document(f"d{number}", (Sentence(("tall", "x" * (number + 1)), ("JJ", "NN")),))
        for number in range(40)
    ]
    pairs = list(selection.find_pairs(documents))
    test_pairs = []
    for held_out, selector in iter_folds(Selector.load(), documents):
        assert set(selector.pairs["tall"]) == {pair.noun for pair in pairs if pair not in held_out}
        test_pairs += held_out
    assert {pair.document for pair in test_pairs} == {
        p.document for p in pairs if p.fold != selection.TUNING_FOLD
    }


def test_nouns_cluster_by_their_verbs():
    clauses = [("drink", "tea"), ("drink", "milk"), ("drive", "car"), ("drive", "bus")] * 5
    document = Document("d", tuple(Sentence(clause, ("VB", "NN")) for clause in clauses))
    with pytest.warns(match="distinct clusters"):
        clusters = selection.cluster_nouns([document], seed=0)
    assert clusters["tea"] == clusters["milk"] != clusters["car"] == clusters["bus"]
    with pytest.raises(UserError, match="too small"):
        selection.fit_selector([document], seed=0)


@pytest.mark.parametrize("header", ["Italian,English", "word;Translations", "form\tcandidate_1\tcandidate_2"])
def test_translation_table_header_is_not_an_entry(tmp_path, header):
    (tmp_path / "table.csv").write_text(f"{header}\nbasso,low,short\ninglese,English,British\n")
    expected = {"basso": ("low", "short"), "inglese": ("english", "british")}
    assert read_translations(tmp_path / "table.csv") == expected


def test_noun_weights_ignore_the_frequency_bias_of_wordnet_sets():
    # In the set {high, tall}, the frequent adjective is usually correct. In WordNet's set, the rare one is.
    adjectives = ["high"] * 9 + ["tall"] + ["lofty"] * 100
    document = Document("d", tuple(Sentence((adjective, "blorg"), ("JJ", "NN")) for adjective in adjectives))
    selector = replace(
        Selector.load(),
        pairs={"high": {"price": 90}, "tall": {"man": 10}, "lofty": {"goal": 1}},
        text_pairs={},
        synonyms={"lofty": ["high"]},
    )
    weights = selection._tune_noun_weights(selector, list(selection.find_pairs([document])))
    (probabilities,) = replace(selector, noun_weights=weights).predict_probabilities(
        [Query(["high", "tall"], "blorg")]
    )
    assert probabilities == pytest.approx([0.9, 0.1], abs=0.01)
