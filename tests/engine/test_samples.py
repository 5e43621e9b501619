"""`deal` and `sample`: decks in, and numbers out."""

import generators
import numpy as np
import pytest
from brute_force import facts_of, only
from hypothesis import given, reject
from hypothesis import strategies as st

import twentyone as t21
from twentyone.engine import BLOCK, FACTS, MEASURES, RANK_NUMBER, TooLarge, rank_of

STAND = t21.stand_at(17)


@given(generators.rules(targets=(5, 22)), generators.strategies, st.booleans())
def test_every_way_to_play_gives_the_same_rounds(rules, strategy, swaps):
    shuffle = t21.swap_shuffle(9) if swaps and rules.decks else None
    how = dict(rounds=2_500, rng=3, shuffle=shuffle)
    try:
        rounds = t21.sample(rules, strategy, **how)
    except TooLarge:
        reject()
    log, run, cards = t21.record(rules, strategy, **how), t21.simulate(rules, strategy, **how), t21.deal(rules, **how)
    assert rounds.equals(t21.sample(rules, strategy, cards=cards, rng=3))
    for column in ("outcome", "payoff", "player_total", "dealer_total"):
        assert rounds[column].tolist() == log[column].tolist()
    means = rounds.assign(edge=rounds.payoff, **{name: rounds.outcome == name for name in ("win", "tie", "loss")})
    assert [means[name].mean() for name in MEASURES] == pytest.approx([getattr(run, name) for name in MEASURES])
    for row in range(0, 2_500, 100):
        game = t21.Game(rules, rng=3, round=row + 1, shuffle=shuffle)
        game.play(strategy)
        assert rounds.iloc[row].to_dict() == {fact: facts_of(game)[fact] for fact in FACTS}
        dealt = [RANK_NUMBER[rank_of(card)] for card in log.deck[row].split()]
        assert cards[row, : len(dealt)].tolist() == dealt


@pytest.mark.long
@given(generators.rules(targets=(5, 16)), generators.fixed_strategies, st.sampled_from(FACTS[-6:]))
def test_the_exact_counts_of_cards_are_those_of_a_sample_and_a_log(rules, strategy, fact):
    try:
        exact = t21.chances(rules, [fact, "outcome"], strategy=strategy).set_index([fact, "outcome"]).chance
    except TooLarge:
        reject()
    seen, logged = (t21.chances(way(rules, strategy, rounds=20_000, rng=2), [fact, "outcome"]) for way in WAYS)
    assert seen.equals(logged)
    shares = seen.set_index([fact, "outcome"]).chance
    assert set(shares.index) <= set(exact.index)
    gaps = (shares.reindex(exact.index, fill_value=0) - exact).abs()
    assert (gaps <= 5 * np.sqrt((exact * (1 - exact)).clip(lower=0) / 20_000) + 3 / 20_000).all()


WAYS = t21.sample, t21.record


def test_a_deck_is_a_row_of_the_whole_pack():
    cards = t21.deal("joker", rounds=BLOCK + 5, rng=1)
    assert cards.dtype == np.uint8 and cards.shape == (BLOCK + 5, 54)
    assert (np.sort(cards) == sorted([*range(1, 14)] * 4 + [14, 14])).all()
    assert (t21.deal("joker", rounds=9, rng=1, depth=11) == cards[:9, :11]).all()
    assert t21.deal("classic").shape == (1_000, 52) and len(t21.sample("classic")) == 1_000


def test_a_sample_is_numbers():
    rounds = t21.sample("ten_and_a_half", rng=1)
    assert list(rounds) == list(FACTS) and rounds.outcome.dtype == "category"
    assert {dtype.kind for dtype in rounds.drop(columns="outcome").dtypes} == set("bif")


def test_the_same_decks_with_the_jokers_taken_out():
    cards = t21.deal("joker", rounds=5_000, rng=1)
    plain = cards[cards != 14].reshape(len(cards), 52)
    ours, theirs = (
        t21.sample("joker", STAND, cards=cards),
        t21.sample(t21.preset("joker", jokers=0), STAND, cards=plain),
    )
    none = ours.player_jokers + ours.dealer_jokers == 0
    assert ours[none].equals(theirs[none]) and not ours.equals(theirs)


def test_rows_may_be_as_short_as_their_rounds():
    rounds = t21.sample("classic", STAND, cards=[[10, 9, 8, 13], [2, 10, 4, 7, 5, 13]])
    assert rounds[["player_total", "dealer_total"]].to_numpy().tolist() == [[18, 19], [21, 17]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cards": [[10, 9, 8, 13], [2, 10, 4, 7]]}, "row 1.* runs out"),
        ({"cards": [[10, 9, 8, 13], [14, 10, 9, 7]]}, "row 1.*14"),
        ({"cards": [[2, 2, 2, 2, 2, 10, 10, 10]]}, "row 0"),
        ({"cards": [[10, 9, 8, 15]]}, "row 0.*15"),
        ({"cards": np.array([[10, 9, 8, 13], [10, 9, 8, 269]])}, "row 1.*269"),
        ({"cards": [[10, 9, 8, 0]]}, "row 0"),
        ({"cards": [[10, 9, 8, 2.5]]}, "2.5"),
        ({"cards": [[10, 9, 8, "K"]]}, "'K'"),
        ({"cards": [10, 9, 8, 13]}, "row"),
        ({"cards": []}, "row"),
        ({"cards": [[10, 9, 8, 13]], "rounds": 1}, "rounds="),
        ({"cards": [[10, 9, 8, 13]], "shuffle": t21.swap_shuffle()}, "shuffle="),
    ],
    ids=str,
)
def test_cards_that_cannot_be_played_are_refused_by_row(options, message):
    with pytest.raises(ValueError, match=f"(?i){message}"):
        t21.sample("classic", STAND, **options)


def test_a_bad_row_is_named_among_many():
    cards = t21.deal("classic", rounds=BLOCK + 3_000, rng=1)
    cards[BLOCK + 2_000] = 2
    with pytest.raises(ValueError, match=rf"(?i)row {BLOCK + 2_000:,}|row {BLOCK + 2_000}"):
        t21.sample("classic", STAND, cards=cards)


def test_a_strategy_with_a_memory_plays_its_own_cards_in_order():
    def alternating(view, asked=[]):  # noqa: B006
        asked.append(view.total)
        return len(asked) == 2

    with pytest.warns(UserWarning, match="one after another"):
        rounds = t21.sample("classic", alternating, cards=[[10, 9, 8, 13, 2]] * 3)
    assert rounds.player_total.tolist() == [18, 20, 18]


def test_a_small_deck_is_refused_only_if_a_round_runs_out():
    small = dict(pack=only(A=2, _2=2, _3=4), ace=(1, 4), dealer_stops_at=6)
    assert t21.solve(t21.preset("classic", target=7, **small)).edge == pytest.approx(23 / 210, abs=1e-12)
    with pytest.raises(ValueError, match="run out"):
        t21.preset("classic", target=12, **small | {"dealer_stops_at": 11})
