"""Plot each arm's delta with its interval as SVG, from a template: matplotlib is too slow to import."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from conll2011.support.tables import escape_to_single_line
from harness.analysis.outcomes import Outcome
from harness.report.html.templating import render_template

_MAX_NAME_LENGTH = 36
_CHARACTER_WIDTH = 7.6
_MAX_TICK_STEPS = 6
_AXIS_WIDTH = 400
_NARROW_AXIS = (26, 310)
"""Ends of the axis in a plot that fits a 360 px screen without scaling."""


def render_plot(
    outcomes: Sequence[Outcome], addresses: Sequence[str] = (), is_narrow: bool = False
) -> Markup:
    """Return the SVG element. `addresses` makes each row a link, and `is_narrow` puts names above rows."""
    names = [_truncate_name(escape_to_single_line(outcome.arm)) for outcome in outcomes]
    name_width = round(_CHARACTER_WIDTH * max([8, *map(len, names)])) + 34
    left, right = _NARROW_AXIS if is_narrow else (name_width, name_width + _AXIS_WIDTH)
    tests = [outcome.test for outcome in outcomes]
    ticks = compute_ticks([value for test in tests for value in (test.delta, test.ci_low, test.ci_high)])

    def get_x(value: float) -> float:
        return round(left + (right - left) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    labels = [f"{tick:+g}".replace("-", "−") if tick else "0" for tick in ticks]
    if _CHARACTER_WIDTH * max(map(len, labels)) > (right - left) / (len(ticks) - 1):
        labels = ["" if (index - ticks.index(0)) % 2 else label for index, label in enumerate(labels)]
    return render_template(
        "plot.svg",
        rows=list(zip(names, outcomes, strict=True)),
        addresses=addresses,
        ticks=list(zip(ticks, labels, strict=True)),
        get_x=get_x,
        left=left,
        right=right,
        is_narrow=is_narrow,
    )


def compute_ticks(values: Sequence[float]) -> list[float]:
    """Return evenly spaced round numbers that cover `values` and zero."""
    low, high = min([0, *values]), max([0, *values])
    if high - low < 0.001:
        low, high = -0.001, 0.001
    min_step = (high - low) / _MAX_TICK_STEPS
    power = 10.0 ** math.floor(math.log10(min_step))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= min_step)
    return [round(index * step, 10) for index in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _truncate_name(name: str) -> str:
    """Remove the middle of a long name: paths differ at the end, and tagger names at the start."""
    if len(name) <= _MAX_NAME_LENGTH:
        return name
    return f"{name[: _MAX_NAME_LENGTH // 3]}…{name[-2 * _MAX_NAME_LENGTH // 3 + 1 :]}"
