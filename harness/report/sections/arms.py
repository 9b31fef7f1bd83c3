"""Describe each arm: its baseline, its mentions and what it changes."""

from harness.analysis.comparison import AnalyzedComparison
from harness.report.sections.section import Section
from harness.report.wording import get_name_heading


def build_arm_section(comparison: AnalyzedComparison) -> Section:
    arms = comparison.arms
    columns = {get_name_heading(comparison): [arm.name for arm in arms]}
    if comparison.has_several_baselines:
        columns["tested against"] = ["", *(comparison.get_baseline(arm).name for arm in arms[1:])]
    if any(arm.gold_mentions for arm in arms):
        columns["mentions"] = ["gold" if arm.gold_mentions else "predicted" for arm in arms]
    if any(arm.description for arm in arms):
        columns["description"] = [arm.description for arm in arms]
    rows = list(zip(*columns.values(), strict=True)) if len(columns) > 1 else []
    return Section("Arms", list(columns), rows, text_column_count=len(columns))
