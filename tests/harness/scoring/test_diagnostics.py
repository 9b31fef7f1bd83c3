from dataclasses import replace

from conll2011.document import Document, Sentence
from harness.scoring.diagnostics import collect_warnings
from harness.scoring.options import ScoringOptions

DOCUMENT = Document("a", (Sentence(("Ann", "saw", "herself")),), (((0, 0), (2, 2)),))
WITH_SINGLETON = replace(DOCUMENT, chains=(*DOCUMENT.chains, ((1, 1),)))


def test_singletons_on_one_side_give_one_warning_for_all_arms():
    (warning,) = collect_warnings([WITH_SINGLETON], {"r": [DOCUMENT], "s": [DOCUMENT]}, ScoringOptions())
    assert "50% of the key's chains and 0% of those in r, and likewise in 1 more" in warning
    assert collect_warnings([WITH_SINGLETON], {"r": [WITH_SINGLETON]}, ScoringOptions()) == []
    assert collect_warnings([DOCUMENT], {"r": [DOCUMENT]}, ScoringOptions()) == []
    assert collect_warnings([WITH_SINGLETON], {"r": [DOCUMENT]}, ScoringOptions(drop_singletons=True)) == []


def test_key_documents_without_mentions_are_counted():
    key = [DOCUMENT, *(replace(DOCUMENT, name=name, chains=()) for name in "bc")]
    (warning,) = collect_warnings(key, {"r": [DOCUMENT] * 3}, ScoringOptions())
    assert warning.startswith("2 of the key's 3 documents have no mention")
    assert warning.endswith("\n  b\n  c")
