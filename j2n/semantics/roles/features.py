"""Candidate predicates and arguments, and the features of both labellers."""

from collections.abc import Sequence
from itertools import islice

from j2n.semantics.roles.frames import POSSESSOR, PREMODIFIER, SUBJECT, Frames
from j2n.semantics.roles.syntax import Tree

_NON_ARGUMENT_RELATIONS = frozenset({"punct", "case", "cc", "mark", "cop", "fixed", "flat", "goeswith"})
_MAX_DEPENDENTS_PER_SIDE = 32
"""Bounds the candidates under one head: in a list of n nouns, each would otherwise have n candidates."""
_CUES = {"nmod:poss": POSSESSOR, "compound": PREMODIFIER, "amod": PREMODIFIER, "nsubj": SUBJECT}
_CROSSED_WITH_TYPE = ("path", "length", "phrase", "parent", "first", "left head")
"""The features that, in the report, improve when conjoined with the noun's lexical type."""
_FEATURE_PAIRS = (
    ("target", "path"),
    ("target", "head"),
    ("target", "marker"),
    ("path", "marker"),
    ("path", "head"),
    ("path", "phrase"),
    ("path", "side"),
    ("path", "governor"),
    ("head", "phrase"),
)


def find_candidate_predicates(tree: Tree, frames: Frames) -> list[int]:
    """Return the common nouns that have a roleset."""
    return [
        token
        for token, tag in enumerate(tree.tags)
        if tag in ("NN", "NNS") and tree.lemmas[token] in frames.senses
    ]


def find_candidate_arguments(tree: Tree, predicate: int) -> list[int]:
    """Return the noun's children and grandchildren, and its two nearest ancestors with their children."""

    def get_children(token: int) -> list[int]:
        return tree.get_children_near(token, predicate, _MAX_DEPENDENTS_PER_SIDE)

    ancestors = list(islice(tree.iter_ancestors(predicate), 3))
    candidates = set(ancestors)
    for token in (*ancestors, *get_children(predicate)):
        candidates.update(get_children(token))
    candidates.remove(predicate)
    return sorted(token for token in candidates if tree.relations[token] not in _NON_ARGUMENT_RELATIONS)


def extract_report_features(tree: Tree, predicate: int, token: int, lexical_type: str | None) -> list[str]:
    """Extract the report's features. A phrase is a subtree, and its type is its head's tag."""
    up, down = tree.find_path(predicate, token)
    governor = tree.heads[predicate]
    left, right = tree.get_adjacent_siblings(token)
    values = {
        "target": tree.lemmas[predicate],
        "path": "".join([f"↑{tree.relations[t]}" for t in up] + [f"↓{tree.relations[t]}" for t in down]),
        "length": f"{len(up)} {len(down)}",
        "side": "before" if token < predicate else "after",
        "head": tree.lemmas[token],
        "phrase": tree.tags[token],
        "parent": _get_or_empty(tree.tags, tree.heads[token]),
        "first": tree.words[tree.first_descendants[token]],
        "last": tree.words[tree.last_descendants[token]],
        "marker": tree.get_marker(token),
        "governor": _get_or_empty(tree.lemmas, governor),
        "passive": str(governor >= 0 and tree.has_dependent(governor, "aux:pass")),
        "left phrase": _get_or_empty(tree.tags, left),
        "right phrase": _get_or_empty(tree.tags, right),
        "left head": _get_or_empty(tree.lemmas, left),
        "right head": _get_or_empty(tree.lemmas, right),
    }
    features = [f"{name}={value}" for name, value in values.items()]
    features += [f"{one}+{other}={values[one]} {values[other]}" for one, other in _FEATURE_PAIRS]
    if lexical_type:
        features += [f"type+{name}={lexical_type} {values[name]}" for name in _CROSSED_WITH_TYPE]
    return features


def extract_argument_features(
    tree: Tree, predicate: int, sense: str | None, token: int, frames: Frames
) -> list[str]:
    """Extract the report's features and those of the roleset and the noun's other dependents."""
    features = extract_report_features(
        tree, predicate, token, frames.get_lexical_type(tree.lemmas[predicate], sense)
    )
    link = _format_link(tree, token)
    features += [f"sense={sense}", f"sense+link={sense} {link}", f"predicate={tree.tags[predicate]}"]
    features += [
        f"sense+marker={sense} {tree.get_marker(token)}",
        f"sense+governor={sense} {_get_or_empty(tree.lemmas, tree.heads[predicate])}",
    ]
    features += sorted(
        {f"beside={_format_link(tree, child)}" for child in tree.children[predicate] if child != token}
    )
    if sense in frames.rolesets:
        for label, role in frames.rolesets[sense].roles.items():
            features += [f"has={label}", f"{label}={role.function}", f"{label} theta={role.theta}"]
        cue = _CUES.get(tree.relations[token], tree.get_marker(token))
        labels = frames.rolesets[sense].cues.get(cue, [""])
        features += [
            f"cued first={labels[0]}",
            *(f"cued={label} {tree.relations[token]}" for label in labels),
        ]
        features += [f"roles={' '.join(frames.rolesets[sense].roles)} {tree.relations[token]}"]
    return features


def extract_predicate_features(tree: Tree, token: int, sense: str | None, frames: Frames) -> list[str]:
    """Extract the features for deciding whether a noun is a predicate with `sense`."""
    if sense is None:
        return []
    lemma = tree.lemmas[token]
    context = [
        f"word={tree.words[token]}",
        f"link={_format_link(tree, token)}",
        f"governor={_get_or_empty(tree.lemmas, tree.heads[token])}",
        *(f"dependent={_format_link(tree, child)}" for child in tree.children[token]),
        *(f"dependent word={tree.lemmas[child]}" for child in tree.children[token]),
    ]
    return [
        f"noun={lemma}",
        f"sense={sense}",
        f"frameset={sense.rpartition('.')[2]}",
        f"rank={list(frames.senses[lemma]).index(sense)}",
        f"suffix={lemma[-3:]}",
        f"type={frames.get_lexical_type(lemma, sense)}",
        *context,
        *(f"{sense} {feature}" for feature in context),
    ]


def _format_link(tree: Tree, token: int) -> str:
    return f"{tree.relations[token]} {tree.get_marker(token)}"


def _get_or_empty(column: Sequence[str], token: int) -> str:
    return column[token] if token >= 0 else ""
