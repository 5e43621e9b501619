"""The charts of a `chances` table show its figures, and stay legible with many conditions or few."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from test_charts import LANGUAGES, assert_legible, words

import twentyone as t21
from twentyone import charts

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning", "ignore::DeprecationWarning")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="module")
def log():
    return t21.record("classic", rounds=40, rng=1)


def wilson(successes, rounds):
    return stats.binomtest(successes, rounds).proportion_ci(method="wilson")


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


@pytest.mark.long
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("chart", "rules", "of", "options"),
    [
        ("chances", "face_one", "dealer_count", {"given": "outcome"}),
        ("chances", "classic", "dealer_total", {"given": "dealer_up"}),
        ("chances", "ten_and_a_half", "player_total", {"given": "player_count"}),
        ("chances", "classic", ["outcome", "dealer_bust"], {"given": "player_bust"}),
        ("chances", "classic", "payoff", {"sum_of": 100_000}),
        ("tree", "face_one", "dealer_bust", {"given": "dealer_count"}),
    ],
)
def test_legible(chart, rules, of, options, language):
    assert_legible(getattr(charts, chart)(t21.chances(rules, of, **options), language=language))


def test_a_value_that_never_came_up_is_drawn_as_0_beside_the_exact_one(log):
    seen, exact = t21.chances(log, "dealer_count"), t21.chances("classic", "dealer_count")
    ax = charts.chances(seen, exact=exact)
    assert len(seen) < len(exact)
    assert heights(ax) == pytest.approx([*seen["chance"], *[0] * (len(exact) - len(seen))])
    [marks] = [line.get_ydata() for line in ax.lines if line.get_marker() == "D"]
    assert marks == pytest.approx(exact["chance"].tolist())
    whiskers = np.array(ax.collections[0].get_segments())[:, :, 1]
    assert whiskers[: len(seen)] == pytest.approx(seen[["chance_low", "chance_high"]].to_numpy())
    assert whiskers[len(seen) :] == pytest.approx(np.array([wilson(0, 40)] * (len(exact) - len(seen))))
    assert len(charts.chances(seen[1:], exact=exact).collections[0].get_segments()) == len(seen) - 1


def test_a_condition_in_which_it_was_never_true_has_an_interval_too(log):
    whiskers = charts.chances(t21.chances(log, "player_bust", given="player_count")).collections[0].get_segments()
    busts = (log.player_total > 21).groupby(log.hits).agg(["sum", "size"])
    assert busts["sum"][0] == 0
    assert np.array(whiskers)[:, :, 1] == pytest.approx(np.array([wilson(*each) for each in busts.to_numpy()]))


def test_true_or_false_has_a_bar_for_each_condition():
    table = t21.chances("face_one", "dealer_bust", given="dealer_count")
    assert heights(charts.chances(table)) == pytest.approx([0, *table["chance"][table["dealer_bust"]]])


def test_a_heat_map_has_a_row_for_each_condition_and_the_exact_chances_in_brackets(log):
    seen, exact = (t21.chances(source, "outcome", given="dealer_up") for source in (log, "classic"))
    ax = charts.chances(seen, exact=exact)
    shares = seen.pivot_table("chance", "dealer_up", "outcome", fill_value=0)
    assert ax.images[0].get_array().filled(0) == pytest.approx(shares.to_numpy())
    truth = exact.query("dealer_up == 10 and outcome == 'win'")["chance"].item()
    assert f"{100 * shares.loc[10, 'win']:.0f} ({100 * truth:.0f})" in words(ax)
    assert f"10 (of {seen.query('dealer_up == 10')['count'].sum()})" in words(ax)
    assert_legible(ax)


def test_the_normal_curve_has_the_sums_mean_and_spread():
    odds, ax = t21.solve("classic"), charts.chances(t21.chances("classic", "payoff", sum_of=100), normal=True)
    x, y = ax.lines[-1].get_data()
    assert y == pytest.approx(0.5 * stats.norm.pdf(x, 100 * odds.edge, 10 * odds.sd))  # a bar is half a point wide
    assert sum(heights(ax)) > 0.999


def test_a_large_tree_gathers_its_rare_branches_and_loses_no_chance():
    ax = charts.tree(t21.chances("face_one", "dealer_bust", given="dealer_count"))
    products = [float(text.get_text()[:-1]) for text in ax.texts if getattr(text, "xy", [0])[0] == 1]
    assert "7\N{EN DASH}15" in words(ax)
    assert sum(products) == pytest.approx(100, abs=0.3)
    assert sum(products[2::2]) == pytest.approx(100 * t21.solve("face_one").dealer_bust, abs=0.2)


@pytest.mark.parametrize("chart", [charts.chances, charts.tree])
@pytest.mark.parametrize(
    ("of", "given"), [(["outcome", "dealer_bust"], "player_bust"), ("outcome", ["dealer_bust", "player_bust"])]
)
def test_a_table_from_a_csv_file_or_cut_down_still_tells_its_conditions(chart, of, given):
    table = t21.chances("classic", of, given=given)
    again = pd.read_csv(io.StringIO(table.to_csv()))
    title = chart(again[::-1]).get_title()
    assert title == chart(table).get_title()
    assert ("dealer bust, player bust" in title) == isinstance(given, list)
    assert_legible(chart(table.head(1)))


def test_totals_may_be_gathered_under_a_word():
    table = t21.chances("classic", "dealer_total", given="player_bust")
    table["dealer_total"] = table["dealer_total"].astype(object).where(table["dealer_total"] <= 21, "bust")
    table = table.groupby(["player_bust", "dealer_total", "given_chance"], sort=False).sum().reset_index()
    assert [label.get_text() for label in charts.chances(table).get_xticklabels()][-2:] == ["21", "bust"]
    assert words(charts.tree(table)).count("bust") == 2


def test_bad_input_is_told_the_cure(log):
    totals, outcomes = t21.chances("classic", "dealer_total"), t21.chances("classic", "outcome")
    for call, cure in [
        (lambda: charts.chances(log), "t21.chances"),
        (lambda: charts.tree(totals), "given="),
        (lambda: charts.chances(outcomes, normal=True), "is a number"),
        (lambda: charts.chances(totals, exact=outcomes), "same question"),
        (lambda: charts.chances(totals, exact=t21.chances(log, "dealer_total")), "from the rules"),
        (lambda: charts.chances(totals, exact=t21.chances("classic", "dealer_total", sum_of=2)), "same question"),
        (lambda: charts.chances(pd.concat([totals, totals])), "one table"),
        (lambda: charts.tree(t21.chances("classic", "dealer_total", given="dealer_up")), "room for 60"),
    ]:
        with pytest.raises(ValueError, match=cure):
            call()
    assert plt.get_fignums() == []


def test_the_chart_of_ahead_names_a_dealer_who_chooses():
    fixed, chosen = (t21.ahead("ten_and_a_half", rounds=10, dealer=each) for each in (None, t21.stand_at(8)))
    assert any("Dealer: stand at 8" in text for text in words(charts.ahead(chosen)))
    labels = charts.ahead(pd.concat([fixed, chosen])).get_yticklabels()
    assert [label.get_text() for label in labels] == ["10 rounds", "Dealer: stand at 8\n10 rounds"]
