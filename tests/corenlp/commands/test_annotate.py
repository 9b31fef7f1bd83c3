from conll2011.corpus import read_corpus
from corenlp import tokenization
from corenlp.commands import annotate


def test_annotate_prints_readable_conllu(server, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(tokenization, "_MIN_REQUEST_CHARACTERS", 10)
    (tmp_path / "story.txt").write_bytes(
        "\ufeffA HEADING\r\n\r\nThe army’s neglect\r\nended. Nobody cared.".encode()
    )
    annotate.main([str(tmp_path / "story.txt")])
    (tmp_path / "story.conllu").write_text(capsys.readouterr().out, encoding="utf-8")
    (document,) = read_corpus([tmp_path / "story.conllu"]).documents
    assert [" ".join(s.words) for s in document.sentences] == [
        "A HEADING",
        "The army ’s neglect ended .",
        "Nobody cared .",
    ]
    assert document.sentences[1].dependencies[1] == (3, "nmod:poss")
    assert document.sentences[1].lemmas[4] == "end"
