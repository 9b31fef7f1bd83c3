"""The steps that add tags, entities and trees to sentences.

A step maps inputs to JSON values, each of which depends only on its own input and on `properties`.
An input has only the layers that the step reads, so equal inputs can share one result.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from conll2011.document import Entity, Layer, Sentence
from corenlp import blank_tokens
from corenlp.jars import ENGLISH_MODELS, Jar
from corenlp.properties import RESOLVERS as RESOLVERS
from corenlp.resolution import ResolutionStep as ResolutionStep
from corenlp.server import Server
from corenlp.spelling import spell_for_annotator

PARSERS = ("sr", "pcfg")


@dataclass(frozen=True)
class LayerStep:
    """Adds one layer to sentences."""

    layer: Layer
    properties: Mapping[str, str]
    jars: tuple[Jar, ...] = ()

    def create_input(self, sentence: Sentence) -> Sentence:
        return Sentence(sentence.words, None if self.layer is Layer.POS else sentence.tags)

    def run(self, server: Server, sentences: Sequence[Sentence]) -> list[Any]:
        """Return a JSON result for each sentence, which `decode_result` reads."""
        from corenlp import protocol

        stripped = [blank_tokens.remove_blank_tokens(sentence) for sentence in sentences]
        message = protocol.encode_sentences([s for s in stripped if s.words], spell_for_annotator)
        for sentence in message.sentence:
            # The recogniser's rules for dates and amounts read the numbers that the server then parses.
            sentence.hasNumerizedTokensAnnotation = self.layer is Layer.ENTITIES
        # CoreNLP fails on a document without tokens.
        response = server.annotate(message, self.properties, self.jars) if message.sentence else message
        decoders: dict[Layer, tuple[Callable[..., Any], Callable[..., Any]]] = {
            Layer.POS: (protocol.decode_tags, blank_tokens.restore_tags),
            Layer.ENTITIES: (protocol.decode_entities, blank_tokens.restore_entities),
            Layer.TREES: (protocol.decode_parse, blank_tokens.restore_parse),
        }
        decode_layer, restore_layer = decoders[self.layer]
        layers = map(decode_layer, response.sentence)
        return [
            restore_layer(next(layers) if sent.words else (), original.words)
            for original, sent in zip(sentences, stripped, strict=True)
        ]

    def decode_result(self, result: Sequence[Any]) -> tuple[Any, ...]:
        """Return the layer in the form that `Sentence` stores."""
        return tuple(map(Entity._make, result) if self.layer is Layer.ENTITIES else result)


POS_STEP = LayerStep(Layer.POS, {"annotators": "pos"})

ENTITY_STEP = LayerStep(
    Layer.ENTITIES,
    {
        "annotators": "lemma,ner",
        # The resolvers read coarse labels only, and the other recognisers take most of the time.
        "ner.applyFineGrained": "false",
        "ner.useSUTime": "false",
        "ner.buildEntityMentions": "false",
        # Otherwise the model memorises lower-case words, and results depend on earlier requests.
        "maxAdditionalKnownLCWords": "0",
    },
)


def create_parsing_step(parser: str) -> LayerStep:
    """Return the step for `parser`, one of `PARSERS`. It keeps the tags of its input."""
    properties = {"annotators": "parse", "parse.buildgraphs": "false"}
    if parser == "pcfg":
        return LayerStep(Layer.TREES, properties)
    model = "edu/stanford/nlp/models/srparser/englishSR.ser.gz"
    return LayerStep(Layer.TREES, {**properties, "parse.model": model}, (ENGLISH_MODELS,))


def is_fallback_parse(parse: Sequence[str]) -> bool:
    """Return whether `parse` is the flat X tree that CoreNLP returns when parsing fails."""
    return "".join(parse) == f"(TOP(X{'*' * len(parse)}))"
