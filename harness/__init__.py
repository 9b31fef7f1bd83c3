"""Run coreference experiments on one corpus, and score, test and report their arms."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from harness.api.experiments import compare_taggers, run_experiment
    from harness.api.resolve import resolve_files, resolve_text
    from harness.api.scores import score_clusters
    from harness.comparison import Comparison
    from harness.corpora.spec import CorpusSpec
    from harness.execution.options import ExecutionOptions
    from harness.experiment.spec import ArmSpec, ExperimentSpec
    from harness.scoring.options import ScoringOptions

__all__ = [
    "ArmSpec",
    "Comparison",
    "CorpusSpec",
    "ExecutionOptions",
    "ExperimentSpec",
    "ScoringOptions",
    "compare_taggers",
    "resolve_files",
    "resolve_text",
    "run_experiment",
    "score_clusters",
]

_MODULES = {
    "Comparison": "comparison",
    "ArmSpec": "experiment.spec",
    "CorpusSpec": "corpora.spec",
    "ExecutionOptions": "execution.options",
    "ExperimentSpec": "experiment.spec",
    "ScoringOptions": "scoring.options",
    "compare_taggers": "api.experiments",
    "resolve_files": "api.resolve",
    "resolve_text": "api.resolve",
    "run_experiment": "api.experiments",
    "score_clusters": "api.scores",
}


def __getattr__(name: str) -> object:
    # Imported on first use, so that a command loads only the modules that it needs.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
