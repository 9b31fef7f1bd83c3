"""Adapt a function on one document's sentences, shipped or the user's, to the `Transform` protocol."""

import random
from collections.abc import Callable, Iterable
from typing import Any

from conll2011.document import Layer, Sentence
from conll2011.errors import UserError
from conll2011.support.plugins import run_plugin_code
from conll2011.support.tables import format_count
from harness.annotation.annotator import Texts
from harness.annotation.plan import ANNOTATED_LAYERS
from harness.execution.jobs import JobRunner
from harness.execution.plugin_attributes import has_parameter, read_needs
from harness.transforms.transform import TransformResult
from harness.transforms.validation import get_layer_name, parse_declared_layers, validate_sentences


class FunctionTransform:
    """Reads the function's optional attributes `changes`, `needs` and `description`, and parameter `seed`."""

    def __init__(self, name: str, function: Callable[..., Any], fingerprint: str) -> None:
        self.name, self.fingerprint, self._function = name, fingerprint, function
        with run_plugin_code(f"the transform {name} could not be loaded"):
            self.changes = parse_declared_layers(getattr(function, "changes", ()))
            self.needs: frozenset[Layer] = read_needs(function, default=ANNOTATED_LAYERS)
            self.is_random = has_parameter(function, "seed")
            layer_names = " and ".join(sorted(map(get_layer_name, self.changes))) or "nothing"
            self.description = str(getattr(function, "description", f"{name} edits {layer_names}"))

    def apply(self, texts: Texts, seed: int, job_runner: JobRunner) -> TransformResult:
        new_texts = {}
        changed_counts = []
        for document_id, sentences in texts.items():
            new_texts[document_id] = self._transform_document(document_id, sentences, seed)
            pairs = zip(sentences, new_texts[document_id], strict=True)
            changed_counts.append(sum(old is not new for old, new in pairs))
        summary = "nothing"
        if any(changed_counts):
            sentence_count = format_count(sum(changed_counts), "sentence")
            document_count = format_count(sum(map(bool, changed_counts)), "document")
            summary = f"{sentence_count} in {document_count}"
        seed_label = f" with seed {seed}" if self.is_random else ""
        return TransformResult(new_texts, notes=[f"The transform {self.name}{seed_label} changed {summary}."])

    def _transform_document(
        self, document_id: str, sentences: tuple[Sentence, ...], seed: int
    ) -> tuple[Sentence, ...]:
        # One seed per document, so that documents differ and adding one does not change the others.
        keywords = {"seed": random.Random(f"{seed} {document_id}").getrandbits(32)} if self.is_random else {}
        with run_plugin_code(f"the transform {self.name} failed on the document {document_id}"):
            result = self._function(list(sentences), **keywords)
            if isinstance(result, Iterable):
                result = list(result)
        try:
            return validate_sentences(sentences, result, self.changes)
        except ValueError as error:
            raise UserError(f"the transform {self.name}, on the document {document_id}, {error}") from None
