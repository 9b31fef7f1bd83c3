"""List what each arm's transforms and settings changed in the resolver's input."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from conll2011.document import get_sentence_offsets
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.edits import Edit, find_edits
from harness.report.html.views.view import Card, Item, View

_MAX_EDITS_PER_LAYER = 20
"""Limits the page's size where an arm changes every tree or a share of all tags."""

_CAPTION = (
    "Differences between the resolver's input in an arm and in its baseline: the first "
    f"{_MAX_EDITS_PER_LAYER} of each layer in each document. edits.csv lists all of them."
)


def build_edit_view(comparison: AnalyzedComparison) -> View:
    cards = []
    layers: dict[str, str] = {}
    for arm_index, arm in enumerate(comparison.arms[1:], 1):
        edit_counts: Counter[tuple[int, str]] = Counter()
        listed_edits: dict[int, list[Edit]] = defaultdict(list)
        for edit in find_edits(comparison)[arm.name]:
            layers[edit.layer] = edit.layer
            edit_counts[edit.document, edit.layer] += 1
            if edit_counts[edit.document, edit.layer] <= _MAX_EDITS_PER_LAYER:
                listed_edits[edit.document].append(edit)
        for index, edits in listed_edits.items():
            offsets = get_sentence_offsets(comparison.key[index].sentences)
            cards.append(Card(arm_index, index, [_build_item(edit, offsets) for edit in edits]))
    arm_indices = sorted({card.arm for card in cards})
    return View("edits", "Edits of the input", "listed edit", _CAPTION, layers, arm_indices, cards)


def _build_item(edit: Edit, offsets: Sequence[int]) -> Item:
    start, end = offsets[edit.sentence : edit.sentence + 2]
    span = (start, end - 1) if edit.token is None else (start + edit.token, start + edit.token)
    # A passage draws a pair of trees itself.
    is_tree_pair = edit.layer == "trees" and edit.old and edit.new
    excerpts = [] if is_tree_pair else [("Before", edit.old or "(none)"), ("After", edit.new or "(none)")]
    return Item(
        span, (edit.layer,), [f"differs from the baseline in the layer {edit.layer}."], excerpts=excerpts
    )
