"""Tabulate changes to the resolver's input: retags, edits of any layer, and substitutions."""

from collections.abc import Sequence

from conll2011.support.tables import CellValue
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.edits import find_edits
from harness.report.tables.table import Table

_RETAG_COLUMNS = (
    *("arm", "document", "sentence", "token", "word", "old_tag", "new_tag", "animate"),
    *("reading", "number", "confidence", "chains_changed", "left", "right"),
)
_EDIT_COLUMNS = ("arm", "document", "sentence", "token", "word", "layer", "old", "new", "chains_changed")
_SUBSTITUTION_COLUMNS = (
    *("document", "sentence", "first", "last", "stratum", "is_coreferent", "adjective", "animacy_list"),
    *("control_noun", "original_phrase", "new_phrase", "original_sentence", "new_sentence"),
)


def build_retag_table(comparison: AnalyzedComparison) -> Table:
    rows: list[Sequence[CellValue]] = []
    for arm in comparison.arms:
        baseline, changed = comparison.get_baseline(arm), set(comparison.changed[arm.name])
        for retag in arm.retags:
            document, sentence, token = retag.position
            old, new = (side.documents[document].sentences[sentence] for side in (baseline, arm))
            rows.append(
                (
                    *(arm.name, comparison.key[document].id, sentence, token, new.words[token]),
                    *(side.tags[token] if side.tags else None for side in (old, new)),
                    token in new.animate,
                    *(str(label) if label else None for label in (retag.hit.reading, retag.hit.number)),
                    *(round(float(retag.hit.confidence), 4), document in changed),
                    *(" ".join(new.words[:token]), " ".join(new.words[token + 1 :])),
                    *(labels.get(retag.position) for labels in comparison.facets.values()),
                )
            )
    return Table((*_RETAG_COLUMNS, *comparison.facets), rows)


def build_edit_table(comparison: AnalyzedComparison) -> Table:
    rows: list[Sequence[CellValue]] = []
    for name, edits in find_edits(comparison).items():
        documents, changed = comparison.get_arm(name).documents, set(comparison.changed[name])
        for edit in edits:
            words = documents[edit.document].sentences[edit.sentence].words
            word = None if edit.token is None else words[edit.token]
            location = (comparison.key[edit.document].id, edit.sentence, edit.token)
            rows.append((name, *location, word, edit.layer, edit.old, edit.new, edit.document in changed))
    return Table(_EDIT_COLUMNS, rows, integer_columns=["token"])


def build_substitution_table(comparison: AnalyzedComparison) -> Table:
    rows: list[Sequence[CellValue]] = []
    for site in comparison.substitutions:
        document = comparison.key[site.document]
        rows.append(
            (
                *(document.id, site.sentence, *site.span, str(site.stratum), site.is_coreferent),
                *(site.adjective, str(site.animacy_list), site.control_noun),
                *(site.original_phrase, site.new_phrase, site.original_sentence),
                " ".join(document.sentences[site.sentence].words),
            )
        )
    return Table(_SUBSTITUTION_COLUMNS, rows)
