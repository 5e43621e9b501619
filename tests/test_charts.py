"""Each chart shows its table's figures, fits its words, and leaves matplotlib as it was."""

import io
import logging
import os
import pickle
import warnings
from functools import cache
from itertools import combinations
from pathlib import Path

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import twentyone as t21
from twentyone import charts
from twentyone.charts import _fonts
from twentyone.charts._words import width, wrap
from twentyone.texts import speaking

mpl.use("agg")
# Older matplotlib calls pyparsing in a deprecated way.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning", "ignore::DeprecationWarning")
needs_font = pytest.mark.skipif(
    not _fonts.chinese_font() and not os.environ.get("CI"), reason="no font with Chinese is installed"
)
LANGUAGES = ["en", pytest.param("zh", marks=needs_font)]

SMALL = t21.preset("classic", target=12, dealer_stops_at=9)
GAMES = ["classic", SMALL]
TWO = [t21.stand_at(8), t21.stand_at(10)]
MAKERS = {
    "outcomes": lambda: t21.compare(GAMES, rounds=500, rng=1),
    "edges": lambda: t21.compare(GAMES, TWO, rounds=500, rng=1, baseline=0),
    "sweep": lambda: t21.sweep(SMALL, {"dealer_stops_at": [8, 9, 10], "decks": [2, None]}, method="exact"),
    "attribution": lambda: t21.attribute(SMALL, {"dealer_stops_at": 7, "equal_totals": "dealer"}),
    "fairness": lambda: t21.fairest(SMALL, {"dealer_stops_at": [7, 8, 9], "max_cards": [3, None]}),
    "convergence": lambda: t21.record("classic", rounds=400, rng=1),
    "totals": lambda: t21.record("classic", rounds=400, rng=1),
    "review": lambda: t21.review(t21.record(SMALL, TWO[0], rounds=40, rng=1).assign(player=["left", "right"] * 20)),
}


@cache
def table_for(chart):
    return MAKERS[chart]()


def draw(chart, **options):
    given = [] if chart == "axes" else ["classic"] if chart == "strategy" else [table_for(chart)]
    return getattr(charts, chart)(*given, **options)


def texts(ax):
    """All the text that is really drawn."""
    ax.figure.canvas.draw()
    found = [*ax.texts, ax.title, ax.xaxis.label, ax.yaxis.label]
    for axis, (low, high) in (ax.xaxis, sorted(ax.get_xlim())), (ax.yaxis, sorted(ax.get_ylim())):
        ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
        found += [label for place, label in ticks if low <= place <= high]
    found += ax.get_legend().get_texts() if ax.get_legend() else []
    return [text for text in found if text.get_text()]


def words(ax):
    return [text.get_text() for text in texts(ax)]


def assert_legible(ax):
    boxes = [(text.get_text(), Text.get_window_extent(text).padded(-1)) for text in texts(ax)]
    assert [text for text, box in boxes if ax.figure.bbox.count_contains(box.corners()) < 4] == []
    assert [(one, other) for (one, a), (other, b) in combinations(boxes, 2) if a.overlaps(b)] == []


def class_of(names):
    luck = np.linspace(-0.4, 0.4, len(names))
    return pd.DataFrame({"player": names, "edge": luck - 0.1, "best": 0.1, "mistakes": -0.2, "luck": luck})


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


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


@pytest.mark.parametrize("chart", charts.__all__)
def test_a_chart_draws_on_given_axes_with_a_title_as_typed(chart):
    _, (other, ax) = plt.subplots(2, figsize=(10, 12), layout="constrained")
    assert draw(chart, ax=ax, title=r"$5 or \bad{ $6") is ax
    assert r"$5 or \bad{ $6" in words(ax)
    assert len(plt.get_fignums()) == 1
    assert not other.has_data()


@pytest.mark.parametrize("chart", MAKERS)
def test_a_table_read_back_from_csv_draws_the_same(chart):
    again = pd.read_csv(io.StringIO(table_for(chart).to_csv()))
    assert words(getattr(charts, chart)(again)) == words(draw(chart))


@pytest.mark.parametrize(
    ("chart", "wrong", "maker"),
    [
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
    assert any("jokers=2" in text for text in words(ax))


@pytest.mark.parametrize(
    "grid", [{"ace": [1, (1, 11)]}, {"dealer_values": [{}, {"K": 2}]}, {"dealer_hits_soft": [False, True]}]
)
def test_a_sweep_names_values_that_are_not_numbers(grid):
    ax = charts.sweep(t21.sweep(SMALL, grid, rounds=50, rng=1))
    assert [label.get_text() for label in ax.get_xticklabels()] == list(map(str, *grid.values()))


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


def test_fairness_stars_the_fairest_however_the_table_is_sorted():
    table = table_for("fairness")
    ax = charts.fairness(table[::-1])
    assert ax.lines[0].get_xydata().tolist() == [[table["edge"][0], table["skill"][0]]]
    assert len(ax.collections[0].get_offsets()) == len(table)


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
    assert np.ptp(last_band(charts.convergence(log.assign(seed=None)))) < np.ptp(alone) / 3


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
    assert all(_fonts.chinese_font() in text.get_fontfamily() for text in ax.figure.findobj(Text) if text.get_text())


def test_without_a_font_labels_are_english_and_one_message_says_what_to_install(monkeypatch, tmp_path):
    broken = tmp_path / "broken.ttf"
    broken.write_bytes(b"not a font")
    latin = Path(mpl.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    monkeypatch.setattr(mpl.font_manager, "findSystemFonts", lambda: [str(broken), str(latin)])
    for name in "chinese_font", "_say_once_what_to_install":
        monkeypatch.setattr(_fonts, name, cache(getattr(_fonts, name).__wrapped__))
    with pytest.warns(UserWarning, match="Noto Sans CJK") as caught:
        assert "Who has the edge?" in words(draw("edges", language="zh"))
        assert "□□□" in words(charts.review(class_of(["第三组"]), language="zh"))
    assert sum(not issubclass(each.category, DeprecationWarning) for each in caught) == 1


@pytest.mark.parametrize("text", ["x" * 40, "several short words in a row", "abc 庄家 15 点停牌，玩家优势就会变大。"])
def test_wrapping_loses_nothing_and_keeps_to_the_room(text, monkeypatch):
    monkeypatch.setattr(_fonts, "chinese_font", lambda: "any")
    wrapped = wrap(text, 90, 10, most_lines=9)
    assert "".join(wrapped.split()) == "".join(text.split())
    assert width(wrapped, 10) <= 90 < width(text, 10)
