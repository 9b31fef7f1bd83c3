from collections import Counter

import pytest

from j2n.semantics.roles.labelling import Proposition
from j2n.semantics.roles.lexicon import load_clause_lexicon
from j2n.semantics.roles.rephrase import rephrase_proposition
from j2n.semantics.roles.svm import SvmLabeller
from j2n.semantics.roles.syntax import Tree


@pytest.fixture(scope="module")
def frames():
    return SvmLabeller.load().frames


@pytest.fixture
def rephrase_text(frames, parse_sentence):
    """Return a function that rephrases tokens, of which the predicate and its arguments end with `=LABEL`."""

    def rephrase_tokens(text):
        tokens, _, labels = zip(*(token.partition("=") for token in text.split()), strict=True)
        roles = {index: label for index, label in enumerate(labels) if label.startswith("ARG")}
        predicate = next(index for index, label in enumerate(labels) if "." in label)
        tree = Tree(parse_sentence(" ".join(tokens)))
        return rephrase_proposition(tree, predicate, Proposition(labels[predicate], roles), frames)

    return rephrase_tokens


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("their/PRP$/2/nmod:poss=ARG1 population/NN/0/root=populate.01", None),
        ("work/NN/0/root=work.01 of/IN/3/case art/NN/1/nmod=ARG0", None),
        ("her/PRP$/2/nmod:poss=ARG0 work/NN/0/root=work.01", "she works"),
        ("work/NN/0/root=work.01 of/IN/3/case miners/NNS/1/nmod=ARG0", "miners work"),
        ("division/NN/0/root=divide.02", None),
        ("division/NN/0/root=divide.02 of/IN/3/case labor/NN/1/nmod=ARG1", "labor is divided"),
        ("in/IN/2/case addition/NN/0/root=add.02 to/IN/4/case salt/NN/2/nmod=ARG1", None),
        ("addition/NN/0/root=add.02 of/IN/3/case salt/NN/1/nmod=ARG1", "salt is added"),
        ("love/NN/2/compound=love.01 letters/NNS/0/root", None),
    ],
)
def test_only_an_event_gets_a_clause(rephrase_text, text, expected):
    assert rephrase_text(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("fear/NN/0/root=fear.01", "[someone] fears [something]"),
        ("need/NN/0/root=need.01", "[someone] needs [something]"),
        ("reliance/NN/0/root=rely.01", "[someone] relies on [something]"),
        ("hesitation/NN/0/root=hesitate.01", "[someone] hesitates"),
        ("control/NN/0/root=control.01", "[someone] controls [something]"),
        (
            "temptation/NN/0/root=tempt.01 to/IN/3/case evil/NN/1/nmod=ARG3",
            "[someone] tempts [something] to evil",
        ),
    ],
)
def test_placeholder_follows_the_valency_of_the_verb(rephrase_text, text, expected):
    assert rephrase_text(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("demand/NN/0/root=demand.01 for/IN/3/case bread/NN/1/nmod=ARG1", "bread is demanded"),
        ("thought/NN/0/root=think.01 of/IN/3/case her/PRP/1/nmod=ARG1", "[someone] thinks of her"),
        ("comment/NN/0/root=comment.01 upon/IN/3/case it/PRP/1/nmod=ARG3", "[someone] comments upon it"),
        (
            "choice/NN/0/root=choose.01 between/IN/3/case them/PRP/1/nmod=ARG1",
            "[someone] chooses between them",
        ),
        (
            "discovery/NN/0/root=discover.01 of/IN/5/mark what/WP/5/obj he/PRP/5/nsubj is/VBZ/1/acl=ARG1",
            "[someone] discovers what he is",
        ),
    ],
)
def test_complement_takes_the_preposition_of_the_verb(rephrase_text, text, expected):
    assert rephrase_text(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("survival/NN/0/root=survive.01 of/IN/3/case customs/NNS/1/nmod=ARG1", "customs survive"),
        ("murder/NN/0/root=murder.01 of/IN/3/case Caesar/NNP/1/nmod=ARG1", "Caesar is murdered"),
        ("her/PRP$/2/nmod:poss=ARG1 absence/NN/0/root=absent.01", "she is absent"),
        ("self/NN/2/compound=ARG1 love/NN/0/root=love.01", "[someone] loves [oneself]"),
        ("love/NN/0/root=love.01 of/IN/3/case himself/PRP/1/nmod=ARG1", "[someone] loves himself"),
        ("whose/WP$/2/nmod:poss=ARG0 reply/NN/0/root=reply.01", "[someone] replies"),
        ("thy/JJ/2/nmod:poss=ARG0 reply/NN/0/root=reply.01", "you reply"),
    ],
)
def test_subject_and_voice(rephrase_text, text, expected):
    assert rephrase_text(text) == expected


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("Ann/NNP/1/nmod=ARG1 and/CC/5/cc Bob/NNP/3/conj", "Ann and Bob arrive"),
        ("Ann/NNP/1/nmod=ARG1 or/CC/5/cc Bob/NNP/3/conj", "Ann or Bob arrives"),
        ("all/DT/1/nmod=ARG1 of/IN/6/case the/DT/6/det ships/NNS/3/nmod", "all of the ships arrive"),
        ("twelve/CD/1/nmod=ARG1", "twelve arrive"),
    ],
)
def test_verb_agrees_with_the_subject(rephrase_text, subject, expected):
    assert rephrase_text(f"arrival/NN/0/root=arrive.01 of/IN/3/case {subject}") == expected


@pytest.mark.parametrize(
    ("modifier", "expected"),
    [
        ("gradual/JJ/2/amod=ARGM-MNR", "[someone] retreats gradually"),
        ("civil/JJ/2/amod=ARGM-MNR", "[someone] retreats"),
        ("present/JJ/2/amod=ARGM-TMP", "[someone] retreats"),
        ("when/WRB/2/advmod=ARGM-TMP", "[someone] retreats"),
        ("mountain/NN/2/compound=ARG2", "[someone] retreats"),
    ],
)
def test_modifiers_that_do_not_suit_a_verb_are_dropped(rephrase_text, modifier, expected):
    assert rephrase_text(f"{modifier} retreat/NN/0/root=retreat.01") == expected


def test_no_word_is_in_two_lists_of_its_class():
    lexicon = load_clause_lexicon()
    nouns = [*lexicon.non_event_nouns, *lexicon.agent_nouns, *lexicon.argument_nouns]
    verbs = [
        *lexicon.non_verbs,
        *lexicon.intransitive_verbs,
        *lexicon.prepositional_verbs,
        *lexicon.transitive_verbs,
    ]
    assert [word for words in (nouns, verbs) for word, count in Counter(words).items() if count > 1] == []
