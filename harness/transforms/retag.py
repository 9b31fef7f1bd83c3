"""The transform of a tagger arm: find nominal adjectives, then apply a rewrite to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from conll2011.document import Layer, Sentence
from conll2011.support.tables import format_count
from harness.annotation.annotator import Texts
from harness.execution.code_fingerprint import fingerprint_tagger_code
from harness.execution.jobs import Job, JobRunner, TaskResults, Tasks
from harness.transforms.transform import Hits, TransformResult
from j2n.rewriting import Rewrite, get_non_adjective_warnings, select_changed_hits
from j2n.rewriting.placebo import draw_placebo_hits
from j2n.tagger import Hit, Number, Reading, Tagger
from j2n.taggers.plugin import PluginTagger
from j2n.tagging import run_tagger

_PRONOUN_TAGS = frozenset({"PRP", "PRP$", "WP", "WP$"})

_REWRITE_DESCRIPTIONS = {
    "nn": "are retagged as singular nouns, as in the J2N paper",
    "nns": "are retagged as plural nouns",
    "agree": "are retagged as nouns of the right number, and people are marked as animate",
}


class HitSource(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str: ...

    @property
    def needs(self) -> frozenset[Layer]: ...

    def find_hits(self, texts: Texts, job_runner: JobRunner) -> tuple[Hits, list[str]]:
        """Return the hits of each document, and notes about them."""


class TaggerHitSource:
    """Runs a tagger once per distinct document, for all arms that share this object."""

    def __init__(self, name: str, tagger: Tagger) -> None:
        self.name, self.tagger = name, tagger
        self.fingerprint, self.needs = tagger.fingerprint, tagger.needs
        # A plugin may read files or settings that its fingerprint misses, so its hits are never cached.
        self._is_plugin = isinstance(tagger, PluginTagger)
        cache_fingerprint = f"{name} {tagger.fingerprint} {fingerprint_tagger_code()}"
        self.job = Job(
            f"Tagger {name}", "documents", None if self._is_plugin else cache_fingerprint, self._tag_documents
        )

    def find_hits(self, texts: Texts, job_runner: JobRunner) -> tuple[Hits, list[str]]:
        results = job_runner.run_job(self.job, {document_id: [text] for document_id, text in texts.items()})
        hits = {document_id: [_decode_hit(*row) for row in rows] for document_id, (rows,) in results.items()}
        if not self._is_plugin:
            return hits, []
        kept_hits = {
            document_id: [hit for hit in document_hits if not _is_pronoun(texts[document_id], hit)]
            for document_id, document_hits in hits.items()
        }
        notes = get_non_adjective_warnings(self.tagger, texts, kept_hits)
        if pronoun_count := sum(map(len, hits.values())) - sum(map(len, kept_hits.values())):
            notes.append(
                f"The tagger {self.name} returned {format_count(pronoun_count, 'pronoun')}. A pronoun is "
                "never a nominal adjective, so none was rewritten; use --transform to edit other words."
            )
        return kept_hits, notes

    def _tag_documents(self, tasks: Tasks) -> TaskResults:
        for document_id, inputs in tasks.items():
            yield document_id, [run_tagger(self.tagger, sentences) for sentences in inputs]


@dataclass(frozen=True)
class FixedHitSource:
    """Returns hits that are known in advance, such as the labels of a substitution."""

    name: str
    fingerprint: str
    hits: Hits
    needs: frozenset[Layer] = frozenset()

    def find_hits(self, texts: Texts, job_runner: JobRunner) -> tuple[Hits, list[str]]:
        return {document_id: self.hits.get(document_id, ()) for document_id in texts}, []


@dataclass(frozen=True)
class RetagTransform:
    source: HitSource
    rewrite_name: str
    rewrite: Rewrite
    is_random: bool = False
    """True for the placebo, which moves each of the source's hits to a random other adjective."""

    @property
    def name(self) -> str:
        return f"{self.source.name}+{self.rewrite_name}"

    @property
    def description(self) -> str:
        effect = _REWRITE_DESCRIPTIONS.get(
            self.rewrite_name, f"are edited by the rewrite {self.rewrite_name}"
        )
        if self.is_random:
            return f"random other adjectives, as many as {self.source.name} changes, {effect}"
        if isinstance(self.source, FixedHitSource):
            return f"exactly the substituted adjectives {effect}"
        return f"the nominal adjectives that {self.source.name} finds {effect}"

    @property
    def fingerprint(self) -> str:
        return f"{self.source.fingerprint} {self.rewrite.fingerprint}"

    @property
    def needs(self) -> frozenset[Layer]:
        return self.source.needs | {Layer.POS}

    @property
    def changes(self) -> frozenset[str]:
        return frozenset({"tags", "animate"})

    def apply(self, texts: Texts, seed: int, job_runner: JobRunner) -> TransformResult:
        hits, notes = self.source.find_hits(texts, job_runner)
        texts = job_runner.drop_skipped(texts)
        new_texts, changed_hits = self._rewrite_texts(texts, hits)
        if self.is_random:
            new_texts, changed_hits = self._rewrite_texts(texts, draw_placebo_hits(texts, changed_hits, seed))
        return TransformResult(new_texts, changed_hits, notes)

    def _rewrite_texts(self, texts: Texts, hits: Hits) -> tuple[Texts, Hits]:
        new_texts = {
            document_id: self.rewrite(text, hits[document_id]) for document_id, text in texts.items()
        }
        changed_hits = {
            document_id: select_changed_hits(text, new_texts[document_id], hits[document_id])
            for document_id, text in texts.items()
        }
        return new_texts, changed_hits


def _is_pronoun(sentences: Sequence[Sentence], hit: Hit) -> bool:
    tags = sentences[hit.sentence].tags
    return tags is not None and tags[hit.token] in _PRONOUN_TAGS


def _decode_hit(sentence: int, token: int, reading: Any, number: Any, confidence: float) -> Hit:
    return Hit(sentence, token, Reading(reading), Number(number) if number else None, confidence)
