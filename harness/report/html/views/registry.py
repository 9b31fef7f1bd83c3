"""List the report's views. The page opens on the first that the comparison has."""

from harness.analysis.comparison import AnalyzedComparison
from harness.report.html.views.changes import build_change_view
from harness.report.html.views.edits import build_edit_view
from harness.report.html.views.errors import build_error_view
from harness.report.html.views.targets import build_target_view
from harness.report.html.views.view import View

_BUILDERS = (build_change_view, build_error_view, build_target_view, build_edit_view)


def build_views(comparison: AnalyzedComparison) -> list[View]:
    views = (build(comparison) for build in _BUILDERS)
    return [view for view in views if view.arms]
