"""How often an interval covers the truth, summed exactly over every sample that can come up."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

import twentyone as t21
from twentyone.helpers.intervals import mean_interval, rate_interval


def coverage(shares, rounds, within):
    """Convolve the joint distribution of the sum and the sum of squares, a round at a time."""
    samples = {(0, 0): 1.0}
    for _ in range(rounds):
        before, samples = samples, {}
        for ((total, squares), chance), (score, share) in product(before.items(), shares.items()):
            key = total + score, squares + score**2
            samples[key] = samples.get(key, 0) + chance * share
    low, high = mean_interval(*np.array(list(samples)).T, rounds, within=within)
    edge = sum(score * share for score, share in shares.items())
    return np.array(list(samples.values())) @ ((low <= edge) & (edge <= high))


@pytest.mark.parametrize("rounds", [1, 2, 3, 5, 10, 20, 40])
@pytest.mark.parametrize("rules", [t21.preset("classic", natural_pays=10), "classic", "pontoon"], ids=range(3))
def test_the_edges_interval_covers_in_real_games(rules, rounds):
    shares = t21.solve(rules).payoffs.to_dict()
    assert coverage(shares, rounds, (min(shares), max(shares))) >= 0.92


@pytest.mark.parametrize("scores", [(-1, 0, 1), (-1, 1, 10), (-10, -1, 10), (-10, 5, 10), (-10, 1, 2)], ids=str)
def test_and_for_any_shares_of_three_scores(scores):
    rare = np.geomspace(1e-3, 0.5, 12)
    p, q = np.array(list(product([*rare, *(1 - rare), *np.linspace(0.1, 0.9, 17)], [0, 0.03, 0.3, 0.7, 0.97, 1]))).T
    edge = (scores[0] * p + (1 - p) * (scores[1] * q + scores[2] * (1 - q)))[:, None]
    for rounds in (*range(1, 13), 20, 35):
        counts = np.array([(a, b, rounds - a - b) for a in range(rounds + 1) for b in range(rounds + 1 - a)])
        chances = binom.pmf(counts[:, 0], rounds, p[:, None]) * binom.pmf(
            counts[:, 1], rounds - counts[:, 0], q[:, None]
        )
        low, high = mean_interval(counts @ scores, counts @ np.square(scores), rounds, within=(scores[0], scores[2]))
        assert (chances * ((low <= edge + 1e-12) & (edge <= high + 1e-12))).sum(axis=1).min() >= 0.92, rounds


@pytest.mark.parametrize("rounds", [100, 1_000, 10**6])
def test_and_for_one_rare_score_in_a_long_run(rounds):
    times, share = np.arange(100), np.geomspace(0.01, 40, 400)[:, None] / rounds
    low, high = mean_interval(11 * times - rounds, 99 * times + rounds, rounds, within=(-1, 10))
    edge = 11 * share - 1
    assert (binom.pmf(times, rounds, share) * ((low <= edge) & (edge <= high))).sum(axis=1).min() >= 0.92


def test_in_a_long_run_it_is_the_plain_normal_interval():
    assert mean_interval(0, 10**8, 10**8, within=(-10, 10)) == pytest.approx((-1.96e-4, 1.96e-4), rel=1e-3)


def test_a_run_and_a_change_allow_for_a_score_that_has_not_come_up():
    rich = t21.preset("classic", natural_pays=10)
    run = t21.simulate(rich, rounds=20, rng=9)
    assert run.payoffs.index.max() == 1 and run.interval()[1] > run.edge + 1
    table = t21.compare(["classic", rich], rounds=20, rng=9, baseline=0)
    assert table.edge_change[1] == 0 and table.edge_change_high[1] > t21.solve(rich).edge - t21.solve("classic").edge


def test_wilsons_interval():
    assert rate_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_an_interval_always_has_width():
    always_wins = t21.preset("classic", charlie=2, naturals="none")
    run = t21.simulate(always_wins, rounds=3, rng=1)
    assert run.win == 1 and run.interval("win")[0] < 0.5 and run.interval("edge")[0] < 0
    assert t21.simulate(always_wins, rounds=1000, rng=1).interval("loss") == pytest.approx((0, 0.0038), abs=1e-4)
