"""Add layers with CoreNLP, and recompute those whose inputs a transform has changed."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from conll2011.document import Document, Layer, Sentence
from corenlp import steps
from harness.annotation.plan import LayerPlan
from harness.execution.context import ExecutionContext

Texts = Mapping[str, tuple[Sentence, ...]]
"""Sentences by document id."""

_JOB_LABELS = {Layer.POS: "POS tagging", Layer.ENTITIES: "Entity recognition", Layer.TREES: "Parsing"}


def announce_layer_steps(plan: LayerPlan, context: ExecutionContext) -> None:
    """Announce the steps that `plan` runs."""
    for layer, document_ids in plan.computed_ids.items():
        if document_ids:
            context.announce_step(_get_layer_step(layer, plan))


def annotate_documents(documents: Iterable[Document], plan: LayerPlan, context: ExecutionContext) -> Texts:
    """Return the sentences with the layers of `plan`, before flattening, without skipped documents."""
    texts = {document.id: tuple(map(_remove_source_lines, document.sentences)) for document in documents}
    for layer, document_ids in plan.computed_ids.items():
        selected = {document_id: text for document_id, text in texts.items() if document_id in document_ids}
        for document_id, values in _compute_layer(layer, selected, plan, context).items():
            pairs = zip(texts[document_id], values, strict=True)
            texts[document_id] = tuple(_replace_layer(sentence, layer, value) for sentence, value in pairs)
        texts = context.job_runner.drop_skipped(texts)
    return texts


def recompute_dependent_layers(
    old_texts: Texts,
    new_texts: Texts,
    declared_fields: Collection[str],
    plan: LayerPlan,
    context: ExecutionContext,
) -> Texts:
    """Return `new_texts` with each stale layer recomputed, except those that the transform sets itself."""
    texts = dict(new_texts)
    for layer in plan.computed_ids:
        if layer.value in declared_fields or plan.is_pinned(layer):
            continue
        stale_indices = {
            document_id: indices
            for document_id, text in texts.items()
            if (indices := _find_stale_sentences(layer, document_id, old_texts[document_id], text, plan))
        }
        new_values = _compute_layer(layer, _select_sentences(texts, stale_indices), plan, context)
        # A corpus's own annotation is replaced only where the edit changes CoreNLP's output. Otherwise the
        # arm would also measure the difference between gold and predicted annotation.
        corpus_layer_indices = {
            id_: row for id_, row in stale_indices.items() if id_ not in plan.computed_ids[layer]
        }
        old_values = _compute_layer(layer, _select_sentences(old_texts, corpus_layer_indices), plan, context)
        texts = context.job_runner.drop_skipped(texts)
        for document_id in stale_indices.keys() & texts.keys():
            sentences = list(texts[document_id])
            for position, index in enumerate(stale_indices[document_id]):
                value = new_values[document_id][position]
                if document_id not in old_values or value != old_values[document_id][position]:
                    sentences[index] = _replace_layer(sentences[index], layer, value)
            texts[document_id] = tuple(sentences)
    return texts


def find_parser_failures(texts: Texts, plan: LayerPlan) -> set[tuple[str, int]]:
    """Return the document id and index of each sentence for which the parser returned its fallback tree."""
    return {
        (document_id, index)
        for document_id in texts.keys() & plan.computed_ids.get(Layer.TREES, frozenset())
        for index, sentence in enumerate(texts[document_id])
        if steps.is_fallback_parse(sentence.parse or ())
    }


def _find_stale_sentences(
    layer: Layer,
    document_id: str,
    old_text: Iterable[Sentence],
    new_text: Iterable[Sentence],
    plan: LayerPlan,
) -> list[int]:
    """Return the indices of the sentences in which an input of `layer` differs.

    Every layer depends on the words. Parsed trees also depend on the tags, unless they are flattened.
    """
    depends_on_tags = layer is Layer.TREES and document_id in plan.computed_ids[layer] and not plan.is_flat
    return [
        index
        for index, (old, new) in enumerate(zip(old_text, new_text, strict=True))
        if old.words != new.words or (depends_on_tags and old.tags != new.tags)
    ]


def _select_sentences(texts: Texts, indices: Mapping[str, list[int]]) -> Texts:
    return {
        document_id: tuple(texts[document_id][index] for index in row) for document_id, row in indices.items()
    }


def _compute_layer(
    layer: Layer, texts: Texts, plan: LayerPlan, context: ExecutionContext
) -> dict[str, list[Any]]:
    """Return CoreNLP's value of `layer` for each sentence, by document id."""
    if not texts:
        return {}
    step = _get_layer_step(layer, plan)
    job = context.get_corenlp_job(_JOB_LABELS[layer], "sentences", step, plan.sources.parser)
    inputs = {document_id: list(map(step.create_input, text)) for document_id, text in texts.items()}
    return {
        document_id: list(map(step.decode_result, results))
        for document_id, results in context.job_runner.run_job(job, inputs).items()
    }


def _get_layer_step(layer: Layer, plan: LayerPlan) -> steps.LayerStep:
    if layer is Layer.TREES:
        return steps.create_parsing_step(plan.sources.parser)
    return steps.POS_STEP if layer is Layer.POS else steps.ENTITY_STEP


def _remove_source_lines(sentence: Sentence) -> Sentence:
    """Drop the original CoNLL-U lines, which no plugin may see since they can contain the key's chains."""
    return replace(sentence, conllu_lines=None) if sentence.conllu_lines else sentence


def _replace_layer(sentence: Sentence, layer: Layer, value: Any) -> Sentence:
    return replace(sentence, **{layer.value: value})
