import pytest

from conll2011.errors import InputError, UserError
from j2n.corpora import brown


@pytest.fixture
def small_brown(tmp_path):
    """Nine sentences to train on and one to test on, laid out as nltk's downloader does."""
    directory, maps = tmp_path / "corpora" / "brown", tmp_path / "taggers" / "universal_tagset"
    directory.mkdir(parents=True)
    maps.mkdir(parents=True)
    (maps / "en-brown.map").write_text("AT\tDET\nNN\tNOUN\nVB\tVERB\nPPSS\tPRON\n")
    (directory / "README").write_text("Not a corpus file.\n")
    (directory / "ca01").write_text("\n\tthe/at dog/nn walk/nn\n" * 7)
    (directory / "cb01").write_text("we/ppss walk/vb\n" * 2 + "we/ppss walk/vb run/vb the/at and/or/nn\n")
    return directory


def test_accuracies_and_mistakes_match_manual_calculation(run_study, small_brown):
    read_table = run_study("ngram", small_brown, "--show-leak")
    # NOUN is right once in five. Words add "we" and "the", the tag before adds "walk", and "run" is new.
    assert [float(row["score"]) for row in read_table("ngram")] == [20, 60, 80, 80]
    assert [float(row["trained_on_test"]) for row in read_table("ngram")] == [20, 80, 100, 100]
    mistakes = [
        (row["arm"], row["gold"], row["predicted"], row["count"]) for row in read_table("ngram-mistakes")
    ]
    assert mistakes[-3:] == [
        (arm, "VERB", "NOUN", n) for arm, n in [("unigram", "2"), ("bigram", "1"), ("trigram", "1")]
    ]


@pytest.mark.parametrize(
    "text",
    [
        "at\tDET\n\n,\t.\n",
        'AT,DET\r\n",",.\r\n',
        "AT;DET\n;\n,;.\n",
        '"AT"\t"DET"\n, .\n',
        'AT, DET\n",", .\n',
    ],
)
def test_tag_map_accepts_other_separators_and_case(tmp_path, text):
    (tmp_path / "tags.map").write_text(text, newline="")
    assert brown.read_tag_map(tmp_path / "tags.map") == {"AT": "DET", ",": "."}


def test_tag_map_rejects_conflicting_lines(tmp_path):
    (tmp_path / "tags.map").write_text("AT DET\nat NOUN\n")
    with pytest.raises(InputError, match=":2: AT is mapped to both DET and NOUN"):
        brown.read_tag_map(tmp_path / "tags.map")


def test_other_corpora_keep_their_own_tags(run_study, write_columns):
    train = write_columns("a.txt", "dogs/NNS chase/VBP cats/NNS")
    rows = run_study("ngram", train, "--test", write_columns("b.txt", "rats/NNS chase/VBP"))("ngram")
    assert [float(row["score"]) for row in rows] == [50, 100, 100, 100]


def test_a_map_for_another_tagset_raises_user_error(run_study, small_brown, tmp_path):
    (tmp_path / "ptb.map").write_text("DT DET\nNN NOUN\n")
    with pytest.raises(UserError, match=r"lacks the tags of 15 of 30 words \(AT VB PPSS\)"):
        run_study("ngram", small_brown, "--tag-map", tmp_path / "ptb.map")


@pytest.mark.parametrize(
    ("text", "message"),
    [("the/at dog/nn\nthe dog\n", "ca02:2: expected word/tag"), ("", "ca02: the file is empty")],
)
def test_malformed_brown_file_reports_location(run_study, small_brown, text, message):
    (small_brown / "ca02").write_text(text)
    with pytest.raises(InputError, match=message):
        run_study("ngram", small_brown)


def test_browns_last_tenth_has_the_lectures_share_of_nouns(data):
    files = brown.find_brown_files([data / "brown"])
    sentences = [sentence for file in files for sentence in brown.read_brown_file(file).sentences]
    assert len(sentences) == 57340
    test = brown.map_tags(sentences[51606:], brown.read_tag_map(brown.find_tag_map(files[0])))
    tags = [tag for sentence in test for tag in sentence.tags]
    assert tags.count("NOUN") / len(tags) == 0.1853691247040087
