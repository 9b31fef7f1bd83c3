"""Conversion between sentences and CoreNLP's protobuf messages."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from conll2011 import trees
from conll2011.document import Dependency, Entity, Sentence
from corenlp.spelling import NO_SPEAKER, spell_speakers
from corenlp.stanza_client import Message

_NO_ENTITY = "O"
_PHRASE_LABEL = re.compile(r"\(([^(*]+)")


class _Position(NamedTuple):
    """The state of the encoder between two sentences."""

    sentence: int = 0
    token: int = 0
    character: int = 0
    utterance: int = -1
    speaker: str | None = ""


def encode_sentences(sentences: Sequence[Sentence], spell_word: Callable[[str], str]) -> Any:
    """Return a message with the words, tags, trees, entities, speakers and animacy of `sentences`."""
    return next(encode_documents([sentences], spell_word))


def encode_documents(
    documents: Iterable[Sequence[Sentence]], spell_word: Callable[[str], str]
) -> Iterator[Any]:
    """Yield a message for each document. A sentence that recurs at the same position is encoded once."""
    encode_sentence = cache(partial(_encode_sentence, cache(spell_word)))
    for sentences in documents:
        speaker_names = spell_speakers(speaker for s in sentences for speaker in s.speakers or [NO_SPEAKER])
        parts, position = [], _Position()
        for sentence in sentences:
            speakers = tuple(map(speaker_names.get, sentence.speakers or [NO_SPEAKER] * len(sentence)))
            part, position = encode_sentence(sentence, speakers, position)
            parts.append(part)
        # Concatenated messages are merged when they are parsed.
        message = Message(text=" ".join(text for text, _ in parts))
        message.MergeFromString(b"".join(content for _, content in parts))
        yield message


def _encode_sentence(
    spell_word: Callable[[str], str], sentence: Sentence, speakers: Sequence[str | None], start: _Position
) -> tuple[tuple[str, bytes], _Position]:
    """Return the sentence's text with a serialized message of it alone, and the position after it."""
    words = list(map(spell_word, sentence.words))
    labels = _get_entity_labels(sentence)
    message = Message()
    encoded = message.sentence.add(
        tokenOffsetBegin=start.token,
        tokenOffsetEnd=start.token + len(words),
        sentenceIndex=start.sentence,
        characterOffsetBegin=start.character,
        # Otherwise the server parses the numbers of every sentence, which only the entity recogniser reads.
        hasNumerizedTokensAnnotation=False,
    )
    character, utterance, previous_speaker = start.character, start.utterance, start.speaker
    for index, (word, speaker) in enumerate(zip(words, speakers, strict=True)):
        # dcoref reads a gap in the offsets as a paragraph break.
        end = character + count_utf16_units(word)
        token = encoded.token.add(
            word=word, value=word, originalText=word, beginChar=character, endChar=end, after=" "
        )
        character = end + 1
        if sentence.tags:
            token.pos = sentence.tags[index]
        if labels:
            token.ner = labels[index]
        if index in sentence.animate:
            token.answer = "animate"
        if speaker is not None:
            token.speaker = speaker
        utterance += speaker != previous_speaker
        token.utterance, previous_speaker = utterance, speaker
    encoded.characterOffsetEnd = character - 1
    if sentence.parse and sentence.tags:
        _encode_tree(encoded.parseTree, sentence.parse, sentence.tags, words)
    position = _Position(start.sentence + 1, start.token + len(words), character, utterance, previous_speaker)
    return (" ".join(words), message.SerializePartialToString()), position


def count_utf16_units(text: str) -> int:
    """Return the length of `text` in Java."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _get_entity_labels(sentence: Sentence) -> list[str] | None:
    if sentence.entities is None:
        return None
    labels = [_NO_ENTITY] * len(sentence)
    # Where entities nest, Stanford's reader keeps the outer label.
    for first, last, label in sorted(sentence.entities, key=lambda entity: entity.last - entity.first):
        labels[first : last + 1] = [label] * (last + 1 - first)
    return labels


def _encode_tree(root: Any, parse: Sequence[str], tags: Sequence[str], words: Sequence[str]) -> None:
    open_nodes: list[Any] = []
    for bit, tag, word in zip(parse, tags, words, strict=True):
        for label in _PHRASE_LABEL.findall(bit):
            node = open_nodes[-1].child.add() if open_nodes else root
            node.value = label.replace("NOPARSE", "X")
            open_nodes.append(node)
        open_nodes[-1].child.add(value=tag).child.add(value=word)
        del open_nodes[len(open_nodes) - bit.count(")") :]


def encode_text(text: str) -> Any:
    return Message(text=text)


def decode_tags(sentence: Any) -> list[str]:
    return [token.pos for token in sentence.token]


def decode_entities(sentence: Any) -> list[Entity]:
    entities, first = [], 0
    for label, tokens in groupby(token.ner for token in sentence.token):
        length = len(list(tokens))
        if label != _NO_ENTITY:
            entities.append(Entity(first, first + length - 1, label))
        first += length
    return entities


def decode_parse(sentence: Any) -> tuple[str, ...]:
    def format_node(node: Any) -> str:
        if not node.child[0].child:
            return "(tag word)"
        return f"({node.value} {' '.join(map(format_node, node.child))})"

    return trees.read_parse_bits(format_node(sentence.parseTree))


def decode_words(sentence: Any) -> tuple[str, ...]:
    return tuple(token.originalText for token in sentence.token)


def decode_parsed_sentence(sentence: Any) -> Sentence:
    """Return the words, tags, lemmas and basic dependencies of a sentence message."""
    dependencies = [Dependency(-1, "root")] * len(sentence.token)
    for edge in sentence.basicDependencies.edge:
        dependencies[edge.target - 1] = Dependency(edge.source - 1, edge.dep)
    return Sentence(
        words=decode_words(sentence),
        tags=tuple(decode_tags(sentence)),
        lemmas=tuple(token.lemma for token in sentence.token),
        dependencies=tuple(dependencies),
    )
