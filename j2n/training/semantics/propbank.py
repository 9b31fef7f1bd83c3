"""Readers of PropBank's frame files and propositions for training the role labellers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from conll2011.corpus import read_corpus
from conll2011.corpus.propbank import read_propbank
from conll2011.document import Entity
from conll2011.errors import InputError
from conll2011.formats.stars import read_spans
from j2n.grammar.phrase import POSSESSIVES, PREPOSITIONS
from j2n.semantics.roles.decoding import is_numbered
from j2n.semantics.roles.frames import POSSESSOR, PREMODIFIER, SUBJECT, Frames, Role, Roleset
from j2n.semantics.roles.labelling import Proposition
from j2n.semantics.roles.syntax import Tree
from j2n.training.semantics.valency import (
    RolesetExample,
    VerbUse,
    classify_valency,
    describe_use,
    iter_example_uses,
    parse_roleset_examples,
)

_FIRST_ARGUMENT_COLUMN = 3
_MARKERS = PREPOSITIONS | {"that", "as"}

Ranked = dict[str, list[str]]


class Example(NamedTuple):
    document: str
    tree: Tree
    nouns: dict[int, Proposition]
    others: dict[int, Proposition]
    """The propositions of verbs and adjectives."""


def read_examples(skeletons: Path, treebank: Path, split: str) -> list[Example]:
    examples = []
    for document in read_propbank(skeletons, read_corpus([treebank], split=[split]).documents).documents:
        for sentence in document.sentences:
            tree = Tree(sentence)
            propositions = dict(_iter_propositions(tree))
            nouns, others = (
                {token: propositions[token] for token in propositions if tree.tags[token].startswith(tag)}
                for tag in ("NN", ("VB", "JJ"))
            )
            examples.append(Example(document.id, tree, nouns, others))
    return examples


def read_frames(directory: Path, training: Sequence[Example]) -> Frames:
    """Read the rolesets that have a noun alias or occur with a noun in `training`."""
    rolesets: dict[str, Roleset] = {}
    senses: dict[str, Counter[str]] = defaultdict(Counter)
    verb_uses: dict[str | None, list[VerbUse]] = defaultdict(list)
    for example in training:
        for token, proposition in example.others.items():
            if example.tree.tags[token].startswith("VB"):
                verb_uses[proposition.sense].append(describe_use(example.tree, token, proposition))
    for element in _iter_rolesets(directory):
        aliases = defaultdict(list)
        for alias in element.iter("alias"):
            aliases[alias.get("pos")].append((alias.text or "").strip().lower())
        roles = {
            f"ARG{role.get('n')}": _parse_role(role)
            for role in element.iter("role")
            if role.get("n", "").isdigit()
        }
        sense = element.get("id", "")
        roleset_examples = parse_roleset_examples(element, aliases["n"])
        rolesets[sense] = Roleset(
            " ".join(element.get("name", "").split()),
            aliases["v"],
            aliases["j"],
            roles,
            *_count_role_markers(roleset_examples),
            classify_valency([*iter_example_uses(roleset_examples), *verb_uses[sense]]),
        )
        for noun in aliases["n"]:
            senses[noun][sense] = 0
    for example in training:
        for token, proposition in example.nouns.items():
            if proposition.sense in rolesets:
                senses[example.tree.lemmas[token]][proposition.sense] += 1
    used = {sense for counts in senses.values() for sense in counts}
    return Frames(
        {sense: roleset for sense, roleset in rolesets.items() if sense in used},
        {noun: dict(counts.most_common()) for noun, counts in senses.items()},
    )


def _iter_rolesets(directory: Path) -> Iterator[ElementTree.Element]:
    if not (paths := sorted(directory.rglob("[!.]*.xml"))):
        raise InputError("expected a directory of PropBank frame files (*.xml)", directory)
    for path in paths:
        try:
            yield from ElementTree.parse(path).iter("roleset")
        except ElementTree.ParseError as error:
            raise InputError(f"not a PropBank frame file: {error}", path, error.position[0]) from None


def _parse_role(element: ElementTree.Element) -> Role:
    theta = next((link.get("vntheta", "") for link in element.iter("vnrole")), "")
    return Role(" ".join(element.get("descr", "").split()), element.get("f", "").lower(), theta.lower())


def _count_role_markers(examples: Sequence[RolesetExample]) -> tuple[Ranked, Ranked]:
    """Derive a roleset's `cues` and `complements` from its examples."""
    cues: dict[str, Counter[str]] = defaultdict(Counter)
    complements: dict[str, Counter[str]] = defaultdict(Counter)
    for text, predicate, is_noun, arguments in examples:
        for label, phrase in arguments:
            words = phrase.split()
            if not words or not is_numbered(label):
                continue
            marker = words[0] if words[0] in _MARKERS and len(words) > 1 else ""
            precedes = 0 <= text.find(phrase) < text.find(predicate)
            if marker:
                cues[marker][label] += 1
            elif is_noun and (words[-1] in POSSESSIVES or phrase.endswith("'s")):
                cues[POSSESSOR][label] += 1
            elif is_noun and f"{phrase} {predicate}" in text:
                cues[PREMODIFIER][label] += 1
            elif precedes:
                cues[SUBJECT][label] += 1
            if not is_noun and marker != "that" and (marker or not precedes):
                complements[label][marker] += 1
    return _rank_by_count(cues), _rank_by_count(complements)


def _rank_by_count(counts: dict[str, Counter[str]]) -> Ranked:
    return {key: [value for value, _ in counter.most_common()] for key, counter in counts.items()}


def _iter_propositions(tree: Tree) -> Iterator[tuple[int, Proposition]]:
    rows = tree.sentence.propositions or ()
    predicates = [token for token, row in enumerate(rows) if row[1] != "-"]
    for column, token in enumerate(predicates, _FIRST_ARGUMENT_COLUMN):
        spans = read_spans([row[column] for row in rows], "argument")
        arguments = {
            _find_span_head(tree, span): span.label for span in spans if span.label not in ("V", "C-V")
        }
        yield token, Proposition(".".join(rows[token][:2]), arguments)


def _find_span_head(tree: Tree, span: Entity) -> int:
    """Return the span's non-punctuation token that is nearest to the root."""
    return min(
        range(span.first, span.last + 1),
        key=lambda token: (tree.relations[token] == "punct", tree.depths[token]),
    )
