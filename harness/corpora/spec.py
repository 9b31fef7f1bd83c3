"""Specify a corpus, and read it."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from conll2011.corpus import Corpus, read_corpus
from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.support.files import StrPath
from harness.corpora.packaged import load_challenge, load_sample

CorpusSource = StrPath | Iterable[StrPath] | Corpus | Iterable[Document] | None


def _load_sample_split(splits: Sequence[str]) -> Corpus:
    if splits:
        raise UserError("the packaged sample has no splits; name a corpus, or use --challenge")
    return load_sample()


def _load_challenge_split(splits: Sequence[str]) -> Corpus:
    if not set(splits) <= {"dev", "test"}:
        raise UserError(f"the challenge set has the splits dev and test, got {', '.join(splits)}")
    return load_challenge(sorted(set(splits or ["dev", "test"])))


PACKAGED_CORPORA: dict[str, Callable[[Sequence[str]], Corpus]] = {
    "sample": _load_sample_split,
    "challenge": _load_challenge_split,
}
DEFAULT_CORPUS = "sample"


@dataclass(frozen=True)
class CorpusSpec:
    """Files, documents in memory, or a packaged corpus. With none of these, `DEFAULT_CORPUS` is used."""

    paths: Sequence[StrPath] = ()
    packaged: str | None = None
    split: Sequence[str] = ()
    limit: int | None = None
    edition: str = "auto"
    language: str = "english"
    clusters_field: str | None = None
    offsets: str | None = None
    in_memory: Corpus | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for name in ("paths", "split"):
            value = getattr(self, name)
            object.__setattr__(
                self, name, (value,) if isinstance(value, str | os.PathLike) else tuple(value or ())
            )
        if self.packaged not in (None, *PACKAGED_CORPORA):
            raise UserError(f"packaged must be one of {', '.join(PACKAGED_CORPORA)}, got {self.packaged!r}")
        if self.packaged and (self.paths or self.in_memory):
            raise UserError(
                f"got both the packaged corpus {self.packaged} and a corpus of your own; expected one"
            )
        if self.limit is not None and self.limit < 1:
            raise UserError(f"limit must be at least 1, got {self.limit}")
        if self.language != "english":
            raise UserError(
                f"language must be english, as CoreNLP's models and the taggers are, got {self.language!r}"
            )

    @property
    def packaged_name(self) -> str | None:
        return None if self.paths or self.in_memory else self.packaged or DEFAULT_CORPUS

    @property
    def name(self) -> str:
        """A name that is safe in a file name."""
        if not self.paths:
            return self.packaged_name or "corpus"
        return re.sub(r"\W+", "-", Path(self.paths[0]).resolve().stem).strip("-") or "corpus"


def create_corpus_spec(source: CorpusSource | CorpusSpec) -> CorpusSpec:
    """Return the spec of one or more paths, a `Corpus` or documents. None selects the default corpus."""
    if source is None or isinstance(source, CorpusSpec):
        return source or CorpusSpec()
    if isinstance(source, Corpus):
        return CorpusSpec(in_memory=source)
    items = [source] if isinstance(source, str | os.PathLike) else list(source)
    paths = [item for item in items if not isinstance(item, Document)]
    documents = tuple(item for item in items if isinstance(item, Document))
    return CorpusSpec(paths, in_memory=Corpus(documents) if documents or not paths else None)


def load_corpus(spec: CorpusSpec) -> Corpus:
    corpora = [PACKAGED_CORPORA[spec.packaged_name](spec.split)] if spec.packaged_name else []
    if spec.paths:
        corpus = read_corpus(
            spec.paths,
            split=spec.split or None,
            edition=spec.edition,
            language=spec.language,
            clusters_field=spec.clusters_field,
            offsets=spec.offsets,
            gold_clusters=True,
        )
        corpora.append(corpus)
    if spec.in_memory:
        corpora.append(spec.in_memory)
    documents = tuple(document for corpus in corpora for document in corpus.documents)
    notes = tuple(note for corpus in corpora for note in corpus.notes)
    return replace(corpora[0], documents=documents[: spec.limit], notes=notes)
