import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll2011.document import Dependency, Document, Entity, Sentence, get_sentence_offsets
from conll2011.errors import UserError
from conll2011.mentions import EmptyNode, create_mention
from conll2011.trees import check_parse, read_parse_bits
from corenlp.install import get_classpath
from harness.substitution import substitute_corpus
from harness.substitution.editing import Replacement, is_replaceable, replace_phrase
from harness.substitution.strata import ANIMACY_LISTS

ANCHOR = "[9 The nurses ] said that [9 they ] agreed ."


def parse_document(*lines):
    """Build a document from sentences in which `[1 ... ]` marks a mention of chain 1."""
    sentences, chains, stack, position = [], {}, [], 0
    for line in lines:
        words = []
        for item in line.split():
            if item.startswith("["):
                stack.append((item, position))
            elif item == "]":
                chain, first = stack.pop()
                chains.setdefault(chain, []).append((first, position - 1))
            else:
                words.append(item)
                position += 1
        sentences.append(Sentence(tuple(words)))
    return Document("story", tuple(sentences), tuple(tuple(sorted(chain)) for chain in chains.values()))


def get_text(document, span):
    return " ".join(document.words[span[0] : span[1] + 1])


def test_chain_gets_one_adjective_and_one_control_noun():
    document = parse_document("[1 Tired students ] left .", "[1 They ] met [1 the students ] again .")
    result = substitute_corpus([document], 1)
    first, second = result.substitutions
    adjective, noun = first.adjective, first.control_noun
    assert (second.adjective, second.control_noun) == (adjective, noun)
    assert " ".join(result.documents[0].words) == f"The {adjective} left . They met the {adjective} again ."
    assert [" ".join(sentence.words) for sentence in result.control_sentences["story"]] == [
        f"The {noun} left .",
        f"They met the {noun} again .",
    ]
    assert result.documents[0].chains == (((0, 1), (4, 4), (6, 7)),)
    assert [hit[:4] for hit in result.hits["story"]] == [
        (0, 1, "people", "plural"),
        (1, 3, "people", "plural"),
    ]
    assert (first.original_phrase, first.original_sentence) == ("Tired students", "Tired students left .")


@pytest.mark.parametrize(
    "line",
    [
        "There are [1 students ] outside , and [1 they ] wait .",
        "There is n't really [1 the students ] around for [1 them ] .",
        "[1 Many students ] said [1 they ] would come .",
        "[1 The two students ] said [1 they ] would come .",
        "Half of [1 the students ] said [1 they ] would come .",
        "A mob of [1 students ] said [1 they ] would come .",
        "[1 They ] are not [1 students ] now .",
        "She had [1 children ] and loved [1 them ] .",
        "Listen , [1 students ] , and let [1 them ] in .",
        "[1 The students ] came , and both of [1 them ] sang .",
        "[1 [2 Her ] students ] said [1 they ] like [2 her ] .",
        "[1 The Pilgrims ] said [1 they ] would come .",
        "[1 The tables ] fell because [1 they ] were old .",
        "[1 The members of the club ] said [1 they ] would come .",
        "[1 The problem ] is that [1 it ] rains .",
    ],
)
def test_unsuitable_chain_is_left_alone(line):
    document = parse_document(line, ANCHOR)
    result = substitute_corpus([document], 1)
    assert result.documents[0].sentences[0] == document.sentences[0]
    assert [record.original_phrase for record in result.substitutions] == ["The nurses"]


def test_strata_and_non_coreferent_phrases():
    document = parse_document(
        "[1 Poor people ] know that [1 they ] pay more .",
        "[2 The problem ] grew because nobody saw [2 it ] .",
        "[3 The sailors on the deck ] said [3 they ] saw the pilots .",
    )
    result = substitute_corpus([document], 1)
    assert [(r.stratum, r.original_phrase, r.is_coreferent) for r in result.substitutions] == [
        ("paraphrase", "Poor people", True),
        ("abstraction", "The problem", True),
        ("people", "The sailors", True),
        ("people", "the pilots", False),
    ]
    assert result.substitutions[0].new_phrase == "The poor"
    assert get_text(result.documents[0], result.substitutions[2].span).endswith(" on the deck")


def test_seed_changes_the_adjectives_but_not_the_chain_sites():
    results = [substitute_corpus([parse_document(ANCHOR)], seed).substitutions[0] for seed in (1, 1, 2, 3, 4)]
    assert results[0] == results[1]
    assert len({record.adjective for record in results}) > 1
    assert {record.span for record in results} == {(0, 1)}


def test_corpus_without_a_site_is_refused():
    with pytest.raises(UserError, match="found no site in 1 document"):
        substitute_corpus([parse_document("[1 Ann ] said [1 she ] saw the pilots .")], 1)


def test_heads_pieces_and_empty_nodes_move_with_their_tokens():
    document = parse_document("[1 Students ] said [1 they ] agreed .", "Ann sang and Bo danced .")
    node = EmptyNode(6, 1, 1)
    chains = (
        (create_mention([(0, 0)], head=0), (2, 2)),
        (
            create_mention([(5, 5), (8, 8)], head=8),
            create_mention([], head=node, empty_nodes=[node], anchor=6),
        ),
    )
    (students, _), (pair, zero) = substitute_corpus([replace(document, chains=chains)], 1).documents[0].chains
    assert (students, students.head) == ((0, 1), 1)
    assert (pair.pieces, pair.head) == (((6, 6), (9, 9)), 9)
    assert zero.head == EmptyNode(7, 1, 1)


@pytest.mark.parametrize(
    ("tree", "span", "expected"),
    [
        ("(S (NP (a b)) (VP (a b)))", (0, 0), "(TOP(S(NP* *) (VP*)))"),
        ("(S (NP (ADJP (a b) (a b)) (a b)) (VP (a b)))", (0, 2), "(TOP(S(NP* *) (VP*)))"),
        ("(S (a b) (NP (NP (a b) (NML (a b))) (PP (a b))))", (1, 2), "(TOP(S* (NP(NP* *) (PP*))))"),
        ("(S (a b) (NP (NML (a b) (a b))))", (1, 2), "(TOP(S* (NP* *)))"),
        ("(S (NP (a b) (a b) (a b)))", (0, 1), None),
        ("(S (NP (a b)) (NP (a b)))", (0, 1), None),
        ("(S (VP (a b) (NP (a b))) (a b))", (1, 2), None),
    ],
)
def test_only_an_np_constituent_is_replaced(tree, span, expected):
    parse = read_parse_bits(tree)
    sentence = Sentence(("b",) * len(parse), parse=parse)
    assert is_replaceable(sentence, *span) == bool(expected)
    if expected:
        assert " ".join(replace_phrase(sentence, Replacement(*span, "the", "poor", "JJ")).parse) == expected


PHRASES = {
    "students/NNS": "people",
    "the/DT farmers/NNS": "people",
    "the/DT tall/JJ young/JJ pilots/NNS": "people",
    "they/PRP": "people",
    "the/DT old/JJ problem/NN": "thing",
    "it/PRP": "thing",
    "Ann/NNP Lee/NNP": "name",
}


@st.composite
def draw_document(draw):
    """Draw sentences "NP met NP ." with every layer, and chains over some of the noun phrases."""
    sentences, chains, offset = [], {}, 0
    for _ in range(draw(st.integers(1, 5))):
        phrases = [draw(st.sampled_from(list(PHRASES))) for _ in range(2)]
        tokens = [item.split("/") for item in f"{phrases[0]} met/VBD {phrases[1]} ./.".split()]
        verb, end = len(phrases[0].split()), len(tokens) - 1
        spans = [(0, verb - 1), (verb + 1, end - 1)]
        leaves = [" ".join(["(a b)"] * (last - first + 1)) for first, last in spans]
        dependencies = [Dependency(verb, "punct")] * len(tokens)
        dependencies[verb] = Dependency(-1, "root")
        for phrase, (first, last) in zip(phrases, spans, strict=True):
            dependencies[first : last + 1] = [Dependency(last, "dep")] * (last - first) + [
                Dependency(verb, "arg")
            ]
            chains.setdefault((PHRASES[phrase], draw(st.integers(0, 2))), []).append(
                (offset + first, offset + last)
            )
        words, tags = zip(*tokens, strict=True)
        sentences.append(
            Sentence(
                words,
                tags,
                read_parse_bits(f"(S (NP {leaves[0]}) (VP (a b) (NP {leaves[1]})) (a b))"),
                tuple(Entity(*span, "PERSON") for span in spans if words[span[0]] == "Ann"),
                (draw(st.sampled_from("AB")),) * len(words),
                words,
                tuple(dependencies),
            )
        )
        chains.setdefault(("clause", 0), []).append((offset + verb, offset + end - 1))
        offset += len(words)
    return Document("drawn", tuple(sentences), tuple(map(tuple, chains.values())))


@given(draw_document(), st.integers(0, 99))
def test_every_layer_stays_consistent(document, seed):
    result = substitute_corpus([document, parse_document(ANCHOR)], seed)
    edited, control = result.documents[0], result.control_sentences["drawn"]
    records = [record for record in result.substitutions if record.document == 0]
    offsets = get_sentence_offsets(edited.sentences)

    def restore_text(span):
        words = list(edited.words[span[0] : span[1] + 1])
        for record in reversed(records):
            if span[0] <= record.span[0] and record.span[1] <= span[1]:
                assert get_text(edited, record.span) == record.new_phrase
                words[record.span[0] - span[0] : record.span[1] - span[0] + 1] = [record.original_phrase]
        return " ".join(words)

    assert restore_text((0, edited.length - 1)) == " ".join(document.words)
    assert [[restore_text(span) for span in chain] for chain in edited.chains] == [
        [get_text(document, span) for span in chain] for chain in document.chains
    ]
    for index, (old, new, paired) in enumerate(
        zip(document.sentences, edited.sentences, control, strict=True)
    ):
        assert {len(layer) for layer in (new.tags, new.parse, new.lemmas, new.dependencies)} == {len(new)}
        check_parse(new.parse)
        assert "".join(new.parse).replace("*", "") == "".join(old.parse).replace("*", "")
        assert new.speakers == old.speakers[:1] * len(new)
        assert [new.words[e.first : e.last + 1] for e in new.entities] == [("Ann", "Lee")] * len(old.entities)
        verb = new.words.index("met")
        assert [i for i, d in enumerate(new.dependencies) if d == (verb, "arg")] == [verb - 1, len(new) - 2]
        heads = [record.span[1] - offsets[index] for record in records if record.sentence == index]
        assert [i for i, word in enumerate(paired.words) if word != new.words[i]] == heads
        assert all(new.parse[head].startswith("*)") and new.tags[head] == "JJ" for head in heads)
        assert (paired.parse, paired.entities, paired.speakers) == (new.parse, new.entities, new.speakers)
    assert not {record.control_noun for record in records} & set(document.words)


def test_animacy_lists_are_those_of_dcoref():
    jar = next(path for path in get_classpath() if path.name.endswith("-models.jar"))
    expected = dict.fromkeys(ANIMACY_LISTS, "neither")
    with zipfile.ZipFile(jar) as archive:
        for name in ("inanimate", "animate"):  # dcoref checks the animate list first.
            words = archive.read(f"edu/stanford/nlp/models/dcoref/{name}.unigrams.txt").decode().split("\n")
            expected |= dict.fromkeys(expected.keys() & words, name)
    assert expected == ANIMACY_LISTS
