"""Training of the `roles` model, which contains both role labellers."""

from collections.abc import Sequence
from typing import Any

from j2n.semantics.roles.frames import Frames
from j2n.training.semantics.propbank import Example
from j2n.training.semantics.role_svm import fit_svm

LICENCE = (
    "Derived from the PropBank project's frame files and annotations, and from Universal Dependencies' "
    "English Web Treebank. Like them, it is under CC BY-SA 4.0: https://creativecommons.org/licenses/by-sa/4.0/"
)


def train_roles(examples: Sequence[Example], frames: Frames, seed: int) -> dict[str, Any]:
    """Return the archive contents of a `roles` model."""
    svm = fit_svm(examples, frames, seed, lexical_type=True)

    from j2n.training.semantics.role_network import fit_networks

    networks = fit_networks(examples, frames, svm.labels, seed)
    return {
        **frames._asdict(),
        "labels": svm.labels,
        **svm.to_archive_contents(),
        **networks.to_archive_contents(),
    }
