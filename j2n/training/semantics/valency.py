"""Classify how a roleset's verb takes its ARG1, from the frame's examples and the training text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from j2n.grammar.phrase import COPULAS
from j2n.semantics.roles.frames import TRANSITIVE, UNACCUSATIVE
from j2n.semantics.roles.labelling import Proposition
from j2n.semantics.roles.syntax import Tree

_MIN_UNACCUSATIVE_SHARE, _MIN_TRANSITIVE_SHARE = 0.2, 0.8


class RolesetExample(NamedTuple):
    """An example of a frame file, in lower case."""

    text: str
    predicate: str
    is_noun: bool
    arguments: list[tuple[str, str]]
    """The label and the text of each argument."""


class VerbUse(NamedTuple):
    has_patient: bool
    is_patient_subject: bool
    """True if ARG1 is the subject of an active verb without an ARG0."""


def classify_valency(uses: Sequence[VerbUse]) -> str:
    """Return the value of `Roleset.valency`."""
    if not uses:
        return ""
    if sum(use.is_patient_subject for use in uses) >= _MIN_UNACCUSATIVE_SHARE * len(uses):
        return UNACCUSATIVE
    return TRANSITIVE if sum(use.has_patient for use in uses) >= _MIN_TRANSITIVE_SHARE * len(uses) else ""


def describe_use(tree: Tree, verb: int, proposition: Proposition) -> VerbUse:
    roles = proposition.arguments
    is_subject = any(roles.get(word) == "ARG1" for word in tree.get_dependents(verb, "nsubj"))
    return VerbUse("ARG1" in roles.values(), is_subject and "ARG0" not in roles.values())


def parse_roleset_examples(roleset: ElementTree.Element, nouns: Sequence[str]) -> list[RolesetExample]:
    examples = []
    for element in roleset.iter("example"):
        predicate = element.findtext("rel", "").strip().lower()
        is_noun = not {predicate, predicate.removesuffix("s")}.isdisjoint(nouns)
        arguments = [(f"ARG{arg.get('n')}", _normalize_text(arg.text or "")) for arg in element.iter("arg")]
        text = _normalize_text(element.findtext("text", ""))
        examples.append(RolesetExample(text, predicate, is_noun, arguments))
    return examples


def _normalize_text(text: str) -> str:
    return " ".join(text.lower().split())


def iter_example_uses(examples: Sequence[RolesetExample]) -> Iterator[VerbUse]:
    for text, predicate, is_noun, labelled_phrases in examples:
        if not predicate or is_noun:
            continue
        arguments = dict(labelled_phrases)
        before, _, after = text.partition(predicate.split()[0])
        # The treebank marks the object of a passive with a trace.
        is_passive = after.lstrip(" [").startswith("*") or (
            not predicate.endswith("ing") and not COPULAS.isdisjoint(before.split()[-2:])
        )
        is_subject = "ARG1" in arguments and arguments["ARG1"] in before and not is_passive
        yield VerbUse("ARG1" in arguments, is_subject and "ARG0" not in arguments)
