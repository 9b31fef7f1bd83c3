"""Build the lexicon: word classes from WordNet, and each adjective's kind, guessed from its glosses."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from j2n.corpora.training_text import read_adjective_lists
from j2n.corpora.wordnet import WordNet
from j2n.grammar.lexicon import GUESSED_SUFFIX, Entry

_LABEL_BY_KIND = {"people": "people", "participle": "people", "abstract": "abstract", "thing": "thing"}
_MAX_SENSE_COUNT = 3


def train_lexicon_model(wordnet: WordNet) -> dict[str, Any]:
    """Return the fields of `model.json`."""
    groups = defaultdict(list)
    for word, entry in sorted(_build_entries(wordnet).items()):
        groups[" ".join(entry).strip()].append(word)
    words = {label: " ".join(group) for label, group in sorted(groups.items())}
    return {"licence": textwrap.wrap(wordnet.licence, 100), "words": words}


def _build_entries(wordnet: WordNet) -> dict[str, Entry]:
    participles = _find_participles(wordnet)
    classes = {
        word: _rank_word_classes(wordnet, word)
        for word in wordnet.senses
        if re.fullmatch(r"[a-z-]{2,}", word)
    }
    classes = {word: word_classes for word, word_classes in classes.items() if word_classes != "n"}
    for word in participles:
        classes[word] = _rank_word_classes(wordnet, word) + "p"

    kinds = {word.lower(): kind for kind, words in read_adjective_lists().items() for word in words}
    for word in kinds:
        if not Entry(classes.get(word, "")).is_adjective:
            classes[word] = classes.get(word, "") + "a"
    unlisted = [word for word in classes if word not in kinds and Entry(classes[word]).is_adjective]
    kinds |= _predict_kinds(wordnet, kinds, unlisted)
    return {word: Entry(word_classes, kinds.get(word, "")) for word, word_classes in classes.items()}


def _predict_kinds(wordnet: WordNet, known_kinds: dict[str, str], words: Sequence[str]) -> dict[str, str]:
    """Predict the kinds of `words` with a classifier that is trained on `known_kinds`."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    participles = _find_participles(wordnet)
    classifier = make_pipeline(
        TfidfVectorizer(
            analyzer=lambda word: list(_extract_features(wordnet, word, participles)), sublinear_tf=True
        ),
        LogisticRegression(C=30, class_weight="balanced", max_iter=1000),
    )
    labels = {word: _LABEL_BY_KIND[kind] for word, kind in known_kinds.items() if kind in _LABEL_BY_KIND}
    classifier.fit(list(labels), list(labels.values()))
    return {word: kind + GUESSED_SUFFIX for word, kind in zip(words, classifier.predict(words), strict=True)}


def _rank_word_classes(wordnet: WordNet, word: str) -> str:
    senses = wordnet.senses.get(word, {})
    return "".join(sorted(senses, key=lambda word_class: -wordnet.counts[word, word_class]))


def _find_participles(wordnet: WordNet) -> dict[str, str]:
    """Map past participles to their verbs. WordNet does not distinguish irregular ones from past tenses."""
    forms = {form: verb for form, verb in wordnet.irregular_verbs.items() if not form.endswith(("ing", "s"))}
    irregular = set(forms.values())
    for verb, senses in wordnet.senses.items():
        if "v" in senses and verb not in irregular:
            forms[verb.removesuffix("e") + "ed"] = verb
    return {form: verb for form, verb in forms.items() if form.isalpha()}


def _extract_features(wordnet: WordNet, word: str, participles: dict[str, str]) -> Iterator[str]:
    """Yield the word's affixes, and the glosses and related synsets of its most frequent senses."""
    yield from (f"starts {word[:2]}", f"ends {word[-2:]}", f"ends {word[-3:]}", f"ends {word[-4:]}")
    senses = wordnet.senses.get(word, {})
    verb_senses = wordnet.senses.get(participles.get(word, ""), {}).get("v", [])
    for key in senses.get("n", [])[:_MAX_SENSE_COUNT]:
        yield f"noun {wordnet.synsets[key].topic}"
    for key in (senses.get("a") or verb_senses)[:_MAX_SENSE_COUNT]:
        synset = wordnet.synsets[key]
        yield from (key, f"topic {synset.topic}", *synset.words, *re.findall("[a-z]+", synset.gloss))
        for symbol, target in synset.pointers[:8]:
            related = wordnet.synsets[target]
            yield from (target, f"{symbol} {related.topic}", *related.words)
            yield from re.findall("[a-z]+", related.gloss.partition(";")[0])
