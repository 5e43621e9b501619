"""One block of rounds, dealt from their decks to the end."""

from functools import partial

import numpy as np

from twentyone.engine.dealing.decks import Decks
from twentyone.engine.rules.arrays import Ints
from twentyone.engine.rules.cards import RANKS
from twentyone.engine.simulation.positions import Positions
from twentyone.engine.strategies.view import View, view_of
from twentyone.helpers import stopping


def few(live: int, rounds: int) -> bool:
    """Whether so few rounds still need cards that it pays to go on with those alone."""
    return rounds > 2_000 and live < 0.25 * rounds


def play_out(positions: Positions, decks: Decks, decided: bool = False) -> Positions:
    """Deal until every round is over."""
    if decided:
        positions.deal(decks.ranks(positions.depth))
    while (live := positions.decide(partial(_views, decks), decks.coins)).any():
        if few(int(np.count_nonzero(live)), len(live)):
            some = live.nonzero()[0]
            rest = play_out(positions.only(some), decks.only(some), decided=True)
            positions.player, positions.dealer = positions.player.copy(), positions.dealer.copy()
            positions.player[some], positions.dealer[some] = rest.player, rest.dealer
            if positions.clues is not None and rest.clues is not None:
                positions.clues = positions.clues.copy()
                positions.clues[some] = rest.clues
            break
        stopping.check()
        positions.deal(decks.ranks(positions.depth))
    return positions


def _views(decks: Decks, positions: Positions, some: Ints) -> list[View]:
    """What the player sees in some rounds, at a choice."""
    rules, depth, decks = positions.rules, positions.depth, decks.only(some.astype(np.intp))
    dealt = decks.top_ranks(depth)
    opening, gap = 2 * rules.opening_cards, 2 if rules.order == "lockstep" else 1
    views = []
    for state, ranks in zip(
        positions.player[some].tolist(), np.array(["", *RANKS], object)[dealt.T].tolist(), strict=True
    ):
        hand = positions.player_table.states[state]
        drawn = ranks[depth - gap * (hand.size - rules.opening_cards) :: gap]  # the last cards dealt
        shown = ranks[1 : 2 * rules.dealer_shows : 2]
        views.append(view_of(rules, hand, ranks[:opening:2] + drawn, shown, depth - hand.size))
    return views
