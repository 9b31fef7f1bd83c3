"""Run the manual's examples as they are written, on small stand-ins for the corpora that they name."""

import io
import re
import shlex
import shutil
import sys
from contextlib import nullcontext
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from conll2011.corpus import read_corpus
from conll2011.formats import conll, jsonlines
from conll2011.support.output import open_output
from harness import score_clusters
from harness.corpora.packaged import load_sample
from j2n import challenge

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "results" / "README.md"]

# Training, studies and benchmarks take minutes, and have tests of their own on tiny data.
NOT_RUN = re.compile(
    r"j2n (train|study)|benchmarks\.|venv|\btox\b|my-model|test\.conllu|corenlp install|8786|\bpip "
    # tests/harness/test_worked_studies.py runs these and checks their results.
    r"|batch\.py|system\.py|lowercase\.py|study\.toml|sievePasses|--pos corenlp"
)
NEEDS_DATA = re.compile(r"gum/|UD_English-EWT")


def find_code_blocks(page, languages):
    return re.findall(
        rf"^```(?:{languages})\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def find_commands(page):
    lines = (
        line
        for block in find_code_blocks(page, "sh|console")
        for line in block.replace("\\\n", "").splitlines()
    )
    command_lines = (line.removeprefix("$ ") for line in lines if "python -m " in line)
    return [line for line in command_lines if not NOT_RUN.search(line)]


def collect_examples(find):
    return [
        pytest.param(text, id=f"{page.stem}-{n}") for page in PAGES for n, text in enumerate(find(page), 1)
    ]


@pytest.fixture(scope="module")
def cache_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def example_directory(tmp_path, monkeypatch, server, cache_directory):
    """Create the files that the examples name. All examples share one JVM and one temporary cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("harness.execution.result_cache.get_cache_directory", lambda: cache_directory)
    monkeypatch.setattr("harness.execution.context.Server", lambda *_: nullcontext(server))

    key = load_sample().documents[:4]
    worse = [replace(document, chains=document.chains[1:]) for document in key]
    for name in (
        "key.conll",
        "new.conll",
        "conll-2011/v2/data/dev/a.v2_auto_conll",
        "conll-2012/test/a.conll",
    ):
        write_corpus(conll, key, name)
    for name in ("response.conll", "old.conll"):
        write_corpus(conll, worse, name)
    for name in ("story.txt", "books/story.txt"):
        with open_output(name, inputs=()) as file:
            file.write("The poor are housed here.\n")
    score_clusters([[(0, 0), (1, 1)]], [[(0, 0), (2, 2)]], [[(0, 0), (1, 1)]]).save("my-run")
    shutil.copytree(challenge.PATH, "j2n/data/challenge")
    (tagger_source,) = [
        block
        for block in find_code_blocks(ROOT / "docs" / "taggers.md", "python")
        if block.startswith("# mine.py")
    ]
    Path("mine.py").write_text(tagger_source, encoding="utf-8")


def write_corpus(module, documents, name):
    with open_output(name, inputs=()) as file:
        module.write(documents, file)


def copy_treebanks(data):
    """Copy one document of each split from GUM and from EWT."""
    for name in ("GUM_news_worship", "GUM_news_homeopathic", "GUM_news_sensitive"):
        for part in (f"coref/ontogum/conllu/{name}.conllu", f"const/{name}.ptb", "splits.md"):
            Path("gum", part).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(data / "gum" / part, Path("gum", part))
    Path("UD_English-EWT").mkdir()
    for number, split in enumerate(("train", "dev", "test")):
        source = sorted((data / "ewt").rglob("*.conllu"))[number]
        shutil.copyfile(source, f"UD_English-EWT/en_ewt-ud-{split}.conllu")
    for name in ("baseline.jsonl", "mine.jsonl"):
        write_corpus(jsonlines, read_corpus(["gum"], split=["dev"]).documents, name)


@pytest.mark.parametrize("code", collect_examples(lambda page: find_code_blocks(page, "python")))
def test_python_example(code, example_directory, request):
    if NEEDS_DATA.search(code):
        copy_treebanks(request.getfixturevalue("data"))
    exec(code, {"__name__": "example"})


@pytest.mark.parametrize("line", collect_examples(find_commands))
def test_command(line, example_directory, request, monkeypatch, capsys):
    if NEEDS_DATA.search(line):
        copy_treebanks(request.getfixturevalue("data"))
    before = set(Path().rglob("*"))
    output = ""
    for stage in line.partition(" > ")[0].split(" | "):
        program, *words = shlex.split(stage, comments=True)
        if program == "echo":
            output = " ".join(words) + "\n"
            continue
        arguments = [
            str(item) for word in words[2:] for item in (Path().glob(word) if "*" in word else [word])
        ]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(output.encode())))
        assert not import_module(words[1] if "." in words[1] else f"{words[1]}.__main__").main(arguments)
        output = capsys.readouterr().out
    assert output or set(Path().rglob("*")) > before


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], anchor
