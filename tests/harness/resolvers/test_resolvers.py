import json
import shlex
import sys
from dataclasses import replace

import pytest

from conll2011.errors import UserError
from harness import ArmSpec
from harness.corpora.packaged import load_sample

DOCUMENTS = load_sample().documents[:4]

COMMAND_SOURCE = """
import json, sys
with open("starts.log", "a") as log:
    log.write("started\\n")
for request in reversed([json.loads(line) for line in sys.stdin]):
    assert "clusters" not in request
    last = sum(map(len, request["sentences"])) - 1
    chain = request["mentions"] or [[0, 0], [last, last]]
    print(json.dumps({"doc_key": request["doc_key"], "clusters": [chain[:2]]}))
"""


@pytest.fixture
def run_resolver(run_arms, closed_server):
    """Return a function that runs `resolver` without CoreNLP, as a baseline and in further arms."""

    def run_with_resolver(resolver, *arm_fields, **fields):
        baseline = ArmSpec("baseline", resolver=resolver, **fields)
        arms = [replace(baseline, name=f"arm{index}", **item) for index, item in enumerate(arm_fields)]
        return run_arms(*arms, baseline=baseline, execution={"server": closed_server})

    return run_with_resolver


def create_command(directory, source):
    (directory / "system.py").write_text(source)
    return f"command={shlex.quote(sys.executable)} system.py"


def list_mentions(document):
    return sorted({span for chain in document.chains for span in chain})


@pytest.mark.parametrize(("size", "expected_sizes"), [(None, [8]), (3, [3, 3, 2])])
def test_batch_resolver_is_constructed_once_and_gets_distinct_documents(run_resolver, size, expected_sizes):
    instances, batch_sizes = [], []

    class BatchResolver:
        batch_size = size

        def __init__(self):
            instances.append(self)

        def resolve_batch(self, documents):
            batch_sizes.append(len(documents))
            return [[[(0, 0), (sum(map(len, sentences)) - 1,) * 2]] for sentences in documents]

    comparison = run_resolver(BatchResolver, {}, {"trees": "flat"})
    assert (len(instances), batch_sizes) == (1, expected_sizes)
    for arm in comparison.arms:
        assert [item.chains[0][1][0] for item in arm.documents] == [item.length - 1 for item in DOCUMENTS]


def test_batch_of_the_wrong_length_is_refused(run_resolver):
    class Truncating:
        def resolve_batch(self, documents):
            return [[]]

    with pytest.raises(UserError, match="the resolver Truncating returned 1 results for a batch of 4"):
        run_resolver(Truncating())


@pytest.mark.parametrize(
    ("resolver", "message"),
    [
        (lambda _: sys.exit(0), "failed on the document .*SystemExit"),
        (lambda _: (1 / 0 for _ in "x"), r"test_resolvers.py:\d+: ZeroDivisionError"),
        (lambda _: None, "returned None; expected a list of chains"),
        (lambda _: [(0, 1), (2, 2)], "expected a list of chains"),
        (lambda _: [[(0.0, 1.0)]], "expected a list of chains"),
        (lambda _: [[(-1, 0)]], r"returned the span \(-1, 0\)"),
    ],
)
def test_invalid_result_names_the_resolver(run_resolver, resolver, message):
    with pytest.raises(UserError, match=f"the resolver lambda.*{message}"):
        run_resolver(resolver)


@pytest.mark.parametrize(
    ("chains", "note"),
    [
        ([], "baseline has no mentions"),
        ([[(1, 3), (5, 5)], [(1, 3), (6, 6)]], "repeat"),
    ],
)
def test_suspicious_result_gets_a_note(run_resolver, chains, note):
    assert note in " ".join(run_resolver(lambda _: chains).notes)


def test_plugin_gets_gold_mentions_only_through_its_parameter(run_resolver):
    comparison = run_resolver(lambda sentences, mentions: [mentions or []], {"mentions": "gold"})
    assert not any(document.chains for document in comparison.baseline.documents)
    assert list(map(list_mentions, comparison.arms[1].documents)) == list(map(list_mentions, DOCUMENTS))
    with pytest.raises(UserError, match="has no parameter `mentions`"):
        run_resolver(lambda sentences: [], mentions="gold")
    with pytest.raises(UserError, match="expected one of the gold mentions"):
        run_resolver(lambda sentences, mentions: [[(0, 9), (1, 8)]], mentions="gold")


def test_command_starts_once_and_may_answer_in_any_order(run_resolver, tmp_path):
    command = create_command(tmp_path, COMMAND_SOURCE)
    baseline, gold = run_resolver(command, {"mentions": "gold"}, working_directory=tmp_path).arms
    assert (tmp_path / "starts.log").read_text() == "started\n"
    assert [item.chains[0][1][0] for item in baseline.documents] == [item.length - 1 for item in DOCUMENTS]
    assert list(map(list_mentions, gold.documents)) == [list_mentions(item)[:2] for item in DOCUMENTS]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("raise SystemExit(3)", "the resolver system exited with status 3"),
        ("pass", "the resolver system answered 0 of 4 requests"),
        ("print('loading')", "line 1 of the output of the resolver system is 'loading'"),
        ("""print('{"doc_key": "x", "clusters": []}')""", "unknown or repeated doc_key 'x'"),
        (COMMAND_SOURCE.replace("- 1", ""), "the resolver system, on the document .* returned the span"),
    ],
)
def test_faulty_command_is_named(run_resolver, tmp_path, source, message):
    with pytest.raises(UserError, match=message):
        run_resolver(create_command(tmp_path, source), working_directory=tmp_path)


def test_missing_program_is_named(run_resolver, tmp_path):
    with pytest.raises(UserError, match="the resolver absent could not be started"):
        run_resolver(f"command={shlex.quote(str(tmp_path / 'absent'))}")


def test_stored_response_is_scored_on_its_predictions(run_arms, tmp_path):
    path = tmp_path / "predictions.jsonl"
    records = [
        {
            "doc_key": document.id,
            "sentences": [sentence.words for sentence in document.sentences],
            "clusters": document.chains,
            "predicted_clusters": document.chains[:1],
        }
        for document in reversed(DOCUMENTS)
    ]
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    arm = run_arms(ArmSpec("stored", response=path)).arms[1]
    assert [document.chains for document in arm.documents] == [document.chains[:1] for document in DOCUMENTS]
    assert arm.description == "Stored predictions from predictions.jsonl."


def test_properties_differ_between_arms(run_arms):
    arm = ArmSpec("ablated", properties={"dcoref.sievePasses": "-PronounMatch"})
    comparison = run_arms(arm)
    baseline_sieves, sieves = (
        {link.sieve for trace in item.traces for link in trace.links} for item in comparison.arms
    )
    assert "PronounMatch" in baseline_sieves - sieves
    assert comparison.scoreboard.tests["ablated"].delta < 0


@pytest.mark.parametrize(
    ("resolver", "message"),
    [
        ("dcoref", "does not accept the property 'ner.model'"),
        (len, "only dcoref.* accept CoreNLP properties"),
    ],
)
def test_unlisted_property_is_refused(run_resolver, resolver, message):
    with pytest.raises(UserError, match=message):
        run_resolver(resolver, properties={"ner.model": "other.gz"})


def write_exclusive_offsets(path):
    """Write `DOCUMENTS` as JSON lines whose spans exclude their last token."""
    with path.open("w") as file:
        for document in DOCUMENTS:
            clusters = [[(first, last + 1) for first, last in chain] for chain in document.chains]
            sentences = [sentence.words for sentence in document.sentences]
            print(
                json.dumps({"doc_key": document.id, "sentences": sentences, "clusters": clusters}), file=file
            )


def test_stored_response_with_other_offsets_needs_its_option(run_compare, tmp_path):
    write_exclusive_offsets(tmp_path / "shifted.jsonl")
    options = ["--limit=4", "--response=shifted=shifted.jsonl"]
    with pytest.raises(UserError, match="--response-offsets exclusive"):
        run_compare(*options)
    comparison = run_compare(*options, "--response-offsets=exclusive")
    assert comparison.scores.query("arm == 'shifted'").f1.tolist() == [100] * 4


def test_key_with_other_offsets_needs_its_option(run_compare, tmp_path):
    write_exclusive_offsets(tmp_path / "shifted.jsonl")
    with pytest.raises(UserError, match="--offsets"):
        run_compare("shifted.jsonl", "--tagger=identity")
    assert run_compare("shifted.jsonl", "--tagger=identity", "--offsets=exclusive").scores.f1.min() > 30


def test_plugin_with_other_offsets_is_refused(run_resolver):
    chains = {tuple(document.sentences): document.chains for document in DOCUMENTS}

    def resolve_with_exclusive_ends(sentences):
        return [[(first, last + 1) for first, last in chain] for chain in chains[sentences]]

    with pytest.raises(UserError, match=r"end excluded\. A resolver must count tokens from 0, and include"):
        run_resolver(resolve_with_exclusive_ends)


def test_plugin_cannot_read_chains_from_the_source_lines(compare, closed_server):
    lines = ("1\tAnn\t_\t_\t_\t_\t_\t_\t_\tEntity=(e1)",)
    sentences = tuple(replace(sentence, conllu_lines=lines) for sentence in DOCUMENTS[0].sentences)
    received_lines = set()

    def record_lines(sentences):
        received_lines.update(sentence.conllu_lines for sentence in sentences)
        return []

    compare(
        [replace(DOCUMENTS[0], sentences=sentences)],
        record_lines,
        resolver=record_lines,
        server=closed_server,
    )
    assert received_lines == {None}
