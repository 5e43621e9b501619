import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import twentyone as t21
from twentyone.engine import dealt_in


def test_the_dealer_stops_at_its_threshold():
    game = t21.Game("face_one", deck="8 7 2")
    assert (game.view.dealer_count, game.dealer_cards, game.player_cards) == (2, (), ())
    game.hit()
    game.stand()
    assert (game.result.player_total, game.result.dealer_total, len(game.dealer_cards)) == (2, 15, 2)


def test_a_natural_pays_more():
    result = t21.Game("classic", deck="AH 7H KS 7S 7D").play(t21.stand_at(17))
    assert (result.outcome, result.payoff, result.dealer_cards) == ("win", 1.5, ("7H", "7S", "7D"))
    assert "natural" in result.reason


def test_the_dealer_plays_on_against_a_bust_player():
    game = t21.Game("joker", deck="K 2 Q 3 J 4 9")
    assert game.over
    assert (game.result.player_total, game.result.dealer_total) == (36, 18)


def test_in_lockstep_the_dealer_draws_only_with_the_player():
    game = t21.Game("joker_java", deck="KH 2H QH 3H JH 4H 9H 5H 8H AH")
    game.hit()
    game.hit()
    assert game.over
    assert game.result.dealer_cards == ("2H", "3H", "4H", "5H", "AH")


@pytest.mark.parametrize(("deck", "named"), [("AH AH", "AH"), ("K K K K K", "K"), ("Joker", "Joker"), ("1H", "1H")])
def test_a_card_that_the_deck_does_not_have(deck, named):
    with pytest.raises(ValueError, match=named):
        t21.Game("face_one", deck=deck)


def test_a_card_without_a_suit_takes_one_that_is_left():
    game = t21.Game("classic", deck="K K KH KS")
    game.stand()
    assert sorted(game.player_cards + game.dealer_cards) == ["KC", "KD", "KH", "KS"]


def test_stacked_cards_are_not_dealt_again():
    for seed in range(30):
        result = t21.Game(t21.Rules(target=100), deck="AH AS AD AC", rng=seed).play(t21.stand_at(100))
        cards = result.player_cards + result.dealer_cards
        assert len(set(cards)) == len(cards)


def test_a_move_that_is_not_allowed_changes_nothing():
    game = t21.Game("face_one_java", deck="9 8 5 10 9")
    game.hit()
    view = game.view
    with pytest.raises(ValueError, match="cannot stand on 5"):
        game.stand()
    assert game.view == view and not view.can_stand
    result = game.play(t21.stand_at(0))
    for move in (game.hit, game.stand):
        with pytest.raises(ValueError, match="round is over"):
            move()
    assert game.result is result and result.player_total == 15


def test_nothing_shows_of_a_face_down_card():
    one, other = t21.Game("classic", deck="9H 5S 7D KC"), t21.Game("classic", deck="9H 5S 7D 2C")
    assert one.view == other.view
    assert (one.view.cards, one.view.dealer_cards, one.dealer_cards) == (("7", "9"), ("5",), ("5S",))
    assert (repr(one), one._repr_html_(), one.result) == (repr(other), other._repr_html_(), None)
    assert repr(t21.advise(one.view)) == repr(t21.advise(other.view))


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_plays_on_with_the_same_cards(twin_of):
    game = t21.Game("face_one", rng=1, deck="2 3")
    twin = twin_of(game)
    result = game.play(t21.stand_at(21))
    assert not twin.over and twin.play(t21.stand_at(21)) == result


def test_what_was_dealt():
    game = t21.Game("pontoon", deck="2H 10H 3H 9H 4H 5H 6H", shuffle="swap_shuffle(3)")
    game.play(t21.stand_at(21))
    cards = ("2H", "10H", "3H", "9H", "4H", "5H", "6H")
    assert dealt_in(game) == (cards, 3, True, "swap_shuffle(3)", "five-card trick", "", None)


def test_games_in_many_threads_and_in_any_order_get_their_own_cards():
    def cards(seed, number):
        game = t21.Game("face_one", rng=seed, round=number)
        game.play(lambda view: 0.9)
        return " ".join(dealt_in(game).cards)

    logs = {seed: t21.record("face_one", lambda view: 0.9, rounds=1_100, rng=seed).deck for seed in range(700, 720)}
    asked = [(seed, number) for seed in logs for number in (1_100, 1, 512, 2, 513, 3, 1_025, 4)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(cards, *zip(*asked, strict=True))) == [logs[seed][number - 1] for seed, number in asked]


def test_an_edited_shuffle_is_not_answered_for_by_its_old_self():
    cuts = [0]

    def cut(decks, rng):
        cuts.append(cuts[-1])
        return np.roll(decks, -cuts[-1], axis=1)

    assert t21.Game("classic", rng=1, shuffle=cut).player_cards == ("AH", "3H")
    calls = len(cuts)
    assert t21.Game("classic", rng=1, round=2, shuffle=cut).player_cards == ("AH", "3H") and len(cuts) == calls
    cuts.append(1)
    assert t21.Game("classic", rng=1, round=2, shuffle=cut).player_cards == ("2H", "4H")
