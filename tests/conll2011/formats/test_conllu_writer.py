import io
from dataclasses import replace

import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Dependency, Document, Sentence
from conll2011.formats import conllu
from conll2011.mentions import encode_mention

COREFUD_TEXT = """\
# newdoc id = nw/abc/00/abc_0001_2
# global.Entity = eid-etype-head-other
# newpar
# sent_id = first
# text = Vende el pan del horno.
0.1;_;_;PRON;_;Person=3;_;_;1:nsubj;Entity=(c7-person-1-infstat:new)
1;Vende;vender;VERB;vmip3s0;Mood=Ind;0;root;0:root;_
2;el;el;DET;da0ms0;_;3;det;3:det;Entity=(c9[1/2]-object-2
3;pan;pan;NOUN;ncms000;_;1;obj;1:obj;Entity=c9[1/2])|Gloss=bread
4-5;del;_;_;_;_;_;_;_;_
4;de;de;ADP;spcms;_;6;case;6:case;_
5;el;el;DET;_;_;6;det;6:det;Bridge=c9<c4:part|Entity=(c4-place-3
5.1;_;_;ADJ;_;_;_;_;6:amod;_
6;horno;horno;NOUN;ncms000;_;3;nmod;3:nmod;Entity=(c9[2/2]-object-2)c4)|SpaceAfter=No
7;.;.;PUNCT;fp;_;1;punct;1:punct;_

# sent_id = second
# text = Ella
1;Ella;él;PRON;pp3fs00;_;0;root;0:root;Entity=(c7-person-1)

""".replace(";", "\t")


@pytest.fixture
def read_documents(tmp_path):
    def read_file(text, name="a.conllu"):
        (tmp_path / name).write_text(text, "utf-8")
        return read_corpus([tmp_path / name]).documents

    return read_file


def format_documents(documents):
    file = io.StringIO()
    conllu.write(documents, file)
    return file.getvalue()


def encode_chains(document):
    return [list(map(encode_mention, chain)) for chain in document.chains]


def test_a_corefud_file_is_written_unchanged(read_documents):
    documents = read_documents(COREFUD_TEXT)
    assert format_documents(documents) == COREFUD_TEXT
    assert conllu.describe_limits(documents) == []


def test_a_bare_newdoc_stays_bare(read_documents):
    text = COREFUD_TEXT.replace(" id = nw/abc/00/abc_0001_2", "")
    assert format_documents(read_documents(text)) == text


def test_new_chains_replace_only_the_coreference(read_documents):
    (document,) = read_documents(COREFUD_TEXT)
    documents = [replace(document, chains=(((4, 5), (7, 7)),))]
    actual, source = format_documents(documents).splitlines(), COREFUD_TEXT.splitlines()
    assert [line.split("\t")[:9] for line in actual] == [line.split("\t")[:9] for line in source]
    assert [line.split("\t")[9] for line in actual if "\t" in line and not line.endswith("\t_")] == [
        "Gloss=bread",
        "Entity=(e1--3",
        "Entity=e1)|SpaceAfter=No",
        "Entity=(e1--1)",
    ]
    assert conllu.describe_limits(documents) == ["took the heads of mentions from dependencies"]


def test_empty_nodes_of_mentions_are_written_without_source_rows(read_documents):
    (document,) = read_documents(COREFUD_TEXT)
    sentences = tuple(replace(sentence, conllu_lines=None) for sentence in document.sentences)
    text = format_documents([replace(document, sentences=sentences)])
    assert encode_chains(*read_documents(text)) == encode_chains(document)
    assert "# sent_id = nw_abc_00_abc_0001:2-1\n" in text


def test_ids_from_two_files_are_made_unique_with_their_links(read_documents):
    documents = read_documents(COREFUD_TEXT) + read_documents(COREFUD_TEXT, "b.conllu")
    second = format_documents(documents).removeprefix(COREFUD_TEXT)
    assert "Bridge=e2<e3:part|Entity=(e3-place-3\n" in second
    assert "(c" not in second


def test_gum_attributes_move_to_the_other_field(read_documents):
    text = "# global.Entity = entity-GRP-identity\n1\tOslo\t_\t_\t_\t_\t0\troot\t_\tEntity=(place-3-Oslo)\n"
    actual = format_documents(read_documents(text))
    assert "# global.Entity = eid-etype-head-other\n" in actual
    assert "Entity=(e1-place-1-identity:Oslo)\n" in actual


def test_heads_are_not_invented_without_trees(read_documents):
    documents = [Document("d", (Sentence(("a", "b")),), (((0, 1),),))]
    assert not read_documents(format_documents(documents))[0].declares_heads
    assert "wrote no heads" in conllu.describe_limits(documents)[0]


def test_mentions_that_corefud_forbids_are_reported():
    sentence = Sentence(("a", "b"), dependencies=(Dependency(-1, "root"), Dependency(0, "dep")))
    notes = conllu.describe_limits([Document("d", (sentence, sentence), (((0, 2), (1, 3)),))])
    assert "2 mention(s) cross a sentence boundary" in notes[1]
    assert "1 chain(s) have mentions that cross" in notes[2]


def test_line_breaks_and_spaces_keep_token_positions(read_documents):
    document = Document("d", (Sentence(("a", "\n\n", " ", "\t", "b")),), (((0, 0), (4, 4)),))
    (actual,) = read_documents(format_documents([document]))
    assert (actual.length, actual.words[4], actual.chains) == (5, "b", document.chains)


def test_sentences_get_extra_attributes_and_comments(read_documents):
    (document,) = read_documents(COREFUD_TEXT)
    file = io.StringIO()
    writer = conllu.ConlluWriter(file)
    writer.start_document(document.id)
    writer.write_sentence(document.sentences[0], misc={2: {"Note": "a b|c"}}, comments={"tagger": "x"})
    writer.write_sentence(document.sentences[1])
    expected = COREFUD_TEXT.replace("bread", "bread|Note=a%20b%7Cc").replace(
        "horno.\n", "horno.\n# tagger = x\n"
    )
    assert file.getvalue() == expected


def test_the_official_test_files_keep_their_mentions(data, read_documents):
    paths = sorted((data / "corefud-oracle/cases").rglob("*.key"))
    assert paths
    for path in paths:
        expected = read_corpus([path]).documents
        actual = read_documents(format_documents(expected))
        assert list(map(encode_chains, actual)) == list(map(encode_chains, expected))
