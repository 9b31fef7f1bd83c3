import sys
from dataclasses import replace

import pytest

from conll2011.document import Sentence
from conll2011.errors import UserError
from j2n import registry
from j2n.rewriting import BUILT_IN_REWRITES, get_non_adjective_warnings, get_rewrite_name, load_rewrite
from j2n.tagger import Hit

SENTENCES = (
    Sentence(("the", "poor", "left"), ("DT", "JJ", "VBD")),
    Sentence(("they", "ran"), ("PRP", "VBD")),
)
HITS = [Hit(0, 1)]
SOURCE = """
from dataclasses import replace

def proper(sentences, hits):
    print("rewriting")
    for hit in hits:
        tags = list(sentences[hit.sentence].tags)
        tags[hit.token] = "NNP"
        sentences[hit.sentence] = replace(sentences[hit.sentence], tags=tags)
    return sentences
"""


@pytest.fixture
def plugin_path(working_directory, monkeypatch):
    (working_directory / "own_rewrites.py").write_text(SOURCE)
    distribution = working_directory / "own-1.0.dist-info"
    distribution.mkdir()
    (distribution / "METADATA").write_text("Metadata-Version: 2.1\nName: own\nVersion: 1.0\n")
    (distribution / "entry_points.txt").write_text(
        "[j2n.rewrites]\nproper = own_rewrites:proper\nnn = own_rewrites:proper\n"
    )
    monkeypatch.syspath_prepend(working_directory)
    yield working_directory / "own_rewrites.py"
    sys.modules.pop("own_rewrites", None)


@pytest.mark.parametrize("spec", ["own_rewrites.py:proper", "own_rewrites:proper", "proper"])
def test_plugin_changes_tags_and_prints_to_stderr(plugin_path, capsys, spec):
    first, second = load_rewrite(spec)(SENTENCES, HITS)
    assert first.tags == ("DT", "NNP", "VBD")
    assert second is SENTENCES[1]
    assert capsys.readouterr() == ("", "rewriting\n")
    assert get_rewrite_name(spec).endswith("proper")


def test_built_in_name_takes_precedence_over_entry_point(plugin_path):
    assert load_rewrite("nn") is BUILT_IN_REWRITES["nn"]
    assert get_rewrite_name(load_rewrite("nn")) == "nn"


def test_edit_changes_fingerprint(plugin_path):
    original = load_rewrite("own_rewrites.py:proper").fingerprint
    plugin_path.write_text(SOURCE.replace("NNP", "NNPS"))
    assert load_rewrite("own_rewrites.py:proper").fingerprint != original


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (None, "returned None; expected a list"),
        (SENTENCES[:1], "returned 1 sentences; expected 2"),
        (["NN", "NN"], "expected a Sentence, got 'NN'"),
        *(
            ([replace(SENTENCES[0], **changes), SENTENCES[1]], message)
            for changes, message in [
                ({"tags": ("DT", "NN")}, "expected 3 tags, got 2"),
                ({"tags": None}, "expected 3 tags, got 0"),
                ({"tags": ("DT", "NOUN", "VBD")}, "expected Penn Treebank tags, got 'NOUN'"),
                ({"words": ("the", "men", "left")}, "it changed words"),
                ({"animate": {3}}, "animate must contain tokens 0 to 2"),
            ]
        ),
    ],
)
def test_invalid_result_names_the_plugin(result, message):
    def return_result(sentences, hits):
        return result

    with pytest.raises(UserError, match=f"the rewrite return_result .*{message}"):
        load_rewrite(return_result)(SENTENCES, HITS)


def test_exit_is_an_error():
    with pytest.raises(UserError, match=r"the rewrite lambda failed at .*SystemExit"):
        load_rewrite(lambda sentences, hits: sys.exit(0))(SENTENCES, HITS)


def test_non_adjective_hits_of_a_plugin_get_a_warning():
    plugin, texts = registry.load(lambda sentences: []), {"story": SENTENCES}
    (warning,) = get_non_adjective_warnings(plugin, texts, {"story": [Hit(0, 1), Hit(1, 0)]})
    assert "1 word not tagged as an adjective (1 PRP; the first is in story, sentence 1, token 0)" in warning
    assert get_non_adjective_warnings(plugin, texts, {"story": HITS}) == []
