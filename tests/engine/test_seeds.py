"""The rounds that a seed gives. Published studies rest on these: a change that moves one is a bug in that change."""

import pytest

import twentyone as t21
from twentyone.engine import dealt_in


@pytest.mark.parametrize(
    ("rules", "shuffle", "number", "cards"),
    [
        ("face_one", None, 1, "4H 3S QD 2H JC QC QH JH 4C 2S 6S 2C 4S AS 5D 8H"),
        ("face_one", None, 65_537, "3C JS QD 2H 6H 5S 7H 10H QC 3D"),
        ("face_one", None, 10**12, "AD 7C 10S 5S KS QC 9H 2D 9D"),
        ("joker", None, 1, "4S 3D KH 2H QS KS"),
        ("sutton_barto", None, 2, "4H 8C 6C KD AD"),
        ('{preset = "classic", decks = 8}', None, 3, "4S 8C QC 6H AC 8S 7S"),
        ("face_one", t21.swap_shuffle(52), 1_500, "AH QH 8C 6S QS 9D QC 3H 10S"),
    ],
)
def test_the_cards(rules, shuffle, number, cards):
    game = t21.Game(rules, rng=2024, round=number, shuffle=shuffle)
    game.play(t21.stand_at(21))
    assert dealt_in(game).cards == tuple(cards.split())


@pytest.mark.parametrize(
    ("rules", "strategy", "counts"),
    [
        ("face_one", t21.stand_at(17), [502_398, 109_502, 388_100]),
        ("joker", t21.best, [469_437, 64_597, 465_966]),
        ("classic", lambda view: 0.5, [284_775, 38_463, 676_762]),
    ],
)
def test_the_counts(rules, strategy, counts):
    run = t21.simulate(rules, strategy, rng=2024)
    assert [round(rate * run.rounds) for rate in (run.win, run.tie, run.loss)] == counts
