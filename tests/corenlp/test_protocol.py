from conll2011.document import Sentence
from corenlp import protocol
from corenlp.spelling import spell_for_resolver


def test_a_message_has_the_tag_in_token_and_tree(read_sentence):
    gifted = read_sentence("(S (NP (DT The) (NNS gifted)) (VP (VBD suffered)) (. .))")
    (sentence,) = protocol.encode_sentences([gifted], spell_for_resolver).sentence
    assert sentence.token[1].pos == sentence.parseTree.child[0].child[0].child[1].value == "NNS"


def test_offsets_are_in_utf16_units_and_speakers_as_stanford_reads_them():
    sentence = Sentence(("😀", "é", "-LRB-", "1\\/2"), speakers=("-", "Ann_Lee", "Ann_Lee", "Bo"))
    tokens = protocol.encode_sentences([sentence], spell_for_resolver).sentence[0].token
    assert [(t.word, t.beginChar, t.endChar, t.speaker, t.utterance) for t in tokens] == [
        ("😀", 0, 2, "", 0),
        ("é", 3, 4, "Ann Lee", 1),
        ("(", 5, 6, "Ann Lee", 1),
        ("1/2", 7, 10, "Bo", 2),
    ]


def test_a_sentence_that_recurs_in_another_document_gets_its_own_offsets_and_utterances():
    short, long = Sentence(("Go",), speakers=("Ann",)), Sentence(("Go", "on"), speakers=("Ann", "Bo"))
    last = Sentence(("Yes",), speakers=("Ann",))
    messages = protocol.encode_documents([[short, last], [long, last], [short, last]], spell_for_resolver)
    assert [
        (message.text, sentence.tokenOffsetBegin, token.beginChar, token.utterance)
        for message in messages
        for sentence in message.sentence[1:]
        for token in sentence.token
    ] == [("Go Yes", 1, 3, 0), ("Go on Yes", 2, 6, 2), ("Go Yes", 1, 3, 0)]
