"""The control that retags random adjectives, to measure the effect of any change of that size."""

import random
from collections.abc import Mapping, Sequence

from conll2011.document import Sentence
from j2n.gold import ADJECTIVE_TAGS
from j2n.tagger import Hit


def draw_placebo_hits(
    texts: Mapping[str, Sequence[Sentence]], hits: Mapping[str, Sequence[Hit]], seed: int
) -> dict[str, list[Hit]]:
    """Move each hit, with its reading and number, to a random other adjective.

    Both mappings are keyed by document id. A hit stays in its document if that has enough other adjectives.
    """
    moved_hits: dict[str, list[Hit]] = {}
    unassigned_hits: list[Hit] = []
    unused_positions: list[tuple[str, int, int]] = []
    for document_id in sorted(texts):
        document_hits = hits[document_id]
        hit_positions = {(hit.sentence, hit.token) for hit in document_hits}
        positions = [
            (index, token)
            for index, sentence in enumerate(texts[document_id])
            for token, tag in enumerate(sentence.tags or ())
            if tag in ADJECTIVE_TAGS and (index, token) not in hit_positions
        ]
        # Seeded by document, so that adding a document does not change the draws of the others.
        random.Random(f"{seed} {document_id}").shuffle(positions)
        pairs = zip(document_hits, positions, strict=False)
        moved_hits[document_id] = [hit._replace(sentence=index, token=token) for hit, (index, token) in pairs]
        unassigned_hits += document_hits[len(positions) :]
        unused_positions += [(document_id, *position) for position in positions[len(document_hits) :]]

    random.Random(seed).shuffle(unused_positions)
    for hit, (document_id, index, token) in zip(unassigned_hits, unused_positions, strict=False):
        moved_hits[document_id].append(hit._replace(sentence=index, token=token))
    return {document_id: sorted(moved_hits[document_id]) for document_id in texts}
