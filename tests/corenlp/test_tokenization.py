from conll2011.document import Sentence
from corenlp.tokenization import parse_sentences, tokenize_text


def test_offsets_index_the_python_string(server):
    text = "  A 😀 TITLE\r\n\r\nIt’s (mostly)\nfine. 𝒜nn left."
    sentences, offsets = tokenize_text(server, text)
    assert [" ".join(s.words) for s in sentences] == ["A 😀 TITLE", "It ’s ( mostly ) fine .", "𝒜nn left ."]
    assert [text[start:end] for start, end in offsets] == [word for s in sentences for word in s.words]


def test_a_text_without_tokens_has_no_sentences(server):
    assert tokenize_text(server, " \n") == tokenize_text(server, "\u200b") == ((), ())


def test_parsing_keeps_the_given_tokens(server):
    words = ("New York", "grew", "-LRB-", "fast", "-RRB-", " ", ".")
    (parsed,) = parse_sentences(server, [Sentence(words)])
    assert parsed.words == words
    assert (parsed.tags[1], parsed.lemmas[1]) == ("VBD", "grow")
    assert parsed.dependencies[0] == (1, "nsubj")
