"""The odds of a small game, by playing every ordered deal through `Game`."""

from collections import Counter, defaultdict
from contextlib import contextmanager
from functools import cache

import numpy as np

import twentyone as t21
from twentyone.engine import DEALER, PLAIN_RANKS, PLAYER, rank_of, ranks_in_pack
from twentyone.engine.game import OneDeck
from twentyone.engine.views import ask


def only(**counts):
    """A pack of a few ranks. A number's rank is written with a leading underscore."""
    return dict.fromkeys(PLAIN_RANKS, 0) | {rank.lstrip("_"): count for rank, count in counts.items()}


class NeedsCard(Exception):
    pass


@contextmanager
def patched(cards):
    """Within this, a game is dealt these cards, and stops when they run out."""

    def draw(deck, depth):
        if depth == len(cards):
            raise NeedsCard
        return cards[depth]

    usual, OneDeck.draw = OneDeck.draw, draw  # `mock.patch` takes longer than a round
    try:
        yield
    finally:
        OneDeck.draw = usual


def six_measures(rules, result):
    busts = [each > rules.target for each in (result.player_total, result.dealer_total)]
    return np.array([*(result.outcome == each for each in t21.Outcome), result.payoff, *busts])


class BruteForce:
    """Every ordered deal, played through `Game`. A world is the ranks dealt so far, and their chance."""

    def __init__(self, rules):
        self.rules = rules
        self.deck = Counter({rank: count * (rules.decks or 1) for rank, count in ranks_in_pack(rules).items()})

    def games(self, worlds, moves):
        """The games after some moves, with each world dealt on in every way as far as those need."""
        for cards, chance in worlds:
            try:
                with patched(cards):
                    game = t21.Game(self.rules, rng=0)
                    for move in moves:
                        getattr(game, move)()
            except NeedsCard:
                left = self.deck - Counter(cards if self.rules.decks else ())
                yield from self.games([((*cards, r), chance * n / left.total()) for r, n in left.items()], moves)
            else:
                yield game, (cards, chance)

    def endings(self, strategy, worlds=(((), 1.0),), moves=()):
        """Each finished game, with its chance."""
        for game, (cards, chance) in self.games(worlds, moves):
            if game.over:
                yield game, chance
                continue
            hits = ask(strategy, game.view) if game.view.can_stand else 1
            for move, share in [("hit", hits), ("stand", 1 - hits)]:
                yield from self.endings(strategy, [(cards, chance * share)] if share else [], (*moves, move))

    def worth(self, strategy, worlds=(((), 1.0),), moves=(), check=None):
        """The six measures. Without a strategy, the better move is taken over all the worlds that look alike."""
        total, alike = np.zeros(6), defaultdict(list)
        for game, world in self.games(worlds, moves):
            if result := game.result:
                total += world[1] * six_measures(self.rules, result)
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


class NeedsMove(Exception):
    pass


class WholeTree:
    """Every way in which a round can go when both sides choose, as `Game` plays it.

    A leaf has its chance if each move is made, the moves with the views that they were made on, and the game.
    """

    def __init__(self, rules):
        self.rules, self.leaves, self._deck = rules, [], BruteForce(rules).deck
        self._grow((), 1.0, ())

    def _grow(self, cards, chance, moves):
        made = []

        def scripted(side, view):
            if len(made) == len(moves):
                raise NeedsMove
            made.append((side, view, moves[len(made)]))
            return made[-1][-1]

        try:
            with patched(cards):
                game = t21.Game(self.rules, rng=0, dealer=lambda view: scripted(DEALER, view))
                game.play(lambda view: scripted(PLAYER, view))
        except NeedsCard:
            left = self._deck - Counter(cards if self.rules.decks else ())
            for rank, count in left.items():
                self._grow((*cards, rank), chance * count / left.total(), moves)
        except NeedsMove:
            for hit in (False, True):
                self._grow(cards, chance, (*moves, hit))
        else:
            self.leaves.append((chance, made, game))

    def weighed(self, strategies):
        """Each leaf, with its chance when some sides play by their strategies."""
        asked = cache(lambda side, view: ask(strategies[side], view))
        for chance, made, game in self.leaves:
            for side, view, hit in made:
                if side in strategies:
                    chance *= asked(side, view) if hit else 1 - asked(side, view)
            yield chance, made, game

    def measures(self, player, dealer):
        leaves = self.weighed({PLAYER: player, DEALER: dealer})
        return sum(chance * six_measures(self.rules, game.result) for chance, _, game in leaves)

    def best_response(self, side, other):
        """The player's edge when one side makes the best move at everything that it can tell apart."""
        sign, worth = 1 if side == PLAYER else -1, defaultdict(float)  # of each run of its own views and moves
        for chance, made, game in self.weighed({side.other: other}):
            own = [(view, hit) for who, view, hit in made if who == side]
            worth[tuple(part for step in own for part in step)] += sign * chance * game.result.payoff
        for length in range(max(map(len, worth)), 0, -2):
            for seen in {run[:-1] for run in worth if len(run) == length}:
                worth[seen[:-1]] += max(worth[*seen, False], worth[*seen, True])
        return sign * worth[()]


def facts_of(game):
    """Written apart from the kit's own definitions."""
    rules, result = game.rules, game.result
    hands = {"player": result.player_cards, "dealer": result.dealer_cards}
    counted = {"jokers": ["Joker"], "faces": ["J", "Q", "K"], "aces": ["A"]}
    return vars(result) | {
        "player_bust": result.player_total > rules.target,
        "dealer_bust": result.dealer_total > rules.target,
        "player_count": len(result.player_cards),
        "dealer_count": len(result.dealer_cards),
        "opening_total": rules.total(result.player_cards[: rules.opening_cards]),
        "dealer_up": rules.total(result.dealer_cards[: rules.dealer_shows], dealer=True),
        **{
            f"{side}_{name}": sum(rank_of(card) in ranks for card in cards)
            for side, cards in hands.items()
            for name, ranks in counted.items()
        },
    }
