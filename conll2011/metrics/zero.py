"""The anaphor-level score (Tuggener, 2014) of zero mentions, as the CorefUD scorer counts it.

An anaphor is a mention that is not the first of its chain. A zero anaphor of the key is correct if its
counterpart is an anaphor in a response chain that has the counterpart of one of its antecedents.
"""

from conll2011.document import Span
from conll2011.mentions import get_mention_order, has_irregular_mentions, is_zero
from conll2011.metrics.counts import Counts
from conll2011.metrics.overlap import Overlap


def count_zero(table: Overlap) -> Counts:
    key, response = table.alignment.key, table.alignment.original_response
    if not has_irregular_mentions(key + response):
        return Counts()
    response_chain = {span: index for index, chain in enumerate(response) for span in chain}
    first_mentions = {min(chain, key=get_mention_order) for chain in response if chain}
    correct_count = wrong_count = key_count = 0
    covered: set[Span] = set()
    for chain in key:
        antecedent_chains = set()
        for index, span in enumerate(sorted(chain, key=get_mention_order)):
            is_zero_anaphor = index > 0 and is_zero(span)
            key_count += is_zero_anaphor
            counterpart = span if span in response_chain else table.alignment.counterparts.get(span, span)
            if counterpart not in response_chain:
                continue
            if is_zero_anaphor and counterpart not in first_mentions:
                covered.add(counterpart)
                if response_chain[counterpart] in antecedent_chains:
                    correct_count += 1
                else:
                    wrong_count += 1
            antecedent_chains.add(response_chain[counterpart])
    spurious_count = sum(
        is_zero(span) and span not in first_mentions and span not in covered
        for chain in response
        for span in chain
    )
    return Counts(correct_count, key_count, correct_count, correct_count + wrong_count + spurious_count)
