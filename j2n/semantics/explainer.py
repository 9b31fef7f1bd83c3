"""The class, attribute and noun of each adjective in a sentence."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from conll2011.document import Sentence
from conll2011.support.tables import CellValue
from j2n import models, registry
from j2n.grammar.words import NormalizedWords
from j2n.reading import classify_word
from j2n.semantics.attributes import DEFAULT, Attribute, Attributes, Phrase
from j2n.semantics.classes import PROPERTY, Classes
from j2n.semantics.missing_noun import Nominal, get_default_noun, predict_missing_nouns
from j2n.semantics.modifiers import find_attributive_adjectives
from j2n.text.output import MarkedSentence
from j2n.text.recogniser import iter_batches, tag_sentences
from j2n.text.sentences import LocatedSentence

FIELDS = ("use", "reading", "noun", "class", "class_source", "attribute", "attribute_source", "confidence")


class Explainer:
    def __init__(self, directories: Iterable[Path] = (), method: str = DEFAULT) -> None:
        """Load the `classes` or `attributes` model in each directory, and the shipped one otherwise."""
        model_directories: dict[str, Path] = {}
        for directory in directories:
            with models.open_model(directory, "classes", "attributes") as fields:
                model_directories[fields["model"]] = directory
        self._classes = Classes.load(model_directories.get("classes"))
        self._attributes = Attributes.load(model_directories.get("attributes"))
        self._method = method

    def describe_phrases(self, phrases: Sequence[tuple[str, str]]) -> list[dict[str, CellValue]]:
        """Return the class of each (adjective, noun), and the attribute of property adjectives."""
        normalized = [
            Phrase(self._classes.get_base_form(adjective), noun.lower()) for adjective, noun in phrases
        ]
        classes = [self._classes.classify_adjective(phrase.adjective) for phrase in normalized]
        properties = [
            phrase
            for phrase, adjective_class in zip(normalized, classes, strict=True)
            if adjective_class.name == PROPERTY
        ]
        attributes = dict(
            zip(properties, self._attributes.select_attributes(properties, self._method), strict=True)
        )
        return [
            dict(
                zip(
                    FIELDS[2:],
                    (noun, *adjective_class, *attributes.get(phrase, Attribute(None))),
                    strict=True,
                )
            )
            for (_, noun), phrase, adjective_class in zip(phrases, normalized, classes, strict=True)
        ]

    def explain_sentences(
        self, sentences: Iterable[LocatedSentence], tagger: registry.TaggerSpec | None = None
    ) -> Iterator[MarkedSentence]:
        """Yield each sentence with `FIELDS` for its nominal and attributive adjectives."""
        previous: LocatedSentence | None = None
        for batch in iter_batches(sentences):
            nominals: dict[tuple[int, int], Nominal] = {}
            nouns: dict[tuple[int, int], str] = {}
            for index, (located, hits) in enumerate(tag_sentences(batch, tagger)):
                sentence = located.sentence
                context = previous.sentence if previous and previous.index + 1 == located.index else None
                nominals |= {(index, hit.token): Nominal(sentence, hit, context) for hit in hits}
                for token, noun in find_attributive_adjectives(sentence).items():
                    nouns[index, token] = sentence.words[noun]
                previous = located
            nouns |= zip(nominals, predict_missing_nouns(list(nominals.values())), strict=True)

            positions = sorted(nouns)
            phrases = [
                (batch[index].sentence.words[token], nouns[index, token]) for index, token in positions
            ]
            marks: list[dict[int, dict[str, CellValue]]] = [{} for _ in batch]
            for (index, token), fields in zip(positions, self.describe_phrases(phrases), strict=True):
                nominal = nominals.get((index, token))
                use, reading = ("nominal", nominal.hit.reading) if nominal else ("attributive", None)
                marks[index][token] = {"use": use, "reading": reading, **fields}
            yield from map(MarkedSentence, batch, marks)


def describe(pairs: Sequence[tuple[Sentence, int]]) -> list[dict[str, str]]:
    """Return the `class` and `attribute` of each nominal adjective, given as (sentence, token index).

    The class is `property`, `relational` or `unknown`. The attribute is `none` if none is selected.
    """
    # Keyed by identity, since hashing a sentence is linear in its length.
    sentences = {id(sentence): sentence for sentence, _ in pairs}
    words = {key: NormalizedWords(sentence.words) for key, sentence in sentences.items()}
    phrases = [
        (sentence.words[token], get_default_noun(*classify_word(words[id(sentence)], token)))
        for sentence, token in pairs
    ]
    return [
        {"class": str(fields["class"]), "attribute": str(fields["attribute"] or "none")}
        for fields in Explainer().describe_phrases(phrases)
    ]
