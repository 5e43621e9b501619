from collections import Counter, defaultdict

import generators
import numpy as np
import pytest
from hypothesis import assume, given
from threadpoolctl import threadpool_info, threadpool_limits

import twentyone as t21
from twentyone.engine.exact import TooLarge, best_play
from twentyone.engine.exact.advice import cost_of
from twentyone.engine.rules.cards import rank_of
from twentyone.engine.rules.judging import MEASURES
from twentyone.engine.rules.pack import ranks_in_pack
from twentyone.engine.strategies.simple import ask


class NeedsCard(Exception):
    pass


class Stacked(t21.Game):
    """A game that stops when its stacked cards run out."""

    def __init__(self, rules, cards):
        self.size = len(cards)
        super().__init__(rules, deck=cards, rng=0)

    def _deal(self, side):
        if len(self._dealt) == self.size:
            raise NeedsCard
        super()._deal(side)


class BruteForce:
    """Every ordered deal, played through `Game`. A world is the ranks dealt so far, and their chance."""

    def __init__(self, rules):
        self.rules = rules
        self.deck = Counter({rank: count * (rules.decks or 1) for rank, count in ranks_in_pack(rules).items()})

    def games(self, worlds, moves):
        """The games after some moves, with each world dealt on in every way as far as those need."""
        for cards, chance in worlds:
            try:
                game = Stacked(self.rules, cards)
                for move in moves:
                    getattr(game, move)()
            except NeedsCard:
                left = self.deck - Counter(cards if self.rules.decks else ())
                yield from self.games([((*cards, r), chance * n / left.total()) for r, n in left.items()], moves)
            else:
                yield game, (cards, chance)

    def worth(self, strategy, worlds=(((), 1.0),), moves=(), check=None):
        """The six measures. Without a strategy, the better move is taken over all the worlds that look alike."""
        total, alike = np.zeros(6), defaultdict(list)
        for game, world in self.games(worlds, moves):
            if result := game.result:
                busts = [each > self.rules.target for each in (result.player_total, result.dealer_total)]
                total += world[1] * np.array([*(result.outcome == each for each in t21.Outcome), result.payoff, *busts])
            else:
                alike[game.view, tuple(map(rank_of, game.player_cards))].append(world)
        for (view, _), worlds in alike.items():
            chance = ask(strategy, view) if strategy and view.can_stand else None if view.can_stand else 1
            hit = self.worth(strategy, worlds, (*moves, "hit"), check) if chance != 0 else 0
            stand = self.worth(strategy, worlds, (*moves, "stand"), check) if chance != 1 else 0
            if chance is None:
                mass = sum(world[1] for world in worlds)
                check(view, hit / mass, stand / mass)
                chance = float(hit[3] - stand[3] > 1e-12 * mass)
            total += chance * hit + (1 - chance) * stand
        return total


def check_advice(view, hit, stand):
    advice = t21.advise(view)
    assert list(vars(advice.hit).values()) == pytest.approx(hit[:4], abs=1e-9)
    assert list(vars(advice.stand).values()) == pytest.approx(stand[:4], abs=1e-9)
    assert advice.should_hit == t21.best(view) == (hit[3] - stand[3] > 1e-10)
    assert cost_of(view, not advice.should_hit) == pytest.approx(abs(hit[3] - stand[3]), abs=1e-9)


def measures(odds):
    return [getattr(odds, name) for name in MEASURES]


SMALL = [
    t21.Rules(target=6, dealer_stops_at=3, face=(2, 2, 3), max_cards=2, jokers=1, joker_values=(1, 4)),
    t21.Rules(target=5, dealer_stops_at=4, ace=4, face=(4, 5, 5), dealer_values={"2": 4, "K": 3}, both_bust="closest"),
    t21.preset("classic", target=12, dealer_stops_at=7, opening_cards=1, max_cards=2, dealer_hits_soft=True),
    t21.preset("sutton_barto", target=11, dealer_stops_at=5, opening_cards=1, max_cards=2, order="dealer_first"),
    t21.preset("joker_java", target=14, opening_cards=1, max_cards=2, dealer_shows=1, target_ties_bust=True),
    t21.Rules(target=9, dealer_stops_at=1, charlie=3, min_stand=3, equal_totals="dealer"),
]


@pytest.mark.parametrize("rules", SMALL, ids=range(len(SMALL)))
def test_best_play_and_its_advice_equal_brute_force(rules):
    assert measures(t21.solve(rules)) == pytest.approx(BruteForce(rules).worth(None, check=check_advice), abs=1e-10)


@pytest.mark.parametrize("rules", SMALL, ids=range(len(SMALL)))
def test_a_strategy_of_ranks_and_chances_equals_brute_force(rules):
    def fussy(view):
        return 0.9 if "K" in view.cards or "Q" in view.dealer_cards else (view.total < 4) / view.dealer_count

    assert measures(t21.solve(rules, fussy)) == pytest.approx(BruteForce(rules).worth(fussy), abs=1e-10)


@given(generators.rules(), generators.strategies)
def test_the_solver_and_the_simulator_agree_and_nothing_beats_best(rules, strategy):
    try:
        odds = t21.solve(rules, strategy)
    except TooLarge:
        assume(False)
    run = t21.simulate(rules, strategy, rounds=100_000, rng=8)
    for name in MEASURES:
        low, high = run.interval(name, level=1 - 1e-7)
        assert low - 1e-12 <= getattr(odds, name) <= high + 1e-12, name
    assert odds.win + odds.tie + odds.loss == pytest.approx(1)
    assert odds.edge <= t21.solve(rules).edge + 1e-11


def test_best_as_a_plain_function_gets_the_same_odds():
    assert measures(t21.solve("joker", lambda view: t21.best(view))) == pytest.approx(measures(t21.solve("joker")))


def test_advice_uses_the_number_of_cards_that_the_dealer_took():
    game = t21.Game("face_one", deck="9 8 10 5")
    game.hit()
    game.hit()
    advice = t21.advise(game.view)
    assert round(advice.bust_chance, 2) == 0.28  # counting cards alone gives 15/50
    assert "27.7%" in repr(advice) and advice.should_hit


def test_best_play_reads_the_cards_and_not_only_their_total():
    two, three = t21.Game("classic", deck="10 K 6 5"), t21.Game("classic", deck="4 K 5 5 7")
    three.hit()
    assert (two.view.total, three.view.total) == (16, 16)
    assert t21.best(two.view) and not t21.best(three.view)


def test_advice_needs_an_open_rounds_view():
    game = t21.Game("classic", rng=1)
    with pytest.raises(TypeError, match=r"game\.view"):
        t21.advise(game)
    game.stand()
    with pytest.raises(ValueError, match="round is over"):
        t21.advise(game.view)


@pytest.mark.parametrize(
    "rules",
    [
        t21.Rules(target=100, decks=8),
        t21.Rules(target=60, dealer_stops_at=55, decks=2),
        t21.preset("joker_java", max_cards=20),
    ],
    ids=repr,
)
def test_rules_too_large_to_solve_are_refused_and_still_simulate(rules):
    with pytest.raises(ValueError, match=r"too large to solve.*more than [\d,]+ .*near_best.*auto"):
        t21.simulate(rules)
    assert 0 < t21.simulate(rules, t21.near_best, rounds=1000, rng=1).win < 1


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(best_play, "CACHE_BYTES", 1)
    for target in (6, 7, 8):
        t21.solve(t21.Rules(target=target, dealer_stops_at=2, jokers=3))
    assert len(best_play._solved) == 1


def test_solving_leaves_the_number_of_threads_as_it_was():
    with threadpool_limits(2):
        before = threadpool_info()
        t21.solve(t21.Rules(target=9, jokers=7))
        assert threadpool_info() == before
