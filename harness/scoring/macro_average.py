"""The macro-average of several data sets, as the CRAC shared tasks report it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from typing import TYPE_CHECKING

from conll2011.significance.inference import PairedTest
from harness.scoring.options import PRIMARY_METRIC
from harness.scoring.scoreboard import Scoreboard, ScoreRow
from harness.scoring.verdicts import BaseScoreboard, get_test_fields

if TYPE_CHECKING:
    from conll2011.significance.paired import Pair


@dataclass(frozen=True)
class MacroScoreboard(BaseScoreboard):
    """The unweighted mean of each score over data sets with the same arms."""

    score_name = "macro-averaged CoNLL F1"

    scoreboards: tuple[Scoreboard, ...]

    @property
    def arms(self) -> tuple[str, ...]:
        return self.scoreboards[0].arms

    @property
    def margin(self) -> float:
        return self.options.margin

    @cached_property
    def rows(self) -> list[ScoreRow]:
        """One row for each arm and each metric that all data sets have. Only CoNLL F1 is tested."""
        metrics = [m for m in self.options.metrics if all(m in board.metrics for board in self.scoreboards)]
        return [self._build_row(arm, metric) for arm in self.arms for metric in metrics]

    @cached_property
    def tests(self) -> dict[str, PairedTest]:
        return {arm: self._run_test(arm) for arm in self.baselines}

    def build_pair(self, arm: str) -> "Pair":
        from conll2011.significance.macro_average import combine_pairs

        return combine_pairs([board.build_pair(arm) for board in self.scoreboards])

    def get_unit_limits(self, arm: str) -> tuple[float, float]:
        min_limits, max_limits = zip(*(board.get_unit_limits(arm) for board in self.scoreboards), strict=True)
        return max(min_limits) / len(self.scoreboards), max(max_limits) / len(self.scoreboards)

    def _run_test(self, arm: str) -> PairedTest:
        from conll2011.significance.macro_average import run_macro_test

        return run_macro_test([board.build_pair(arm) for board in self.scoreboards], self.options.seed)

    def _build_row(self, arm: str, metric: str) -> ScoreRow:
        row = ScoreRow(arm, metric, *self._compute_means(arm, metric))
        if arm not in self.baselines:
            return row
        if metric == PRIMARY_METRIC:
            return row._replace(**get_test_fields(self.tests[arm], self.p_adjusted[arm]))
        return row._replace(delta_f1=row.f1 - self._compute_means(self.baselines[arm], metric)[-1])

    def _compute_means(self, arm: str, metric: str) -> tuple[float, float, float]:
        boards = list(self.scoreboards)
        if metric == "zero":
            # A data set without zero anaphors scores 0 whatever the response.
            boards = [board for board in boards if board.totals[arm][metric].recall_den] or boards
        scores = [board.compute_scores(metric, board.totals[arm]) for board in boards]
        precision, recall, f1 = (fsum(column) / len(boards) for column in zip(*scores, strict=True))
        return precision, recall, f1


def build_macro_scoreboard(scoreboards: Mapping[str, Scoreboard]) -> MacroScoreboard:
    """Combine the scoreboards of data sets, given by name."""
    first_board = next(iter(scoreboards.values()))
    return MacroScoreboard(
        documents=tuple(f"{name}/{id}" for name, board in scoreboards.items() for id in board.documents),
        sources=tuple(f"{name}/{source}" for name, board in scoreboards.items() for source in board.sources),
        token_counts=tuple(count for board in scoreboards.values() for count in board.token_counts),
        options=first_board.options,
        baselines=first_board.baselines,
        scoreboards=tuple(scoreboards.values()),
    )
