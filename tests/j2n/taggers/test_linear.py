import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll2011.document import Sentence
from conll2011.errors import InputError
from j2n import models
from j2n.corpora.treebank import read_treebanks
from j2n.evaluation import scores as evaluation
from j2n.taggers.linear import LinearTagger


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The/DT poor/JJ are/VBP housed/VBN here/RB ./.", ["poor"]),
        ("They/PRP tax/VBP the/DT very/RB rich/JJ ./.", ["rich"]),
        ("He/PRP fed/VBD the/DT sick/JJ and/CC weary/JJ ./.", ["sick", "weary"]),
        ("Spain/NNP ’s/POS jobless/JJ are/VBP angry/JJ ./.", ["jobless"]),
        ("The/DT poor/JJ man/NN left/VBD ./.", []),
        ("The/DT rich/JJ and/CC varied/JJ history/NN ends/VBZ ./.", []),
        ("The/DT man/NN is/VBZ poor/JJ ./.", []),
        ("We/PRP met/VBD the/DT few/JJ ./.", []),
        # Typical errors of a POS tagger.
        ("The/DT elderly/NN were/VBD cold/JJ ./.", ["elderly"]),
        ("They/PRP moved/VBD the/DT wounded/VBN to/IN town/NN ./.", ["wounded"]),
        ("The/DT poor/JJ need/NN help/NN ./.", ["poor"]),
        ("The/DT poor/JJ work/NN was/VBD returned/VBN ./.", []),
        ("The/DT patient/NN was/VBD cold/JJ ./.", []),
    ],
)
def test_hits(parse_tagged, text, expected):
    sentence = parse_tagged(text)
    assert [sentence.words[hit.token] for hit in LinearTagger()([sentence])] == expected


def test_a_mistagged_group_is_plural_people(parse_tagged):
    (hit,) = LinearTagger()([parse_tagged("Go/VB"), parse_tagged("Help/VB the/DT elderly/NN ./.")])
    assert hit[:4] == (1, 2, "people", "plural")
    assert 0.5 < hit.confidence <= 1


def test_f1_on_development_data(data):
    documents = read_treebanks([data / "gum", data / "ewt"], split=["dev"])
    outcomes = evaluation.collect_outcomes(LinearTagger(), evaluation.label_by_gold_rule(documents))
    assert evaluation.compute_detection_scores(outcomes)[2].value > 0.8


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["the", "poor", "need", "needs", "and", ",", "-", "'s", ""]),
            st.sampled_from(["DT", "JJ", "NN", "VBN", "CC", ",", "HYPH", "POS", "``", "?"]),
        ),
        max_size=7,
    )
)
def test_hits_are_within_sentence_bounds(tokens):
    sentence = Sentence(tuple(word for word, _ in tokens), tuple(tag for _, tag in tokens))
    assert all(0 < hit.token < len(sentence) for hit in LinearTagger()([sentence]))


def test_tagging_imports_no_heavy_library():
    code = """
import sys
from conll2011.document import Sentence
from j2n import registry
assert list(registry.load("linear")([Sentence(("the", "poor", "are"), ("DT", "JJ", "VBP"))]))
assert registry.load("linear").fingerprint != registry.load("bert").fingerprint
print(*{"torch", "transformers", "sklearn", "scipy", "nltk", "numpy"} & set(sys.modules))
"""
    process = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert process.stdout.strip() == ""


def test_fingerprint_depends_on_weights_and_not_on_directory(tmp_path):
    shutil.copytree(models.SHIPPED_MODELS_DIRECTORY / "linear", tmp_path / "copy")
    models.save_model(tmp_path / "other", "linear", {"weights": {"bias": 1}})
    assert LinearTagger(tmp_path / "copy").fingerprint == LinearTagger().fingerprint
    assert LinearTagger(tmp_path / "other").fingerprint != LinearTagger().fingerprint


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "not a directory with a model.json"),
        ('{"format": 1,\n"model"', "model.json:2: the model is damaged"),
        ([], "damaged"),
        ({"format": 2, "model": "linear"}, "has format 2, and this release reads format 1"),
        ({"format": 1, "model": "bert"}, "a bert model, not a linear model"),
        ({"format": 1, "model": "linear"}, "lacks 'weights'"),
        ({"format": 1, "model": "linear", "weights": {"bias": "high"}}, "damaged"),
        ({"format": 1, "model": "linear", "weights": {"bias": float("nan")}}, "got NaN"),
    ],
)
def test_invalid_model_is_an_error(tmp_path, content, message):
    if content is not None:
        (tmp_path / models.MODEL_FILE_NAME).write_text(
            content if isinstance(content, str) else json.dumps(content)
        )
    with pytest.raises(InputError, match=message):
        LinearTagger(tmp_path)
