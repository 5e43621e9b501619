"""Each chart shows its table's figures, fits its words, and leaves matplotlib as it was."""

import io
import logging
import os
import pickle
import re
import warnings
from functools import cache, partial
from itertools import combinations, groupby
from pathlib import Path

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import twentyone as t21
from twentyone import charts
from twentyone.charts import _text
from twentyone.charts._text import width, wrap
from twentyone.texts import speaking

mpl.use("agg")
# Older matplotlib calls pyparsing in a deprecated way.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning", "ignore::DeprecationWarning")
needs_font = pytest.mark.skipif(
    not _text.chinese_font() and not os.environ.get("CI"), reason="no font with Chinese is installed"
)
LANGUAGES = ["en", pytest.param("zh", marks=needs_font)]

SMALL = t21.preset("classic", target=12, dealer_stops_at=9)
GAMES = ["classic", SMALL]
TWO = [t21.stand_at(8), t21.stand_at(10)]
MAKERS = {
    "ahead": lambda: t21.ahead("ten_and_a_half", rounds=[1, 100, 1000]),
    "outcomes": lambda: t21.compare(GAMES, rounds=500, rng=1),
    "edges": lambda: t21.compare(GAMES, TWO, rounds=500, rng=1, baseline=0),
    "sweep": lambda: t21.sweep(SMALL, {"dealer_stops_at": [8, 9, 10], "decks": [2, None]}, method="exact"),
    "attribution": lambda: t21.attribute(SMALL, {"dealer_stops_at": 7, "equal_totals": "dealer"}),
    "fairness": lambda: t21.fairest(SMALL, {"dealer_stops_at": [7, 8, 9], "max_cards": [3, None]}),
    "convergence": lambda: t21.record("classic", rounds=400, rng=1),
    "totals": lambda: t21.record("classic", rounds=400, rng=1),
    "review": lambda: t21.review(t21.record(SMALL, TWO[0], rounds=40, rng=1).assign(player=["left", "right"] * 20)),
}
QUESTIONS = dict.fromkeys(["chances", "tree"], lambda: t21.chances("classic", "outcome", given="player_bust"))
QUESTIONS["progress"] = lambda: pd.DataFrame({"exercise": ["1.1", "1.2"], "status": ["right", "not run"]})


@cache
def table_for(chart):
    return (MAKERS | QUESTIONS)[chart]()


def draw(chart, **options):
    given = [] if chart == "axes" else [SMALL] if chart == "strategy" else [table_for(chart)]
    return getattr(charts, chart)(*given, **options)


def texts(ax):
    """All the text that is really drawn in a figure."""
    ax.figure.draw_without_rendering()
    return [text for each in ax.figure.axes for text in texts_on(each)]


def texts_on(ax):
    found = [*ax.texts, ax.title, ax.xaxis.label, ax.yaxis.label]
    for axis, (low, high) in (ax.xaxis, sorted(ax.get_xlim())), (ax.yaxis, sorted(ax.get_ylim())):
        ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
        found += [label for place, label in ticks if low <= place <= high]
    found += ax.get_legend().get_texts() if ax.get_legend() else []
    return [text for text in found if text.get_text().strip()]


def words(ax):
    return [text.get_text() for text in texts(ax)]


def assert_legible(ax):
    boxes = [(text.get_text(), Text.get_window_extent(text).padded(-1)) for text in texts(ax)]
    assert [text for text, box in boxes if ax.figure.bbox.count_contains(box.corners()) < 4] == []
    assert [(one, other) for (one, a), (other, b) in combinations(boxes, 2) if a.overlaps(b)] == []


def class_of(names):
    luck = np.linspace(-0.4, 0.4, len(names))
    table = pd.DataFrame({"player": names, "edge": luck - 0.1, "best": 0.1, "mistakes": -0.2, "luck": luck})
    return table.assign(rounds=range(100, 100 + len(names)), edge_low=luck - 0.4, edge_high=luck + 0.3)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.long
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("chart", charts.__all__)
def test_every_chart_is_legible_and_changes_no_setting(chart, language, caplog):
    plt.close(plt.figure())  # pyplot settles on its backend
    draw(chart, language=language)  # and whatever loads on first use has loaded
    before = dict(mpl.rcParams), list(warnings.filters), pickle.dumps(np.random.get_state())  # noqa: NPY002
    with caplog.at_level(logging.WARNING):
        ax = draw(chart, language=language)
        assert_legible(ax)  # a missing glyph, the minus sign's too, would be a warning and so an error
    assert caplog.records == []
    assert (dict(mpl.rcParams), list(warnings.filters), pickle.dumps(np.random.get_state())) == before  # noqa: NPY002
    assert chart == "axes" or ax.get_title().isascii() == (language == "en")
    code = "[_=]" if language == "en" else "^(?!left|right).*[a-z]"
    assert [text.get_text() for text in texts_on(ax) if re.search(code, text.get_text())] == []


@pytest.mark.long
@pytest.mark.parametrize("chart", charts.__all__)
def test_a_chart_draws_on_given_axes_with_a_title_as_typed(chart):
    _, (other, ax) = plt.subplots(2, figsize=(10, 12), layout="constrained")
    assert draw(chart, ax=ax, title=r"$5 or \bad{ $6") is ax
    assert r"$5 or \bad{ $6" in words(ax)
    assert len(plt.get_fignums()) == 1
    assert not other.has_data()


@pytest.mark.long
@pytest.mark.parametrize("chart", MAKERS)
def test_a_table_read_back_from_csv_draws_the_same(chart):
    again = pd.read_csv(io.StringIO(table_for(chart).to_csv()))
    assert words(getattr(charts, chart)(again)) == words(draw(chart))


@pytest.mark.parametrize(
    ("chart", "wrong", "maker"),
    [
        ("ahead", "edges", "ahead"),
        ("outcomes", "totals", "compare"),
        ("edges", "attribution", "compare"),
        ("sweep", "edges", "sweep"),
        ("attribution", "edges", "attribute"),
        ("fairness", "sweep", "fairest"),
        ("convergence", "edges", "record"),
        ("totals", "review", "record"),
        ("review", "totals", "review"),
    ],
)
def test_the_wrong_table_is_told_what_makes_the_right_one(chart, wrong, maker):
    function = getattr(charts, chart)
    with pytest.raises(ValueError, match=f"t21.{maker}"):
        function(table_for(wrong))
    with pytest.raises(TypeError, match=f"t21.{maker}"):
        function(t21.solve(SMALL))
    with pytest.raises(ValueError, match="no rows"):
        function(table_for(chart).head(0))
    assert plt.get_fignums() == []


@pytest.mark.parametrize("chart", MAKERS)
def test_one_row_is_enough(chart):
    assert_legible(getattr(charts, chart)(table_for(chart).head(1)))


@pytest.mark.parametrize(
    ("call", "cure"),
    [
        (lambda: draw("edges", measure="wins"), "Did you mean 'win'"),
        (lambda: charts.edges(table_for("outcomes"), measure="edge_change"), "baseline=0"),
        (lambda: charts.edges(table_for("edges").assign(edge="n/a")), "must have a number"),
        (lambda: charts.review(class_of(range(201))), "room for 200"),
        (lambda: draw("outcomes", exact=table_for("outcomes")), "was simulated"),
        (lambda: draw("outcomes", exact=t21.compare("classic", method="exact")), "no row for classic .target=12"),
        (lambda: draw("convergence", exact="0.1"), "t21.solve"),
        (lambda: draw("totals", ax=plt.figure()), "one matplotlib Axes"),
        (lambda: draw("totals", language="fr"), "'zh' for Chinese"),
        (lambda: charts.sweep(t21.sweep(SMALL, {"decks": [1, 2], "face": [1, 2]}, TWO, rounds=9)), "one strategy"),
        (lambda: charts.sweep(t21.sweep(SMALL, {n: [1, 2] for n in ["decks", "face", "ace"]}, rounds=9)), "two swept"),
    ],
)
def test_bad_input_is_told_the_cure(call, cure):
    with pytest.raises((ValueError, TypeError), match=cure):
        call()


def test_outcomes_shows_rates_intervals_and_exact_marks_in_any_order():
    table, exact = table_for("outcomes"), t21.compare(GAMES, method="exact")
    ax = charts.outcomes(table, exact=exact[::-1])
    marks = [line.get_xdata() for line in ax.lines if line.get_marker() == "D"]
    for number, outcome in enumerate(["win", "tie", "loss"]):
        assert [bar.get_width() for bar in ax.patches[2 * number :][:2]] == pytest.approx(table[outcome].tolist())
        whiskers = np.array(ax.collections[number].get_segments())[:, :, 0]
        assert whiskers == pytest.approx(table[[f"{outcome}_low", f"{outcome}_high"]].to_numpy())
        assert marks[number] == pytest.approx(exact[outcome].tolist())
        assert f"{outcome} {table[outcome][0]:.1%}" in words(ax)


THREE_RULES = {"dealer_stops_at": [15, 17], "jokers": [0, 2], "face": [1, 10]}


@pytest.mark.parametrize("language", LANGUAGES)
def test_eight_games_are_a_slide_with_their_settings_in_columns(language):
    table = t21.sweep("face_one", THREE_RULES, t21.stand_at(17), rounds=2_000, rng=1)
    ax = charts.outcomes(table, exact=table.assign(rounds=None), language=language)
    assert_legible(ax)
    assert np.divide(*ax.figure.get_size_inches()) == pytest.approx(16 / 9)
    assert [bar.get_width() for bar in ax.patches] == pytest.approx(table[["win", "tie", "loss"]].T.to_numpy().ravel())
    cells = [text for text in ax.texts if text.get_text().isdigit()]
    assert min(text.get_size() for text in cells) >= 14
    columns = groupby(cells, lambda text: round(Text.get_window_extent(text).intervalx.mean() / 10))
    assert [[(int(text.get_text()), text.xy[1]) for text in column] for _, column in columns] == [
        [(15, 1.5), (17, 5.5)],
        [(0, 0.5), (2, 2.5), (0, 4.5), (2, 6.5)],
        list(zip([1, 10] * 4, range(8), strict=True)),
    ]
    assert language == "zh" or any(text.startswith("Other rules: Face-one game · ") for text in words(ax))


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "grid", "strategies"),
    [
        ("joker", {"face": [1]}, TWO[:1]),
        (GAMES, {"both_bust": ["tie", "closest"], "decks": [1, None]}, TWO),
        ({"mine": SMALL}, {"dealer_stops_at": range(1, 13), "jokers": [0, 1, 2]}, TWO[:1]),
        ("joker", THREE_RULES | {"face": [1, (11, 12, 13)], "decks": [1, 2], "ace": [1, (1, 11)]}, TWO[:1]),
    ],
)
def test_the_outcomes_of_any_sweep_can_be_read_also_from_a_file(rules, grid, strategies):
    table = t21.sweep(rules, grid, strategies, rounds=50, rng=1)
    assert_legible(ax := charts.outcomes(table))
    assert words(ax) == words(charts.outcomes(pd.read_csv(io.StringIO(table.to_csv()))))
    assert not any("…" in text for text in words(ax))


def test_a_sweep_joined_to_another_study_has_each_row_named():
    table = pd.concat([t21.sweep("classic", {"decks": [2]}, rounds=9), t21.compare("joker", rounds=9)])
    assert [each.get_text()[:10] for each in charts.outcomes(table).get_yticklabels()] == ["Classic bl", "Joker game"]


@pytest.mark.long
@pytest.mark.parametrize("chart", charts.__all__)
def test_every_word_stands_out_on_a_dark_figure(chart):
    with plt.style.context("dark_background"):
        ax = draw(chart, ax=plt.subplots(figsize=(9, 6), layout="constrained")[1], title="A title")
        ax.figure.canvas.draw()
        light = np.asarray(ax.figure.canvas.buffer_rgba())[::-1, :, :3].mean(axis=2)
        for text in texts(ax):
            (left, low), (right, high) = Text.get_window_extent(text).get_points().astype(int)
            assert np.ptp(light[low:high, left:right]) > 80, text


@pytest.mark.parametrize("chart", [charts.totals, charts.convergence])
def test_a_sample_draws_as_its_log_does(chart):
    rounds, log = (way("pontoon", rounds=500, rng=1) for way in (t21.sample, t21.record))
    assert words(chart(rounds)) == words(chart(log))


@pytest.mark.parametrize("measure", ["edge", "edge_change", "dealer_bust"])
def test_edges_shows_any_measure(measure):
    ax = draw("edges", measure=measure)
    assert [bar.get_width() for bar in ax.patches] == pytest.approx(table_for("edges")[measure].tolist())


@pytest.mark.parametrize("chart", [charts.outcomes, charts.edges])
def test_thirty_long_labels_fit_whole(chart):
    long = "classic (target=23, dealer_shows=0, dealer_stops_at=17, both_bust='closest', min_stand={})"
    table = table_for("outcomes").iloc[[0, 1] * 15].assign(rules=[long.format(n) for n in range(30)])
    ax = chart(table, title="A title that is much too long for one line of this chart, and so must take two of them")
    assert_legible(ax)
    assert [label.get_text().replace("\n", " ") for label in ax.get_yticklabels()] == table["rules"].tolist()


def test_a_sweep_of_one_field_has_a_line_for_each_strategy():
    table = t21.sweep(SMALL, {"jokers": [2], "dealer_stops_at": [10, 7, 8]}, TWO, method="exact")
    ax = charts.sweep(table, measure="win")
    for line, (_, rows) in zip(ax.lines, table.groupby("strategy", sort=False), strict=True):
        assert line.get_xydata().tolist() == sorted(rows[["dealer_stops_at", "win"]].to_numpy().tolist())
    assert any("Jokers in a pack: 2" in text for text in words(ax))


@pytest.mark.parametrize(
    ("grid", "name", "labels"),
    [
        ({"ace": [(1, 11), 1]}, "An ace counts", ["1", "1 or 11"]),
        ({"values": [{}, {"K": 0}]}, "Other card values", ["as usual", "K → 0"]),
        ({"values.K": [1.5, 0, 0.5]}, "K counts", ["0", "½", "1½"]),
        ({"dealer_hits_soft": [False, True]}, "Dealer draws on if soft", ["no", "yes"]),
        (
            {"specials": [[{"name": "x", "cards": 3, "pays": pays}] for pays in (1, 2)]},
            "Special hands",
            ["x (“x”, your win: 1)", "x (“x”, your win: 2)"],
        ),
    ],
)
def test_a_sweep_names_its_values(grid, name, labels):
    ax = charts.sweep(t21.sweep(SMALL, grid, t21.stand_at(9), rounds=50, rng=1))
    assert (ax.get_xlabel(), [label.get_text() for label in ax.get_xticklabels()]) == (name, labels)


STOPS = {"dealer_stops_at": [8, 9, 10]}
OTHER = t21.preset("face_one", target=12, dealer_stops_at=9)
SIMULATE = {"strategies": TWO[0], "rounds": 200, "rng": 1}


@pytest.mark.long
@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ({}, {"rules": OTHER}, ["Classic blackjack (Bust above: 12)", "Face-one game (Bust above: 12)"]),
        ({}, {"rules": OTHER, "grid": {"dealer_stops_at": [11, 12]}}, ["Classic", "Face-one"]),
        ({}, {"shuffle": t21.swap_shuffle(3)}, ["fair shuffle", "swap_shuffle(3)"]),
        ({}, {"method": "exact"}, ["200 rounds", "exact"]),
        ({}, {"rng": 2}, ["seed 1", "seed 2"]),
        ({"baseline": 0}, {"baseline": 2}, ["baseline", "baseline"]),
    ],
)
def test_joined_sweeps_have_a_line_each_and_their_bars_say_how_they_differ(first, second, names):
    parts = [t21.sweep(**{"rules": SMALL, "grid": STOPS} | SIMULATE | each) for each in (first, second)]
    table, measure = pd.concat(parts), "edge_change" if first else "edge"
    ax = charts.sweep(pd.read_csv(io.StringIO(table.to_csv())), measure=measure)
    for line, part in zip(ax.lines, parts, strict=False):
        assert line.get_xydata() == pytest.approx(part[["dealer_stops_at", measure]].to_numpy())
    key = [text.get_text() for text in ax.get_legend().get_texts()][:2]
    assert key[0] != key[1] and all(map(str.startswith, key, names))
    bars = words(charts.edges(table, measure=measure))
    assert "rules" in second or all(any(text.endswith(name) for text in bars) for name in key)


@pytest.mark.parametrize(
    ("rules", "grid"),
    [
        ("face_one", {"face": [1, 10, (11, 12, 13)]}),
        ("joker", {"jokers": [0, 2]}),
        ("classic", {"pack.10": [0, 4, 8]}),
        ("classic", {"values.K": [0.5, 10]}),
        ("pontoon", {"specials.0.pays": [1, 2, 3]}),
    ],
)
def test_one_sweep_is_one_line(rules, grid):
    table = t21.sweep(rules, grid, **SIMULATE)
    assert len(charts.sweep(table, measure="win").lines) == 1
    assert len(charts.sweep(pd.concat([table[:-1], table[1:], table]), measure="win").lines) == 1


def test_a_column_of_ones_own_can_tell_sweeps_apart():
    parts = {name: t21.sweep(rules, STOPS, **SIMULATE) for name, rules in [("one", SMALL), ("other", OTHER)]}
    assert {"one", "other"} <= set(words(charts.sweep(pd.concat(parts, names=["mine"]).reset_index(level=0))))


@pytest.mark.parametrize(
    ("chart", "parts"),
    [
        ("sweep", lambda: [t21.sweep(rules, STOPS | {"decks": [1, 2]}, **SIMULATE) for rules in (SMALL, OTHER)]),
        ("sweep", lambda: [t21.sweep(SMALL, grid, **SIMULATE) for grid in (STOPS, {"decks": [1, 2]})]),
        ("sweep", lambda: [t21.sweep(SMALL, STOPS, {"mine": each}, method="exact") for each in TWO]),
        ("attribution", lambda: [table_for("attribution")[1:], t21.attribute(OTHER, {"decks": 2})]),
        ("attribution", lambda: [table_for("attribution"), t21.attribute(SMALL, {"decks": 2})]),
    ],
)
def test_studies_that_a_chart_cannot_tell_apart_are_refused(chart, parts):
    with pytest.raises(ValueError, match="Draw each of them by itself"):
        getattr(charts, chart)(pd.concat(parts()))


def test_the_other_charts_of_joined_tables_show_what_differs():
    ranking = pd.concat([t21.fairest(rules, STOPS) for rules in (SMALL, OTHER)])
    assert all(any(text.startswith(game) for text in words(charts.fairness(ranking))) for game in ("Classic", "Face"))
    alike = pd.concat([t21.ahead(SMALL, each, rounds=range(1, 10)).assign(strategy="mine") for each in TWO])
    assert len(charts.ahead(alike).containers[0]) == len(alike)  # bars, and not one curve
    log = pd.concat([t21.record(SMALL, rounds=9, rng=1, shuffle=each) for each in (None, t21.swap_shuffle(3))])
    assert "2 shuffles together · 18 rounds" in " · ".join(words(charts.totals(log)))
    assert charts.convergence(log).lines[0].get_xdata()[-1] == 18  # one seed, but other deals


def test_a_heat_map_is_centred_on_zero():
    [cells] = draw("sweep").collections
    edges = table_for("sweep")["edge"]
    assert cells.get_clim() == (-edges.abs().max(), edges.abs().max())
    assert cells.get_array().T.ravel().tolist() == edges.tolist()


def test_the_waterfall_runs_from_the_old_edge_to_the_new():
    before, after, *bars = draw("attribution").patches
    assert before.get_width() == pytest.approx(t21.solve(SMALL).edge)
    assert after.get_width() == pytest.approx(t21.solve(SMALL.replace(dealer_stops_at=7, equal_totals="dealer")).edge)
    assert bars[0].get_x() == pytest.approx(before.get_width())
    assert bars[1].get_x() + bars[1].get_width() == pytest.approx(after.get_width())
    assert [bar.get_width() for bar in bars[2:]] == pytest.approx(table_for("attribution")["alone"].tolist())


def test_the_waterfall_can_start_from_a_name_of_ones_own():
    assert draw("attribution", start="plain").get_yticklabels()[0].get_text() == "plain"


def test_fairness_stars_the_fairest_however_the_table_is_sorted():
    table = table_for("fairness")
    ax = charts.fairness(table[::-1])
    assert ax.lines[0].get_xydata().tolist() == [[table["edge"][0], table["skill"][0]]]
    assert len(ax.collections[0].get_offsets()) == len(table)


def test_fairness_marks_and_names_the_games_that_no_other_beats():
    edge, skill = [0.01, -0.01, 0.02, -0.03, 0.03, 0.05, 0.01], [0.1, 0.1, 0.05, 0.2, 0.15, 0.2, 0.1]
    ax = charts.fairness(pd.DataFrame({"target": range(31, 38), "win": 0.5, "edge": edge, "skill": skill}))
    assert ax.lines[1].get_xydata().tolist() == [[0.01, 0.1], [-0.01, 0.1], [-0.03, 0.2], [0.01, 0.1]]
    pointed = {text.get_text(): text.xy for text in ax.texts if getattr(text, "arrow_patch", None)}
    assert [pointed[number] for number in "123"] == [(0.01, 0.1), (-0.01, 0.1), (-0.03, 0.2)]
    said = [text.get_text() for text in ax.texts]
    assert said[said.index("Bust above") + 1 :][:6] == ["31", "32", "34", "33", "35", "36"] and "1 (+1)" in said


@pytest.mark.parametrize("measure", ["edge", "skill", "stand_at", "cards"])
def test_a_sweep_chart_draws_the_columns_of_fairest(measure):
    table = table_for("fairness")
    assert sorted(charts.sweep(table, measure=measure).collections[0].get_array().ravel()) == sorted(table[measure])
    ax = charts.sweep(some := table[table["max_cards"] == 3], measure=measure)
    assert ax.lines[0].get_xydata().tolist() == sorted(some[["dealer_stops_at", measure]].to_numpy().tolist())
    assert any("%" in text for text in words(ax)) == (measure in ("edge", "skill"))


@pytest.mark.long
def test_a_sweep_of_labelled_games_has_their_labels_and_an_equilibrium_no_95_percent_interval():
    games = {"sette_e_mezzo": "sette_e_mezzo", "short": t21.preset("sette_e_mezzo", max_cards=3)}
    ax = charts.sweep(t21.sweep(games, {"player_hides": [0, 1]}, method="equilibrium"))
    assert [text.get_text() for text in ax.get_legend().get_texts()] == list(games)
    assert any("proved to within" in text for text in words(ax))


def last_band(ax):
    corners = ax.collections[0].get_paths()[0].vertices
    ends = corners[corners[:, 0] == corners[:, 0].max(), 1]
    return ends.min(), ends.max()


@pytest.mark.parametrize("measure", ["win", "tie", "loss", "edge", "player_bust", "dealer_bust"])
def test_convergence_ends_on_what_simulate_reports(measure):
    run, odds = t21.simulate("classic", rounds=400, rng=1), t21.solve("classic")
    ax = draw("convergence", measure=measure, exact=odds)
    estimate, exact = ax.lines
    assert estimate.get_xydata()[-1] == pytest.approx([400, getattr(run, measure)])
    assert last_band(ax) == pytest.approx(run.interval(measure))
    assert exact.get_ydata()[0] == getattr(odds, measure)


def test_the_band_keeps_to_scores_that_can_happen():
    log = table_for("convergence")
    assert last_band(charts.convergence(log[log["outcome"] == "loss"].head(2)))[0] == -1


def test_a_class_on_the_same_deals_does_not_narrow_the_band():
    log = pd.concat([table_for("convergence")] * 10)
    alone = last_band(draw("convergence"))
    assert last_band(charts.convergence(log)) == pytest.approx(alone)
    assert last_band(charts.convergence(log.assign(seed=None, deal=log["round"]))) == pytest.approx(alone)
    assert last_band(charts.convergence(log.assign(seed=None))) == pytest.approx(alone)  # known by their cards
    assert np.ptp(last_band(charts.convergence(log.drop(columns=["seed", "deck"])))) < np.ptp(alone) / 3


def test_totals_judges_each_row_by_its_own_rules():
    log = pd.concat([t21.record(game, rounds=300, rng=1) for game in GAMES])
    runs = [t21.simulate(game, rounds=300, rng=1) for game in GAMES]
    player, player_bust, dealer, dealer_bust = (bars.datavalues for bars in charts.totals(log).containers)
    assert player_bust[0] == pytest.approx(np.mean([run.player_bust for run in runs]))
    assert dealer_bust[0] == pytest.approx(np.mean([run.dealer_bust for run in runs]))
    assert [player.sum() + player_bust[0], dealer.sum() + dealer_bust[0]] == pytest.approx([1, 1])


def test_totals_with_every_hand_bust():
    ax = charts.totals(table_for("totals").assign(player_total=25, dealer_total=22))
    assert [label.get_text() for label in ax.get_xticklabels()] == ["bust"]


def test_review_stacks_the_parts_on_each_side_of_zero():
    ax = charts.review(class_of(["unlucky", "lucky"]))
    spans = np.array([[(bar.get_x(), bar.get_x() + bar.get_width()) for bar in bars] for bars in ax.containers])
    assert [label.get_text() for label in ax.get_yticklabels()] == ["lucky", "unlucky"]
    assert spans == pytest.approx(np.array([[(0, 0.1)] * 2, [(0, -0.2)] * 2, [(0.1, 0.5), (-0.2, -0.6)]]))


@pytest.mark.long
def test_a_class_of_fifty_fits_a_720p_projector_with_intervals_and_counts():
    table = class_of([f"Player number {n}" for n in range(50)])
    ax = charts.review(table)
    assert ax.figure.bbox.width <= 1280 and ax.figure.bbox.height <= 720
    assert_legible(ax)
    assert min(text.get_fontsize() for text in texts(ax)) >= 9.5
    assert {*table["player"], *map(str, table["rounds"])} <= set(words(ax))
    intervals = np.concatenate([column.collections[0].get_segments() for column in ax.figure.axes])[:, :, 0]
    assert intervals == pytest.approx(table[["edge_low", "edge_high"]].to_numpy()[::-1])
    assert ax.get_xlim() == ax.figure.axes[1].get_xlim()
    assert ax.get_xlim()[0] < intervals.min() < intervals.max() < ax.get_xlim()[1]


@pytest.mark.long
@pytest.mark.parametrize(
    "four",
    [
        ("outcomes", "edges", "sweep", "attribution"),
        ("fairness", "convergence", "totals", "review"),
        ("ahead", "strategy", "edges", "totals"),
    ],
)
def test_four_charts_can_be_read_in_a_figure_for_a_paper(four):
    with mpl.rc_context({"font.size": 8}):
        _, grid = plt.subplots(2, 2, figsize=(7, 5), layout="constrained")
        for chart, ax in zip(four, grid.flat, strict=True):
            draw(chart, ax=ax)
        assert_legible(ax)
    assert all(5 <= text.get_fontsize() <= 9.6 for text in texts(ax))
    assert all(ax.bbox.width > 100 and ax.bbox.height > 80 for ax in grid.flat)


def test_each_size_follows_its_own_setting():
    sizes = {"axes.titlesize": 21, "axes.labelsize": 7, "xtick.labelsize": 9, "legend.fontsize": "x-small"}
    with mpl.rc_context(sizes | {"figure.figsize": (8, 5)}):
        ax = draw("totals")
    found = ax.title, ax.xaxis.label, ax.get_xticklabels()[0], ax.get_legend().get_texts()[0]
    assert [text.get_fontsize() for text in found] == pytest.approx([21, 7, 9, 6.94])
    assert ax.figure.get_size_inches().tolist() == [8, 5]


def test_an_empty_title_leaves_no_subtitle():
    assert_legible(draw("ahead", title=""))
    with_title, without = (set(words(draw("totals", title=title))) for title in (None, ""))
    assert with_title - without == {"The totals that hands end on", "Rules: Classic blackjack · 400 rounds"}


def test_games_are_named_in_words_and_a_users_label_as_typed():
    table = pd.concat([t21.compare(games, rounds=9) for games in (["classic"], {"joker": SMALL, "my_game": SMALL})])
    assert [label.get_text() for label in charts.edges(table).get_yticklabels()] == [
        "Classic blackjack",
        "joker",
        "my_game",
    ]


def part_exact(make):
    """A table whose last row alone is simulated."""
    exact, simulated = make(method="exact"), make(rounds=500, rng=1)
    return pd.concat([exact[:-1].assign(method="exact"), simulated[-1:].assign(method="simulate")])


@pytest.mark.long
@pytest.mark.parametrize("grid", [{"decks": [1, 2]}, {"decks": [1, 2], "ace": [1, 2]}])
def test_estimates_among_exact_figures_are_marked(grid):
    table = part_exact(partial(t21.sweep, SMALL, grid))
    for chart, marked in (charts.sweep, 1), (charts.edges, 1), (charts.outcomes, 3):
        found = [text for text in words(chart(table)) if "≈" in text]
        assert len(found) == marked + 1
        assert "≈ marks an estimate from 500 rounds" in found[-1]


@pytest.mark.parametrize("more", [{}, {"equal_totals": ["tie", "dealer"]}])
def test_near_best_continues_the_line_or_the_map_of_best(more):
    table = part_exact(partial(t21.sweep, SMALL, {"decks": [1, 2]} | more))
    ax = charts.sweep(table.assign(strategy=np.where(table["method"] == "exact", "best", "near_best")))
    assert "Near-best play stands in" in " ".join(words(ax))
    assert more or ax.lines[0].get_ydata().tolist() == table["edge"].tolist()


def test_a_change_from_a_simulated_baseline_is_an_estimate():
    table = t21.compare([t21.Rules(decks=8, target=100), SMALL], t21.stand_at(9), method="auto", rounds=99, baseline=0)
    assert table["method"].tolist() == ["simulate", "exact"]
    assert sum(text.startswith(("≈+", "≈−")) for text in words(charts.edges(table, measure="edge_change"))) == 2


def test_a_table_with_no_strategy_and_only_the_edges_interval():
    columns = ["rules", "method", "win", "tie", "loss", "edge", "edge_low", "edge_high"]
    table = part_exact(partial(t21.compare, GAMES))[columns]
    assert {f"win {table['win'][0]:.1%}", f"win ≈{table['win'][1]:.1%}"} <= set(words(charts.outcomes(table)))
    assert "≈ marks an estimate" in words(charts.edges(table[1:], measure="win"))
    [whisker] = charts.edges(table).collections[0].get_segments()
    assert whisker[:, 0] == pytest.approx([table["edge_low"][1], table["edge_high"][1]])


def test_half_points_and_large_scores():
    log = t21.record("ten_and_a_half", rounds=2000, rng=1)
    ax = charts.totals(log)
    place = ax.get_xticks()[[label.get_text() for label in ax.get_xticklabels()].index("10½")]
    [bar] = [bar for bar in ax.containers[0] if abs(bar.get_center()[0] - place) < 0.5]
    assert bar.get_height() == (log["player_total"] == 10.5).mean() > 0
    assert ax.containers[1][0].get_height() == (log["player_total"] > 10.5).mean()
    low, _ = last_band(charts.convergence(pd.concat([log[log["payoff"] == score].head(1) for score in (-3, -2, 2)])))
    assert -5 <= low < -1.5
    assert {"½", "6", "10½"} <= set(words(charts.strategy("ten_and_a_half")))


def test_ahead_stacks_its_chances_and_always_gives_the_answer():
    table = table_for("ahead")
    ax = draw("ahead")
    assert (
        pytest.approx(table[["ahead", "level", "behind"]].to_numpy())
        == np.array([bars.datavalues for bars in ax.containers]).T
    )
    assert {f"{table['ahead'][1]:.1%}", f"← {table['ahead'][2]:.1%}", "−2 to +3"} <= set(words(ax))
    both = pd.concat([table, t21.ahead("classic", rounds=100)])
    assert "Classic blackjack\n100 rounds" in words(charts.ahead(both))


def test_ahead_draws_many_numbers_of_rounds_as_a_curve():
    table = t21.ahead("classic", rounds=range(300, 0, -1))
    ax = charts.ahead(table)
    assert_legible(ax)
    assert last_band(ax) == (0, table["ahead"][0])


@pytest.mark.long
@needs_font
def test_sixty_names_stay_text():
    odd = ["=1+1", "<b>", "$x$", r"$\bad{$", "_hidden", "第三组"]
    ax = charts.review(class_of([*odd, None, *range(53)]), language="en")
    assert_legible(ax)
    assert {*odd, "(no name)"} <= set(words(ax))


@needs_font
def test_the_default_language_is_the_kits():
    with speaking("zh"):
        assert "爆牌" in words(draw("totals"))


@needs_font
@pytest.mark.parametrize("own_figure", [False, True])
def test_chinese_added_later_gets_the_font(own_figure):
    ax = charts.axes(ax=plt.subplots(layout="constrained")[1] if own_figure else None)
    ax.bar(["胜", "负"], [1, -1], label="玩家")
    ax.legend(title="图例")
    ax.text(0, 0.5, "庄家")
    ax.figure.suptitle("总标题")
    for kind in "png", "svg":
        ax.figure.savefig(io.BytesIO(), format=kind, bbox_inches="tight")
    assert all(_text.chinese_font() in text.get_fontfamily() for text in ax.figure.findobj(Text) if text.get_text())


def install_only(monkeypatch, paths):
    monkeypatch.setattr(mpl.font_manager, "findSystemFonts", lambda: list(map(str, paths)))
    for name in "_installed", "font_with", "_say_once_what_to_install":
        monkeypatch.setattr(_text, name, cache(getattr(_text, name).__wrapped__))


def system_font(name):
    found = [path for path in mpl.font_manager.findSystemFonts() if Path(path).name == name]
    return found[0] if found else pytest.skip(f"{name} is not installed")


def test_noto_is_used_in_its_simplified_chinese_face(monkeypatch):
    install_only(monkeypatch, [system_font("NotoSansCJK-Regular.ttc")])
    [name] = [text for text in texts(charts.review(class_of(["刘䶮"]))) if text.get_text() == "刘䶮"]
    face = mpl.font_manager.get_font(mpl.font_manager.findfont(name.get_fontfamily()[1]))
    assert face.family_name == "Noto Sans CJK SC"


def test_a_rare_character_comes_from_a_font_behind_the_first(monkeypatch):
    install_only(monkeypatch, [system_font("wqy-microhei.ttc"), system_font("NotoSerifCJK-Regular.ttc")])
    ax = charts.review(class_of(["刘䶮"]))
    ax.figure.canvas.draw()  # a box would be a warning, and so an error
    first, behind = ax.get_yticklabels()[0].get_fontfamily()[1:]
    assert first == "WenQuanYi Micro Hei" and behind.startswith("Noto Serif")


def test_without_a_font_labels_are_english_and_one_message_says_what_to_install(monkeypatch, tmp_path):
    broken = tmp_path / "broken.ttf"
    broken.write_bytes(b"not a font")
    latin = Path(mpl.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    install_only(monkeypatch, [broken, latin])
    with pytest.warns(UserWarning, match="Noto Sans CJK") as caught:
        assert "Who has the edge?" in words(draw("edges", language="zh"))
        assert "□□□" in words(charts.review(class_of(["第三组"]), language="zh"))
    assert sum(not issubclass(each.category, DeprecationWarning) for each in caught) == 1


@pytest.mark.parametrize("text", ["x" * 40, "several short words in a row", "abc 庄家 15 点停牌，玩家优势就会变大。"])
def test_wrapping_loses_nothing_and_keeps_to_the_room(text, monkeypatch):
    monkeypatch.setattr(_text, "chinese_font", lambda: "any")
    wrapped = wrap(text, 90, 10, most_lines=9)
    assert "".join(wrapped.split()) == "".join(text.split())
    assert width(wrapped, 10) <= 90 < width(text, 10)
