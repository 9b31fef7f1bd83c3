from pathlib import Path

import numpy as np
import pytest

from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.formats import conllu
from conll2011.significance import paired as significance
from j2n.models import archive
from j2n.semantics.roles.combination import CombinedLabeller
from j2n.semantics.roles.decoding import decode_arguments
from j2n.semantics.roles.labelling import Proposition, label_roles
from j2n.semantics.roles.rephrase import rephrase_proposition
from j2n.semantics.roles.svm import SvmLabeller
from j2n.semantics.roles.syntax import Tree
from j2n.studies.semantics.roles import build_measures, list_arguments
from j2n.training.semantics.propbank import read_examples, read_frames
from j2n.training.semantics.roles import train_roles

NEGLECT = """The/DT/2/det army/NN/4/nmod:poss 's/POS/2/case neglect/NN/0/root
    of/IN/7/case the/DT/7/det poor/JJ/4/nmod"""


@pytest.fixture(scope="module")
def svm():
    return SvmLabeller.load()


@pytest.fixture(scope="module")
def examples(data):
    return [
        example for example in read_examples(data / "propbank-ewt", data / "ewt", "test") if example.nouns
    ]


def compute_f1(labeller, examples):
    predictions = label_roles(
        labeller, [example.tree for example in examples], [list(example.nouns) for example in examples]
    )
    return 100 * significance.f1(
        build_measures("{}", examples, {"": predictions}, list_arguments)[2].counts[""].sum(axis=0)
    )


def write_conllu(path, sentence):
    with path.open("w") as file:
        conllu.write([Document("d", (sentence,))], file)
    return path


@pytest.mark.parametrize("method", ["encoder", "svm"])
def test_roles_command_labels_and_rephrases(run_jsonl, parse_sentence, tmp_path, method):
    (record,) = run_jsonl(
        "roles",
        write_conllu(tmp_path / "d.conllu", parse_sentence(NEGLECT)),
        "--rephrase",
        "--method",
        method,
    )
    assert (record["sense"], record["arg0"], record["arg1"]) == ("neglect.01", "The army's", "of the poor")
    assert (record["heads"], record["clause"]) == ("ARG0:1 ARG1:6", "the army neglects the poor")


def test_input_without_predicates_or_with_a_cycle(run_jsonl, parse_sentence, tmp_path):
    assert run_jsonl("roles", write_conllu(tmp_path / "d.conllu", parse_sentence("Hello/UH/0/root"))) == []
    (record,) = run_jsonl(
        "roles", write_conllu(tmp_path / "d.conllu", parse_sentence("Destruction/NN/0/root")), "--rephrase"
    )
    assert record["clause"] == "[someone] destroys [something]"
    with pytest.raises(UserError, match="cycle"):
        Tree(parse_sentence("a/DT/2/det loss/NN/1/nmod"))


def test_plain_text_is_parsed_and_keeps_its_offsets(run_jsonl, tmp_path):
    text = "Rain fell.\n\nThe army's   neglect of the poor angered everyone."
    (tmp_path / "plain.txt").write_text(text)
    record = run_jsonl("roles", tmp_path / "plain.txt", "--rephrase")[-1]
    assert (text[record["start"] : record["end"]], record["sentence"]) == ("neglect", 1)
    assert record["clause"] == "the army neglects the poor"


@pytest.mark.parametrize(
    ("text", "sense", "roles", "clause"),
    [
        (NEGLECT, "neglect.01", {6: "ARG1"}, "the poor are neglected"),
        ("end/NN/0/root of/IN/3/case war/NN/1/nmod", "end.01", {2: "ARG1"}, "war ends"),
        ("invasion/NN/0/root", "invade.01", {}, "[someone] invades [something]"),
        (NEGLECT, "neglect.01", {1: "ARG0"}, "the army neglects [something]"),
        (
            "Their/PRP$/2/nmod:poss reliance/NN/0/root on/IN/4/case oil/NN/2/nmod",
            "rely.01",
            {0: "ARG0", 3: "ARG1"},
            "they rely on oil",
        ),
        ("reliance/NN/0/root on/IN/3/case oil/NN/1/nmod", "rely.01", {2: "ARG1"}, "[someone] relies on oil"),
        (
            "My/PRP$/2/nmod:poss attack/NN/0/root on/IN/4/case them/PRP/2/nmod",
            "attack.01",
            {0: "ARG0", 3: "ARG1"},
            "I attack them",
        ),
        (
            "her/PRP$/2/nmod:poss decision/NN/0/root to/TO/4/mark go/VB/2/acl",
            "decide.01",
            {0: "ARG0", 3: "ARG1"},
            "she decides to go",
        ),
        (
            "Ann/NNP/2/nsubj made/VBD/0/root no/DT/4/det reply/NN/2/obj",
            "reply.01",
            {0: "ARG0", 1: "ARGM-LVB", 2: "ARGM-NEG"},
            "Ann does not reply",
        ),
        (
            "our/PRP$/3/nmod:poss sudden/JJ/3/amod arrival/NN/0/root",
            "arrive.01",
            {0: "ARG1", 1: "ARGM-MNR"},
            "we arrive suddenly",
        ),
        ("blorg/NN/0/root", None, {}, None),
    ],
)
def test_rephrasing(svm, parse_sentence, text, sense, roles, clause):
    tree = Tree(parse_sentence(text))
    token = tree.heads.index(-1) if "obj" not in tree.relations else tree.relations.index("obj")
    assert rephrase_proposition(tree, token, Proposition(sense, roles), svm.frames) == clause


def test_arguments_are_decoded_jointly(parse_sentence):
    tree = Tree(parse_sentence(NEGLECT))
    labels = ["", "ARG0", "ARG1"]
    # Taken one by one, "army" would get ARG1 and leave no role for "poor".
    scores = np.array([[0, 2.5, 3], [0, -1, 2]])
    assert decode_arguments(tree, 3, [1, 6], scores, labels) == {1: "ARG0", 6: "ARG1"}
    # "The" lies inside the argument "the army's".
    assert decode_arguments(tree, 3, [0, 1], np.array([[0, -1, 1], [0, 2, -1]]), labels) == {1: "ARG0"}


def test_lexical_types(svm):
    nouns = {"decision": "decide.01", "teacher": "teach.01", "employee": "employ.01", "blorg": None}
    assert [svm.frames.get_lexical_type(*pair) for pair in nouns.items()] == [
        "verb-nom",
        "subject",
        "object",
        "unknown",
    ]


def test_shipped_labellers_reproduce_published_f1(svm, examples, get_published_score):
    assert sum(len(example.nouns) for example in examples) == 834
    published_f1 = get_published_score(
        "roles", "given predicates: argument F1", "two SVMs + lexical type (the report)"
    )
    assert compute_f1(svm, examples) == pytest.approx(published_f1, abs=0.01)
    combined = CombinedLabeller.load()
    assert compute_f1(combined.networks, examples[::5]) > published_f1
    assert compute_f1(combined, examples[::5]) > published_f1


def test_trained_model_round_trips_through_archive(data, examples, tmp_path, monkeypatch):
    for name, value in {
        "_ROLE_NETWORK_COUNT": 1,
        "_FROZEN_EPOCH_COUNT": 40,
        "_TUNING_EPOCH_COUNT": 1,
    }.items():
        monkeypatch.setattr(f"j2n.training.semantics.role_network.{name}", value)
    training = [example for example in examples if len(example.tree.words) < 14]
    frames = read_frames(data / "propbank-frames", training)
    archive.save_archive(tmp_path, "roles", train_roles(training, frames, 0), {}, inputs=[])
    assert compute_f1(SvmLabeller.load(tmp_path), training) > 75
    labeller = CombinedLabeller.load(tmp_path).networks
    assert all(factor.any() for factor in labeller.adapter.values()) and labeller.adapter
    assert compute_f1(labeller, training) > 75


def test_a_model_of_the_first_release_still_loads(parse_sentence):
    combined = CombinedLabeller.load(Path(__file__).parents[1] / "models" / "version-1" / "roles")
    for labeller in (combined.networks, combined):
        (propositions,) = label_roles(labeller, [Tree(parse_sentence(NEGLECT))], [[3]])
        assert propositions[3].arguments[6] == "ARG1"
