"""JN labels for a study's corpus: from its own tags, the gold rule or a tagger."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from conll2011.document import Layer, Sentence
from conll2011.errors import UserError
from j2n import gold, registry
from j2n.sequence.jn_tag import JN, apply_gold_jn, apply_jn
from j2n.tagging import run_tagger


class LabelledCorpus(NamedTuple):
    """The same sentences twice: as the Penn Treebank tags them, and with the JN tag."""

    without_jn: Sequence[Sentence]
    with_jn: Sequence[Sentence]
    source: str
    """`gold`, `corpus` or a tagger's name, for a table's column."""
    notes: Sequence[str]
    needs: frozenset[Layer] | None = None
    """The layers that the tagger reads, or None if no tagger was used."""


def label_corpus(sentences: Sequence[Sentence], spec: registry.TaggerSpec | None = None) -> LabelledCorpus:
    """Label by the corpus's own JN tags, else by the gold rule, else by the tagger `spec`."""
    tags = {tag for sentence in sentences for tag in sentence.tags or ()}
    if not tags & {JN, "NN", "NNS", *gold.ADJECTIVE_TAGS}:
        raise UserError("this study needs Penn Treebank tags such as JJ and NN, and the corpus has none")
    if JN in tags:
        labelled = LabelledCorpus(
            _remove_jn_tags(sentences), sentences, "corpus", ["JN labels: the corpus's own JN tags."]
        )
    elif all(sentence.has(Layer.DEPENDENCIES) for sentence in sentences):
        retagged = list(map(apply_gold_jn, sentences))
        labelled = LabelledCorpus(
            sentences, retagged, "gold", ["JN labels: gold, from the corpus's dependencies."]
        )
    else:
        return _label_with_gold_or_tagger(sentences, spec or registry.DEFAULT_TAGGER)
    if spec:
        return labelled._replace(notes=[*labelled.notes, "--tagger was not needed, and not used."])
    return labelled


def label_with_tagger(sentences: Sequence[Sentence], spec: registry.TaggerSpec) -> LabelledCorpus:
    tagger, name = registry.load(spec), registry.get_tagger_name(spec)
    hit_tokens: list[list[int]] = [[] for _ in sentences]
    for hit in run_tagger(tagger, sentences):
        hit_tokens[hit.sentence].append(hit.token)
    retagged = list(map(apply_jn, sentences, hit_tokens))
    return LabelledCorpus(
        sentences, retagged, name, [f"JN labels: not gold, but from the tagger {name}."], tagger.needs
    )


def _label_with_gold_or_tagger(sentences: Sequence[Sentence], spec: registry.TaggerSpec) -> LabelledCorpus:
    labelled = label_with_tagger(
        [sentence for sentence in sentences if not sentence.has(Layer.DEPENDENCIES)], spec
    )
    if (parsed_count := len(sentences) - len(labelled.with_jn)) == 0:
        return labelled
    predicted = iter(labelled.with_jn)
    retagged = [
        apply_gold_jn(sentence) if sentence.has(Layer.DEPENDENCIES) else next(predicted)
        for sentence in sentences
    ]
    note = (
        f"JN labels: gold in the {parsed_count:,} sentences with dependencies, "
        f"and from the tagger {labelled.source} in the other {len(labelled.with_jn):,}."
    )
    return LabelledCorpus(sentences, retagged, f"gold+{labelled.source}", [note], labelled.needs)


def _remove_jn_tags(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Replace JN with JJS if the corpus elsewhere tags the word so, and with JJ otherwise."""
    tagged = [list(zip(sentence.words, sentence.tags or (), strict=True)) for sentence in sentences]
    superlatives = {word.lower(): tag for pairs in tagged for word, tag in pairs if tag == "JJS"}
    return [
        replace(
            sentence,
            tags=tuple(superlatives.get(word.lower(), "JJ") if tag == JN else tag for word, tag in pairs),
        )
        for sentence, pairs in zip(sentences, tagged, strict=True)
    ]
