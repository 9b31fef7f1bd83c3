import json

import pytest
from scorch.conll import main_entry_point as scorch_convert
from scorch.main import clusters_from_json

from conll2011.corpus import read_corpus
from conll2011.document import Document, Sentence
from conll2011.errors import InputError, UserError
from conll2011.formats import conll, scorch

RECORD = {"doc_key": "d", "sentences": [["Ann", "left"], ["She", "did"]], "clusters": [[[2, 2], [0, 0]]]}
DOCUMENT = Document("d", (Sentence(("Ann", "left")), Sentence(("She", "did"))), (((0, 0), (2, 2)),))
SUBTOKENS = {
    "doc_key": "d",
    "sentences": [["[CLS]", "An", "##n", "left", "[SEP]"], ["[CLS]", "She", "did", "[SEP]"]],
    "speakers": [["[SPL]", "-", "-", "-", "[SPL]"], ["[SPL]", "-", "-", "[SPL]"]],
    "subtoken_map": [0, 0, 0, 1, 1, 1, 2, 3, 3],
    "sentence_map": [0, 0, 0, 0, 0, 1, 1, 1, 1],
    "clusters": [[[1, 2], [6, 6]]],
}


@pytest.fixture
def read_records(tmp_path):
    def read_records(*records, **options):
        text = "\n".join(record if isinstance(record, str) else json.dumps(record) for record in records)
        (tmp_path / "a.json").write_text(text, "utf-8")
        return read_corpus([tmp_path / "a.json"], **options)

    return read_records


@pytest.mark.parametrize("record", [RECORD, json.dumps([RECORD], indent=2), SUBTOKENS])
def test_json_lines(read_records, record):
    assert read_records(record).documents == (DOCUMENT,)


def test_speakers_are_formatted_as_in_conll(read_records):
    (document,) = read_records(RECORD | {"speakers": [["A B", "A B"], ["", "-"]]}).documents
    assert [sentence.speakers for sentence in document.sentences] == [("A_B", "A_B"), ("-", "-")]


def test_only_ontonotes_keys_end_in_a_part(read_records):
    documents = read_records(
        *(RECORD | {"doc_key": key} for key in ["nw/wsj/00/wsj_0020_3", "story_3"])
    ).documents
    assert [(d.name, d.part) for d in documents] == [("nw/wsj/00/wsj_0020", 3), ("story_3", 0)]


def test_a_prediction_is_read_and_not_the_gold_beside_it(read_records):
    record = RECORD | {"predicted_clusters": [[[1, 1]]]}
    corpus = read_records(record)
    assert corpus.documents[0].chains == (((1, 1),),)
    assert "predicted_clusters" in corpus.notes[0]
    assert read_records(record, gold_clusters=True).documents == (DOCUMENT,)


@pytest.mark.parametrize(
    ("record", "problem"),
    [
        ('{"doc_key": "d", ', "not valid"),
        ('{"a": ' + "[" * 100_000, "not valid"),
        ("7", "expected an object"),
        ({"doc_key": "d", "clusters": []}, "'sentences' is missing"),
        ({"doc_key": "d", "sentences": []}, "'clusters' is missing"),
        (RECORD | {"sentences": ["Ann left"]}, "list of sentences"),
        (RECORD | {"sentences": [["\ud800"]]}, "surrogate"),
        (RECORD | {"speakers": [["A"]]}, "one entry for each word"),
        (RECORD | {"clusters": [[[3, 4]]]}, "does not fit"),
        (RECORD | {"clusters": [[[1, 0]]]}, "does not fit"),
        (RECORD | {"clusters": [[[0, 0, 1]]]}, "not a .first, last. pair"),
        (RECORD | {"clusters": [[0, 1]]}, "not a .first, last. pair"),
        (SUBTOKENS | {"subtoken_map": None}, "no 'subtoken_map'"),
        (SUBTOKENS | {"subtoken_map": [0]}, "one number for each"),
        (SUBTOKENS | {"subtoken_map": [0] * 8 + [10**12]}, "without gaps"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_errors_give_file_and_line(read_records, record, problem):
    with pytest.raises(InputError, match=rf"a\.json:3: .*{problem}"):
        read_records(RECORD | {"doc_key": "first"}, "", record)


PREDICTION = [[[1, 1], [3, 3]]]
PREDICTED_CHAINS = (((1, 1), (3, 3)),)


@pytest.mark.parametrize("field", ["Predicted_Clusters", "predictedClusters", "pred_clusters", "predictions"])
def test_a_known_prediction_field_is_read_in_any_spelling(read_records, field):
    corpus = read_records(RECORD | {field: PREDICTION})
    assert (corpus.documents[0].chains, corpus.clusters_fields) == (PREDICTED_CHAINS, (field,))
    assert corpus.notes == (f"read {field!r}, not 'clusters', from 1 file(s)",)


@pytest.mark.parametrize(
    "fields",
    [
        {"mine": PREDICTION},
        {"mine": []},
        {"CLUSTERS": PREDICTION},
        {"gold_clusters": PREDICTION},
        {"mine": [[[1.0, 1.0]]]},
        {"mine": [[["1", "1"]]]},
        {"clusters_char_offsets": [[[0, 2], [9, 11]]]},
        {"mine": {"0": [[1, 1]]}},
        {"mine": [[{"start": 1, "end": 1}]]},
        {"system_chains": None},
        {"output": {"clusters": PREDICTION}},
        {"predicted_clusters": PREDICTION, "pred_clusters": PREDICTION},
    ],
    ids=str,
)
def test_an_unknown_second_field_is_never_resolved_to_gold(read_records, fields):
    with pytest.raises(InputError, match=rf":1: several fields .*'{next(iter(fields))}.*--clusters-field"):
        read_records(RECORD | {"doc_key": "first"}, RECORD | fields)


def test_the_field_can_be_named(read_records):
    record = RECORD | {"mine": PREDICTION}
    assert read_records(record, clusters_field="mine").documents[0].chains == PREDICTED_CHAINS
    with pytest.raises(InputError, match="must be one of 'clusters', 'mine', got 'other'"):
        read_records(record, clusters_field="other")


def test_other_fields_of_known_writers_are_no_candidates(read_records):
    fields = {
        "ner": [],
        "constituents": [[0, 1, "S"]],
        "top_spans": [[0, 0]],
        "title": None,
        "meta": {"a": [1]},
    }
    assert read_records(RECORD | fields).documents == (DOCUMENT,)


@pytest.mark.parametrize("missing", [{}, {"predicted_clusters": None}])
def test_a_partly_predicted_file_never_falls_back_to_gold(read_records, missing):
    with pytest.raises(InputError, match=":1: 'predicted_clusters' is missing"):
        read_records(RECORD | missing, RECORD | {"doc_key": "e", "predicted_clusters": PREDICTION})


def test_a_partly_predicted_directory_never_falls_back_to_gold(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(RECORD))
    (tmp_path / "b.jsonl").write_text(json.dumps(RECORD | {"doc_key": "e", "predicted_clusters": []}))
    with pytest.raises(InputError, match=r"a\.jsonl: the chains are in 'clusters' here"):
        read_corpus([tmp_path])


@pytest.mark.parametrize(
    ("offsets", "clusters"),
    [
        ("exclusive", [[[0, 1], [2, 4]]]),
        ("inclusive-from-1", [[[1, 1], [3, 4]]]),
        ("exclusive-from-1", [[[1, 2], [3, 5]]]),
    ],
)
def test_a_range_error_names_the_convention_that_fits(read_records, offsets, clusters):
    record = RECORD | {"clusters": clusters}
    with pytest.raises(InputError, match=f"does not fit .* all mentions fit if .*--offsets {offsets},"):
        read_records(record)
    assert read_records(record, offsets=offsets).documents[0].chains == (((0, 0), (2, 3)),)


@pytest.mark.parametrize(("offsets", "shifts"), [("exclusive", (0, 1)), ("inclusive-from-1", (1, 1))])
def test_pronouns_reveal_shifted_offsets_that_are_in_range(read_records, offsets, shifts):
    clusters = [[[start + shifts[0], start + shifts[1]] for start in range(0, 18, 3)]]
    record = {"sentences": [["She", "waited", "."]] * 6, "clusters": clusters}
    with pytest.raises(InputError, match=f"appear to be .*--offsets {offsets},"):
        read_records(record)
    assert read_records(record, offsets="inclusive").documents[0].chains[0][0] == shifts


def test_an_unknown_convention_is_refused(read_records):
    with pytest.raises(UserError, match=r"offsets must be one of inclusive, .*, got 'open'"):
        read_records(RECORD, offsets="open")


WORDS = ["Ann", "left", ".", "She", "did"]
INCLUSIVE, EXCLUSIVE = [[[0, 0], [3, 3]]], [[[0, 1], [3, 4]]]
WL_COREF = {"document_id": "d", "part_id": 0, "cased_words": WORDS, "sent_id": [0, 0, 0, 1, 1]}


@pytest.mark.parametrize(
    "record",
    [
        {"text": "Ann left.\n She did", "clusters": [[[0, 3], [11, 14], None]], "clusters_strings": []},
        {"text": WORDS, "clusters": EXCLUSIVE, "clusters_strings": []},
        {"tokens": WORDS, "clusters": INCLUSIVE, "text": "Ann left. She did"},
        {"tokens": WORDS, "clusters_token_offsets": INCLUSIVE, "clusters_char_offsets": [[[0, 2], [10, 12]]]},
        {
            "sentences": [WORDS[:3], WORDS[3:]],
            "tokens": WORDS,
            "clusters": [],
            "clusters_token_offsets": INCLUSIVE,
        },
        WL_COREF | {"clusters": EXCLUSIVE},
        WL_COREF | {"clusters": PREDICTION, "span_clusters": EXCLUSIVE, "word_clusters": [[0, 3]]},
    ],
    ids=["fastcoref", "fastcoref split", "fastcoref eval", "maverick", "maverick gold", "wl key", "wl-coref"],
)
def test_system_outputs_are_read_in_their_own_conventions(read_records, record):
    (document,) = read_records(record).documents
    assert document.sentences == (Sentence(("Ann", "left", ".")), Sentence(("She", "did")))
    assert document.chains == (((0, 0), (3, 3)),)


def test_wl_coref_gives_parts_speakers_and_tags(read_records):
    tags = ["NNP", "VBD", ".", "PRP", "VBD"]
    record = WL_COREF | {"part_id": 2, "span_clusters": [], "speaker": list("AAABB"), "pos": tags}
    (document,) = read_records(record).documents
    assert document.id == "d:2"
    assert document.sentences[1] == Sentence(("She", "did"), ("PRP", "VBD"), speakers=("B", "B"))


def test_the_output_of_scorchs_converter_takes_words_from_a_corpus(tmp_path):
    with (tmp_path / "a.conll").open("w") as file:
        conll.write([DOCUMENT], file)
    scorch_convert([str(tmp_path / "a.conll")])
    (document,) = read_corpus([tmp_path / "d-000.json"]).documents
    assert scorch.is_wordless(document)
    assert scorch.attach_sentences(document, DOCUMENT.sentences) == DOCUMENT
    with pytest.raises(InputError, match=r"mention 1\.0-0 lies outside"):
        scorch.attach_sentences(document, DOCUMENT.sentences[:1])


def test_scorch_reads_what_we_write(tmp_path):
    with (tmp_path / "a.json").open("w+") as file:
        scorch.write([DOCUMENT], file)
        file.seek(0)
        assert clusters_from_json(file) == [{"0.0-0", "1.0-0"}]


def test_any_ids_mean_the_same_in_a_graph_and_in_clusters(read_records):
    graph = {
        "type": "graph",
        "mentions": ["a", "b", 1, "1", "z"],
        "links": [["a", "b"], [1, "1"], ["1", "a"]],
    }
    (linked,) = read_records(graph).documents
    (listed,) = read_records(
        {"type": "clusters", "clusters": {"x": ["1", "b", "a", 1], "y": ["z"]}}
    ).documents
    assert linked == listed
    assert [len(set(chain)) for chain in linked.chains] == [4, 1]
    with pytest.raises(InputError, match="not positions"):
        scorch.attach_sentences(linked, DOCUMENT.sentences)


@pytest.mark.parametrize(
    "record",
    [
        {"type": "clusters", "clusters": [["a"]]},
        {"type": "clusters", "clusters": {"x": [[0, 1]]}},
        {"type": "graph", "mentions": ["a"], "links": [["a"]]},
        {"type": "graph", "links": []},
    ],
)
def test_malformed_scorch_files_are_refused(read_records, record):
    with pytest.raises(InputError, match=r"a\.json:1: .*must"):
        read_records(record)


@pytest.mark.parametrize(
    "prediction",
    [
        {"entities": [{"id": 0, "mentions": [[0, 0], [1, 1]]}]},
        {"output": "[[[0, 0], [1, 1]]]"},
        {"output": "[[(0, 0), (1, 1)]]"},
        {"output": {"coref": {"chains": [[[0, 0], [1, 1]]]}}},
        {"prediction": None},
        {"coref": [[{"begin": 0, "end": 0}]]},
        {"corefs": {"1": [{"startIndex": 1, "endIndex": 2}]}},
        {"system": [["0-0", "1-1"]]},
        {"system": [[["Ann", 0, 0], ["left", 1, 1]]]},
    ],
)
def test_prediction_in_any_notation_prevents_reading_the_gold_copy(read_records, prediction):
    with pytest.raises(InputError, match="several fields may hold the chains"):
        read_records(RECORD | prediction)
    assert read_records(RECORD | prediction, gold_clusters=True).documents == (DOCUMENT,)


def test_metadata_is_not_a_cluster_field(read_records):
    metadata = {"system": "v2", "meta": {"source": {"years": [1, 2]}}, "lemmas": [["Ann", "leave"], ["she"]]}
    assert read_records(RECORD | metadata).documents == (DOCUMENT,)


def test_span_clusters_beside_another_prediction_is_ambiguous(read_records):
    record = {"cased_words": ["Ann", "She"], "span_clusters": [[[0, 1], [1, 2]]], "my_spans": [[[0, 1]]]}
    with pytest.raises(InputError, match="'span_clusters', 'my_spans'"):
        read_records(record)


@pytest.mark.parametrize("field", ["document", "words"])
def test_flat_words_under_other_field_names(read_records, field):
    (document,) = read_records({field: list(DOCUMENT.words), "clusters": RECORD["clusters"]}).documents
    assert (document.words, document.chains) == (DOCUMENT.words, DOCUMENT.chains)


def test_speakers_may_be_numbers_or_null(read_records):
    (document,) = read_records(RECORD | {"speakers": [[0, 0], [None, None]]}).documents
    assert [sentence.speakers for sentence in document.sentences] == [("0", "0"), ("-", "-")]


@pytest.mark.parametrize(
    ("name", "clusters"),
    [
        ("inclusive", [[[0, 2], [10, 12]]]),
        ("inclusive-from-1", [[[1, 3], [11, 13]]]),
        ("exclusive-from-1", [[[1, 4], [11, 14]]]),
    ],
)
def test_character_offsets_in_another_convention_are_named(read_records, name, clusters):
    record = {"text": "Ann left. She did.", "clusters": clusters}
    with pytest.raises(InputError, match=f"appear to be .*--offsets {name},"):
        read_records(record)
    assert read_records(record, offsets=name).documents[0].chains == (((0, 0), (3, 3)),)
