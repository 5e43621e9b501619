"""`ahead`, against the binomial law, exact fractions and plain convolution."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import twentyone as t21
from twentyone.studies.spread import Sums

FIGURES = ["ahead", "level", "behind", "low", "mean", "high"]


def after(chances, rounds):
    row = Sums(np.array(list(chances), float), np.array(list(chances.values()), float)).after(rounds)
    return [row[name] for name in FIGURES]


def by_fractions(chances, rounds):
    sums = {0: 1}
    for _ in range(rounds):
        before, sums = sums, Counter()
        for total, so_far in before.items():
            for score, chance in chances.items():
                sums[total + score] += so_far * chance
    totals = sorted(sums)
    up_to = list(zip(totals, accumulate(sums[total] for total in totals), strict=True))
    low, high = (next(total for total, chance in up_to if chance >= Fraction(n, 40)) for n in (1, 39))
    sides = [sum(sums[total] for total in totals if np.sign(total) == sign) for sign in (1, 0, -1)]
    return list(map(float, [*sides, low, sum(total * sums[total] for total in totals), high]))


def test_the_table():
    table = t21.ahead("classic", rounds=[100, 1, 100])
    odds = t21.solve("classic")
    assert list(table) == ["rounds", *FIGURES, "strategy", "rules_spec", "version"]
    assert table.rounds.tolist() == [100, 1, 100]
    assert f"{table.ahead[0]:.1%}" == "41.2%"
    assert table.loc[1, FIGURES].tolist() == pytest.approx([odds.win, odds.tie, odds.loss, -1, odds.edge, 1.5])
    assert t21.ahead("classic", rounds=np.array(100.0)[()]).equals(table.head(1))


def test_a_game_with_no_ties_is_binomial():
    strategy, rounds = t21.stand_at(16), np.array([1, 2, 7, 100, 1001, 100_000])
    table, wins = t21.ahead("ochko", strategy, rounds=rounds), stats.binom(rounds, t21.solve("ochko", strategy).win)
    assert table.ahead.tolist() == pytest.approx(wins.sf(rounds // 2), abs=1e-10)
    assert table.level[rounds % 2 == 1].tolist() == [0, 0, 0]
    assert table[["low", "high"]].T.to_numpy().tolist() == (2 * wins.ppf([[0.025], [0.975]]) - rounds).tolist()


@pytest.mark.parametrize(("up", "down"), [(1, 1), (1.5, 1), (4 / 3, 1), (9.95, 10), (10, 1.05), (1.07, 1.07)])
@pytest.mark.parametrize("rounds", [399, 99_750, 100_000])
def test_two_scores_are_binomial_in_the_longest_runs(up, down, rounds):
    chance = down / (up + down) + 0.0003
    wins, even = stats.binom(rounds, chance), round(rounds * down / (up + down), 6)
    low, high = wins.ppf([0.025, 0.975]) * (up + down) - rounds * down
    found = after({-down: 1 - chance, up: chance}, rounds)
    assert found[:3] == pytest.approx([wins.sf(even), wins.pmf(even), wins.cdf(np.ceil(even) - 1)], abs=1e-10)
    assert found[3:] == pytest.approx([low, wins.mean() * (up + down) - rounds * down, high], abs=1e-8)


def test_a_rare_fine_score_in_the_longest_run():
    rounds, rare = 100_000, 2e-5
    found = after({-10: (1 - rare) / 2, 10: (1 - rare) / 2, 0.05: rare}, rounds)
    times = np.arange(40)
    weights, wins, even = stats.binom.pmf(times, rounds, rare), stats.binom(rounds - times, 0.5), (rounds - times) / 2
    ahead = weights @ wins.sf(np.ceil(even) - (times > 0))
    assert found[:2] == pytest.approx([ahead, weights[0] * wins.pmf(even)[0]], abs=1e-10)


@given(
    st.dictionaries(st.integers(-60, 60), st.integers(1, 39), min_size=1, max_size=4),
    st.sampled_from([1, 2, 3, 6, 7, 20]),
    st.integers(1, 9),
)
def test_any_scores_agree_with_exact_fractions(weights, parts, rounds):
    chances = {Fraction(score, parts): Fraction(weight, sum(weights.values())) for score, weight in weights.items()}
    assert after(chances, rounds) == pytest.approx(by_fractions(chances, rounds), abs=1e-9)


def test_a_quantile_at_a_tie_is_the_lowest_sum_that_reaches_it():
    assert after({-1: 0.025, 0: 0.95, 1: 0.025}, 1)[3:] == [-1, 0, 0]


@pytest.mark.parametrize(("score", "sides"), [(-1, [0, 0, 1]), (0, [0, 1, 0]), (np.pi, [1, 0, 0])])
def test_a_game_with_one_score(score, sides):
    assert after({score: 1}, 100_000) == pytest.approx([*sides, *[100_000 * score] * 3], abs=1e-9)


def test_only_scores_that_come_up_need_a_step():
    never = [{"name": "never", "total": 130, "pays": 1.001}]
    assert t21.ahead(t21.preset("classic", specials=never), rounds=100).ahead[0] == pytest.approx(0.412, abs=5e-4)


@pytest.mark.parametrize("pays", [1.01, 1.04, 1.333, 2**0.5])
def test_finer_scores_are_refused(pays):
    with pytest.raises(ValueError, match=r"one step of 0\.05 or more"):
        t21.ahead(t21.preset("classic", natural_pays=pays))


@pytest.mark.parametrize("rounds", [0, 100_001, 2.5, "100", [10, None], [], range(1, 10**12), True, np.array(5)])
def test_bad_rounds_name_the_limit(rounds):
    with pytest.raises(ValueError, match=r"rounds.*100,000"):
        t21.ahead("classic", rounds=rounds)
