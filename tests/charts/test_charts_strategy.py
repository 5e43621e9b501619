"""The strategy chart, against a published one and against the coach."""

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest

import twentyone as t21
from twentyone import charts
from twentyone.engine import DEALER
from twentyone.studies.decisions import Total, decisions

mpl.use("agg")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def cell(table, shown, total, soft=False):
    [row] = [row for row, seen in enumerate(table.seen) if shown in seen.ranks]
    return row, table.totals.index(Total(soft, total, bust=False))


def letters(ax):
    """The letter at each (row label, column label), for the hard totals and then for the soft."""
    rows = {place: label.get_text() for place, label in zip(ax.get_yticks(), ax.get_yticklabels(), strict=True)}
    columns = {place: label.get_text() for place, label in zip(ax.get_xticks(), ax.get_xticklabels(), strict=True)}
    found = {}
    for text in sorted((text for text in ax.texts if text.get_text() in ("H", "S", "=")), key=lambda text: text.xy):
        found.setdefault((rows[text.xy[1]], columns[text.xy[0]]), []).append(text.get_text())
    return found


def test_it_draws_figure_5_2_of_sutton_and_barto():
    found = letters(charts.strategy("sutton_barto"))
    hard, soft = [17, 13, 13, 12, 12, 12, 17, 17, 17, 17], [19, 18, 18, 18, 18, 18, 18, 18, 19, 19]
    for shown, *stands_from in zip([*"A23456789", "10 J Q K"], hard, soft, strict=True):
        for total in range(12, 22):
            assert found[shown, str(total)] == ["H" if total < lowest else "S" for lowest in stands_from]


def test_cards_change_the_answer_only_in_a_finite_deck():
    assert not decisions(t21.preset("sutton_barto"), t21.best).mixed.any()
    table = decisions(t21.preset("classic"), t21.best)
    assert t21.best(t21.Game("classic", deck="10 4 2 9").view) != t21.best(t21.Game("classic", deck="7 4 5 9").view)
    assert table.mixed[cell(table, "4", 12)]
    assert not table.mixed[cell(table, "4", 20)]
    assert np.nanmax(table.wrong) == 0


@pytest.mark.parametrize(("deck", "shown", "total", "soft"), [("10 K 6 9", "K", 16, False), ("A 5 7 9", "5", 18, True)])
def test_the_shade_is_what_the_coach_says_the_wrong_choice_costs(deck, shown, total, soft):
    table = decisions(t21.preset("sutton_barto"), t21.best)
    advice = t21.advise(t21.Game("sutton_barto", deck=deck).view)
    assert table.stake[cell(table, shown, total, soft)] == pytest.approx(abs(advice.hit.edge - advice.stand.edge))


def test_another_strategy_is_framed_where_it_is_not_best():
    rules = t21.preset("sutton_barto")
    ours, best = decisions(rules, t21.stand_at(13)), decisions(rules, t21.best)
    assert ours.totals == best.totals  # it has figures even for totals that it would seldom reach
    assert ((ours.wrong > 0.5) == (ours.hit != best.hit)).all()
    frames = [patch for patch in charts.strategy(rules, t21.stand_at(13)).patches if not patch.get_fill()]
    assert len(frames) == (ours.hit != best.hit).sum() > 0


def test_a_strategy_that_reads_ranks_or_returns_a_chance():
    rules = t21.preset("classic", target=12, dealer_stops_at=9, decks=None, max_cards=3, ace=1)
    kings = decisions(rules, lambda view: "K" in view.cards)
    # Twelve is 10, J, Q or K with a 2, in either order, or two cards from 3 and 9 to 9 and 3.
    assert kings.hit[cell(kings, "5", 12)] == pytest.approx(2 / (8 + 7))
    assert kings.mixed[cell(kings, "5", 12)] and not kings.coin.any()
    coin = decisions(rules, lambda view: 0.25)
    assert coin.coin.all()
    assert coin.hit == pytest.approx(0.25)


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "first_row", "last_row"),
    [
        ("face_one", "2", "9+"),
        ("joker", "hard", "soft"),
        ("joker_flowchart", "3", "bust"),
        ("joker_java", "3", "4"),
        (t21.preset("classic", order="dealer_first", target=12, dealer_stops_at=9), "A, 2 held", "10 J Q K, 2 held"),
        (t21.preset("face_one", order="player_first", target=9, dealer_stops_at=6), "", ""),
    ],
)
def test_the_rows_are_what_the_player_sees(rules, first_row, last_row):
    ax = charts.strategy(rules)
    ax.figure.canvas.draw()
    rows = [label.get_text() for label in ax.get_yticklabels()]
    assert (rows[0], rows[-1]) == (first_row, last_row)
    assert {letter for both in letters(ax).values() for letter in both} - {"="} == {"H", "S"}


def test_where_both_moves_are_worth_the_same_neither_is_advised():
    rules = t21.preset("classic", dealer_shows=2, equal_totals="dealer")  # nothing beats a dealer's 21
    advice = t21.advise(t21.Game(rules, deck="10 A 6 K").view)
    assert advice.hit.edge == pytest.approx(advice.stand.edge)
    ax = charts.strategy(rules)
    assert letters(ax)["21", "16"] == ["=", "="] and letters(ax)["20", "16"] == ["H", "H"]
    assert "=: either move" in [text.get_text() for text in ax.get_legend().get_texts()]


def labels(ax):
    return [label.get_text() for label in ax.get_yticklabels()]


def wary(view):
    return view.total < (6 if view.player_count < 2 else 5)


def test_a_dealer_who_stands_at_a_total_gives_the_fixed_dealers_chart():
    rules = t21.preset("classic", target=12, dealer_stops_at=9)
    fixed, chosen = decisions(rules.replace(dealer_stops_at=10), t21.best), decisions(rules, t21.best, t21.stand_at(10))
    assert (fixed.seen, fixed.totals) == (chosen.seen, chosen.totals)
    assert chosen.stake == pytest.approx(fixed.stake, nan_ok=True) and chosen.hit == pytest.approx(
        fixed.hit, nan_ok=True
    )


def test_a_dealers_rows_are_the_players_number_of_cards_where_all_are_face_down():
    ax = charts.strategy(t21.preset("ten_and_a_half", player_hides=None), dealer=wary, side="dealer")
    assert [letters(ax)[row, "5"] for row in ("1", "2", "3")] == [["H"], ["S"], ["S"]]
    assert labels(ax) == [*"12345"] and ax.get_xlabel() == "dealer's total"


def test_face_up_cards_are_pooled_by_their_total():
    def beat_what_is_seen(view):
        return view.total < 2 + view.rules.total(view.player_cards)

    table = decisions(t21.preset("ten_and_a_half", max_cards=3), t21.stand_at(6), beat_what_is_seen, DEALER)
    expected = [[column.total < 2 + row.total for column in table.totals] for row in table.seen]
    assert len(table.seen) > 10 and (table.hit == expected)[table.stake > 1e-12].all()


def test_the_dealers_best_reply_is_never_framed():
    assert np.nanmax(decisions(t21.preset("sette_e_mezzo"), t21.stand_at(5), t21.best, DEALER).wrong) == 0


def test_an_equilibrium_tosses_coins_but_not_on_hands_that_it_never_holds():
    rules = t21.preset("pontoon", target=14, dealer_stops_at=10, min_stand=0, specials=[], max_cards=4)
    both = t21.equilibrium(rules)
    table = decisions(rules, both.player, both.dealer, DEALER)
    assert table.coin.any() and not table.coin[:, table.totals.index(Total(False, 14, False))].any()
    ax = charts.strategy(rules, dealer=both.dealer, side="dealer")
    assert len(ax.lines) == table.coin.sum() and all(patch.get_fill() for patch in ax.patches)
    assert {f"{100 * hit:.0f}" for hit in table.hit[table.coin]} <= {text.get_text() for text in ax.texts}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"side": "dealer"}, r"dealer=t21.stand_at\(15\)"),
        ({"side": "delaer"}, "'dealer'"),
        ({"dealer": "best"}, "equi"),
    ],
)
def test_a_dealer_that_cannot_be_drawn(options, message):
    with pytest.raises(ValueError, match=message):
        charts.strategy("face_one", **options)


def test_forced_moves_are_left_out():
    assert decisions(t21.preset("face_one_java"), t21.best).totals[0].total == 10
    with pytest.raises(ValueError, match="never leave the player a choice"):
        charts.strategy(t21.preset("classic", max_cards=2))
