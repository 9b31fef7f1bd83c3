"""Every file that affects a cached result is part of its cache key."""

import ast
import shutil

import pytest

from harness.execution import code_fingerprint
from harness.execution.code_fingerprint import (
    PIPELINE_DIRECTORIES,
    PIPELINE_EXCLUSIONS,
    SOURCE_ROOT,
    TAGGER_DIRECTORIES,
)
from harness.execution.jobs import Job, compute_cache_key
from harness.transforms.retag import TaggerHitSource
from j2n import registry

PIPELINE_MODULES = (
    "harness.annotation.annotator",
    "harness.execution.context",
    # A stored response is read from its file in every run, and is never cached.
    *(
        f"harness.resolvers.{path.stem}"
        for path in (SOURCE_ROOT / "harness/resolvers").glob("*.py")
        if path.stem not in ("registry", "stored_response")
    ),
)
TAGGER_MODULES = (
    "harness.transforms.retag",
    *(spec.partition(":")[0] for spec in registry.BUILT_IN_TAGGERS.values()),
)


def find_module_file(module):
    # In an installed wheel, SOURCE_ROOT also contains the other packages of the environment.
    if str(module).partition(".")[0] not in ("conll2011", "corenlp", "harness", "j2n"):
        return None
    base = SOURCE_ROOT.joinpath(*module.split("."))
    return next((path for path in (base.with_suffix(".py"), base / "__init__.py") if path.is_file()), None)


def find_import_closure(modules):
    """Return the project files that `modules` import at any depth, imports inside functions included."""
    pending, paths = list(modules), set()
    while pending:
        path = find_module_file(pending.pop())
        if path is None or path in paths:
            continue
        paths.add(path)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                pending += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                pending += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return sorted(path.relative_to(SOURCE_ROOT) for path in paths)


def clear_fingerprints():
    code_fingerprint.fingerprint_pipeline_code.cache_clear()
    code_fingerprint.fingerprint_tagger_code.cache_clear()


def compute_keys():
    """Return the cache keys of one input for a CoreNLP step and for a tagger."""
    clear_fingerprints()
    jobs = (
        Job("Parsing", "sentences", "properties", list),
        TaggerHitSource("screen", registry.load("screen")).job,
    )
    return [compute_cache_key(job, "input") for job in jobs]


@pytest.fixture
def source_copy(tmp_path, monkeypatch):
    for name in {*PIPELINE_DIRECTORIES, *TAGGER_DIRECTORIES}:
        ignore = shutil.ignore_patterns("__pycache__", "*.npz", "*.safetensors")
        shutil.copytree(SOURCE_ROOT / name, tmp_path / name, ignore=ignore)
    original_keys = compute_keys()
    monkeypatch.setattr(code_fingerprint, "SOURCE_ROOT", tmp_path)
    assert compute_keys() == original_keys
    yield tmp_path
    clear_fingerprints()


@pytest.mark.parametrize(
    ("modules", "directories", "exclusions"),
    [
        (PIPELINE_MODULES, PIPELINE_DIRECTORIES, PIPELINE_EXCLUSIONS),
        (TAGGER_MODULES, PIPELINE_DIRECTORIES + TAGGER_DIRECTORIES, ()),
    ],
)
def test_import_closure_of_cached_steps_is_fingerprinted(modules, directories, exclusions):
    paths = find_import_closure(modules)
    assert len(paths) > 20
    assert [path for path in paths if not any(map(path.is_relative_to, directories))] == []
    assert [path for path in paths if any(map(path.is_relative_to, exclusions))] == []


@pytest.mark.parametrize(
    ("pattern", "affects_corenlp"),
    [
        ("conll2011/trees.py", True),
        ("corenlp/protocol.py", True),
        ("corenlp/java/**/Dcoref.java", True),
        ("harness/annotation/annotator.py", True),
        ("harness/resolvers/corenlp_resolver.py", True),
        ("conll2011/corpus/gum.py", False),
        ("harness/transforms/retag.py", False),
        ("j2n/grammar/number.py", False),
        ("j2n/models/reading/model.json", False),
    ],
)
def test_editing_or_moving_a_file_changes_the_cache_key(source_copy, pattern, affects_corenlp):
    (path,) = source_copy.glob(pattern)
    original_keys, content = compute_keys(), path.read_bytes()

    def find_changed_keys():
        return [old != new for old, new in zip(original_keys, compute_keys(), strict=True)]

    path.write_bytes(content + b"\n")
    assert find_changed_keys() == [affects_corenlp, True]
    path.write_bytes(content)
    assert find_changed_keys() == [False, False]

    destination = path.parent / "moved" / path.name
    destination.parent.mkdir()
    path.rename(destination)
    moved_keys = compute_keys()
    assert find_changed_keys() == [affects_corenlp, True]
    destination.write_bytes(content + b"\n")
    assert compute_keys()[1] != moved_keys[1]
