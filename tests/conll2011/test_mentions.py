import json
import pickle

import pytest

from conll2011.mentions import (
    EmptyNode,
    create_mention,
    decode_mention,
    describe_flattening,
    encode_mention,
    flatten_chains,
    list_nodes,
)

NODE = EmptyNode(previous_token=2, sentence=0, number=1)
HEADED = create_mention([(1, 3)], head=2)
DISCONTINUOUS = create_mention([(3, 3), (1, 1)], head=3)
WITH_EMPTY_NODE = create_mention([(1, 3)], empty_nodes=[NODE])
ZERO = create_mention([], head=NODE, empty_nodes=[NODE], head_dependencies=[("1", "nsubj")], anchor=2)
VARIANT = create_mention([(1, 3)], variant=("cut", 4, 9))


def test_a_contiguous_mention_equals_its_tuple():
    assert {HEADED, (1, 3), create_mention([(1, 1), (2, 3)])} == {(1, 3)}


@pytest.mark.parametrize("mention", [DISCONTINUOUS, WITH_EMPTY_NODE, VARIANT])
def test_other_mentions_unpack_as_spans_but_stay_distinct(mention):
    assert tuple(mention) == (1, 3)
    assert len({mention, (1, 3)}) == 2
    assert mention != HEADED
    assert mention not in [(1, 3), HEADED]


@pytest.mark.parametrize("mention", [(1, 3), HEADED, DISCONTINUOUS, WITH_EMPTY_NODE, ZERO, VARIANT])
def test_json_and_pickle_keep_every_detail(mention):
    from_json = decode_mention(json.loads(json.dumps(encode_mention(mention))))
    for copy in from_json, pickle.loads(pickle.dumps(mention)):
        assert (copy, hash(copy), repr(copy)) == (mention, hash(mention), repr(mention))


def test_nodes_are_listed_in_document_order():
    assert list_nodes(WITH_EMPTY_NODE) == [1, 2, NODE, 3]


def test_flattening_reports_each_change():
    chains = ((DISCONTINUOUS, HEADED), (WITH_EMPTY_NODE,), (ZERO,))
    assert flatten_chains(chains) == (((1, 3), (1, 3)), ((1, 3),))
    assert [note.split()[:2] for note in describe_flattening([chains])] == [
        ["1", "discontinuous"],
        ["1", "zero"],
        ["1", "mention(s)"],
    ]
