"""The odds of a small game, by playing every ordered deal through `Game`."""

from collections import Counter, defaultdict
from unittest import mock

import numpy as np

import twentyone as t21
from twentyone.engine import rank_of, ranks_in_pack
from twentyone.engine.dealing.one_deck import OneDeck
from twentyone.engine.playing.asking import ask


class NeedsCard(Exception):
    pass


def stacked(rules, cards):
    """A game that stops when its stacked cards run out."""

    def draw(deck, depth):
        if depth == len(cards):
            raise NeedsCard
        return cards[depth]

    with mock.patch.object(OneDeck, "draw", draw):
        return t21.Game(rules, rng=0)


class BruteForce:
    """Every ordered deal, played through `Game`. A world is the ranks dealt so far, and their chance."""

    def __init__(self, rules):
        self.rules = rules
        self.deck = Counter({rank: count * (rules.decks or 1) for rank, count in ranks_in_pack(rules).items()})

    def games(self, worlds, moves):
        """The games after some moves, with each world dealt on in every way as far as those need."""
        for cards, chance in worlds:
            try:
                game = stacked(self.rules, cards)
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
