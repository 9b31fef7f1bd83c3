import pytest

from scripts.build_references import DOCS_DIRECTORY, PAGE_BUILDERS


@pytest.mark.parametrize("name", PAGE_BUILDERS)
def test_reference_page_is_current(name):
    actual = (DOCS_DIRECTORY / name).read_text(encoding="utf-8")
    assert actual == PAGE_BUILDERS[name](), "run scripts/build_references.py"
