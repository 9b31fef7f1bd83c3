"""The coreference step: documents with tags, entities and trees in; chains and a trace out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from conll2011.document import Clustering, Document, Layer, Sentence, Span
from conll2011.errors import UserError
from corenlp.blank_tokens import remove_blank_tokens
from corenlp.jars import ENGLISH_MODELS, Jar
from corenlp.properties import list_properties, validate_properties
from corenlp.resolver_protocol import decode_response, encode_request, get_token_indexes
from corenlp.server import Server
from corenlp.spelling import spell_for_resolver
from corenlp.trace import ResolverTrace, decode_trace, encode_trace

# Stanford's CoNLL models have a feature for each of these genres and for their sources.
_ONTONOTES_SOURCE = re.compile(r"(bc|bn|mz|nw|pt|tc|wb)/\w+(?=/)", re.ASCII)


class ResolutionInput(NamedTuple):
    """All that a resolver gets of a document, so equal inputs can share one result."""

    sentences: tuple[Sentence, ...]
    mentions: tuple[Span, ...] | None = None
    """The sorted spans to resolve, or None if the resolver detects mentions."""
    source: str = ""
    """The OntoNotes genre and source, such as `nw/wsj`; empty unless the CoNLL models are used."""


class Resolution(NamedTuple):
    chains: Clustering
    trace: ResolverTrace


def is_conll_style(documents: Sequence[Document]) -> bool:
    """Return whether all documents have what Stanford's CoNLL models need: OntoNotes names and layers."""
    return all(
        _ONTONOTES_SOURCE.match(document.name) and document.has(Layer.TREES) and document.has(Layer.ENTITIES)
        for document in documents
    )


@dataclass(frozen=True)
class ResolutionStep:
    """Runs one of CoreNLP's resolvers. Steps with different settings can share a JVM."""

    resolver: str = "dcoref"
    reuse: bool = True
    """Whether the JVM caches a sentence's dependencies and heads for the next document that has it."""
    overrides: Mapping[str, object] = field(default_factory=dict)
    """The user's CoreNLP properties, which must pass `validate_properties`."""
    conll_style: bool = False
    """The corpus's `is_conll_style`, which is the default of the property `coref.conll`."""

    def __post_init__(self) -> None:
        validate_properties(self.resolver, self.overrides)
        ignored = sorted(set(self.overrides) - {"coref.conll"})
        if self.resolver == "statistical" and self._uses_conll_models and ignored:
            raise UserError(
                f"property {ignored[0]} has no effect on the statistical resolver's CoNLL model; "
                "remove it, or set coref.conll=false"
            )

    @property
    def _uses_conll_models(self) -> bool:
        if "coref.conll" in self.overrides:
            return validate_properties(self.resolver, self.overrides)["coref.conll"] == "true"
        return self.conll_style and "coref.conll" in list_properties(self.resolver)

    @property
    def jars(self) -> tuple[Jar, ...]:
        """The optional jars that the step needs."""
        return (ENGLISH_MODELS,) if self.resolver == "neural" and self._uses_conll_models else ()

    @property
    def properties(self) -> Mapping[str, str]:
        """Every property that affects the result."""
        return {**self._annotator_properties, **self._resolver_properties}

    @property
    def _annotator_properties(self) -> dict[str, str]:
        class_name = "Dcoref" if self.resolver == "dcoref" else "Learned"
        name = f"j2n_{class_name.lower()}"
        return {
            "annotators": f"lemma,{name}",
            f"customAnnotatorClass.{name}": f"j2n.{class_name}",
            f"{name}.reuse": str(self.reuse).lower(),
        }

    @property
    def _resolver_properties(self) -> dict[str, str]:
        if self.resolver == "dcoref":
            defaults = {"dcoref.replicate.conll": "true", "dcoref.postprocessing": "true"}
        elif self._uses_conll_models:
            # As in Stanford's statistical-english-conll.properties and neural-english-conll.properties.
            algorithm = "clustering" if self.resolver == "statistical" else self.resolver
            defaults = {"coref.algorithm": algorithm, "coref.conll": "true"}
        else:
            defaults = {"coref.algorithm": self.resolver}
        return defaults | validate_properties(self.resolver, self.overrides)

    def create_input(
        self, sentences: Sequence[Sentence], mentions: Iterable[Span] | None = None, document_name: str = ""
    ) -> ResolutionInput:
        """Return the input for one document. The order of `mentions`, and repeats, have no effect."""
        source = ""
        if self._uses_conll_models:
            if not (match := _ONTONOTES_SOURCE.match(document_name)):
                raise UserError(
                    "coref.conll=true needs each document's OntoNotes genre and source; "
                    f"expected a name such as nw/wsj/00/wsj_0001, got {document_name!r}"
                )
            source = match[0]
        return ResolutionInput(
            tuple(
                Sentence(s.words, s.tags, s.parse, s.entities, s.speakers, animate=s.animate)
                for s in sentences
            ),
            None if mentions is None else select_resolvable_spans(mentions, sentences),
            source,
        )

    def run(self, server: Server, inputs: Sequence[ResolutionInput]) -> list[dict[str, Any]]:
        """Return a JSON result for each input, which `decode_result` reads."""
        from corenlp import protocol

        texts = ([s for s in map(remove_blank_tokens, item.sentences) if s.words] for item in inputs)
        messages = protocol.encode_documents(texts, spell_for_resolver)
        resolutions = (self._resolve_document(server, *pair) for pair in zip(inputs, messages, strict=True))
        return [{"chains": chains, "trace": encode_trace(trace)} for chains, trace in resolutions]

    @staticmethod
    def decode_result(result: Mapping[str, Any]) -> Resolution:
        chains = tuple(tuple((first, last) for first, last in chain) for chain in result["chains"])
        return Resolution(chains, decode_trace(result["trace"]))

    def _resolve_document(self, server: Server, document: ResolutionInput, message: Any) -> Resolution:
        token_indexes = get_token_indexes(document.sentences)
        if not token_indexes:  # CoreNLP fails on a document without tokens.
            return Resolution((), ResolverTrace())
        message.docDate = encode_request(
            self._resolver_properties, document.source, document.mentions, token_indexes
        )
        response = server.annotate(message, self._annotator_properties, self.jars)
        return Resolution(*decode_response(response.text, token_indexes))


def select_resolvable_spans(mentions: Iterable[Span], sentences: Sequence[Sentence]) -> tuple[Span, ...]:
    """Return the distinct mentions that CoreNLP can represent, sorted.

    Such a mention is contiguous, lies within one sentence, and neither starts nor ends with a blank token.
    """
    sentence_indexes = {
        token: index for index, tokens in enumerate(get_token_indexes(sentences)) for token in tokens
    }
    spans = set()
    for mention in mentions:
        first, last = mention
        # A discontinuous or zero mention does not equal its plain span.
        is_contiguous = mention == (first, last) and first <= last
        if is_contiguous and sentence_indexes.get(first, -1) == sentence_indexes.get(last):
            spans.add((first, last))
    return tuple(sorted(spans))
