"""`harness.resolve_text` and `harness.resolve_files`."""

from dataclasses import replace

import pytest

from conll2011.errors import UserError
from harness import ExecutionOptions, resolve_files, resolve_text
from harness.execution.context import ExecutionContext
from harness.execution.jobs import Failure


@pytest.fixture
def execution(server):
    return ExecutionOptions(cache=False, server=server)


def find_gifted(sentences):
    return [(index, s.words.index("gifted")) for index, s in enumerate(sentences) if "gifted" in s.words]


def test_offsets_index_the_given_string(execution):
    text = "\ufeffHello 😀!\r\n\r\nAnn said that she was late.\r\n"
    result = resolve_text(text, execution=execution)
    assert result.sentences[0] == ("Hello", "😀", "!")
    assert result.clusters == (((3, 3), (6, 6)),)
    assert result.mentions == [[("Ann", 13, 16), ("she", 27, 30)]]


def test_baseline_and_retags_are_document_wide_across_parts(execution, tmp_path):
    path = tmp_path / "story.txt"
    path.write_text("It rained. The gifted know that they are different.")
    corpus = resolve_files(
        path, tagger=find_gifted, rewrite="agree", with_baseline=True, part_tokens=8, execution=execution
    )
    (document,) = corpus.documents
    assert document.retagged_tokens == (4,)
    assert document.clusters == (((3, 4), (7, 7)),)
    assert document.baseline_clusters == ()


def test_failed_document_is_skipped_with_a_note(execution, tmp_path, monkeypatch):
    run_step = ExecutionContext._run_step

    def fail_except_in_b(context, step, tasks):
        for document_id, outcome in run_step(context, step, tasks):
            yield document_id, outcome if document_id.endswith("b.txt") else Failure("out of memory")

    monkeypatch.setattr(ExecutionContext, "_run_step", fail_except_in_b)
    (tmp_path / "a.txt").write_text("Rain fell.")
    (tmp_path / "b.txt").write_text("Snow came!")
    execution = replace(execution, skip_failed=True)
    corpus = resolve_files(tmp_path, execution=execution)
    assert [document.text for document in corpus.documents] == ["Snow came!"]
    assert any("a.txt" in note and "out of memory" in note for note in corpus.notes)
    with pytest.raises(UserError, match="every document failed"):
        resolve_text("Rain fell.", execution=execution)


def test_path_is_not_text(tmp_path):
    with pytest.raises(TypeError, match="use resolve_files"):
        resolve_text(tmp_path)
