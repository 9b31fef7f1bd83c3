import gzip
import io
import subprocess
import sys

import pytest

from conll2011.corpus import is_masked, iter_documents, read_corpus
from conll2011.document import Layer
from conll2011.errors import InputError, SourceLocation, UserError


def make_conll(name, word="w"):
    return f"#begin document ({name}); part 000\nd 0 0 {word} (1)\n#end document\n"


def make_conllu(name, word="("):
    return f"# newdoc id = {name}\n1\t{word}\t_\t_\tSYM\t_\t0\troot\t_\tEntity=(1)\n\n"


def write_files(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return directory


def read_ids(*paths, **options):
    return [document.id for document in read_corpus(paths, **options).documents]


@pytest.mark.parametrize(
    ("path", "documents", "tokens", "mentions", "layers"),
    [
        ("dcoref-oracle/corpus", 60, 56_516, 7_399, {Layer.POS, Layer.TREES, Layer.ENTITIES}),
        ("gum", 237, 233_926, 30_719, {Layer.POS, Layer.TREES, Layer.DEPENDENCIES}),
        ("conll-skel", 303, 136_257, 14_404, {Layer.POS, Layer.TREES, Layer.ENTITIES}),
        ("litbank", 50, 106_315, 14_369, set()),
        ("winobias", 1_584, 21_680, 3_198, set()),
        ("ewt", 1_174, 254_818, 0, {Layer.POS, Layer.DEPENDENCIES}),
        ("conll2000", 2, 259_104, 0, {Layer.POS, Layer.CHUNKS}),
    ],
)
def test_real_corpora(data, path, documents, tokens, mentions, layers):
    actual = read_corpus([data / path]).documents
    assert (len(actual), sum(document.length for document in actual)) == (documents, tokens)
    assert sum(len(chain) for document in actual for chain in document.chains) == mentions
    assert all({layer for layer in Layer if document.has(layer)} == layers for document in actual)


@pytest.mark.parametrize(
    ("path", "split", "tokens"),
    [("gum", "dev", 28_119), ("ewt", "test", 25_094), ("conll2000", "test", 47_377)],
)
def test_real_splits(data, path, split, tokens):
    assert sum(d.length for d in iter_documents([data / path], split=[split], chains_only=True)) == tokens


def test_gum_equals_an_independent_conversion(data):
    def read_layers(path):
        return {
            d.id: (d.genre, sorted(d.chains), [(s.tags, s.parse, s.speakers) for s in d.sentences])
            for d in read_corpus([data / path], split=["dev", "test"]).documents
        }

    assert read_layers("gum") == read_layers("dcoref-oracle/corpus")


def test_the_scorers_edge_cases_are_read_unless_malformed(data):
    refused = set()
    for path in [*(data / "scorer-oracle/edge").iterdir(), *(data / "scorer-cases/DataFiles").iterdir()]:
        try:
            read_corpus([path])
        except InputError:
            refused.add(path.stem)
    assert refused == {"unclosed", "unopened", "doc-name-twice"}


def test_other_files_in_a_directory_are_skipped(tmp_path):
    others = {
        "README": make_conll("x"),
        ".old.conll": make_conll("y"),
        "logo.png": b"\x89\0",
        "notes.txt": "Hello",
    }
    corpus = read_corpus(
        [write_files(tmp_path, {"b/c/two.txt": make_conll("two"), "one.conll": make_conll("one")} | others)]
    )
    assert [document.id for document in corpus.documents] == ["one", "two"]
    assert corpus.notes == ("skipped 2 file(s) in no corpus format: logo.png, notes.txt",)


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("b.conll", "", "empty"),
        ("b.v4_gold_conll", "d 0 0 w -", "not a corpus file"),
        ("b.conll.gz", gzip.compress(make_conll("b").encode(), mtime=0), "compressed"),
        ("b.txt", make_conll("b").encode("utf-16"), "UTF-16"),
        ("b.dat", make_conll("é").encode("latin-1"), "not UTF-8"),
        ("b.txt", "d 0 0 w -\nd 0 1 w (1)\nd 0 2 w -\n", "not a corpus file"),
        ("b.txt", make_conll("a"), r"'a' is used twice, here and at .*a\.conll:1"),
    ],
)
def test_what_looks_like_corpus_data_is_never_skipped(tmp_path, name, content, problem):
    with pytest.raises(InputError, match=f"{name}.*{problem}"):
        read_corpus([write_files(tmp_path, {"a.conll": make_conll("a"), name: content})])


def test_a_path_without_documents_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_ids(tmp_path / "missing")
    with pytest.raises(InputError, match="holds no corpus files"):
        read_ids(tmp_path)
    with pytest.raises(UserError, match=r"found no documents.*notes\.txt"):
        read_ids(write_files(tmp_path, {"notes.txt": "Hello"}))


def test_a_file_counts_once_however_it_is_reached(tmp_path):
    write_files(tmp_path, {"a.conll": make_conll("a")})
    (tmp_path / "b.conll").symlink_to("a.conll")
    (tmp_path / "c.conll").hardlink_to(tmp_path / "a.conll")
    (tmp_path / "loop").symlink_to(".")
    assert read_ids(tmp_path, tmp_path / "a.conll", tmp_path) == ["a"]


@pytest.mark.parametrize("edition", ["auto", "gold"])
def test_one_edition_of_each_document_is_read(tmp_path, edition):
    files = {f"a.v4_{kind}_conll": make_conll("a", kind) for kind in ("auto", "gold")}
    write_files(
        tmp_path,
        files | {"a.v4_gold_skel": make_conll("a", "[WORD]"), "b.v4_gold_conll": make_conll("b", "alone")},
    )
    for paths in ([tmp_path], sorted(tmp_path.iterdir())):
        corpus = read_corpus(paths, edition=edition)
        assert [document.words for document in corpus.documents] == [(edition,), ("alone",)]
        assert f"read 1 *_{edition}_conll file(s) and skipped" in " ".join(corpus.notes)


def test_splits_come_from_directories_and_names(tmp_path):
    files = {
        "development/x/a.conll": make_conll("a"),
        "test/dev.conll": make_conll("b"),
        "test/c.conll": make_conll("c"),
    }
    write_files(
        tmp_path,
        files | {"en-ud-train.conllu": make_conllu("d"), "not-to-release/d.conllu": make_conllu("d")},
    )
    assert read_ids(tmp_path) == ["d", "a", "c", "b"]
    assert read_ids(tmp_path, split=["dev"]) == ["a", "b"]
    assert read_ids(tmp_path, split=["train", "test"]) == ["d", "c"]
    with pytest.raises(InputError, match="no train split here, only dev"):
        read_ids(tmp_path / "development", split=["train"])
    with pytest.raises(InputError, match="--split cannot choose"):
        read_ids(tmp_path / "not-to-release", split=["dev"])


@pytest.fixture
def clone(tmp_path):
    """Create GUM's layout. Each file that should stay unread would fail or repeat a name."""
    texts = {"GUM_news_a": "(", "GUM_bio_b": "(", "GUM_reddit_c": "___", "GENTLE_poetry_d": "\t"}
    files = {f"coref/ontogum/conllu/{name}.conllu": make_conllu(name, word) for name, word in texts.items()}
    files |= {f"const/{name}.ptb": "(ROOT\n  (NP-SBJ (-LRB-\n -LRB-)))\n" for name in texts}
    files |= {
        f"{directory}/GUM_news_a.conllu": make_conllu("GUM_news_a") for directory in ("dep", "_build/src/dep")
    }
    files |= {
        f"coref/{scheme}/conll/GUM_news_a.conll": make_conll("GUM_news_a") for scheme in ("gum", "ontogum")
    }
    files["splits.md"] = (
        "# Splits\n## dev\n  * GUM_news_a\n  * GUM_reddit_c\n## test2\n  * GENTLE_poetry_d\n"
        "## train\n  * GUM_bio_b\n"
    )
    return write_files(tmp_path / "gum", files)


def test_a_clone_of_gum(clone):
    corpus = read_corpus([clone])
    assert [(d.id, d.genre, d.sentences[0].parse) for d in corpus.documents] == [
        ("GUM_bio_b", "bio", ("(TOP(NP*))",)),
        ("GUM_news_a", "news", ("(TOP(NP*))",)),
    ]
    assert "1 Reddit" in " ".join(corpus.notes)
    assert "1 GENTLE" in " ".join(corpus.notes)
    assert str(clone) not in " ".join(corpus.notes)
    assert read_ids(clone.parent) == read_ids(clone / "coref/ontogum") == ["GUM_bio_b", "GUM_news_a"]


def test_other_splits_are_not_parsed(clone):
    write_files(clone, {"coref/ontogum/conllu/GUM_bio_b.conllu": b"\xff"})
    assert read_ids(clone, split=["dev"]) == ["GUM_news_a"]


@pytest.mark.parametrize(
    ("trees", "problem"),
    [
        ("\n(ROOT (NN x))", ":2: the tree does not match its words"),
        ("(ROOT (NN -LRB-) (NN x))", ":1: the tree does not match its words"),
        ("(ROOT (NN -LRB-)", ":1: the tree is not closed"),
        ("(ROOT (NN -LRB-))\n(ROOT (NN x))", r": 2 tree\(s\) for the 1 sentences"),
    ],
)
def test_gum_trees_must_match_their_words(clone, trees, problem):
    with pytest.raises(InputError, match=r"GUM_bio_b\.ptb" + problem):
        read_ids(write_files(clone, {"const/GUM_bio_b.ptb": trees}))


def make_ontonotes_path(release, split, language, name="x_0001"):
    return f"{release}/data/{split}/data/{language}/annotations/wb/x/00/{name}.{release}_gold_conll"


def test_a_source_named_after_a_split_belongs_to_its_directory(tmp_path):
    splits = ["train", "development", "test"]
    write_files(
        tmp_path,
        {make_ontonotes_path("v4", s, "english", "dev_09_c2e_0001"): make_conll(s) for s in splits},
    )
    assert read_ids(tmp_path, split=["dev"]) == ["development"]
    assert read_ids(*tmp_path.rglob("*_conll"), split=["train"]) == ["train"]
    with pytest.raises(InputError, match="no dev split here, only train"):
        read_ids(tmp_path / "v4/data/train/data/english/annotations/wb", split=["dev"])


def test_a_source_name_alone_shows_no_split(tmp_path):
    write_files(tmp_path, {"dev_09_c2e_0001.gold_conll": make_conll("a")})
    with pytest.raises(InputError, match="--split cannot choose"):
        read_ids(tmp_path, split=["dev"])


def test_conll_2012_test_is_the_test_split(tmp_path):
    files = {
        make_ontonotes_path("v12", "conll-2012-test", "english"): make_conll("annotated"),
        make_ontonotes_path("v12", "test", "english"): make_conll("annotated"),
        make_ontonotes_path("v12", "test", "english", "x_0002"): make_conll("unannotated"),
    }
    write_files(tmp_path, files)
    assert read_ids(tmp_path, split=["test"]) == read_ids(tmp_path) == ["annotated"]
    assert read_ids(tmp_path / "v12/data/test") == ["annotated", "unannotated"]


@pytest.mark.parametrize("template", [make_ontonotes_path("v4", "development", "{}"), "dev.{}.v4_gold_conll"])
def test_languages_are_never_merged(tmp_path, template):
    write_files(tmp_path, {template.format(name): make_conll(name) for name in ("arabic", "english")})
    for paths in ([tmp_path], list(tmp_path.rglob("*_conll"))):
        with pytest.raises(UserError, match="arabic and english; choose one with --language"):
            read_ids(*paths, split=["dev"])
        assert read_ids(*paths, split=["dev"], language="english") == ["english"]
    with pytest.raises(UserError, match="no files in the language chinese, only in arabic and english"):
        read_ids(tmp_path, language="chinese")


def test_a_split_in_two_releases_is_an_error(tmp_path):
    locations = [("v4", "train"), ("v4", "test"), ("v9", "test")]
    write_files(tmp_path, {make_ontonotes_path(r, s, "english"): make_conll(r + s) for r, s in locations})
    with pytest.raises(UserError, match=r"the test split is present in two releases, v4 .* and v9"):
        read_ids(tmp_path, split=["test"])
    assert read_ids(tmp_path, split=["train"]) == ["v4train"]
    assert read_ids(tmp_path / "v9") == ["v9test"]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(make_conll("a", "[WORD]").encode())))
    (document,) = read_corpus(["-"]).documents
    assert (document.origin, is_masked(document)) == (SourceLocation("<stdin>", 1), True)


def test_reading_conll_imports_no_library(tmp_path):
    write_files(tmp_path, {"a.conll": make_conll("a")})
    program = "import sys, conll2011.corpus as c; c.read_corpus(sys.argv[1:]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True).split()
    assert "conll2011.formats.conll" in modules
    assert not {"conllu", "numpy", "conll2011.formats.jsonlines"} & set(modules)
