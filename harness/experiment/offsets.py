"""Detect a key or a resolver whose mentions are numbered in another offset convention."""

from collections.abc import Sequence

from conll2011.document import Document
from conll2011.errors import UserError
from harness.runs.comparison import Arm
from harness.scoring.offset_check import SPAN_CONVENTION, check_offsets


def check_key_offsets(key: Sequence[Document], arms: Sequence[Arm], stated_offsets: str | None) -> None:
    """Raise UserError if shifting a key from JSON lines would match far more of CoreNLP's mentions."""
    # Only CoreNLP's resolvers record traces, and their spans are known to be right.
    reference = next((arm for arm in arms if arm.traces and not arm.gold_mentions), None)
    if reference and (diagnosis := _diagnose_offsets(key, reference, stated_offsets, SPAN_CONVENTION)):
        raise UserError(
            f"{diagnosis}. State the corpus's convention with --offsets; --offsets {SPAN_CONVENTION} scores "
            "it as it is"
        )


def check_resolver_offsets(key: Sequence[Document], arm: Arm) -> None:
    """Raise UserError if shifting the spans that a user's resolver returned would match far more mentions."""
    if diagnosis := _diagnose_offsets(key, arm, SPAN_CONVENTION, None):
        raise UserError(
            f"{diagnosis}. A resolver must count tokens from 0, and include both ends of a span. If the "
            "corpus is JSON lines in another convention, state that with --offsets"
        )


def _diagnose_offsets(
    key: Sequence[Document], arm: Arm, key_offsets: str | None, response_offsets: str | None
) -> str | None:
    key_chains, response_chains = ([document.chains for document in side] for side in (key, arm.documents))
    try:
        check_offsets(key_chains, response_chains, arm.name, key_offsets, response_offsets)
    except UserError as error:
        # The rest of the message names options of `harness.score`.
        return str(error).partition(". State that")[0]
    return None
