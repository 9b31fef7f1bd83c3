"""From command-line options to arms."""

from dataclasses import replace

import pytest

from conll2011.errors import UserError
from harness import ArmSpec
from harness.compare import create_parser
from harness.corpora.packaged import load_sample
from harness.experiment.arguments import check_config_options, read_experiment_spec
from harness.resolvers.corenlp_resolver import CoreNlpResolver
from harness.resolvers.resolver import ResolverOutput


def parse_arms(options):
    check_config_options(create_parser(), options.split())
    return read_experiment_spec(create_parser().parse_args(options.split())).arms


@pytest.mark.parametrize(
    ("options", "expected_names"),
    [
        ("", "linear+nn linear+agree"),
        ("--mentions gold --rewrite nn", "linear+nn"),
        (
            "--resolver dcoref --resolver statistical --mentions predicted --mentions gold",
            "resolver=statistical mentions=gold",
        ),
        ("--pos given --pos corenlp --parser sr --parser pcfg", "pos=corenlp parser=pcfg"),
        (
            "--resolver a.py:run --resolver b.py:run --resolver command=bin/serve",
            "resolver=run-2 resolver=serve",
        ),
        ("--transform corrupt-tags=0.2 --transform dir/mine.py:edit", "corrupt-tags=0.2 edit"),
        ("--resolver-option dcoref.maxdist=3 --response old=old.conll", "dcoref.maxdist=3 old"),
        ("--substitute --rewrite nn", "linear+nn noun labels+nn"),
    ],
)
def test_options_give_exactly_these_arms(options, expected_names):
    assert [arm.name for arm in parse_arms(options)] == ["baseline", *expected_names.split()]


def test_each_tagger_arm_is_tested_against_its_own_setting():
    arms = parse_arms("--pos corenlp --trees given --trees flat --tagger screen --rewrite nn")
    assert {arm.pos for arm in arms} == {"corenlp"}
    assert [(arm.name, arm.trees, arm.baseline) for arm in arms] == [
        ("baseline", "given", None),
        ("screen+nn", "given", None),
        ("trees=flat", "flat", None),
        ("trees=flat+screen+nn", "flat", "trees=flat"),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--trees flat --trees flat", "--trees got 'flat' twice"),
        ("--trees given --trees flat --rewrite nn", "--rewrite needs --tagger"),
        ("--response baseline=old.conll", "two arms are named baseline"),
        ("--config experiment.toml --seed 2011", "got both --config and --seed"),
        ("--language chinese", "language must be english"),
        ("corpus --challenge", "got both the packaged corpus challenge"),
    ],
)
def test_conflicting_options_are_refused(options, message):
    with pytest.raises(UserError, match=message):
        parse_arms(options)


def test_each_factor_arm_equals_a_separate_run(run_compare):
    settings = {
        "trees": ("given", "flat"),
        "resolver": ("dcoref", "statistical"),
        "mentions": ("predicted", "gold"),
    }
    options = [f"--{factor}={value}" for factor, values in settings.items() for value in values]
    comparison = run_compare("--limit=6", *options)
    for factor, (_, value) in settings.items():
        separate = run_compare("--limit=6", f"--{factor}={value}", "--tagger=identity", "--rewrite=nn")
        assert comparison.get_arm(f"{factor}={value}").documents == separate.baseline.documents
        assert separate.baseline.documents != comparison.baseline.documents
    assert [arm.gold_mentions for arm in comparison.arms] == [False, False, False, True]
    assert comparison.arms[2].description == "As baseline, but the resolver is statistical."


def test_gold_mentions_reveal_spans_and_not_chains(run_arms):
    documents = load_sample().documents[:6]
    spans = [sorted({span for chain in document.chains for span in chain}) for document in documents]
    regrouped = [
        replace(document, chains=(tuple(row[1::2]), tuple(row[::2])))
        for document, row in zip(documents, spans, strict=True)
    ]
    responses = [
        [
            item.chains
            for item in run_arms(baseline=ArmSpec("gold", mentions="gold"), documents=key).baseline.documents
        ]
        for key in (documents, regrouped)
    ]
    assert responses[0] == responses[1]
    for chains, row in zip(responses[0], spans, strict=True):
        assert set() < {span for chain in chains for span in chain} <= set(row)


def test_crossing_mentions_are_nested_only_in_corenlp_predictions(run_arms, passage, monkeypatch):
    chains = (((0, 2), (1, 3), (5, 5)),)
    document = passage("crossing", "Ann and Bob Smith said they left .", chains=chains)

    def resolve_batch(self, inputs, context):
        return {name: [ResolverOutput(chains)] * len(items) for name, items in inputs.items()}

    # No short text makes dcoref return crossing mentions reliably.
    monkeypatch.setattr(CoreNlpResolver, "resolve_batch", resolve_batch)
    arms = ArmSpec("copy"), ArmSpec("gold", mentions="gold"), ArmSpec("plugin", resolver=lambda _: chains)
    comparison = run_arms(*arms, documents=[document])
    nested = (((0, 3), (1, 2), (5, 5)),)
    assert comparison.key[0].chains == chains
    assert [arm.documents[0].chains for arm in comparison.arms] == [nested, nested, chains, chains]
    (note,) = [note for note in comparison.notes if "cross another" in note]
    assert "(2 in baseline, 2 in copy)" in note


def test_substitution_adds_a_noun_control_and_a_ceiling(compare, passage):
    sentences = "Rain fell on the town .", "The students walked home .", "They were tired ."
    document = passage("walk", *sentences, chains=(((6, 7), (11, 11)),))
    comparison = compare([document], "identity", "agree", substitute=True)
    (record,) = [record for record in comparison.substitutions if record.is_coreferent]
    heads = {arm.name: arm.documents[0].words[record.span[1]] for arm in comparison.arms}
    expected = dict.fromkeys(["baseline", "identity+agree", "labels+agree"], record.adjective)
    assert heads == {**expected, "noun": record.control_noun}
    assert comparison.get_arm("labels+agree").documents[0].chains == comparison.key[0].chains
    assert "substitute = true" in comparison.experiment_toml
