import conllu as library
import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Dependency, Document, Sentence
from conll2011.errors import InputError
from conll2011.formats import conllu
from conll2011.mentions import EmptyNode, create_mention, is_zero

TEXT = """\
# newdoc id = d
# global.Entity = eid-etype-head
# meta::genre = news
# speaker = Ann Lee
1-2|don't|_|_|_|_|_|_|_|_
1|do|do|AUX|VBP|_|0|root|_|Entity=(e1-event-1
2|n't|not|PART|RB|_|1|advmod|_|Entity=e1)
2.1|_|_|_|_|_|_|_|1:nsubj|Entity=(e1-person-1)

1|#|#|SYM|SYM|_|0|root|_|Entity=(e1-event-1)
""".replace("|", "\t")


@pytest.fixture
def read_text(tmp_path):
    def read_file(text, **options):
        (tmp_path / "a.conllu").write_text(text, "utf-8")
        return read_corpus([tmp_path / "a.conllu"], **options)

    return read_file


def test_layers_multiword_tokens_and_zeros(read_text):
    corpus = read_text(TEXT)
    (document,) = corpus.documents
    zero = create_mention([], empty_nodes=[EmptyNode(1, 0, 1)])
    assert (document.id, document.genre, document.chains) == ("d", "news", (((0, 1), zero, (2, 2)),))
    assert document.declares_heads
    (chain,) = document.chains
    assert [mention.head for mention in chain] == [0, EmptyNode(1, 0, 1), 2]
    assert list(map(is_zero, chain)) == [False, True, False]
    assert chain[1].head_dependencies == (("1", "nsubj"),)
    assert document.sentences[0] == Sentence(
        ("do", "n't"),
        ("VBP", "RB"),
        lemmas=("do", "not"),
        speakers=("Ann_Lee",) * 2,
        dependencies=(Dependency(-1, "root"), Dependency(0, "advmod")),
    )
    assert document.sentences[1].speakers == ("-",)
    assert corpus.notes == ()


@pytest.mark.parametrize(
    ("nodes", "chain"),
    [
        ("1=(e1 2=e1)(e1 3=e1)", ((0, 1), (1, 2))),
        ("1=(e1[1/2]-x 2=e1[1/2]) 3=(e1) 4=(e1[2/2]-x)", (create_mention([(0, 1), (3, 3)]), (2, 2))),
        (
            "1= 1.1=(e1 2= 2.1=e1) 3=(e1)",
            (create_mention([(1, 1)], empty_nodes=[EmptyNode(0, 0, 1), EmptyNode(1, 0, 1)]), (2, 2)),
        ),
        ("1=(e1 1.1= 2=e1)", ((0, 1),)),
        ("1=(e1[1/2]) 2= 3=(e1 4=(e1[2/2]) 5=e1)", (create_mention([(0, 0), (3, 3)]), (2, 4))),
        ("1=(object-2 2=object-2) 3=(place-2-Elm_Street)", ((0, 1), (2, 2))),
    ],
)
def test_entity_rules(read_text, nodes, chain):
    rows = [node.split("=") for node in nodes.split()]
    corpus = read_text(
        "".join(f"{number}\tw" + "\t_" * 7 + f"\tX=1|Entity={value}\n" for number, value in rows)
    )
    assert corpus.documents[0].chains == (chain,)
    assert corpus.notes == ()


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("Entity=e1)", "_", 6, "never closed"),
        ("Entity=e1)", "Entity=e2)", 7, "never opened"),
        ("Entity=e1)", "Entity=e1", 7, "not made of brackets"),
        ("Entity=e1)", "Entity=person-1)", 7, "not made of brackets"),
        ("\n2\t", "\n3\t", 7, "where word 2 should come"),
        ("\n2.1\t", "\nx\t", 8, "the ID is 'x'"),
        ("1\tadvmod", "3\tadvmod", 7, "not a word of this sentence"),
        ("1\tadvmod", "_\tadvmod", 7, "not a word of this sentence"),
        ("1\tadvmod", "2\tadvmod", 7, "cycle"),
        ("PART\t", "", 7, "9 column"),
        ("SYM\tSYM", "SYM", 10, "CoNLL-U has 10"),
        ("eid-etype-head", "etype-head", 1, "expected a field eid or GRP"),
        ("(e1-event-1\n", "(e1-event-3\n", 7, "head of the mention that ends here is 3; expected 1 to 2"),
        ("(e1-event-1\n", "(e1-event-x\n", 6, "head of a mention is 'x'"),
        ("(e1-person-1)", "(e1[1/2]-person-1)", 8, "lacks a piece"),
        ("(e1-person-1)", "(e1[2/2]-person-1)", 8, "lacks piece 1"),
        ("\n2.1\t", "\n1.1\t", 8, "expected 2.N"),
        ("_\n1\tdo", "Entity=(e9)\n1\tdo", 5, "on a multiword token"),
        ("Entity=e1)", "ClusterId=c1|MentionSpan=1-2", 7, "ClusterId= is the notation of CorefUD 0.x"),
        ("meta::genre = news", "global.columns = ID FORM", 1, "CoNLL-U Plus"),
    ],
)
def test_errors_give_file_and_line(read_text, old, new, line, problem):
    with pytest.raises(InputError, match=rf"a\.conllu:{line}: .*{problem}"):
        read_text(TEXT.replace(old, new))


def test_mentions_that_share_a_token_are_written_in_corefud_order(tmp_path):
    document = Document("d", (Sentence(("a", "b", "c")),), (((0, 1), (1, 2)), ((0, 2), (2, 2))))
    with (tmp_path / "a").open("w") as file:
        conllu.write([document], file)
    (tokens,) = library.parse((tmp_path / "a").read_text())
    assert [token["misc"]["Entity"] for token in tokens] == ["(e2(e1", "e1)(e1", "(e2)e1)e2)"]


def test_columns_equal_those_of_the_library(data):
    path = data / "gum/coref/ontogum/conllu/GUM_news_iodine.conllu"
    expected = [
        (token["form"], token["lemma"], token["xpos"], (token["head"] - 1, token["deprel"]))
        for tokens in library.parse(path.read_text("utf-8"))
        for token in tokens.filter(id=lambda number: isinstance(number, int))
    ]
    (document,) = read_corpus([path]).documents
    columns = [(s.words, s.lemmas, s.tags, s.dependencies) for s in document.sentences]
    assert [row for sentence in columns for row in zip(*sentence, strict=True)] == expected


def test_ontogum_has_the_same_chains_in_both_its_formats(data):
    actual, expected = (
        {d.id: d.chains for d in read_corpus([data / "gum/coref/ontogum" / name], chains_only=True).documents}
        for name in ("conllu", "conll")
    )
    assert len(actual) == 237
    assert actual == expected


def format_rows(misc_cells, tag="_"):
    return "".join(
        f"{number}\tw\t_\tNOUN\t{tag}\t_\t_\t_\t_\t{misc}\n" for number, misc in enumerate(misc_cells, 1)
    )


@pytest.mark.parametrize(
    ("fields", "cells"),
    [
        ("entity-GRP-identity", ["(place-3-Oslo", "place-3-Oslo)", "(place-3)"]),
        (
            "entity-GRP-infstat-MIN-coref_type-identity",
            ["(place-3-new-2-coref", "3)", "(place-3-giv:act-1-ana)"],
        ),
        ("GRP-etype-infstat", ["(3-place-new", "3)", "(3-place-giv:act)"]),
    ],
)
def test_notations_of_gum_declare_no_heads(read_text, fields, cells):
    text = f"# global.Entity = {fields}\n" + format_rows(f"Entity={cell}" for cell in cells)
    (document,) = read_text(text).documents
    assert (document.chains, document.declares_heads) == ((((0, 1), (2, 2)),), False)


def test_global_entity_applies_to_later_documents(read_text):
    later = "\n# newdoc id = later\n" + format_rows(["Entity=(e7-x-2", "Entity=e7)"])
    document = read_text(TEXT + later).documents[1]
    assert (document.declares_heads, document.chains[0][0].head) == (True, 1)


def test_stanza_chains_may_nest_and_cross(read_text):
    labels = [
        "start-repr-id0,unit-id1",
        "middle-repr-id0,start-id0",
        "end-repr-id0,middle-id0",
        "end-id0,unit-id1",
    ]
    text = "# sent_id = 0\n" + format_rows(f"start_char=0|coref_chains={label}" for label in labels)
    first, second = read_text(f"{text}\n{text}").documents
    assert first.chains == second.chains == (((0, 2), (1, 3)), ((0, 0), (3, 3)))


@pytest.mark.parametrize(
    ("label", "problem"),
    [("end-id0", "never opened"), ("start-id0", "never closed"), ("x", "expected a label")],
)
def test_invalid_stanza_chains_give_file_and_line(read_text, label, problem):
    with pytest.raises(InputError, match=rf"a\.conllu:2: .*{problem}"):
        read_text(format_rows(["_", f"coref_chains={label}"]))


def test_stanza_output_is_never_scored_on_its_gold_copy(read_text):
    predicted = "# newdoc id = a\n" + format_rows(["Entity=(e1)", "coref_chains=unit-id0"])
    unpredicted = "\n# newdoc id = b\n" + format_rows(["Entity=(e2)"])
    response, key = (read_text(predicted + unpredicted, gold_clusters=gold) for gold in (False, True))
    assert [document.chains for document in response.documents] == [(((1, 1),),), ()]
    assert [document.chains for document in key.documents] == [(((0, 0),),)] * 2
    assert "read coref_chains=" in response.notes[0]


@pytest.mark.parametrize(
    ("tag", "expected"), [("NN", ("NN",) * 3), ("_", None), ("NOUN", None), ("nn", None)]
)
def test_only_penn_tags_are_read(read_text, tag, expected):
    assert read_text(format_rows("___", tag)).documents[0].sentences[0].tags == expected


def test_a_corefud_key_keeps_dependencies_with_chains_only(read_text):
    (document,) = read_text(TEXT, chains_only=True).documents
    assert document.sentences[0].dependencies == (Dependency(-1, "root"), Dependency(0, "advmod"))
