from pathlib import Path

import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Sentence
from conll2011.errors import UserError
from j2n import models, registry
from j2n.commands.train import main
from j2n.commands.trainers.options import create_treebank_parser, read_training_documents
from j2n.corpora import training_text

POOR = Sentence(("The", "poor", "are", "here", "."), ("DT", "JJ", "VBP", "RB", "."))
WORDNET = Path("/usr/share/wordnet")


@pytest.fixture
def treebank(data, monkeypatch):
    """Return three documents and use a fifth of the packaged sentences, so that training takes seconds."""
    examples = training_text.read_written_examples()[::5]
    for kind in ("linear", "reading", "bert"):
        monkeypatch.setattr(f"j2n.training.{kind}.read_written_examples", lambda: examples)
    return [str(path) for path in sorted((data / "gum").rglob("GUM_speech_*.conllu"))[:3]]


def test_linear_trains_on_a_users_treebank(treebank, tmp_path):
    main(["linear", *treebank, "--out", str(tmp_path)])
    assert [hit.token for hit in registry.load(f"linear={tmp_path}")([POOR])] == [1]
    documents = read_corpus(treebank).documents
    assert registry.find_training_documents(registry.load(f"linear={tmp_path}"), documents) == list(documents)


def test_the_seed_determines_the_model(treebank, tmp_path):
    def train_model(seed):
        main(["reading", *treebank, "--out", str(tmp_path), "--seed", seed])
        return (tmp_path / models.MODEL_FILE_NAME).read_bytes()

    assert train_model("1") == train_model("1") != train_model("2")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [(["."], "train"), ([".", "--split", "dev"], "dev"), ([".", "test.conllu"], "train test")],
)
def test_training_defaults_to_the_train_split(tmp_path, monkeypatch, arguments, expected):
    monkeypatch.chdir(tmp_path)
    for split in ("train", "dev", "test"):
        Path(f"{split}.conllu").write_text(f"1\t{split}\t_\t_\tJJ\t_\t0\troot\t_\t_\n")
    options = create_treebank_parser("linear", None).parse_args([*arguments, "--out", "model"])
    assert [document.words[0] for document in read_training_documents(options)] == expected.split()


def test_bert_trains_on_a_users_treebank(treebank, tmp_path):
    main(["bert", *treebank, "--out", str(tmp_path), "--layers", "2", "--epochs", "20"])
    near_miss = Sentence(("The", "poor", "man", "is", "here", "."))
    assert [hit[:2] for hit in registry.load(f"bert={tmp_path}")([POOR, near_miss])] == [(0, 1)]


def test_bert_training_is_deterministic(treebank, tmp_path):
    def train_model():
        main(["bert", *treebank, "--out", str(tmp_path), "--layers", "1", "--epochs", "1"])
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    assert train_model() == train_model()


def test_directory_without_wordnet_is_an_error(tmp_path):
    with pytest.raises(UserError, match="WordNet's database files"):
        main(["lexicon", "--wordnet", str(tmp_path), "--out", str(tmp_path)])


@pytest.mark.skipif(not WORDNET.is_dir(), reason="needs Debian's wordnet-base")
def test_the_lexicon_guesses_kinds_from_glosses(tmp_path):
    main(["lexicon", "--wordnet", str(WORDNET), "--out", str(tmp_path)])
    with models.open_model(tmp_path, "lexicon") as fields:
        labels = {word: label for label, words in fields["words"].items() for word in words.split()}
        assert "Princeton University" in " ".join(fields["licence"])
    assert [labels[word] for word in ("indolent", "unutterable", "need")] == [
        "a people?",
        "a abstract?",
        "vn",
    ]


@pytest.mark.parametrize("kind", ["linear", "reading", "bert", "lexicon"])
def test_unrelated_model_file_is_kept_before_any_input_is_read(tmp_path, kind):
    (tmp_path / "model.json").write_text('{"layers": 3}')
    inputs = ["--wordnet", "absent"] if kind == "lexicon" else ["absent"]
    with pytest.raises(UserError, match=f"would be lost, and is not a {kind} model"):
        main([kind, *inputs, "--out", str(tmp_path)])
    assert (tmp_path / "model.json").read_text() == '{"layers": 3}'


def test_universal_tags_are_an_error(write_treebank, tmp_path):
    path = write_treebank("t.conllu", "The/DET/2/det poor/ADJ/3/nsubj left/VERB/0/root")
    with pytest.raises(UserError, match=r"t\.conllu:1: t has the tags DET, ADJ, VERB; expected Penn tags"):
        main(["linear", path, "--out", str(tmp_path / "model")])
