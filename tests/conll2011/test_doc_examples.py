import re
from pathlib import Path

import pytest


def run_examples(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), {})


@pytest.mark.parametrize(("page", "first"), [("scoring.md", 0.6380952), ("significance.md", 0.014)])
def test_examples_of_scores(page, first, capsys):
    run_examples(page)
    assert float(capsys.readouterr().out.split()[0]) == pytest.approx(first)


def test_the_example_of_reading(data, monkeypatch, capsys):
    monkeypatch.chdir(data)
    run_examples("corpora.md")
    assert capsys.readouterr().out.startswith("30\n")
