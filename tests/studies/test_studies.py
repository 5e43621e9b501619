import io
import json
from itertools import permutations
from math import hypot

import numpy as np
import pandas as pd
import pytest
from places import TESTS

import twentyone as t21
from twentyone.engine import MEASURES, Setup
from twentyone.studies import variants as solving
from twentyone.studies.rows import Case, rows_of

THREE = {"dealer_stops_at": 15, "jokers": 2, "face": 1}
SMALL = t21.preset("classic", target=12, dealer_stops_at=9)
TINY = t21.preset("sette_e_mezzo", max_cards=3)
FIGURES = [name + end for name in MEASURES for end in ("", "_low", "_high")]


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr(solving, "run_all", lambda *given: pytest.fail("work was started"))


EXACT = json.loads((TESTS / "reference" / "exact.json").read_text(encoding="utf-8"))


def test_compare_has_a_row_for_each_pair():
    table = t21.compare(["joker", t21.Rules(jokers=1)], [t21.best, t21.stand_at(17)], rounds=2000, rng=1)
    assert list(table) == ["rules", "strategy", "rounds", *FIGURES, "rules_spec", "seed", "version"]
    assert table.rules.tolist() == ["joker"] * 2 + ["face_one (jokers=1)"] * 2
    assert table.strategy.tolist() == ["best", "stand_at(17)"] * 2
    run = t21.simulate("joker", t21.stand_at(17), rounds=2000, rng=1)
    assert (table.edge[1], table.edge_low[1], table.edge_high[1]) == (run.edge, *run.interval("edge"))


def test_exact_bounds_equal_the_figure():
    table = t21.compare({"theirs": "joker", "ours": "classic"}, method="exact", baseline=0)
    assert table.rules.tolist() == ["theirs", "ours"] and "seed" not in table
    assert (
        table.edge_low.tolist() == table.edge_high.tolist() == [t21.solve(name).edge for name in ("joker", "classic")]
    )
    assert table.edge_change_low.tolist() == table.edge_change_high.tolist() == [0, table.edge[1] - table.edge[0]]


def test_functions_of_one_name_get_different_labels():
    table = t21.compare("classic", [lambda view: True, lambda view: False], method="exact")
    assert table.strategy.tolist() == ["<lambda>", "<lambda> #2"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": []}, "rules is empty"),
        ({"method": "exakt"}, "Did you mean 'exact'"),
        ({"baseline": 2}, "number of a row, from 0 to 1"),
        ({"method": "equilibrium", "strategies": t21.stand_at(15)}, "Leave out strategies"),
        ({"method": "equilibrium", "shuffle": t21.swap_shuffle(52)}, "fair shuffle"),
        ({"method": "equilibrium", "rules": ["joker", "joker_java"]}, "joker_java: .*lockstep"),
        ({"method": "exact", "shuffle": t21.swap_shuffle(52)}, "fair shuffle"),
        ({"rules": ["joker", t21.Rules(target=100, decks=8)], "method": "exact"}, r"target=100\).*too large"),
    ],
)
def test_bad_comparisons(options, message):
    with pytest.raises(ValueError, match=message):
        t21.compare(**{"rules": ["joker", "classic"]} | options)


def test_a_paired_change_is_the_mean_of_each_rounds_change():
    games = ["classic", t21.preset("classic", dealer_stops_at=16)]
    table = t21.compare(games, rounds=200_000, rng=1, baseline=0)
    first, second = (t21.record(rules, rounds=200_000, rng=1).payoff for rules in games)
    width = table.edge_change_high[1] - table.edge_change_low[1]
    assert table.edge_change[1] == pytest.approx((second - first).mean())
    assert width == pytest.approx(2 * 1.96 * (second - first).sem(), rel=0.01)
    assert width <= 0.5 * hypot(*(table.edge_high - table.edge_low))
    assert table.loc[0, ["edge_change", "edge_change_low", "edge_change_high"]].tolist() == [0, 0, 0]


@pytest.mark.long
def test_95_percent_intervals_cover_the_exact_value_95_percent_of_the_time():
    games = [t21.preset("classic", max_cards=3, **change) for change in ({}, {"dealer_stops_at": 16}, {"jokers": 2})]
    exact = t21.compare(games, method="exact", baseline=0)
    rows = pd.DataFrame(  # compare's own rows, without the time that it takes to make 500 tables
        row
        for seed in range(500)
        for row in rows_of([Case(Setup(game, t21.best, seed, None)) for game in games], 2000, 0, None, False)
    )
    for name in [*MEASURES, "edge_change"]:
        low, high = (rows[f"{name}_{end}"].to_numpy().reshape(500, 3) for end in ("low", "high"))
        covered = (low <= exact[name].to_numpy()) & (exact[name].to_numpy() <= high)
        assert covered.mean(axis=0)[1:] == pytest.approx(0.95, abs=0.03), name  # three standard errors


def test_a_sweep_has_a_column_for_each_field():
    grid = {"decks": [1, None], "ace": ([1, 11], 1), "jokers": np.arange(1)}
    table = t21.sweep("classic", grid, [t21.best, t21.stand_at(17)], method="exact")
    assert list(table)[:5] == ["decks", "ace", "jokers", "rules", "strategy"]
    assert table.decks.tolist() == [1] * 4 + [None] * 4
    assert table.ace.tolist() == [(1, 11), (1, 11), 1, 1] * 2
    assert table.edge[7] == t21.solve(t21.preset("classic", decks=None, ace=1), t21.stand_at(17)).edge


@pytest.mark.parametrize("study", [t21.fairest, lambda *given: t21.sweep(*given, method="exact")])
@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"opening_cards": [0], "dealer_shows": [1]}, "(?s)No point.*opening_cards=0, dealer_shows=1"),
        ({"jokers": range(9, 30)}, "(?s)jokers=9.*and 11 more"),
        ({"target": range(10**12)}, "limit is 100,000"),
        ({name: range(5, 100) for name in ["target", "min_stand", "dealer_stops_at"]}, "857,375 points"),
        ({"equal_totals": "tie"}, r"write \['tie'\]"),
        ({"joker": [1]}, "Did you mean 'jokers'"),
        ({"jokers": []}, "jokers is empty"),
        (["jokers"], "not a grid"),
    ],
)
def test_a_bad_grid_is_named_before_any_work(no_work, study, grid, message):
    with pytest.raises(ValueError, match=message):
        study("face_one", grid)


@pytest.mark.parametrize("study", [t21.fairest, lambda *given: t21.sweep(*given, method="exact")])
def test_points_that_make_no_game_are_left_out_with_one_warning(study):
    with pytest.warns(UserWarning, match="2 of the grid's 6 points.*opening_cards=0, dealer_shows=1: ") as said:
        table = study(SMALL, {"opening_cards": [2, 0], "dealer_shows": [0, 1, 2]})
    assert [each.filename for each in said] == [__file__]
    assert set(zip(table.opening_cards, table.dealer_shows, strict=True)) == {(2, 0), (2, 1), (2, 2), (0, 0)}


def test_a_sweep_of_several_games():
    games, grid = [SMALL, "sette_e_mezzo"], {"jokers": [0, 1]}
    apart = pd.concat([t21.sweep(game, grid, method="exact") for game in games], ignore_index=True)
    assert t21.sweep(games, grid, method="exact").equals(apart)
    named = t21.sweep(dict(zip("ab", games, strict=True)), grid, method="exact")
    assert named.equals(apart.assign(rules=[*"aabb"]))


def test_equilibrium_rows_have_its_bounds():
    table = t21.sweep(TINY, {"player_hides": [None, 0]}, method="equilibrium", baseline=0)
    hidden, seen = (t21.equilibrium(spec) for spec in table.rules_spec)
    assert table.loc[1, ["edge_low", "edge", "edge_high", "win"]].tolist() == [seen.low, seen.edge, seen.high, seen.win]
    assert table.edge_change_low.tolist() == [0, seen.low - hidden.high]
    assert table.edge_change_high.tolist() == [0, seen.high - hidden.low] and seen.high < hidden.low
    assert set(table.strategy) == {"equilibrium"} and table.rounds.isna().all() and "seed" not in table


def test_cards_is_the_mean_number_dealt():
    for row in t21.fairest(SMALL, {"order": ["dealer_first", "player_first", "lockstep"]}).itertuples():
        dealt = t21.record(row.rules_spec, rounds=20_000, rng=1).deck.str.split().str.len()
        assert row.cards == pytest.approx(dealt.mean(), abs=4 * dealt.sem())


@pytest.mark.long
def test_shares_agree_with_the_reference_corners():
    corners = {
        frozenset(entry["changes"]): entry["best_edge"]
        for entry in EXACT
        if entry["preset"] == "classic" and all(THREE.get(name) == value for name, value in entry["changes"].items())
    }
    assert len(corners) == 8
    shares = dict.fromkeys(THREE, 0.0)
    for order in permutations(THREE):
        for place, name in enumerate(order):
            shares[name] += (corners[frozenset(order[: place + 1])] - corners[frozenset(order[:place])]) / 6
    table, start = t21.attribute("classic", THREE), corners[frozenset()]
    assert table.change.tolist() == ["dealer_stops_at=15", "jokers=2", "face=1"]
    assert table.share.tolist() == pytest.approx(list(shares.values()), abs=1e-8)
    assert table.alone.tolist() == pytest.approx([corners[frozenset([name])] - start for name in THREE], abs=1e-8)
    assert table.share.sum() == pytest.approx(corners[frozenset(THREE)] - start, abs=1e-8)


def test_changes_that_go_together():
    changes, strategy = [{"opening_cards": 2, "dealer_shows": 1}, {"face": 10}], t21.stand_at(16)
    table = t21.attribute("face_one", changes, strategy=strategy)
    end = t21.solve(t21.Rules(opening_cards=2, dealer_shows=1, face=10), strategy)
    assert table.change[0] == "opening_cards=2, dealer_shows=1"
    assert table.base_edge[0] + table.share.sum() == pytest.approx(end.edge)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"opening_cards": 2, "dealer_shows": 1}, "(?s)Group the changes.*\ndealer_shows=1: "),
        (dict(list(vars(t21.Rules()).items())[:11]), "11 changes, and the limit is 10"),
        ([{"jokers": 1}, {"jokers": 2}], "more than one change"),
        ({"jokers": 9}, "^jokers cannot be 9"),
        ({}, "not a set of changes"),
        ("jokers", "not a set of changes"),
    ],
)
def test_bad_changes_are_named_before_any_work(no_work, changes, message):
    with pytest.raises(ValueError, match=message):
        t21.attribute("face_one", changes)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "grid"), [("classic", {"dealer_stops_at": [15, 17, 16]}), ("joker_java", {"jokers": [2]})]
)
def test_fairest_ranks_by_distance_from_even_and_measures_skill(name, grid):
    table = t21.fairest(name, grid)
    assert table.edge.abs().is_monotonic_increasing
    for row in table.itertuples():
        edges = [t21.solve(row.rules_spec, t21.stand_at(total)).edge for total in range(60)]
        assert row.edge == t21.solve(row.rules_spec).edge
        assert row.skill == pytest.approx(row.edge - max(edges), abs=1e-11)
        assert edges[row.stand_at] == pytest.approx(max(edges), abs=1e-11)


def through_csv(table):
    return pd.read_csv(io.StringIO(table.to_csv(index=False)))


def test_a_saved_table_is_enough_to_run_any_row_again():
    grid, strategies = {"dealer_values": [{}, {"K": 13}], "max_cards": [None, 4]}, {"a": t21.best, "b": t21.stand_at(9)}
    table = through_csv(t21.sweep("joker", grid, strategies, rounds=3000, shuffle=t21.swap_shuffle(20)))
    for _, row in table.iterrows():
        again = t21.simulate(row.rules_spec, row.strategy_spec, rounds=row.rounds, rng=row.seed, shuffle=row.shuffle)
        assert (again.win, again.edge) == pytest.approx((row.win, row.edge), abs=1e-12)
        assert row.version == t21.__version__
    for row in through_csv(t21.attribute("classic", THREE, t21.copy_dealer)).itertuples():
        after, before = (t21.solve(spec, row.strategy).edge for spec in (row.rules_spec, row.base_spec))
        assert row.alone == pytest.approx(after - before, abs=1e-12)
