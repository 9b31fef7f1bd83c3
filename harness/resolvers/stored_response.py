"""Predictions that are stored in a file, entered as an arm with `--response`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from conll2011.corpus import read_corpus
from conll2011.document import Document, Layer
from conll2011.errors import UserError
from conll2011.support.fingerprints import fingerprint_value
from harness.execution.context import ExecutionContext
from harness.resolvers.resolver import ResolverInputs, ResolverOutput, ResolverOutputs
from harness.scoring.offset_check import SPAN_CONVENTION, check_offsets
from harness.scoring.pairing import pair_documents


class StoredResponse:
    needs: frozenset[Layer] = frozenset()
    accepts_mentions = True
    """With `mentions = "gold"` the user states that the system had gold mentions, and the arm is marked."""

    def __init__(
        self,
        path: str,
        key: Sequence[Document],
        *,
        clusters_field: str | None = None,
        offsets: str | None = None,
    ) -> None:
        self.name = Path(path).name
        try:
            response = read_corpus(
                [path], chains_only=True, language="english", clusters_field=clusters_field, offsets=offsets
            )
            # Only JSON lines give mentions as numbers, and have tokens of their own.
            is_json = bool(response.clusters_fields)
            paired = pair_documents(key, response.documents, self.name, retokenize=is_json)
            chains = [document.chains for document in paired.documents]
            stated_offsets = offsets if is_json else SPAN_CONVENTION
            check_offsets([item.chains for item in key], chains, self.name, SPAN_CONVENTION, stated_offsets)
        except UserError as error:
            raise UserError(_rename_options(str(error))) from None
        self._chains = dict(zip((document.id for document in key), chains, strict=True))
        self._notes = [*(f"{self.name}: {note}" for note in response.notes), *paired.warnings]

    def get_signature(self) -> dict[str, Any]:
        return {"name": self.name, "fingerprint": fingerprint_value(self._chains)}

    def collect_notes(self, is_animacy_marked: bool) -> list[str]:
        return self._notes

    def announce_steps(self, context: ExecutionContext) -> None:
        pass

    def resolve_batch(self, inputs: ResolverInputs, context: ExecutionContext) -> ResolverOutputs:
        return {
            document_id: [ResolverOutput(self._chains[document_id])] * len(document_inputs)
            for document_id, document_inputs in inputs.items()
        }


def _rename_options(message: str) -> str:
    """Adapt the advice of `harness.score`: in `harness.compare`, `--offsets` applies to the corpus."""
    message = re.sub(r"--(clusters-field|offsets)", r"--response-\1", message)
    return message.replace(f" --key-offsets {SPAN_CONVENTION}", "").replace(
        "Python, offsets", "Python, response_offsets"
    )
