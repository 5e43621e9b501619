import os
import subprocess
import sys
import tracemalloc
import warnings

import numpy as np
import pytest
from scipy.stats import chi2, chisquare

import twentyone as t21
from twentyone.engine import BLOCK, Decks


def whole_decks(rules, shuffle=None):
    decks = Decks(rules, 1, range(BLOCK // 4 if rules.decks > 1 else BLOCK), shuffle)
    return decks.places(0, len(decks.names)).astype(int).T


def evenness(decks):
    """The p-value of every card being as likely at each place. Rows and columns of the counts have fixed sums."""
    size = decks.shape[1]
    counts = np.bincount((decks * size + np.arange(size)).ravel(), minlength=size**2)
    return chi2.sf(chisquare(counts).statistic * (size - 1) / size, (size - 1) ** 2)


@pytest.mark.parametrize("rules", [t21.Rules(), t21.Rules(jokers=2), t21.Rules(decks=5, jokers=1)], ids=repr)
def test_the_default_shuffle_is_fair(rules):
    decks = whole_decks(rules)
    assert (np.sort(decks) == np.arange(decks.shape[1])).all()
    assert evenness(decks) > 0.001


def test_neighbouring_cards_and_rounds_are_unrelated():
    decks = whole_decks(t21.Rules())
    pairs = np.bincount(decks[:, 0] * 52 + decks[:, 1], minlength=52**2).reshape(52, 52)
    assert chisquare(pairs[~np.eye(52, dtype=bool)]).pvalue > 0.001
    assert chisquare(np.bincount(decks[::2, 0] * 52 + decks[1::2, 0], minlength=52**2)).pvalue > 0.001


def test_the_same_test_rejects_the_swing_games_shuffle():
    decks = whole_decks(t21.Rules(), t21.swap_shuffle(52))
    assert evenness(decks) < 1e-9
    assert (decks[:, 0] == 0).mean() == pytest.approx(0.1468, abs=0.005)


def test_a_shuffle_is_given_the_new_pack():
    result = t21.Game("face_one", shuffle=lambda decks, rng: decks).play(t21.stand_at(10))
    assert result.dealer_cards + result.player_cards == ("AH", "2H", "3H", "4H", "5H", "6H", "7H")
    game = t21.Game("joker", shuffle=lambda decks, rng: decks[:, ::-1])
    assert game.player_cards == ("Joker", "KC", "JC")


def test_a_rounds_deck_depends_on_nothing_but_the_seed_the_number_and_the_pack():
    rounds = BLOCK + 500
    one = t21.record("face_one", t21.stand_at(21), rounds=rounds, rng=9)
    other = t21.record("classic", rounds=rounds + 70, rng=9)
    assert all(a.startswith(b) or b.startswith(a) for a, b in zip(one.deck, other.deck, strict=False))
    assert one.head(10).equals(t21.record("face_one", t21.stand_at(21), rounds=10, rng=9))
    result = t21.Game("face_one", rng=9, round=rounds).play(t21.stand_at(21))
    assert " ".join(result.dealer_cards + result.player_cards) == one.deck.iloc[-1]


def test_a_seed_gives_the_same_counts_in_another_process_with_numpy_alone():
    code = """
import sys, twentyone as t21
print(t21.simulate('joker', rounds=100_000, rng=7, progress=True))
t21.solve('classic', progress=True).sd, t21.Game().play()
assert not {'pandas', 'matplotlib', 'ipywidgets'} & set(sys.modules)
"""
    env = os.environ | {"PYTHONHASHSEED": "123"}
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=env, check=True)
    assert output.stdout.strip() == repr(t21.simulate("joker", rounds=100_000, rng=7))
    assert "rounds" in output.stderr


@pytest.mark.parametrize("rng", [None, np.random.default_rng(1)])
def test_a_fresh_seed_is_reported_and_fits_a_spreadsheet(rng):
    run = t21.simulate("classic", rounds=1000, rng=rng)
    assert 0 <= run.seed < 2**48
    assert t21.simulate("classic", rounds=1000, rng=run.seed) == run
    assert t21.simulate("classic", rounds=1000, rng=rng).seed != run.seed


@pytest.mark.parametrize(
    ("make", "seeds"),
    [
        (np.random.default_rng, [226588179213240, 227415114974668]),
        (np.random.SeedSequence, [226588179213240, 226588179213240]),
        (np.random.MT19937, [95926227599204, 133415933041134]),
        (np.random.Philox, [241387050032446, 260390282143340]),
        (np.random.SFC64, [192483705237786, 11394094026564]),
        (np.random.PCG64DXSM, [280335314213002, 129533915857877]),
    ],
)
def test_a_generator_gives_the_seeds_that_it_always_gave(make, seeds):
    rng = make(5)
    assert [t21.Game(rng=rng).seed for _ in seeds] == seeds


def repeats(decks, rng):
    decks[:, 0] = decks[:, 1]
    return decks


@pytest.mark.parametrize(
    ("rules", "shuffle", "message"),
    [
        ("face_one", repeats, "repeats lost card 0"),
        ("face_one", lambda decks, rng: None, "return decks"),
        ("face_one", lambda decks, rng: decks[:, 1:], "shape"),
        ("face_one", t21.swap_shuffle, r"swap_shuffle\(52\)"),
        ("sutton_barto", t21.swap_shuffle(52), "endless"),
    ],
)
def test_a_bad_shuffle_is_refused(rules, shuffle, message):
    with pytest.raises((ValueError, TypeError), match=message):
        t21.simulate(rules, rounds=10, shuffle=shuffle)


def test_a_students_shuffle_is_reproducible_only_with_the_given_generator():
    with warnings.catch_warnings(action="error"):
        runs = [t21.record("joker", rng=1, shuffle=lambda d, rng: rng.permuted(d, axis=1), rounds=n) for n in (9, 3000)]
    assert runs[0].equals(runs[1].head(9))
    own = np.random.default_rng()
    with pytest.warns(UserWarning, match="Use the rng"):
        t21.simulate("joker", rounds=10, shuffle=lambda decks, rng: own.permuted(decks, axis=1))
    with pytest.warns(UserWarning, match="Use the rng"):
        t21.Game("joker", shuffle=lambda decks, rng: own.permuted(decks, axis=1))
    with pytest.warns(UserWarning, match="same 1,024 decks over and over"):
        t21.record("joker", rounds=10, shuffle=lambda decks, rng: np.random.default_rng(42).permuted(decks, axis=1))


def test_games_with_fresh_seeds_keep_only_their_own_picks():
    t21.Game("classic", rng=0)
    tracemalloc.start()
    try:
        for seed in range(10**6, 10**6 + 50):
            t21.Game("classic", rng=seed)
        assert tracemalloc.get_traced_memory()[0] < 50 * 20_000  # a whole block's picks are 65,536 bytes for each card
    finally:
        tracemalloc.stop()
