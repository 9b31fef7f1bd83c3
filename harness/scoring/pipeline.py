"""Pair responses with a key and check them: the steps that `harness.score` and `score_clusters` share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from conll2011.corpus import Corpus
from conll2011.document import Document, PackedSentences, Sentence
from conll2011.errors import UserError
from conll2011.formats.scorch import is_wordless
from conll2011.metrics import Match
from harness.scoring.arms import Responses
from harness.scoring.diagnostics import collect_warnings
from harness.scoring.links import LinkScoreboard, build_link_scoreboard
from harness.scoring.offset_check import SPAN_CONVENTION, check_offsets
from harness.scoring.options import ScoringOptions, resolve_options
from harness.scoring.pairing import copy_missing_words, pair_documents
from harness.scoring.scoreboard import Scoreboard, build_scoreboard
from harness.scoring.targets import Targets

_MASKED_SENTENCE = Sentence(("_",) * 20)


@dataclass(frozen=True)
class ScoredResponses:
    """Responses that are paired with a key. Scores are computed on first access."""

    key: tuple[Document, ...]
    responses: Responses
    options: ScoringOptions
    """With the key's defaults resolved."""
    notes: tuple[str, ...] = ()
    """How the files were read."""
    warnings: tuple[str, ...] = ()
    """Why the official numbers may mislead on these files."""
    clusters_fields: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each response in JSON lines, the field that its chains were read from."""
    targets: Targets | None = None

    @cached_property
    def scoreboard(self) -> Scoreboard:
        return build_scoreboard(self.key, self.responses, self.options, targets=self.targets)

    @cached_property
    def links(self) -> LinkScoreboard:
        return build_link_scoreboard(self.key, self.responses, self.options, targets=self.targets)


def score_corpora(
    key: Corpus,
    responses: Iterable[tuple[str, Corpus | None]],
    options: ScoringOptions,
    *,
    key_offsets: str | None = None,
    offsets: Mapping[str, str | None] | None = None,
) -> ScoredResponses:
    """Pair each named response with the key. None is a missing response, which scores as empty.

    Responses are consumed one at a time, so only their chains stay in memory. `key_offsets` and `offsets`
    are the conventions that the user stated, the latter by response name.
    """
    key_documents = key.documents
    options = resolve_options(options, key_documents)
    if any(map(is_wordless, key_documents)):
        responses = list(responses)
        for _, corpus in responses:
            key_documents = copy_missing_words(key_documents, corpus.documents if corpus else ())
    text = list(map(_remove_tagged_layers, key_documents))

    notes, warnings = [f"key: {note}" for note in key.notes], []
    paired_responses, clusters_fields = {}, {}
    for name, corpus in responses:
        if corpus is None:
            warnings.append(f"{name} has no file for this data set, which scores as empty")
            paired_responses[name] = [replace(document, chains=()) for document in text]
            continue
        notes += [f"{name}: {note}" for note in corpus.notes]
        paired = pair_documents(text, corpus.documents, name, retokenize=bool(corpus.clusters_fields))
        # Only JSON lines give mentions as numbers.
        check_offsets(
            [document.chains for document in key_documents],
            [document.chains for document in paired.documents],
            name,
            key_offsets if key.clusters_fields else SPAN_CONVENTION,
            (offsets or {}).get(name) if corpus.clusters_fields else SPAN_CONVENTION,
        )
        warnings += paired.warnings
        paired_responses[name] = paired.documents
        if corpus.clusters_fields:
            clusters_fields[name] = corpus.clusters_fields
    if options.match != Match.EXACT and any(map(is_wordless, key_documents)):
        raise UserError(
            f"match is {options.match!r}, but the key has no words or token positions; expected 'exact'"
        )
    warnings += collect_warnings(key_documents, paired_responses, options)

    sides = zip(key_documents, *paired_responses.values(), strict=True)
    key_documents, *response_documents = zip(*map(_add_masked_text, sides), strict=True)
    paired_sides = dict(zip(paired_responses, response_documents, strict=True))
    return ScoredResponses(
        key_documents, paired_sides, options, tuple(notes), tuple(warnings), clusters_fields
    )


def create_masked_text(token_count: int) -> tuple[Sentence, ...]:
    """Return masked words in place of a text that was not given, in sentences that a report can fold."""
    sentence_count, remainder = divmod(token_count, len(_MASKED_SENTENCE))
    return (_MASKED_SENTENCE,) * sentence_count + (Sentence(_MASKED_SENTENCE.words[:remainder]),) * bool(
        remainder
    )


def _remove_tagged_layers(document: Document) -> Document:
    """Return the text of the responses. Reports would take one with tags for the input of a resolver."""
    if isinstance(document.sentences, PackedSentences) or not any(s.tags for s in document.sentences):
        return document
    return replace(document, sentences=tuple(Sentence(sentence.words) for sentence in document.sentences))


def _add_masked_text(sides: Sequence[Document]) -> Sequence[Document]:
    """Give the sides of a document without words one masked token for each distinct mention."""
    if sides[0].sentences:
        return sides
    spans = sorted({span for document in sides for chain in document.chains for span in chain})
    new_spans = {span: (index, index) for index, span in enumerate(spans)}
    text = create_masked_text(len(spans))
    return [
        replace(
            side, sentences=text, chains=tuple(tuple(new_spans[s] for s in chain) for chain in side.chains)
        )
        for side in sides
    ]
