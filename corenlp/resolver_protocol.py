"""The request that `java/Request.java` reads, and the rows that `java/Response.java` writes.

Java addresses a mention as "sentence start end", with an exclusive end and without blank tokens.
"""

from collections.abc import Mapping, Sequence

from conll2011.document import Clustering, Sentence, Span, get_sentence_offsets
from corenlp.blank_tokens import find_word_indexes
from corenlp.trace import Link, MentionFeatures, ResolverTrace

_NO_CHAIN = "-1"

TokenIndexes = Sequence[Sequence[int]]
"""For each sentence that is sent, the document-wide index of each token that is sent."""


def get_token_indexes(sentences: Sequence[Sentence]) -> TokenIndexes:
    indexes = (
        [offset + index for index in find_word_indexes(sentence.words)]
        for sentence, offset in zip(sentences, get_sentence_offsets(sentences), strict=False)
    )
    return [row for row in indexes if row]


def encode_request(
    properties: Mapping[str, str], source: str, mentions: Sequence[Span] | None, token_indexes: TokenIndexes
) -> str:
    """Return a Java properties file. The values are validated, so none needs escaping."""
    fields = {**properties, "j2n.source": source}
    if mentions is not None:
        positions = {
            token: (sentence, index)
            for sentence, tokens in enumerate(token_indexes)
            for index, token in enumerate(tokens)
        }
        spans = []
        # Outer mentions come first, as in CoreNLP's mention detection.
        for first, last in sorted(mentions, key=lambda span: (span[0], -span[1])):
            sentence, start = positions[first]
            spans.append(f"{sentence} {start} {positions[last][1] + 1}")
        fields["j2n.mentions"] = ",".join(spans)
    return "\n".join(f"{name}={value}" for name, value in fields.items())


def decode_response(text: str, token_indexes: TokenIndexes) -> tuple[Clustering, ResolverTrace]:
    """Return the chains and the trace, with document-wide token indexes."""
    rows = [line.split("\t") for line in text.split("\n")]
    spans: dict[str, Span] = {}
    chain_ids: dict[str, str] = {}
    chains: dict[str, list[Span]] = {}
    mentions = []
    for _, address, chain_id, head, *features in (row for row in rows if row[0] == "mention"):
        sentence, start, end = map(int, address.split())
        if start == end:  # Mention detection strips a final comma, even from a phrase with no other token.
            continue
        tokens = token_indexes[sentence]
        span = spans[address] = (tokens[start], tokens[end - 1])
        mentions.append(_decode_mention(span, tokens[int(head)], features))
        if chain_id != _NO_CHAIN:
            chain_ids[address] = chain_id
            chains.setdefault(chain_id, []).append(span)

    links = []
    for _, mention, antecedent, sieve in (row for row in rows if row[0] == "link"):
        if mention in spans and antecedent in spans:
            is_in_response = mention in chain_ids and chain_ids[mention] == chain_ids.get(antecedent)
            links.append(Link(spans[mention], spans[antecedent], sieve or None, is_in_response))
    clustering = tuple(sorted(tuple(sorted(chain)) for chain in chains.values()))
    return clustering, ResolverTrace(tuple(sorted(mentions)), tuple(links))


def _decode_mention(span: Span, head: int, fields: Sequence[str]) -> MentionFeatures:
    mention_type, number, gender, animacy, person = map(str.lower, fields[:5])
    entity_type, is_generic, is_singleton = fields[5:]
    return MentionFeatures(
        span,
        head,
        mention_type,
        number,
        gender,
        animacy,
        person,
        entity_type,
        is_generic == "true",
        is_singleton == "true",
    )
