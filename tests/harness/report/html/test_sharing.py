"""What a report discloses: corpus text, the licence notice and local paths."""

import json
import re
import zlib
from base64 import b64decode
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from conll2011.document import Entity
from harness import compare, render, score
from harness.report.conll_files import encode_conll
from harness.report.html.page import render_page

MARKER = "zqx"


def read_page_contents(page):
    """Return the page's source with its data blocks decompressed."""

    def decompress_block(match):
        return zlib.decompress(b64decode(match[1])).decode()

    contents, block_count = re.subn(r"(?<=octet-stream)[^>]*>([^<]*)", decompress_block, page)
    assert block_count >= 2
    return contents


def mark_document(document, suffix=""):
    """Prefix every word and speaker with `MARKER`."""
    sentences = tuple(
        replace(
            sentence,
            words=tuple(f"{MARKER}{word}{suffix}" for word in sentence.words),
            speakers=(f"{MARKER}speaker{suffix}",) * len(sentence.words),
            entities=(Entity(0, len(suffix), "PERSON"),),
        )
        for sentence in document.sentences
    )
    return replace(document, sentences=sentences)


@pytest.fixture
def marked_comparison(comparison, substitution):
    """Return `comparison` with `MARKER` in every field that can hold corpus text."""
    arms = tuple(
        replace(arm, documents=tuple(mark_document(document, suffix) for document in arm.documents))
        for arm, suffix in zip(comparison.arms, ["", "", "s"], strict=True)
    )
    text_fields = ("original_phrase", "original_sentence", "new_phrase", "adjective", "control_noun")
    return replace(
        comparison,
        key=tuple(map(mark_document, comparison.key)),
        arms=arms,
        notes=(f"tokens 1-2: '{MARKER}poor'", f"A plugin saw {MARKER}poor."),
        skipped={"huge": f"KeyError: {MARKER}poor"},
        substitutions=(substitution._replace(**{name: f"{MARKER}{name}" for name in text_fields}),),
    )


def test_no_file_of_a_run_without_corpus_text_has_a_corpus_word(marked_comparison, tmp_path):
    full_contents = read_page_contents(render_page(marked_comparison))
    assert all(f"{MARKER}{word}" in full_contents for word in ("poors", "speaker", "original_sentence"))

    marked_comparison.save(tmp_path)
    marked_comparison.save(tmp_path, corpus_text=False)
    files = {path.name: path.read_text("utf-8") for path in tmp_path.rglob("*") if path.is_file()}
    files["report.html"] = read_page_contents(files["report.html"])
    assert {"scores.csv", "links.csv", "signature.json"} < files.keys()
    assert [name for name, contents in files.items() if MARKER in contents.lower()] == []


def test_a_report_without_corpus_text_keeps_scores_and_token_indices(open_report, marked_comparison):
    page = open_report(marked_comparison, corpus_text=False)
    expect(page.locator("[data-table=summary]")).to_contain_text("+25.000")
    expect(page.locator(".notes")).to_contain_text("This run has 2 notes")
    expect(page.locator("footer")).to_contain_text("without corpus text")
    page.locator(".quote").first.click()
    expect(page.locator(".item")).to_contain_text("token 9 was wrongly linked to token 3")
    for view in page.locator("select[name=view] option").all_text_contents()[1:]:
        page.locator("select[name=view]").select_option(label=view)
        expect(page.locator(".passage")).to_have_count(0)
        page.locator(".quote").first.click()
        expect(page.locator(".item.selected")).to_be_visible()
        assert MARKER not in page.locator("main").inner_html()


@pytest.mark.parametrize("command", ["render", "score"])
def test_commands_write_a_report_without_corpus_text(marked_comparison, tmp_path, command):
    run, output = tmp_path / "run", tmp_path / "shared"
    marked_comparison.save(run)
    inputs = [run] if command == "render" else [run / "key.conll", run / "responses" / "baseline.conll"]
    main = {"render": render.main, "score": score.main}[command]
    main([*map(str, inputs), "--out", str(output), "--no-corpus-text"])
    assert MARKER not in read_page_contents((output / "report.html").read_text("utf-8"))
    assert not (output / "key.conll").exists()
    with pytest.raises(SystemExit):
        main([*map(str, inputs), "--no-corpus-text"])


@pytest.mark.usefixtures("run_compare")
def test_compare_writes_a_report_without_corpus_text(comparison, tmp_path):
    documents = (mark_document(document) for document in comparison.key)
    (tmp_path / "corpus.conll").write_bytes(b"".join(map(encode_conll, documents)))
    options = ["--tagger", "identity", "--language", "english", "--no-cache"]
    compare.main(["corpus.conll", *options, "--out", "shared", "--no-corpus-text"])
    contents = read_page_contents((tmp_path / "shared" / "report.html").read_text("utf-8"))
    assert "Why" in contents
    assert MARKER not in contents
    assert not (tmp_path / "shared" / "run.json.gz").exists()


def test_a_report_has_the_licence_notice_and_no_absolute_path(comparison, tmp_path, open_url):
    document = {
        "doc_key": "d",
        "sentences": [["Ann", "saw", "herself"]],
        "clusters": [[[0, 0], [2, 2], [2, 2]]],
    }
    path = tmp_path / "my corpus" / "key.jsonl"
    path.parent.mkdir()
    path.write_text(json.dumps(document))
    score.main([str(path), str(path), "--out", str(tmp_path / "out")])
    report_path = tmp_path / "out" / "report.html"
    page = open_url(report_path.as_uri())
    expect(page.locator(".notes")).to_contain_text("'herself'")
    expect(page.locator("footer")).to_contain_text("Share it only as the corpus's licence allows.")
    assert tmp_path.name not in read_page_contents(report_path.read_text("utf-8"))
    assert "licence" in comparison._repr_html_()
