"""Link scores: precision, recall and F1 of coreference links by class, with paired tests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from conll2011.corpus import is_masked
from conll2011.document import Clustering, Document
from conll2011.errors import UserError
from conll2011.formats.scorch import is_wordless
from conll2011.language import check_english
from conll2011.metrics import Counts, sum_counts
from conll2011.significance.inference import PairedTest
from harness.scoring.alignment import align_chains
from harness.scoring.arms import Baselines, Responses, resolve_baselines
from harness.scoring.link_counts import (
    ALL_CLASS,
    TARGET_CLASS,
    TARGET_PRONOUN_CLASS,
    LinkCounts,
    count_links,
    format_label_class,
)
from harness.scoring.mention_types import MentionClassifier, MentionType
from harness.scoring.options import ScoringOptions, resolve_options
from harness.scoring.targets import Targets
from harness.scoring.verdicts import BaseScoreboard, adjust_p_values, get_test_fields

if TYPE_CHECKING:
    from conll2011.significance.paired import Pair


class LinkRow(NamedTuple):
    """One arm's score on one class of links, from 0 to 100. The first arm has no interval and no p-value."""

    arm: str
    link_class: str
    correct_links: int
    key_links: int
    response_links: int
    precision: float
    recall: float
    f1: float
    delta_f1: float = 0.0
    ci_low: float | None = None
    ci_high: float | None = None
    p_value: float | None = None
    p_adjusted: float | None = None
    """After Holm's correction over the arms, within this class."""
    documents_changed: int = 0


LINK_COLUMNS = tuple("class" if field == "link_class" else field for field in LinkRow._fields)


@dataclass(frozen=True)
class LinkScoreboard(BaseScoreboard):
    """Counts of links by class. `tests`, `bounds` and the verdicts are those of the class `target`."""

    score_name = "target-link F1"

    classes: tuple[str, ...]
    counts: Mapping[str, Sequence[LinkCounts]]
    """By arm and document."""

    @property
    def arms(self) -> tuple[str, ...]:
        return tuple(self.counts)

    @property
    def has_targets(self) -> bool:
        return TARGET_CLASS in self.classes

    @cached_property
    def rows(self) -> list[LinkRow]:
        return [self._build_row(arm, link_class) for arm in self.arms for link_class in self.classes]

    @cached_property
    def tests(self) -> dict[str, PairedTest]:
        return self._class_tests[TARGET_CLASS] if self.has_targets else {}

    def build_pair(self, arm: str, link_class: str = TARGET_CLASS) -> "Pair":
        from conll2011.significance.paired import Pair, f1

        baseline, system = (
            self._sum_by_source(self._get_count_rows(name, link_class)) for name in (self.baselines[arm], arm)
        )
        return Pair(baseline, system, lambda summed: 100 * f1(summed))

    def get_unit_limits(self, arm: str) -> tuple[float, float]:
        link_counts = self._sum_by_source([[counts.key[TARGET_CLASS]] for counts in self.counts[arm]])
        # One decision can change all the target links of a document that has an average number of them.
        average_share = 1 / max(1, int((link_counts > 0).sum()))
        return 100 * average_share, 100 * float(link_counts.max() / max(1, link_counts.sum()))

    def _build_row(self, arm: str, link_class: str) -> LinkRow:
        total = sum_counts(self._get_count_rows(arm, link_class))
        link_counts = int(total.recall_num), int(total.recall_den), int(total.precision_den)
        row = LinkRow(
            arm, link_class, *link_counts, 100 * total.precision, 100 * total.recall, 100 * total.f1
        )
        if arm not in self.baselines:
            return row
        tests = self._class_tests[link_class]
        return row._replace(**get_test_fields(tests[arm], adjust_p_values(tests)[arm]))

    @cached_property
    def _class_tests(self) -> dict[str, dict[str, PairedTest]]:
        from conll2011.significance.paired import paired_tests

        pairs = [self.build_pair(arm, link_class) for link_class in self.classes for arm in self.baselines]
        tests = iter(paired_tests(pairs, seed=self.options.seed))
        return {link_class: {arm: next(tests) for arm in self.baselines} for link_class in self.classes}

    def _get_count_rows(self, arm: str, link_class: str) -> list[Counts]:
        return [
            Counts(correct[link_class], key[link_class], correct[link_class], response[link_class])
            for correct, key, response in self.counts[arm]
        ]


def build_link_scoreboard(
    key: Sequence[Document],
    responses: Responses,
    options: ScoringOptions,
    baselines: Baselines | None = None,
    targets: Targets | None = None,
) -> LinkScoreboard:
    """Count each arm's links against `key`. The classes that need mention types require English words."""
    baselines = resolve_baselines(key, responses, baselines)
    options = resolve_options(options, key)
    targets = targets or [{}] * len(key)
    has_types = has_english_words(key)
    counts: dict[str, list[LinkCounts]] = {arm: [] for arm in responses}
    for index, (key_document, spans) in enumerate(zip(key, targets, strict=True)):
        classify = cache(MentionClassifier(key_document).classify_mention) if has_types else None
        counted: dict[Clustering, LinkCounts] = {}
        for arm, documents in responses.items():
            key_chains, chains = align_chains(key_document, documents[index], options)
            if chains not in counted:
                counted[chains] = count_links(key_chains, chains, spans, classify)
            counts[arm].append(counted[chains])
    return LinkScoreboard(
        documents=tuple(document.id for document in key),
        sources=tuple(document.name for document in key),
        token_counts=tuple(document.length for document in key),
        options=options,
        baselines=baselines,
        classes=_list_classes(targets, has_types),
        counts=counts,
    )


def _list_classes(targets: Targets, has_types: bool) -> tuple[str, ...]:
    classes = []
    if any(targets):
        labels = {label for spans in targets for span_labels in spans.values() for label in span_labels}
        classes += [TARGET_CLASS, TARGET_PRONOUN_CLASS] if has_types else [TARGET_CLASS]
        classes += map(format_label_class, sorted(labels))
    if has_types:
        classes += [mention_type.value for mention_type in MentionType]
    return (*classes, ALL_CLASS)


def has_english_words(key: Sequence[Document]) -> bool:
    if all(map(is_masked, key)) or any(map(is_wordless, key)):
        return False
    try:
        check_english(key)
    except UserError:
        return False
    return True
