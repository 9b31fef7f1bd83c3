"""Predict the noun that an elliptical adjective omits, on the labelled cases of the natural set."""

import csv
from collections.abc import Sequence

from conll2011.document import Sentence
from conll2011.support.files import StrPath, open_text
from j2n.grammar.words import NormalizedWords
from j2n.natural.labels import EVALUATION_SPLITS, locate_candidates
from j2n.natural.sources import NATURAL_DIRECTORY
from j2n.reading import infer_number
from j2n.semantics.missing_noun import Nominal, predict_missing_nouns
from j2n.semantics.modifiers import guess_tags
from j2n.semantics.morphology import lemmatize
from j2n.studies.measures import Measure
from j2n.studies.semantics import score_table
from j2n.studies.tables import StudyReport
from j2n.tagger import Hit, Reading


def run_nouns_study(directories: Sequence[StrPath], seed: int) -> StudyReport:
    labels = {
        (row["file"], int(row["offset"])): row["nouns"].split()
        for row in csv.DictReader(open_text(NATURAL_DIRECTORY / "nouns.csv"))
    }
    rows = [
        row
        for split in EVALUATION_SPLITS
        for row in locate_candidates(split, directories)
        if row.candidate[:2] in labels
    ]
    nominals = []
    for row in rows:
        number = infer_number(NormalizedWords(row.sentence.words), row.token, Reading.ELIDED)
        previous = row.previous_sentence and Sentence(row.previous_sentence.words)
        nominals.append(
            Nominal(Sentence(row.sentence.words), Hit(0, row.token, Reading.ELIDED, number), previous)
        )
    predictions = {
        "the preceding noun": list(map(_find_preceding_noun, nominals)),
        "ours": predict_missing_nouns(nominals),
    }
    counts = {
        arm: score_table.sum_by_unit(
            [(row.candidate.file, row.sentence_index) for row in rows],
            [
                (_is_accepted(noun, labels[row.candidate[:2]]), 1)
                for row, noun in zip(rows, nouns, strict=True)
            ],
        )
        for arm, nouns in predictions.items()
    }
    note = f"{len(rows)} elliptical adjectives of the natural dev and test splits, from words alone."
    title = "The noun that an elliptical adjective omits"
    return score_table.build_report(
        "nouns", title, [Measure("accuracy", counts)], note, unit="sentences", seed=seed
    )


def _is_accepted(noun: str, lemmas: Sequence[str]) -> bool:
    return noun in lemmas or ("person" if noun == "people" else lemmatize(noun, "NOUN")) in lemmas


def _find_preceding_noun(nominal: Nominal) -> str:
    words = [
        *(nominal.previous.words if nominal.previous else ()),
        *nominal.sentence.words[: nominal.hit.token],
    ]
    nouns = [word.lower() for word, tag in zip(words, guess_tags(words), strict=True) if tag == "NN"]
    return nouns[-1] if nouns else "thing"
