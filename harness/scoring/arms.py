"""The arms of a scoreboard: their responses and their baselines."""

from collections.abc import Mapping, Sequence

from conll2011.document import Document
from conll2011.errors import UserError

Responses = Mapping[str, Sequence[Document]]
"""The documents of each arm, in the order of the key."""

Baselines = Mapping[str, str | None]
"""The arm that an arm is tested against. None, or no entry, selects the first arm."""


def resolve_baselines(
    key: Sequence[Document], responses: Responses, baselines: Baselines | None
) -> dict[str, str]:
    """Validate the arms, and return the baseline of each but the first."""
    if not key or not responses:
        raise UserError(
            f"got {len(key)} document(s) and {len(responses)} response(s); expected at least 1 of each"
        )
    for arm, documents in responses.items():
        if len(documents) != len(key):
            raise UserError(f"{arm} has chains for {len(documents)} documents, and the key for {len(key)}")
    first_arm, *tested_arms = responses
    resolved = {arm: (baselines or {}).get(arm) or first_arm for arm in tested_arms}
    for arm, baseline in resolved.items():
        if baseline == arm or baseline not in responses:
            raise UserError(f"the baseline of {arm} is {baseline!r}; expected the name of another arm")
    return resolved
