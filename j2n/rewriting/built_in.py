"""The built-in rewrites, which choose a noun tag by the hit's number."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from conll2011.document import Sentence
from conll2011.errors import UserError
from conll2011.support.fingerprints import fingerprint_value
from j2n.fingerprints import fingerprint_package
from j2n.tagger import Hit, Number, Reading


@dataclass(frozen=True)
class TagRewrite:
    singular_tag: str
    plural_tag: str
    unknown_number_tag: str | None
    """None keeps the original tag."""
    marks_people_animate: bool = False

    @property
    def fingerprint(self) -> str:
        return fingerprint_value((self, fingerprint_package()))

    def __call__(self, sentences: Sequence[Sentence], hits: Sequence[Hit]) -> tuple[Sentence, ...]:
        hits_by_sentence = defaultdict(list)
        for hit in hits:
            hits_by_sentence[hit.sentence].append(hit)
        rewritten = list(sentences)
        for index, sentence_hits in hits_by_sentence.items():
            rewritten[index] = self._rewrite_sentence(sentences[index], sentence_hits)
        return tuple(rewritten)

    def _rewrite_sentence(self, sentence: Sentence, hits: Sequence[Hit]) -> Sentence:
        if sentence.tags is None:
            raise UserError("a rewrite needs POS tags, got a sentence without them")
        tags, animate = list(sentence.tags), set(sentence.animate)
        for hit in hits:
            tags[hit.token] = self._select_tag(hit.number) or tags[hit.token]
            if self.marks_people_animate and hit.reading == Reading.PEOPLE:
                animate.add(hit.token)
        rewritten = replace(sentence, tags=tuple(tags), animate=frozenset(sorted(animate)))
        return sentence if rewritten == sentence else rewritten

    def _select_tag(self, number: Number | None) -> str | None:
        if number is None:
            return self.unknown_number_tag
        return self.plural_tag if number == Number.PLURAL else self.singular_tag


BUILT_IN_REWRITES = {
    "nn": TagRewrite("NN", "NN", "NN"),
    "nns": TagRewrite("NNS", "NNS", "NNS"),
    # dcoref gives an adjective unknown number, which agrees with any pronoun and is safer than a guess.
    "agree": TagRewrite("NN", "NNS", None, marks_people_animate=True),
}
