import random
from itertools import combinations

import pytest

from whyso.kernel import Polarity, Relation
from whyso.reasoning.neunli.beam import Path, search
from whyso.reasoning.neunli.goals import Edit, Site

EDITS = [
    Edit(Site("replace", slot, "old", "NN", Polarity.UP), new, Relation.EQUIVALENCE)
    for slot in (1, 3, 5)
    for new in "ab"
]


def searched(worth, width, depth):
    def score(candidates):
        return [Path(edits, 0, worth(frozenset(edits))) for edits in candidates]

    return search(*score([()]), lambda _: EDITS, score, width, depth)


@pytest.mark.parametrize("seed", range(20))
def test_a_wide_beam_finds_the_best_of_all_paths_that_edit_each_slot_once(seed):
    chance, depth = random.Random(seed), seed % 4
    worths = {
        frozenset(edits): chance.random()
        for size in range(depth + 1)
        for edits in combinations(EDITS, size)
        if len({edit.site.slot for edit in edits}) == size
    }
    assert searched(worths.__getitem__, 100, depth).score == max(worths.values())


def test_the_beam_goes_through_a_worse_sentence_only_if_it_has_room():
    worths = {frozenset(): 5, frozenset(EDITS[:1]): 2, frozenset(EDITS[2:3]): 1, frozenset(EDITS[2::2]): 9}
    assert searched(lambda edits: worths.get(edits, 0), 1, 3).edits == ()
    assert searched(lambda edits: worths.get(edits, 0), 2, 3).edits == tuple(EDITS[2::2])
