"""`method="auto"`: exact where that can be, and simulated elsewhere."""

import io
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest

import twentyone as t21
from twentyone.engine import Setup, TooLarge
from twentyone.studies import rows

GRID = {"target": [21, 100]}
START = t21.Rules(decks=8)


def test_one_large_point_costs_a_sweep_nothing():
    table = t21.sweep(START, GRID, [t21.best, t21.stand_at(17)], method="auto", rounds=2000, rng=1)
    assert table.method.tolist() == ["exact", "exact", "simulate", "simulate"]
    assert table.strategy.tolist() == ["best", "stand_at(17)", "near_best", "stand_at(17)"]
    assert table.rounds.tolist() == [pd.NA, pd.NA, 2000, 2000]
    assert table.edge_low[0] == table.edge_high[0] == t21.solve(START).edge
    for row in pd.read_csv(io.StringIO(table.to_csv())).itertuples():
        again = t21.compare(row.rules_spec, row.strategy, method=row.method, rounds=row.rounds, rng=row.seed)
        assert (again.edge[0], again.win_low[0]) == pytest.approx((row.edge, row.win_low), abs=1e-12)


def test_a_shuffle_is_simulated_and_labels_are_kept():
    shuffle = t21.swap_shuffle(9)
    table = t21.sweep(START, GRID, {"mine": t21.best}, method="auto", rounds=500, rng=1, shuffle=shuffle)
    assert set(table.method) == {"simulate"} and set(table.strategy) == {"mine"}
    assert table.strategy_spec.tolist() == ["best", "near_best"]
    assert table.edge[0] == t21.simulate(START, rounds=500, rng=1, shuffle=shuffle).edge


def test_a_random_strategy_is_simulated_but_a_broken_one_is_named():
    with pytest.warns(UserWarning, match="randomness"):
        table = t21.compare("classic", [t21.best, lambda view: random.random() < 0.5], method="auto", rounds=200)
    assert table.method.tolist() == ["exact", "simulate"]
    with pytest.raises(ValueError, match="return"):
        t21.compare("classic", lambda view: None, method="auto")


@pytest.mark.long
@pytest.mark.parametrize("baseline", [0, -1])
def test_changes_between_exact_and_simulated_rows_have_honest_intervals(monkeypatch, baseline):
    games = [t21.preset("sutton_barto", dealer_stops_at=stop, max_cards=3) for stop in (15, 16, 17)]
    truth = t21.compare(games, method="exact", baseline=baseline)

    def solve_only_the_first(rules, strategy, progress):
        if rules != games[0]:
            raise TooLarge
        return first

    first = t21.solve(games[0])
    monkeypatch.setattr(rows, "solve", solve_only_the_first)  # with an endless deck, near_best is best
    table = t21.compare(games, method="auto", rounds=2000, rng=0, baseline=baseline)

    def changes(seed):  # compare's own rows, without the time that it takes to make 300 tables
        cases = rows.solve_where_possible([Setup(game, t21.best, seed, None) for game in games], "auto", None, False)
        found = rows.rows_of(cases, 2000, baseline, None, False)
        return [[row[f"edge_change_{end}"] for row in found] for end in ("low", "high")]

    low, high = np.array([changes(seed) for seed in range(300)]).swapaxes(0, 1)
    assert (low[0].tolist(), high[0].tolist()) == (table.edge_change_low.tolist(), table.edge_change_high.tolist())
    covered = ((low <= truth.edge_change.to_numpy()) & (truth.edge_change.to_numpy() <= high)).mean(axis=0)
    assert covered[baseline] == 1
    assert np.delete(covered, baseline) == pytest.approx(0.95, abs=0.038)  # three standard errors
    own, change = (table[f"{name}_high"] - table[f"{name}_low"] for name in ("edge", "edge_change"))
    assert change[2 if baseline == 0 else 0] == pytest.approx(own[2])


@pytest.mark.slow
def test_another_process_gives_the_same_table():
    def study(executor):
        return t21.sweep(START, GRID, method="auto", rounds=2000, rng=1, baseline=1, executor=executor)

    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert study(pool).equals(study(None))
