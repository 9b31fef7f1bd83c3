"""The one table of layer names, for messages about what a corpus has, a tagger needs or a format loses."""

from conll2011.document import Document

LAYER_NAMES = {
    "words": "words",
    "chains": "coreference",
    "tags": "POS tags",
    "parse": "trees",
    "entities": "named entities",
    "speakers": "speakers",
    "lemmas": "lemmas",
    "dependencies": "dependencies",
    "chunks": "chunks",
    "propositions": "propositions",
}
"""The display name of `chains` and of each annotation field of `Sentence`. A `Layer` works as a key."""


def find_layers(document: Document) -> set[str]:
    """Return the keys of `LAYER_NAMES` that `document` has in at least one sentence."""
    fields = LAYER_NAMES.keys() - {"chains"}
    layers = {field for field in fields if any(getattr(s, field) is not None for s in document.sentences)}
    return layers | {"chains"} if document.chains else layers
