"""Format the URL fragments that select a view and its filters. scripts/address.js parses them."""

from urllib.parse import urlencode

from harness.runs.comparison import ComparisonData


def format_address(comparison: ComparisonData, view: str, arm_name: str, **filters: str) -> str:
    """Return the address of one arm's items. `filters` may be `outcome`, or `facet` with `label`."""
    arm_index = [arm.name for arm in comparison.arms].index(arm_name)
    # A lone surrogate in a label cannot be encoded as UTF-8.
    return "#" + urlencode({"view": view, "arm": arm_index, **filters}, errors="replace")
