from dataclasses import replace

import pytest

from conll2011.corpus import is_masked, read_corpus
from conll2011.document import Document, Entity, Layer, Sentence
from conll2011.errors import InputError, UserError
from conll2011.formats import conll

SPACED = """\
#begin document (bc/cnn/00/cnn_0001); part 002
bc/cnn/00/cnn_0001  2  0   Ann  NNP  (TOP(S(NP*)   -   -  -  Bo  (PERSON)  (ARG0*)  (0)
bc/cnn/00/cnn_0001  2  1   saw  VBD         (VP*  see  01  -  Bo        *      (V*)    -
bc/cnn/00/cnn_0001  2  2   (7)   CD     (NP*))))   -   -  -  Bo        *        *     -

bc/cnn/00/cnn_0001  2  0     #  SYM     (TOP(NP*   -   -  -   -        *   (0
bc/cnn/00/cnn_0001  2  1     |  SYM          *))   -   -  -   -        *    0)

#end document
"""
TABBED = "\n".join(line if line.startswith("#") else "\t".join(line.split()) for line in SPACED.split("\n"))
LITBANK = "".join(
    [
        "#begin document (d); part 0\n",
        *(
            "\t".join(["d", "0", "0", word, *"________", cell]) + "\n" if word else "\n"
            for word, cell in [("a", "(1"), ("b", ""), ("c", "1)"), ("", ""), ("d", "")]
        ),
        "#end document\n",
    ]
)


@pytest.fixture
def read_text(tmp_path):
    def read_text(text, **options):
        (tmp_path / "a.conll").write_bytes(text.encode())
        return read_corpus([tmp_path / "a.conll"], **options).documents

    return read_text


def make_document_text(*rows):
    return "\n".join(["#begin document (d); part 000", *rows, "#end document"])


@pytest.mark.parametrize("text", [SPACED, TABBED], ids=["spaces", "tabs"])
def test_the_full_layout(read_text, text):
    (document,) = read_text(text)
    assert (document.id, document.genre, document.chains) == (
        "bc/cnn/00/cnn_0001:2",
        "bc",
        (((0, 0), (3, 4)),),
    )
    assert document.sentences == (
        Sentence(
            ("Ann", "saw", "(7)"),
            ("NNP", "VBD", "CD"),
            ("(TOP(S(NP*)", "(VP*", "(NP*))))"),
            (Entity(0, 0, "PERSON"),),
            ("Bo",) * 3,
            propositions=(("-", "-", "-", "(ARG0*)"), ("see", "01", "-", "(V*)"), ("-", "-", "-", "*")),
        ),
        Sentence(
            ("#", "|"), ("SYM",) * 2, ("(TOP(NP*", "*))"), (), ("-",) * 2, propositions=(("-",) * 3,) * 2
        ),
    )
    (bare,) = read_text(text, chains_only=True)
    assert (bare.sentences, bare.chains) == (
        tuple(Sentence(s.words) for s in document.sentences),
        document.chains,
    )


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["#\t(1)", "(7)\t-"], ("#", "(7)")),
        (["# (1)", "(7) -"], ("#", "(7)")),
        (["0\t\t(1)", "1\tNew York\t_"], ("", "New York")),
        (["d 0 0 a\xa0b (1)", "d 0 1 c\u2028\x1cd -"], ("a\xa0b", "c\u2028\x1cd")),
        (["d 0 0 a\x1cb (1)"], ("a\x1cb",)),
        (["d 0 0 a\t(1)", "# a comment", "d 0 1 b\t-"], ("a", "b")),
        (["d\t0\t0\ta  \t  (1)", "d\t0\t1\tb\t", "", "d\t0\t0\tc\t"], ("a", "b", "c")),
    ],
)
def test_short_layouts(read_text, rows, words):
    (document,) = read_text(make_document_text(*rows))
    assert (document.words, document.chains) == (words, (((0, 0),),))


@pytest.mark.parametrize("text", [LITBANK, LITBANK.replace("\t\n", "\n")], ids=["as released", "trimmed"])
def test_an_empty_last_cell(read_text, text):
    assert read_text(text) == (Document("d", (Sentence(("a", "b", "c")), Sentence(("d",))), (((0, 2),),)),)


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("#begin document (x y); part 010", ("x y", 10)),
        ("#begin document (x); part 0", ("x", 0)),
        ("#begin document (x); ", ("x", 0)),
        ("#begin document x; part 3", ("x", 3)),
        ("# begin document x", ("x", 0)),
        ("# begin document ", ("a", 0)),
    ],
)
def test_headers(read_text, header, expected):
    (document,) = read_text(f"{header}\n0\tw\t_\n# end document\n")
    assert (document.name, document.part) == expected


def test_files_joined_with_cat_keep_all_their_unnamed_documents(read_text):
    assert [
        document.id for document in read_text("\ufeff# begin document \n0\tw\t_\n# end document\n" * 2)
    ] == [
        "a",
        "a#2",
    ]


@pytest.mark.parametrize("text", [SPACED, TABBED], ids=["spaces", "tabs"])
@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("(NP*))))", "(NP*)))", 4, "tree does not match"),
        ("(VP*", "(VP*)))", 3, "tree does not match"),
        ("(VP*", "VP", 3, "not a parse bit"),
        ("(PERSON)", "(PERSON*", 2, "named entity column is not closed"),
        ("(PERSON)", "PERSON", 2, "named entity column is not like"),
        ("(V*)", "*)", 3, "argument column closes"),
        ("(0)", "0)", 2, "never opened"),
        ("0)\n\n", "-\n\n", 6, "never closed"),
        ("(0)", "zero", 2, "not a coreference cell"),
        ("saw", "saw\textra", 3, "14 column"),
        ("#end document\n", "", 1, "truncated"),
        ("#end document\n", "#begin document (b)\n#end document\n", 9, "no '#end document'"),
        ("#end document\n", "#end document\nw -\n", 10, "outside a document"),
    ],
)
def test_errors_give_file_and_line(read_text, text, old, new, line, problem):
    concerns_chains = not any(layer in problem for layer in ("tree", "parse", "entity", "argument"))
    for chains_only in {False, concerns_chains}:
        with pytest.raises(InputError, match=rf"a\.conll:{line}: .*{problem}"):
            read_text(text.replace(old, new), chains_only=chains_only)


def test_sentences_read_for_scoring_act_as_a_tuple(read_text):
    (packed,), (again,), (other,) = (
        read_text(text, chains_only=True) for text in (SPACED, TABBED, TABBED.replace("saw", "met"))
    )
    plain = replace(packed, sentences=(Sentence(("Ann", "saw", "(7)")), Sentence(("#", "|"))))
    assert packed == again == plain == packed != other != plain
    assert (hash(packed), repr(packed), packed.length) == (hash(plain), repr(plain), 5)
    assert (len(packed.sentences), packed.sentences[-1:]) == (2, plain.sentences[1:])


@pytest.mark.parametrize(
    "rows",
    [
        ["d\t0\t0\ta\t(1)", "d\t0\t1\tb\t(1)", "d\t0\tc\t(1)"],
        ["d\t0\t0\ta\t-", "d\t0\t1\tb\t-", "d\t0\t2\tc"],
        ["d 0 0 a -", "d 0 1 b -", "d 0 2 New York (1)"],
        ["d\t0\t0\ta\t(1)\t", "d\t0\t1\tb\t-\t", "d\t0\t2\tc\tjunk\t"],
    ],
)
def test_a_damaged_row_is_not_taken_for_an_empty_cell(read_text, rows):
    with pytest.raises(InputError, match=":4: "):
        read_text(make_document_text(*rows))


def test_stars_mean_no_entities_unless_a_whole_corpus_has_none(read_text):
    plain = make_document_text(*["d 0 0 w NN (TOP*) - - - - * -\n"] * 1000)
    assert not read_text(plain)[0].has(Layer.ENTITIES)
    assert read_text(plain + "\n" + SPACED)[0].sentences[0].entities == ()


@pytest.mark.parametrize("label", ["a\tb", "a\nb", "a\rb"])
def test_a_label_that_would_break_the_table_is_refused(tmp_path, label):
    with (tmp_path / "a").open("w") as file, pytest.raises(UserError, match="inside a name or label"):
        conll.write([Document("d", (Sentence(("w",), speakers=(label,)),))], file)


@pytest.mark.parametrize(
    ("template", "is_tagged"),
    [
        ("{number} {word} lemma plemma {tag} {tag} _ _ 0 0 root root _ _ _ _ {cell}", True),
        ("{number} {word} lemma plemma _ {tag} _ _ 0 0 root root _ _ _ _ {cell}", True),
        ("{number} {word} lemma NOUN {tag} _ 0 root _ _ {cell}", True),
        ("{number} {word} {tag} {cell}", True),
        ("doc {number} {word} {tag} {cell}", True),
        ("doc {number} {word} lemma {cell}", False),
        ("7 0 {number} {word} {tag} {cell}", True),
        ("doc 0 3 {number} {word} {cell}", False),
        ("{word} {tag} {cell}", True),
        ("1-{number} {word} {cell}", False),
        ("doc {word} {cell}", False),
    ],
)
@pytest.mark.parametrize("separator", [" ", "\t"], ids=["spaces", "tabs"])
def test_the_word_column_comes_from_the_layout(read_text, template, is_tagged, separator):
    tokens = [(1, "1990", "CD", "(1)"), None, (1, "That", "DT", "(1"), (2, "year", "NN", "1)")]
    rows = [
        template.format(**dict(zip(("number", "word", "tag", "cell"), token, strict=True))) if token else ""
        for token in tokens
    ]
    text = make_document_text(*(row.replace(" ", separator) for row in rows))
    (document,), (key,) = read_text(text), read_text(text, chains_only=True)
    assert document.words == key.words == ("1990", "That", "year")
    assert document.chains == (((0, 0), (1, 2)),)
    assert document.sentences[1].tags == (("DT", "NN") if is_tagged else None)


def test_multiword_token_rows_are_not_tokens(read_text):
    tokens = [("1-2", "I'm", "_"), ("1", "I", "(1)"), ("2", "'m", "_"), ("3", "me", "(1)")]
    text = make_document_text(
        *("\t".join([number, word, *"________", cell]) for number, word, cell in tokens)
    )
    (document,) = read_text(text)
    assert (document.words, document.chains) == (("I", "'m", "me"), (((0, 0), (2, 2)),))
    with pytest.raises(InputError, match=":2: row 1-2 is not a word"):
        read_text(text.replace("_\n1\t", "(2)\n1\t"))


def test_a_bare_chain_number_is_accepted_among_empty_cells(read_text):
    rows = ["d\t0\t0\tthe\t(1", "d\t0\t1\told\t1", "d\t0\t2\tnet\t1)", "d\t0\t3\ttore"]
    assert read_text(make_document_text(*rows))[0].chains == (((0, 2),),)


def test_skeleton_files_round_trip(data, tmp_path):
    documents = read_corpus([data / "conll-skel"]).documents
    with (tmp_path / "all.conll").open("w", encoding="utf-8") as file:
        conll.write(documents, file)
    assert read_corpus([tmp_path / "all.conll"]).documents == documents
    assert all(is_masked(document) and document.has(Layer.ENTITIES) for document in documents)

    def read_cells(paths):
        """Return every cell but the coreference, whose chains are renumbered."""
        return [line.split()[:-1] for path in paths for line in path.read_text("utf-8").split("\n") if line]

    assert read_cells([tmp_path / "all.conll"]) == read_cells(sorted((data / "conll-skel").rglob("*_skel")))
