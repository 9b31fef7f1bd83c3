"""Rephrasing of a noun predicate and its arguments as a present-tense clause."""

from typing import NamedTuple

from j2n.semantics.morphology import inflect
from j2n.semantics.roles.decoding import is_numbered
from j2n.semantics.roles.frames import TRANSITIVE, UNACCUSATIVE, Frames, Roleset
from j2n.semantics.roles.labelling import Proposition
from j2n.semantics.roles.lexicon import load_clause_lexicon
from j2n.semantics.roles.phrases import Phrase, build_phrase, iter_adjuncts, make_placeholder
from j2n.semantics.roles.syntax import Tree

_GENITIVE_MARKERS = ("", "of")
"""The markers of a possessor, a premodifier and an "of" phrase, which a verb does not inherit."""
_LEXICAL_PREPOSITIONS = ("against", "between", "among", "from", "toward", "towards")
"""These carry meaning, so even the ARG1 of a transitive verb keeps them."""


class _Verb(NamedTuple):
    lemma: str
    """With underscores before particles, as in `break_down`."""
    takes_object: bool
    needs_complement: bool
    preposition: str = ""
    """The default preposition of ARG1."""
    is_unaccusative: bool = False


def rephrase_proposition(tree: Tree, token: int, proposition: Proposition, frames: Frames) -> str | None:
    """Return the clause, with placeholders in brackets.

    Return None if the noun names no event, or if its roleset has no verb and no adjective.
    """
    roleset = frames.rolesets.get(proposition.sense or "")
    if not proposition.sense or not roleset or not roleset.roles or not _is_event(tree, token, proposition):
        return None
    verb = _select_verb(proposition.sense, roleset)
    if not verb and not roleset.adjectives:
        return None
    complements = {
        role: phrase
        for word, role in proposition.arguments.items()
        if is_numbered(role) and (phrase := build_phrase(tree, word, token, role))
    }
    subject_role = min(roleset.roles)
    subject, passive = complements.pop(subject_role, None), False
    if not subject and (promoted_role := _find_promoted_role(roleset, verb, complements)):
        subject = complements.pop(promoted_role)
        passive = bool(verb and verb.takes_object and not (verb.is_unaccusative and promoted_role == "ARG1"))
    elif verb and verb.needs_complement and subject_role == "ARG0":
        prepositions = [_select_preposition(roleset, verb, *item) for item in complements.items()]
        if "ARG1" not in complements and "" not in prepositions:
            complements["ARG1"] = make_placeholder("ARG1")
    if not subject or not subject.subject:
        subject = make_placeholder(subject_role)

    negated = "ARGM-NEG" in proposition.arguments.values()
    copula = ("am" if subject.subject == "I" else "are" if subject.plural else "is") + " not" * negated
    if verb:
        predicate = _inflect_verb(verb, subject, copula if passive else None, negated=negated)
    else:
        predicate = f"{copula} {roleset.adjectives[0]}"
    words = [subject.subject, predicate, *_format_complements(roleset, verb, complements)]
    return " ".join(filter(None, [*words, *iter_adjuncts(tree, token, proposition)]))


def _is_event(tree: Tree, token: int, proposition: Proposition) -> bool:
    """Return False for an idiom, and for a noun that names a thing here, as in "a work of art"."""
    lexicon, noun = load_clause_lexicon(), tree.lemmas[token]
    if noun in lexicon.non_event_nouns or (
        token and f"{tree.words[token - 1]}_{tree.words[token]}" in lexicon.idioms
    ):
        return False
    if noun in lexicon.agent_nouns:
        # The labeller often gives ARG0 to a singular "of" phrase that is no agent, such as "of art".
        return any(
            role == "ARG0" and (tree.relations[word] in ("nmod:poss", "nsubj") or tree.tags[word] == "NNS")
            for word, role in proposition.arguments.items()
        )
    if noun in lexicon.argument_nouns or tree.relations[token] == "compound":
        return not {"ARG0", "ARG1"}.isdisjoint(proposition.arguments.values())
    return True


def _select_verb(sense: str, roleset: Roleset) -> _Verb | None:
    """Return the roleset's verb. The lexicon overrides the valency that the frame's few examples give."""
    lexicon = load_clause_lexicon()
    lemmas = [lemma for lemma in roleset.verbs if lemma not in lexicon.non_verbs]
    if not lemmas:
        return None
    sense_lemma = sense.rpartition(".")[0]
    lemma = sense_lemma if sense_lemma in lemmas else lemmas[0]
    if lemma in lexicon.intransitive_verbs:
        return _Verb(lemma, False, False, lexicon.intransitive_verbs[lemma])
    if lemma in lexicon.prepositional_verbs:
        return _Verb(lemma, False, True, lexicon.prepositional_verbs[lemma])
    if lemma in lexicon.transitive_verbs:
        return _Verb(lemma, True, True)
    needs_object = roleset.valency == TRANSITIVE or roleset.complements.get("ARG1") == [""]
    return _Verb(lemma, True, needs_object, is_unaccusative=roleset.valency == UNACCUSATIVE)


def _find_promoted_role(roleset: Roleset, verb: _Verb | None, complements: dict[str, Phrase]) -> str | None:
    """Return the role that becomes the subject if the roleset's first role is absent."""
    for role, phrase in sorted(complements.items()):
        if not phrase.subject:
            continue
        preposition = _select_preposition(roleset, verb, role, phrase)
        # None marks a genitive that an intransitive verb cannot take: "the survival of the code".
        if preposition == "" or (preposition is None and role == "ARG1"):
            return role
    return None


def _select_preposition(roleset: Roleset, verb: _Verb | None, role: str, phrase: Phrase) -> str | None:
    """Return the preposition of `role` after the verb, or None if the verb cannot take the phrase.

    "Reliance on" keeps its preposition, and "attack on" drops it.
    """
    is_genitive = phrase.marker in _GENITIVE_MARKERS
    if not verb or (phrase.clausal and not phrase.marker):
        return phrase.marker
    frame_prepositions = roleset.complements.get(role, [])
    if role == "ARG1" and verb.takes_object:
        is_alternative = "" in frame_prepositions and phrase.marker in frame_prepositions and not is_genitive
        return phrase.marker if is_alternative or phrase.marker in _LEXICAL_PREPOSITIONS else ""
    if not is_genitive:
        return phrase.marker
    if role == "ARG1":
        return verb.preposition or None
    preposition = frame_prepositions[0] if frame_prepositions else ""
    return preposition if verb.takes_object else preposition or None


def _format_complements(roleset: Roleset, verb: _Verb | None, complements: dict[str, Phrase]) -> list[str]:
    """Return the objects, then the prepositional phrases, then the clauses."""
    marked = [
        (preposition, phrase)
        for role, phrase in sorted(complements.items())
        if (preposition := _select_preposition(roleset, verb, role, phrase)) is not None
    ]
    marked.sort(key=lambda pair: (pair[1].clausal, bool(pair[0])))
    return [f"{preposition} {phrase.complement}".lstrip() for preposition, phrase in marked]


def _inflect_verb(verb: _Verb, subject: Phrase, passive_auxiliary: str | None, *, negated: bool) -> str:
    form, *particles = verb.lemma.split("_")
    if passive_auxiliary:
        form = f"{passive_auxiliary} {inflect(form, 'VBN')}"
    elif negated:
        form = f"{'do' if subject.plural else 'does'} not {form}"
    elif not subject.plural:
        form = inflect(form, "VBZ")
    return " ".join([form, *particles])
