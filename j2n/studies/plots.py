"""The studies' figures, as SVG text."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from conll2011.significance.resampling import Array
from conll2011.support.tables import CellValue
from conll2011.support.text import escape_control_characters
from j2n.studies.measures import Score

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MAX_TAGS = 10
_PRIMARY_COLOR, _SECONDARY_COLOR = "#0072b2", "#e69f00"


def plot_distributions(
    title: str,
    tags: Sequence[str],
    shares: Mapping[str, Array],
    cosines: Mapping[CellValue, CellValue],
) -> str:
    """Plot the first class's tag distribution against each other class's (the paper's figures 2 and 3)."""
    (name, reference_shares), *others = shares.items()
    with _create_figure(title, height=3.6) as figure:
        panels = figure.subplots(1, len(others), sharex=True)
        for panel, (other, other_shares) in zip(panels, others, strict=True):
            highest = np.maximum(reference_shares, other_shares)
            tag_indexes = np.argsort(-highest, kind="stable")[: min(_MAX_TAGS, np.count_nonzero(highest))]
            rows = -np.arange(len(tag_indexes))
            panel.barh(rows + 0.2, reference_shares[tag_indexes], 0.4, label=name, color=_PRIMARY_COLOR)
            panel.barh(rows - 0.2, other_shares[tag_indexes], 0.4, label=other, color=_SECONDARY_COLOR)
            panel.set_yticks(rows, [escape_control_characters(tags[tag]) for tag in tag_indexes])
            cosine = cosines.get(other)
            panel.set(xlabel="share", title=f"no {other}" if cosine is None else f"cosine {cosine:.3f}")
            panel.legend(loc="lower right", frameon=False)
        return _render_svg(figure)


def plot_deltas(scores: Sequence[Score]) -> str:
    """Plot each tested measure's delta on a separate axis, since their scales differ a hundredfold."""
    tests = [(score.measure, score.test) for score in scores if score.test]
    with _create_figure(
        "With JN minus without, in points, with 95% intervals", 0.6 + 0.6 * len(tests)
    ) as figure:
        for panel, (measure, test) in zip(
            figure.subplots(len(tests), squeeze=False).flat, tests, strict=True
        ):
            limit = 1.1 * max(abs(test.ci_low), abs(test.ci_high), abs(test.delta)) or 1
            panel.axvline(0, color="grey", linewidth=1)
            panel.plot([test.ci_low, test.ci_high], [0, 0], color=_PRIMARY_COLOR)
            panel.plot([test.delta], [0], "o", color=_PRIMARY_COLOR)
            panel.set_xlim(-limit, limit)
            panel.set_yticks([0], [measure])
            panel.locator_params(axis="x", nbins=4)
            panel.spines["left"].set_visible(False)
        return _render_svg(figure)


@contextmanager
def _create_figure(title: str, height: float) -> Iterator["Figure"]:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # Tags such as PRP$ must not be parsed as mathtext. The fixed salt makes the SVG reproducible.
    with rc_context(
        {
            "text.parse_math": False,
            "svg.fonttype": "none",
            "svg.hashsalt": "j2n",
            "axes.spines.top": False,
            "axes.spines.right": False,
        }
    ):
        figure = Figure(figsize=(9, height), layout="constrained")
        figure.suptitle(title)
        yield figure


def _render_svg(figure: "Figure") -> str:
    buffer = io.StringIO()
    figure.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None})
    return buffer.getvalue()
