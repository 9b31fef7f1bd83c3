"""Choose the arguments of one predicate jointly, by beam search under PropBank's constraints."""

from collections.abc import Sequence

import numpy as np

from j2n.models.archive import Floats
from j2n.semantics.roles.syntax import Tree

_BEAM_SIZE = 16


def decode_arguments(
    tree: Tree, predicate: int, tokens: Sequence[int], scores: Floats, labels: Sequence[str]
) -> dict[int, str]:
    """Return the labelling of `tokens` with the highest total of `scores`, whose first column is no role.

    No numbered role is used twice, and no argument lies inside another.
    """
    gains = scores - scores[:, :1]
    beam: list[tuple[float, dict[int, str]]] = [(0.0, {})]
    for row in np.argsort(-gains.max(axis=1), kind="stable"):
        token = tokens[row]
        options = [
            (float(gains[row, column]), labels[column]) for column in np.flatnonzero(gains[row] > 0).tolist()
        ]
        if not options:
            break
        extensions = [
            (total + gain, {**arguments, token: label})
            for total, arguments in beam
            if not any(_are_nested(tree, predicate, token, other) for other in arguments)
            for gain, label in options
            if not (is_numbered(label) and label in arguments.values())
        ]
        beam = sorted(beam + extensions, key=lambda item: -item[0])[:_BEAM_SIZE]
    return dict(sorted(beam[0][1].items()))


def is_numbered(role: str) -> bool:
    return role.removeprefix("ARG").isdigit()


def _are_nested(tree: Tree, predicate: int, first: int, second: int) -> bool:
    # An ancestor of the predicate, such as a light verb, is an argument without its other dependents.
    return any(
        tree.is_in_subtree(inner, outer) and not tree.is_in_subtree(predicate, outer)
        for inner, outer in ((first, second), (second, first))
    )
