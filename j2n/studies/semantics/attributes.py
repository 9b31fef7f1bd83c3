"""Select the attribute of an adjective-noun phrase, for adjectives that training has not seen."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from conll2011.document import Document
from conll2011.errors import InputError
from conll2011.support.files import open_text
from j2n.corpora.wordnet import WordNet
from j2n.models.archive import Floats
from j2n.semantics.attribute_space import WEIGHTINGS, AttributeSpace
from j2n.semantics.attributes import Phrase
from j2n.semantics.encoder_names import MINILM, MPNET
from j2n.semantics.morphology import lemmatize
from j2n.studies.measures import Measure
from j2n.studies.semantics import score_table
from j2n.studies.tables import StudyReport
from j2n.training.semantics.attributes import count_attributes, fit_embedding_model
from j2n.training.semantics.senses import Sense, collect_adjective_senses

_PARAPHRASE = re.compile(r"(.+) refers to the (.+) of (.+)")
_IS_TRUE = {"true": True, "1": True, "false": False, "0": False}


class Triple(NamedTuple):
    adjective: str
    attribute: str
    noun: str


def run_attributes_study(
    triples: Sequence[Triple],
    attributes: Sequence[str],
    wordnet: WordNet,
    documents: Sequence[Document],
    seed: int,
) -> StudyReport:
    senses = select_training_senses(collect_adjective_senses(wordnet), triples)
    space = AttributeSpace(attributes, count_attributes(documents, attributes))

    gold = np.array([attributes.index(triple.attribute) for triple in triples])
    ranks = {
        arm: (np.argsort(-scores, axis=1, kind="stable") == gold[:, None]).argmax(axis=1)
        for arm, scores in _iter_arm_scores(triples, attributes, senses, space, seed)
    }
    adjectives = [triple.adjective for triple in triples]
    scores = [
        Measure(
            f"top {top}",
            {
                arm: score_table.sum_by_unit(adjectives, [(rank < top, 1) for rank in arm_ranks])
                for arm, arm_ranks in ranks.items()
            },
        )
        for top in (1, 5)
    ]
    return score_table.build_report(
        "attributes",
        "The attribute that an adjective selects",
        scores,
        f"{len(triples)} phrases, {len(set(adjectives))} adjectives, {len(attributes)} attributes.\n"
        "Training has none of these adjectives, and no synset that links one to its attribute.",
        unit="adjectives",
        seed=seed,
    )


def read_triples(directory: Path) -> tuple[list[Triple], list[str]]:
    """Return the true triples, and the attributes of all triples."""
    true_triples: set[Triple] = set()
    attributes: set[str] = set()
    for path in sorted(directory.glob("*.jsonl")):
        for number, line in enumerate(open_text(path), 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
                triple = Triple(*_PARAPHRASE.findall(record["paraphrase"])[0])
                if _IS_TRUE[str(record["label"]).lower()]:
                    true_triples.add(triple)
            except (ValueError, LookupError, TypeError):
                problem = (
                    "expected JSON with a true or false label, and a paraphrase like "
                    '"fast refers to the speed of car"'
                )
                raise InputError(problem, path, number) from None
            attributes.add(triple.attribute)
    if not true_triples:
        raise InputError("expected a directory of *.jsonl files with at least one true triple", directory)
    return sorted(true_triples), sorted(attributes)


def select_training_senses(
    adjectives: Mapping[str, Sequence[Sense]], triples: Sequence[Triple]
) -> list[Sense]:
    """Exclude the test adjectives and, since the triples come from WordNet, their synsets."""
    test_adjectives = {triple.adjective for triple in triples}
    synsets = {
        sense.synset
        for triple in triples
        for sense in adjectives.get(triple.adjective, ())
        if triple.attribute in sense.attributes
    }
    return [
        sense
        for adjective, senses in adjectives.items()
        for sense in senses
        if sense.attributes and adjective not in test_adjectives and sense.synset not in synsets
    ]


def _iter_arm_scores(
    triples: Sequence[Triple],
    attributes: Sequence[str],
    senses: Sequence[Sense],
    space: AttributeSpace,
    seed: int,
) -> Iterator[tuple[str, Floats]]:
    """Yield each arm's name and its scores [triples, attributes]."""
    from j2n.semantics.encoders import encode_phrases

    frequencies = Counter(attribute for sense in senses for attribute in sense.attributes)
    yield (
        "most frequent in training",
        np.tile([float(frequencies[name]) for name in attributes], (len(triples), 1)),
    )
    phrases = [Phrase(triple.adjective, triple.noun) for triple in triples]
    for weighting in WEIGHTINGS:
        vectors = [
            space.compose_phrase(adjective, lemmatize(noun, "NOUN"), weighting)
            for adjective, _, noun in triples
        ]
        yield f"additive, {weighting} (Hartung and Frank)", np.array(vectors)
    for name, encoder in (("MiniLM", MINILM), ("MPNet", MPNET)):
        adjectives = encode_phrases([triple.adjective for triple in triples], encoder)
        yield f"{name} cosine with the adjective", adjectives @ encode_phrases(attributes, encoder).T
    all_attributes = sorted({*attributes, *frequencies})
    yield (
        "ours",
        fit_embedding_model(senses, all_attributes, seed).compute_logits(phrases)[
            :, [all_attributes.index(name) for name in attributes]
        ],
    )
