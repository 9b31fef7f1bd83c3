"""Conversion of a noun's arguments and modifiers to the phrases of a clause."""

from collections.abc import Iterator
from typing import NamedTuple

from j2n.grammar.phrase import PREPOSITIONS
from j2n.grammar.words import parse_word_set
from j2n.reading import classify_word
from j2n.semantics.detokenizer import detokenize
from j2n.semantics.morphology import get_word_classes
from j2n.semantics.roles.labelling import Proposition
from j2n.semantics.roles.syntax import Tree
from j2n.tagger import Number

_CLAUSAL_RELATIONS = ("acl", "ccomp", "xcomp", "advcl")
_PRONOUNS = {
    form: (subject, other)
    for subject, other, possessive in map(
        str.split,
        ["I me my", "you you your", "he him his", "she her her", "it it its", "we us our", "they them their"],
    )
    for form in (subject.lower(), other, possessive)
} | dict.fromkeys(("thou", "thee", "thy", "thine"), ("you", "you"))
_PLURAL_PRONOUNS = ("I", "you", "we", "they")
_WH_PRONOUNS = parse_word_set("who whom whose which what")
_PLURAL_QUANTIFIERS = parse_word_set("many several few both these those")
_PARTITIVES = parse_word_set("all some most any none half rest")
_ADJUNCTS = ("ARGM-LOC", "ARGM-TMP", "ARGM-PRP", "ARGM-CAU", "ARGM-DIR", "ARGM-GOL", "ARGM-MNR", "ARGM-EXT")
_RELATIONAL_SUFFIXES = ("al", "ic", "il", "ar", "ary")
_DEICTIC_ADJECTIVES = parse_word_set("present recent late last")


class Phrase(NamedTuple):
    marker: str
    """The preposition, or an empty string."""
    subject: str
    """The text in subject position, such as "he". Empty if the phrase cannot be a subject."""
    complement: str
    """The text in complement position, such as "him"."""
    plural: bool = False
    clausal: bool = False


def make_placeholder(role: str, *adjectives: str) -> Phrase:
    words = " ".join(["someone" if role == "ARG0" else "something", *adjectives])
    return Phrase("", f"[{words}]", f"[{words}]")


def build_phrase(tree: Tree, head: int, predicate: int, role: str) -> Phrase | None:
    """Return the phrase of an argument, or None if a clause cannot express it."""
    relation = tree.relations[head]
    is_premodifier = relation in ("amod", "compound")
    if relation in ("acl:relcl", "advmod") or (is_premodifier and role not in ("ARG0", "ARG1")):
        return None
    tokens = tree.get_argument_tokens(head, predicate)
    if relation.startswith(_CLAUSAL_RELATIONS):
        return _build_clausal_phrase(tree, head, tokens)
    markers = {word for case in tree.get_dependents(head, "case") for word in tree.get_subtree(case)}
    marker = " ".join(tree.words[word] for word in tokens if word in markers and word < head)
    tokens = [word for word in tokens if word not in markers]
    text = _format_tokens(tree, tokens)
    if relation == "amod":
        # "A presidential decision" names its agent only by an adjective.
        return make_placeholder(role, text)
    if tree.words[head] in _WH_PRONOUNS:
        return make_placeholder(role)._replace(marker=marker)
    if text.lower() in _PRONOUNS:
        subject, other = _PRONOUNS[text.lower()]
        return Phrase(marker, subject, other, subject in _PLURAL_PRONOUNS)
    if text == "self":
        return Phrase(marker, "", "[oneself]")
    if text in ("each other", "one another") or tree.words[head].endswith(("self", "selves")):
        return Phrase(marker, "", text)
    return Phrase(marker, text, text, _is_plural(tree, head))


def iter_adjuncts(tree: Tree, predicate: int, proposition: Proposition) -> Iterator[str]:
    """Yield the modifiers that can modify a verb, converting adjectives to adverbs."""
    for word, role in proposition.arguments.items():
        if role not in _ADJUNCTS or tree.tags[word] == "WRB":
            continue
        if word > predicate or tree.tags[word].startswith("RB"):
            if tree.relations[word] != "acl:relcl" and tree.get_marker(word) != "of":
                yield _format_tokens(tree, tree.get_argument_tokens(word, predicate))
        elif tree.tags[word] == "JJ" and _has_equivalent_adverb(stem := tree.words[word]):
            forms = stem + "ly", stem[:-1] + "ily", stem[:-1] + "y"
            yield next((form for form in forms if "ADV" in get_word_classes(form)), "")


def _build_clausal_phrase(tree: Tree, head: int, tokens: list[int]) -> Phrase:
    """Separate the preposition of "of leaving" or "of what he is", and keep the "to" of an infinitive."""
    first_word = tree.words[tokens[0]]
    is_infinitive = first_word == "to" and tree.tags[head] != "VBG"
    if first_word in PREPOSITIONS and not is_infinitive and len(tokens) > 1:
        return Phrase(first_word, "", _format_tokens(tree, tokens[1:]), clausal=True)
    return Phrase("", "", _format_tokens(tree, tokens), clausal=True)


def _is_plural(tree: Tree, head: int) -> bool:
    word, tag = tree.words[head], tree.tags[head]
    if conjuncts := tree.get_dependents(head, "conj"):
        # After "or", the verb agrees with the last conjunct.
        conjunctions = {tree.words[token] for token in tree.get_dependents(conjuncts[-1], "cc")}
        return conjunctions.isdisjoint(("or", "nor")) or tree.tags[conjuncts[-1]] in ("NNS", "NNPS")
    if word in _PARTITIVES:
        return any(tree.tags[token] in ("NNS", "NNPS") for token in tree.get_dependents(head, "nmod"))
    if tag == "CD":
        return word not in ("one", "1")
    return (
        tag in ("NNS", "NNPS")
        or word in _PLURAL_QUANTIFIERS
        or (tag.startswith("JJ") and classify_word(tree.normalized_words, head)[1] is Number.PLURAL)
    )


def _has_equivalent_adverb(adjective: str) -> bool:
    """Return False where the adverb has another meaning, as for "civil" or "present"."""
    is_relational = adjective.endswith(_RELATIONAL_SUFFIXES) and not adjective.endswith("ual")
    return not is_relational and adjective not in _DEICTIC_ADJECTIVES


def _format_tokens(tree: Tree, tokens: list[int]) -> str:
    """Detokenize `tokens`, lower-casing a sentence-initial word other than a name or "I"."""
    return detokenize(
        tree.words[0]
        if token == 0 and not tree.tags[0].startswith("NNP") and tree.words[0] != "i"
        else tree.sentence.words[token]
        for token in tokens
    )
