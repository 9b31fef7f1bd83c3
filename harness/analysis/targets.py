"""Select the mentions of the link class `target`, one set for all arms."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from conll2011.document import Document, Span, get_sentence_offsets
from conll2011.heads import find_head
from conll2011.mentions import is_zero
from harness.runs.comparison import ComparisonData
from harness.scoring.targets import Targets, build_labels
from j2n.tagger import Hit


def find_targets(data: ComparisonData) -> Targets:
    """Return the given targets, else the substituted phrases, else the phrases headed by a retagged word."""
    if data.targets is not None:
        return data.targets
    if not data.substitutions:
        return _find_retagged_phrases(data)
    targets: list[dict[Span, tuple[str, ...]]] = [{} for _ in data.key]
    for site in data.substitutions:
        targets[site.document][site.span] = build_labels(site.stratum, site.animacy_list)
    return targets


def _find_retagged_phrases(data: ComparisonData) -> Targets:
    targets: list[dict[Span, tuple[str, ...]]] = [{} for _ in data.key]
    hits: dict[int, dict[str, list[Hit]]] = defaultdict(lambda: defaultdict(list))
    for arm in data.arms:
        for retag in arm.retags:
            hits[retag.document][arm.name].append(retag.hit)
    for index, hits_by_arm in hits.items():
        # Response mentions are included: otherwise a retagged phrase's spurious link is not counted.
        documents = [data.key[index], *(arm.documents[index] for arm in data.arms)]
        mentions = dict.fromkeys(span for item in documents for chain in item.chains for span in chain)
        for name, arm_hits in hits_by_arm.items():
            spans = _select_headed_spans(data.get_arm(name).documents[index], arm_hits, mentions)
            targets[index] |= dict.fromkeys(spans, ())
    return targets


def _select_headed_spans(document: Document, hits: Sequence[Hit], mentions: Iterable[Span]) -> Iterator[Span]:
    """Yield each retagged word, and each of `mentions` that it heads under the new tags of `document`."""
    offsets = get_sentence_offsets(document.sentences)
    tokens = sorted(offsets[hit.sentence] + hit.token for hit in hits)
    yield from ((token, token) for token in tokens)
    for span in mentions:
        contained = tokens[bisect_left(tokens, span[0]) : bisect_right(tokens, span[1])]
        if contained and not is_zero(span) and find_head(document, span, offsets) in contained:
            yield span
