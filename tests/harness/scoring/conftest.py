import random

import pytest

from conll2011.document import Document
from harness.scoring.options import ScoringOptions
from harness.scoring.scoreboard import build_scoreboard


@pytest.fixture(scope="session")
def score_chains():
    """Return a function that builds the scoreboard of chains, given by arm in the order of the key."""

    def build_from_chains(key, chains_by_arm, baselines=None, targets=None, **options):
        responses = {
            arm: [Document("", (), chains) for chains in side] for arm, side in chains_by_arm.items()
        }
        return build_scoreboard(key, responses, ScoringOptions(**options), baselines, targets)

    return build_from_chains


@pytest.fixture
def random_corpus():
    """A key of 30 documents and the chains of three arms, the last of which is mostly the first."""

    def draw_chains(seed):
        generator = random.Random(seed)
        labelings = [[generator.randrange(4) for _ in range(10)] for _ in range(30)]
        return [
            tuple(tuple((n, n) for n in range(10) if labels[n] == label) for label in set(labels) - {0})
            for labels in labelings
        ]

    key = [Document(f"d{index:02}", (), chains) for index, chains in enumerate(draw_chains(0))]
    return key, {
        "base": draw_chains(1),
        "one": draw_chains(2),
        "two": draw_chains(3)[:9] + draw_chains(1)[9:],
    }
