"""Decide the source of each layer: the corpus where a document has it, and otherwise CoreNLP."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from conll2011.document import Document, Layer
from conll2011.errors import UserError
from conll2011.language import find_non_penn_tags
from conll2011.layers import LAYER_NAMES
from conll2011.support.tables import format_count

POS_SOURCES = ("given", "corenlp")
TREE_SOURCES = ("given", "parse", "flat")
DEFAULT_PARSER = "sr"

ANNOTATED_LAYERS = (Layer.POS, Layer.ENTITIES, Layer.TREES)
"""The layers that CoreNLP can add, in dependency order."""


class LayerSources(NamedTuple):
    """Values of `--pos`, `--trees` and `--parser`. None uses the corpus's layer where a document has it."""

    pos: str | None = None
    trees: str | None = None
    parser: str = DEFAULT_PARSER


@dataclass(frozen=True)
class LayerPlan:
    sources: LayerSources
    computed_ids: Mapping[Layer, frozenset[str]]
    """For each required layer, the ids of the documents that get it from CoreNLP."""
    document_count: int
    non_penn_tags: Mapping[str, Sequence[str]]
    """By document id, the tags of another tag set, which CoreNLP's tags replace."""

    @property
    def is_flat(self) -> bool:
        return self.sources.trees == "flat"

    def is_pinned(self, layer: Layer) -> bool:
        """Return True if `--pos given` or `--trees given` forbids CoreNLP to compute `layer`."""
        return {Layer.POS: self.sources.pos, Layer.TREES: self.sources.trees}.get(layer) == "given"

    def get_signature(self) -> dict[str, str]:
        names = {"pos": Layer.POS, "entities": Layer.ENTITIES, "trees": Layer.TREES}
        return {name: self._format_source(layer) for name, layer in names.items()}

    def _format_source(self, layer: Layer) -> str:
        if layer not in self.computed_ids:
            return "unused"
        count = len(self.computed_ids[layer])
        tool = f"corenlp-{self.sources.parser}" if layer is Layer.TREES else "corenlp"
        source = {0: "given", self.document_count: tool}.get(count, f"given+{tool}({count})")
        return f"{source}-flat" if self.is_flat and layer is Layer.TREES else source

    def describe_sources(self) -> str:
        """Return the source of each required layer as a phrase, or "" if no layer is required."""
        phrases = []
        for layer, document_ids in self.computed_ids.items():
            count = len(document_ids)
            tool = f"CoreNLP's {self.sources.parser.upper()} parser" if layer is Layer.TREES else "CoreNLP"
            mixed_source = f"{tool} for {format_count(count, 'document')} and from the corpus for the others"
            source = {0: "the corpus", self.document_count: tool}.get(count, mixed_source)
            phrases.append(f"{LAYER_NAMES[layer]} from {source}")
        if self.is_flat:
            phrases.append("with all labels but TOP and S replaced by X")
        return ", ".join(phrases)

    def collect_notes(self) -> list[str]:
        if not self.non_penn_tags or Layer.POS not in self.computed_ids:
            return []
        examples = ", ".join(next(iter(self.non_penn_tags.values()))[:3])
        return [
            f"The tags of {format_count(len(self.non_penn_tags), 'document')} are not Penn Treebank tags "
            f"({examples}), so CoreNLP tagged the text."
        ]


def plan_layers(
    documents: Sequence[Document],
    sources: LayerSources,
    required_layers: Collection[Layer] = ANNOTATED_LAYERS,
) -> LayerPlan:
    """Return the plan for `required_layers`. Raise UserError if a `given` layer is unusable."""
    non_penn_tags = {document.id: tags for document in documents if (tags := find_non_penn_tags(document))}
    choices = {Layer.POS: sources.pos, Layer.ENTITIES: None, Layer.TREES: sources.trees}
    layers = {layer for layer, choice in choices.items() if choice or layer in required_layers}
    if layers:
        layers.add(Layer.POS)  # The entity recogniser and the parsers read tags.

    computed_ids = {}
    for layer in filter(layers.__contains__, ANNOTATED_LAYERS):
        unusable = [
            document
            for document in documents
            if not document.has(layer) or (layer is Layer.POS and document.id in non_penn_tags)
        ]
        if choices[layer] == "given" and unusable:
            raise _create_missing_layer_error(unusable[0], layer)
        selected = documents if choices[layer] in ("corenlp", "parse") else unusable
        computed_ids[layer] = frozenset(document.id for document in selected)
    return LayerPlan(sources, computed_ids, len(documents), non_penn_tags)


def _create_missing_layer_error(document: Document, layer: Layer) -> UserError:
    location = f"{document.origin}: " if document.origin else ""
    if layer is Layer.TREES:
        return UserError(f"{location}the document {document.id} has no trees; use --trees parse")
    if non_penn_tags := find_non_penn_tags(document):
        return UserError(
            f"{location}the document {document.id} has tags such as {', '.join(non_penn_tags[:3])}; "
            "use --pos corenlp, since --pos given needs Penn Treebank tags"
        )
    return UserError(
        f"{location}the document {document.id} has no POS tags; use --pos corenlp, since --pos given "
        "needs Penn Treebank tags in every sentence"
    )
