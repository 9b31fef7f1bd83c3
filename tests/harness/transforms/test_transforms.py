from dataclasses import replace

import pytest

from conll2011.document import Layer
from conll2011.errors import UserError
from harness import ArmSpec
from harness.corpora.packaged import load_sample
from harness.transforms.registry import load_transform

DOCUMENTS = load_sample().documents
TEXTS = {document.id: tuple(document.sentences) for document in DOCUMENTS}


def create_transform(edit_sentence, *changes):
    def edit(sentences):
        return [edit_sentence(sentence) for sentence in sentences]

    edit.changes = changes
    return edit


def apply_transform(spec, seed=1, texts=TEXTS):
    return load_transform(spec).apply(texts, seed, job_runner=None).texts


def list_sentences(arm):
    return [sentence for document in arm.documents for sentence in document.sentences]


def test_identity_transform_has_a_delta_of_exactly_zero_without_reuse(run_arms, caplog):
    caplog.set_level("INFO", "j2n_harness")
    comparison = run_arms(
        ArmSpec("same", transforms=[lambda sentences: sentences]), execution={"reuse": False}
    )
    assert "Coreference: 8 of 8 documents computed" in caplog.text
    scores = comparison.scores.query("arm == 'same'")
    assert list(scores.delta_f1) == [0.0] * 4
    assert min(scores.f1) > 30


@pytest.mark.parametrize(
    ("transform", "message"),
    [
        (
            create_transform(lambda s: replace(s, words=s.words[1:]), "words"),
            "changed the token count of sentence 1",
        ),
        (
            create_transform(lambda s: replace(s, tags=("NN",) * len(s)), "words"),
            "undeclared layer 'tags'.*declares words",
        ),
        (create_transform(lambda s: replace(s, parse=("*",) * len(s))), "undeclared layer 'trees'"),
        (create_transform(lambda s: replace(s, lemmas=s.words), "tags"), "undeclared layer 'lemmas'"),
        (create_transform(lambda s: replace(s, tags=("NN",)), "tags"), "invalid tags in sentence 1"),
        (create_transform(lambda s: replace(s, tags=None), "tags"), "invalid tags in sentence 1"),
        (create_transform(lambda s: replace(s, parse=("(X*",) * len(s)), "trees"), "invalid trees"),
        (create_transform(lambda s: replace(s, entities=[(0, 99, "ORG")]), "entities"), "invalid entities"),
        (create_transform(lambda s: replace(s, animate={99}), "animacy"), "invalid animacy"),
        (create_transform(lambda s: s.words), "expected a sequence of Sentence objects"),
        (create_transform(lambda s: 1 / 0), r"test_transforms.py:\d+: ZeroDivisionError"),
        (create_transform(lambda s: s, "colour"), "`changes` has 'colour'"),
    ],
)
def test_invalid_transform_is_named(transform, message):
    with pytest.raises(UserError, match=f"the transform edit.*{message}"):
        apply_transform(transform)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (lambda sentences: sentences[1:], r"returned \d+ sentences for \d+"),
        (lambda sentences: None, "returned None"),
        ("remove-speaker", "unknown transform 'remove-speaker'; expected remove-speakers"),
        ("remove-speakers=1", "takes no value"),
        ("corrupt-tags=10", r"share must be in \[0, 1\], got 10"),
    ],
)
def test_invalid_spec_or_result_is_refused(spec, message):
    with pytest.raises(UserError, match=message):
        apply_transform(spec)


def test_lists_become_tuples_and_layer_members_can_be_declared():
    texts = apply_transform(create_transform(lambda s: replace(s, tags=["NN"] * len(s)), Layer.POS))
    assert all(sentence.tags == ("NN",) * len(sentence) for text in texts.values() for sentence in text)


def test_controls_remove_only_their_layer():
    texts = {
        name: tuple(replace(s, speakers=("Ann",) * len(s)) for s in text) for name, text in TEXTS.items()
    }
    for spec, fields in [("remove-speakers", {"speakers": None}), ("remove-entities", {"entities": ()})]:
        expected = {name: tuple(replace(s, **fields) for s in text) for name, text in texts.items()}
        assert apply_transform(spec, texts=texts) == expected != texts


def test_tag_corruption_follows_its_share_and_seed():
    def list_tags(texts):
        return [tag for text in texts.values() for sentence in text for tag in sentence.tags]

    original, corrupted = list_tags(TEXTS), list_tags(apply_transform("corrupt-tags=0.3"))
    changed_count = sum(old != new for old, new in zip(original, corrupted, strict=True))
    assert changed_count / len(original) == pytest.approx(0.3, abs=0.04)
    assert corrupted == list_tags(apply_transform("corrupt-tags=0.3"))
    assert corrupted != list_tags(apply_transform("corrupt-tags=0.3", seed=2))


def test_transform_loads_from_an_entry_point(tmp_path, monkeypatch):
    (tmp_path / "installed_edit.py").write_text("def keep(sentences):\n    return sentences\n")
    metadata = tmp_path / "installed_edit-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: installed-edit\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[j2n.transforms]\nkeep-all = installed_edit:keep\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert apply_transform("keep-all") == apply_transform("installed_edit:keep") == TEXTS


@pytest.mark.parametrize(("trees", "is_reparsed"), [("parse", True), (None, False)])
def test_new_tags_are_reparsed_only_where_trees_come_from_the_parser(run_arms, trees, is_reparsed):
    arm = ArmSpec("corrupt", trees=trees, transforms=["corrupt-tags=0.5"])
    comparison = run_arms(arm, baseline=ArmSpec("baseline", trees=trees))
    pairs = list(zip(*map(list_sentences, comparison.arms), strict=True))
    assert any(old.parse != new.parse for old, new in pairs) == is_reparsed
    assert all(old.entities == new.entities for old, new in pairs)


def test_new_words_replace_given_layers_only_where_corenlp_output_changes(run_arms, passage):
    document = passage("d", "He likes cats .", "He likes dogs .")
    corpus_layers = {
        "tags": ("PRP", "VBZ", "FW", "."),
        "parse": ("(TOP(S(NP*)", "*", "*", "*))"),
        "entities": (),
    }
    document = replace(document, sentences=tuple(replace(s, **corpus_layers) for s in document.sentences))
    new_words = {"cats": "Paris", "dogs": "birds"}
    edit = create_transform(lambda s: replace(s, words=tuple(new_words.get(w, w) for w in s.words)), "words")
    arms = ArmSpec("edited", transforms=[edit]), ArmSpec("pinned", pos="given", transforms=[edit])
    _, edited, pinned = map(list_sentences, run_arms(*arms, documents=[document]).arms)
    assert (edited[0].tags[2], edited[0].entities) == ("NNP", ((2, 2, "LOCATION"),))
    assert edited[1] == replace(document.sentences[1], words=("He", "likes", "birds", "."))
    assert pinned[0].tags == corpus_layers["tags"]


def test_random_arms_run_once_per_seed(run_arms):
    arms = (
        ArmSpec("noise", transforms=["corrupt-tags"], seed=5),
        ArmSpec("plain", transforms=["remove-entities"]),
    )
    comparison = run_arms(*arms, seeds=2)
    assert [(arm.name, arm.seed_group) for arm in comparison.arms[1:]] == [
        ("noise+seed=5", "noise"),
        ("noise+seed=6", "noise"),
        ("plain", None),
    ]
    single = run_arms(replace(arms[0], seed=6)).arms[1]
    assert comparison.arms[1].documents != comparison.arms[2].documents == single.documents
    with pytest.raises(UserError, match="seeds is 2, but no arm is random"):
        run_arms(arms[1], seeds=2)
