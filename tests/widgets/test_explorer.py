"""The explorer without a browser. Most tests take its steps by hand, so that nothing depends on a thread's timing."""

import json
import random
import re
import threading
from math import inf, isnan

import ipywidgets as widgets
import matplotlib.pyplot as plt
import pytest
from panel_player import HOSTILE, walk, words
from rule_controls import labelled, press, shown_at, turn

import twentyone as t21
from twentyone.engine import as_rules
from twentyone.helpers import jobs, stopping
from twentyone.helpers.display import percent
from twentyone.texts import explorer as say
from twentyone.widgets import explorer as package
from twentyone.widgets.controls import draft
from twentyone.widgets.explorer import answers
from twentyone.widgets.explorer.answers import FINAL, Answer, Estimator
from twentyone.widgets.explorer.drawing import sentences
from twentyone.widgets.scheduling import InTurns, Scheduler

SMALL = t21.Rules(target=10, dealer_stops_at=7)
TOO_LARGE = t21.Rules(target=60, dealer_stops_at=50, decks=2)


@pytest.fixture
def explore(monkeypatch, closing_explorers):
    """Opens explorers that take one step for each click, with a clock that stands still."""

    def explore(*rules, scheduler=InTurns, **options):
        monkeypatch.setattr(package, "scheduler_here", scheduler)
        return t21.explore(*rules, **options)

    monkeypatch.setattr(answers, "monotonic", lambda: 0)
    monkeypatch.setattr(jobs, "monotonic", lambda: 0)
    monkeypatch.setattr(draft, "monotonic", lambda: 0)
    return explore


def html(explorer, part):
    return "".join(
        each.value for each in walk(explorer) if f"t21-{part}" in each._dom_classes and not hasattr(each, "children")
    )


def reads(explorer, part="answer"):
    return words(html(explorer, part))


def finish(explorer):
    explorer._scheduler.job.wait()
    assert "warning" not in html(explorer, "alert")
    return explorer


def past(explorer):
    return explorer._past.children


def test_answers_are_measured_from_a_baseline_that_stays_until_it_is_moved(explore):
    explorer = explore("face_one", scheduler=Scheduler)
    games = [t21.Rules(), t21.Rules(dealer_stops_at=17), t21.Rules(dealer_stops_at=17, equal_totals="dealer")]
    for rules in games:
        explorer.rules = rules
        explorer.wait()
    edges, table = [t21.solve(rules).edge for rules in games], explorer.answers
    assert list(map(as_rules, table.rules_spec)) == games and set(table.method) == {"exact"}
    assert list(table.edge) == list(table.edge_low) == list(table.edge_high) == edges
    assert list(table.edge_change) == [edge - edges[0] for edge in edges]
    assert (
        f"The dealer gains {100 * (edges[0] - edges[2]):.2f} percentage points. This game favours the dealer."
        in reads(explorer)
    )
    assert shown_at(explorer, "Dealer stops at") == "17"
    press(explorer, "Make this the baseline")
    assert list(explorer.answers.edge_change) == [edge - edges[2] for edge in edges]


def test_an_estimate_comes_first_and_the_exact_answer_takes_its_row(explore, monkeypatch):
    explorer = explore(SMALL)
    with monkeypatch.context() as patch:
        patch.setattr(Estimator, "_solve", lambda *_, **__: None)
        explorer.rules = rules = SMALL.replace(jokers=2)
    row, exact = explorer.answers.iloc[-1], t21.solve(rules).edge
    assert (row.method, row.strategy) == ("estimate", "near_best") and row.edge_low < exact < row.edge_high
    assert row.edge == t21.simulate(rules, row.strategy, rounds=row.rounds, rng=row.seed).edge
    assert "Estimate" in reads(explorer) and "near-best play, 2,000 rounds" in reads(explorer)
    assert t21.charts.outcomes(explorer.answers).patches
    plt.close("all")
    explorer.wait()
    assert list(explorer.answers.method) == ["exact", "exact"] and explorer.answers.edge.iloc[-1] == exact
    assert "Estimate" not in reads(explorer)


def test_rules_too_large_to_solve_get_an_estimate_that_narrows():
    work, widths = Estimator(t21.best), []
    while not work.has(TOO_LARGE, answers.GOOD):
        work.improve(TOO_LARGE)
        low, high = work.known[TOO_LARGE].interval()
        widths.append(high - low)
    assert widths == sorted(widths, reverse=True) and widths[-1] < widths[0] / 10
    assert work.known[TOO_LARGE].odds.strategy == "near_best"


def test_a_simpler_strategy_stands_in_where_even_an_estimate_is_slow(explore, monkeypatch):
    explorer, clock = explore(SMALL), iter(range(10**9))
    for module in (answers, jobs):
        monkeypatch.setattr(module, "monotonic", lambda: next(clock))
    explorer.rules = TOO_LARGE.replace(jokers=1)
    assert explorer.answers.strategy.iloc[-1] == "copy_dealer"
    assert "simpler strategy: copy the dealer" in reads(explorer) and "gains" not in reads(explorer)
    assert 't21-here" r' not in html(explorer, "detail")


def test_a_question_that_was_left_early_is_answered_in_the_end(explore, monkeypatch):
    explorer = explore(SMALL)
    press(explorer, "Past answers")
    with monkeypatch.context() as patch:
        patch.setattr(Estimator, "_within", lambda *_: None)
        explorer.rules = SMALL.replace(jokers=2)
    explorer.rules = SMALL.replace(jokers=3)
    assert past(explorer)[1].description.startswith("…")
    assert list(finish(explorer).answers.method) == ["exact"] * 3


def test_dropped_work_is_done_again_later():
    work, rules = Estimator(t21.best), SMALL.replace(jokers=7)
    with pytest.raises(stopping.Stopped), stopping.stop_when(lambda: True):
        work.improve(rules)
    assert not work.has(rules, 1) and not work.failures


def test_the_sentence_says_no_more_than_the_intervals_allow():
    def sentence(now, before):
        return " ".join(sentences(now, before)).strip()

    def estimate(rounds, **changes):
        return Answer(t21.simulate(SMALL.replace(**changes), t21.near_best, rounds=rounds, rng=1))

    exact = Answer(t21.solve(SMALL))
    assert sentence(estimate(500), exact).startswith("Too close to call")
    assert sentence(exact, estimate(500)).startswith("Too close to call")
    size, error = re.match(
        r"The player gains about (\S+) ± (\S+) ", sentence(estimate(5000, equal_totals="player"), exact)
    ).groups()
    assert abs(float(size) - 100 * (t21.solve(SMALL.replace(equal_totals="player")).edge - exact.odds.edge)) < float(
        error
    )
    assert sentence(Answer(t21.solve(SMALL.replace(natural_pays=2))), exact).startswith("The edge does not change.")
    mirror = t21.Rules(target=10, dealer_stops_at=7, decks=None)
    assert sentence(Answer(t21.solve(mirror, t21.copy_dealer)), None) == "This game is exactly fair."
    assert sentence(Answer(t21.simulate(mirror, t21.copy_dealer, rounds=500, rng=1)), None) == "This game may be fair."


@pytest.mark.parametrize("language", ["en", "zh"])
def test_where_the_stand_in_for_best_play_forgets_rules_its_edge_is_a_lower_bound(explore, monkeypatch, language):
    forgotten = SMALL.replace(equal_totals="dealer")
    monkeypatch.setattr(Estimator, "_solve", lambda *_, **__: None)
    monkeypatch.setattr(answers, "near_best_falls_back", lambda rules: rules == forgotten)
    explorer = explore(SMALL, language=language)
    explorer.rules = forgotten
    row = explorer.answers.iloc[-1]
    bound = percent(row.edge_low, 1, signed=True)
    assert row.edge_low < t21.solve(forgotten).edge < row.edge_high == 1 and isnan(row.edge_change)
    assert say.AT_LEAST(language, edge=bound) in reads(explorer) and f"≥{bound}" in reads(explorer)
    press(explorer, say.BUTTONS["pin"](language))
    explorer.rules = SMALL
    assert say.CANNOT_COMPARE(language) in reads(explorer) and not re.search("gains|多得", reads(explorer))
    assert t21.charts.outcomes(explorer.answers).patches
    plt.close("all")


@pytest.mark.long
def test_a_sixth_special_hand_is_not_said_to_cost_the_player():
    def answer(count):
        ranks = [[rank for rank in "A23456789TJQK" if rank != without] for without in "234567"[:count]]
        hands = [dict(name=str(n), total=50, ranks=each, holder="player", pays=10) for n, each in enumerate(ranks)]
        rules = t21.Rules(decks=2, target=50, dealer_stops_at=46, both_bust="dealer", specials=hands)
        return Estimator(t21.best)._estimate(rules, 2_000)

    assert sentences(answer(6), answer(5))[0].startswith("Best play gets at least")


def test_a_drag_works_only_on_where_it_stops(explore, monkeypatch):
    explorer, go, improved, improve = explore(SMALL, scheduler=Scheduler), threading.Event(), [], Estimator.improve
    press(explorer, "Past answers")
    finish(explorer)

    def held_up(self, rules):
        go.wait(60)
        stopping.check()
        improved.append(rules)
        improve(self, rules)

    monkeypatch.setattr(Estimator, "improve", held_up)
    for jokers in "12345":
        turn(explorer, "Jokers in a pack", jokers)
    go.set()
    finish(explorer)
    assert improved == [SMALL.replace(jokers=5)]


def test_past_answers_leave_out_what_a_slider_passed_and_lead_back(explore, monkeypatch):
    explorer = explore(SMALL)
    for stop in ["6", "5", "4"]:
        turn(explorer, "Dealer stops at", stop)
    monkeypatch.setattr(draft, "monotonic", lambda: 10)
    for stop in ["5", "6", "7", "8"]:
        turn(explorer, "Dealer stops at", stop)
    press(explorer, "Past answers")
    listed = [row.description for row in past(explorer)]
    assert [as_rules(spec).dealer_stops_at for spec in explorer.answers.rules_spec] == [7, 4, 8]
    assert listed[1].startswith(percent(t21.solve(SMALL.replace(dealer_stops_at=4)).edge, signed=True))
    past(explorer)[1].click()
    assert explorer.rules.dealer_stops_at == 4 and shown_at(explorer, "Dealer stops at") == "4"
    assert [row.description for row in past(explorer)] == listed
    press(explorer, "Back to the baseline")
    assert explorer.rules == SMALL


def test_the_curve_fills_in_over_the_range_of_the_control_last_touched(explore):
    def dots():
        return dict(re.findall(r't21-solved"[^>]*><title>(.*?): (.*?)<', html(explorer, "detail")))

    explorer = explore(SMALL)
    turn(explorer, "Jokers in a pack", "2")
    assert list(dots()) == ["0", "2"]
    finish(explorer)
    assert dots() == {str(n): percent(t21.solve(SMALL.replace(jokers=n)).edge, signed=True) for n in range(9)}
    level = re.search(r'<line class="t21-level t21-fair"[^>]*y1="([\d.]+)%', html(explorer, "detail"))[1]
    heights = re.findall(r't21-solved"[^>]*cy="([\d.]+)%', html(explorer, "detail"))
    assert [float(y) < float(level) for y in heights] == [edge.startswith("+") for edge in dots().values()]


def test_the_curve_has_half_points_whenever_the_sliders_do(explore):
    def on_the_curve():
        return [point.value for point in explorer._questions.curve]

    explorer = explore(SMALL)
    turn(explorer, "Game", "Ten and a half")
    assert on_the_curve() == [n / 2 for n in range(2, 22)]
    press(explorer, "Back to the baseline")
    assert on_the_curve() == [*range(1, 11)]
    labelled(explorer, "Offer half points").value = True
    assert on_the_curve() == [n / 2 for n in range(2, 21)]


def test_best_play_is_set_beside_the_baselines(explore):
    explorer = explore("sutton_barto")
    press(explorer, "Best play")
    turn(explorer, "Dealer stops at", "15")
    table = reads(finish(explorer), "detail")
    # Sutton and Barto's figure 5.2
    assert "Dealer shows A 2 3 4 5 6 7 8 9 10 J Q K" in table
    assert "Baseline 16 12 12 11 11 11 16 16 16 16 16 16 16" in table
    assert "Baseline, soft 18 17 17 17 17 17 17 17 18 18 18 18 18" in table
    rows = [re.findall(r"<td([^>]*)>(\d+)", row) for row in html(explorer, "detail").split("<tr>")[2:4]]
    moved = [(bool(mark), now != before) for (mark, now), (_, before) in zip(*rows, strict=True)]
    assert set(moved) == {(True, True), (False, False)}


def test_best_play_lines_up_where_the_games_show_different_things(explore):
    def table_for(rules):
        explorer.rules = rules
        rows = html(finish(explorer), "detail").split("<tr>")[1:]
        return [re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", row) for row in rows]

    explorer = explore(SMALL)
    press(explorer, "Best play")
    own = table_for(SMALL)
    heading, now, before = table_for(SMALL.replace(face=5))
    assert (heading, before[1:]) == (own[0], own[1][1:]) and heading[0] == "Dealer holds" and all(now[2:])
    heading, now, before = table_for(SMALL.replace(order="player_first"))
    assert heading == own[0] and len(set(now[1:])) == 1
    assert len(table_for(SMALL.replace(order="player_first", opening_cards=1, dealer_shows=1))) == 4
    assert not table_for(SMALL.replace(max_cards=1, opening_cards=1)) and "never has a choice" in reads(
        explorer, "detail"
    )


@pytest.mark.parametrize("detail", ["Whole range", "Best play", "Past answers"])
def test_while_the_class_guesses_the_page_is_told_nothing_of_the_answer(explore, monkeypatch, detail):
    def state_when_the_answer_is_that_of(rules):
        explorer = explore(SMALL)
        press(explorer, detail)
        labelled(explorer, "Guess first").value = True
        with monkeypatch.context() as patch:
            patch.setattr(answers, "solve", lambda *_, **__: t21.solve(rules))
            turn(explorer, "Dealer stops at", "9")
            finish(explorer)
        shown = [each.get_state() for each in walk(explorer) if not isinstance(each, widgets.IntText)]
        return explorer, re.sub(r"[0-9a-f]{32}", "", json.dumps(shown, default=str))

    (explorer, one), (_, other) = map(state_when_the_answer_is_that_of, [SMALL.replace(jokers=3), "classic"])
    assert one == other and "Guess: who gains" in reads(explorer) and labelled(explorer, "Play these rules").disabled
    assert not html(explorer, "detail") and not past(explorer)
    press(explorer, "Show the answer")
    assert "percentage points" in reads(explorer) and (html(explorer, "detail") or past(explorer))
    press(explorer, "Back to the baseline")
    assert "%" not in reads(explorer)


def test_it_can_open_on_guess_first(explore):
    explorer = finish(explore(SMALL, guess=True))
    assert labelled(explorer, "Guess first").value and "Guess: does this game favour" in reads(explorer)
    assert "%" not in reads(explorer) and not html(explorer, "detail")
    press(explorer, "Show the answer")
    assert percent(t21.solve(SMALL).edge, signed=True) in reads(explorer)


def test_playing_uses_the_rules_on_show_and_each_keeps_its_rounds(explore):
    def play_a_round():
        press(explorer, "Play these rules")
        (panel,) = explorer._seat.children
        press(panel, "Start")
        press(panel, "End round")
        press(explorer, "← Back to the explorer")
        assert panel.comm is None
        return list(map(as_rules, panel.history.rules))

    explorer = explore(SMALL)
    assert play_a_round() == [SMALL]
    turn(explorer, "Jokers in a pack", "1")
    assert play_a_round() == [SMALL.replace(jokers=1)]
    press(explorer, "Back to the baseline")
    assert play_a_round() == [SMALL, SMALL]


def test_the_table_plays_the_explorers_rules_alone_and_an_open_round_waits_with_them(explore):
    def sit_down():
        press(explorer, "Play these rules")
        (panel,) = explorer._seat.children
        assert panel._table.rules == explorer.rules
        return panel

    explorer = explore(SMALL)
    panel = sit_down()
    assert not [each for each in walk(panel) if getattr(each, "description", "").startswith(("Rules", "Game"))]
    press(panel, "Start")
    press(explorer, "← Back to the explorer")
    turn(explorer, "Jokers in a pack", "1")
    assert not sit_down()._table.playing
    press(explorer, "← Back to the explorer")
    press(explorer, "Back to the baseline")
    assert sit_down()._table.playing


def test_answers_that_differ_in_a_special_hand_have_different_labels(explore):
    explorer, now = explore(SMALL), []
    press(explorer, "Past answers")
    hand = {"name": "three", "cards": 3}
    for change in [{}, {"pays": 2}, {"pays": 3}, {"costs": 2}, {"holder": "player"}, {"cards": 4}, {"ranks": "A 2"}]:
        explorer.rules = SMALL.replace(specials=[hand | change])
        now.append(re.search('t21-which.*?title="(.*?)"', html(explorer, "answer"))[1])
    labels = [row.description.partition("\t")[2] for row in past(explorer)]
    assert len(set(now)) == 7 and len(set(labels)) == 8 and "“three”, your win: 3" in now[2]


def test_saving_replaces_no_file(explore, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    t21.preset("joker").save("rules-1.toml")
    (tmp_path / "rules-2.toml").mkdir()
    explorer = explore(SMALL)
    for _ in range(2):
        press(explorer, "Save")
    assert len(list(tmp_path.iterdir())) == 3 and str(tmp_path / "rules-3.toml") in html(explorer, "alert")
    assert f"“{tmp_path.name}”. To read it: t21.load_rules('rules-3.toml')" in reads(explorer, "alert")
    assert [t21.load_rules(f"rules-{n}.toml") for n in (1, 3)] == [t21.preset("joker"), SMALL]
    monkeypatch.setattr("pathlib.Path.cwd", lambda: tmp_path / "gone")
    press(explorer, "Save")
    assert "folder does not exist" in reads(explorer, "alert")


def test_the_answers_games_are_worded_even_without_their_code(explore):
    answers = explore(SMALL).answers
    for table in (answers, answers[["rules", "edge"]]):
        game = t21.in_words(table, language="zh").frame.iloc[0, 0]
        assert "目标点数" in game and not re.search("[a-z]", game)


def test_a_strategy_is_used_and_named(explore):
    explorer = explore(SMALL, strategy=t21.stand_at(8))
    assert explorer.answers.edge[0] == t21.solve(SMALL, t21.stand_at(8)).edge
    assert "Exact, with stand at 8" in reads(explorer)


@pytest.mark.filterwarnings("ignore:The strategy")
def test_a_strategy_with_its_own_randomness_gets_an_estimate():
    work = Estimator(lambda view: random.random() < 0.5, patience=inf)
    work.improve(SMALL)
    assert not work.known[SMALL].exact and not work.has(SMALL, FINAL)


def test_a_strategy_that_fails_is_shown_and_raised(explore):
    def broken(view):
        raise KeyError(HOSTILE)

    explorer = explore(SMALL, strategy=broken)
    with pytest.raises(KeyError):
        explorer.wait()
    assert "The strategy broken raised this" in reads(explorer) and "<img" not in html(explorer, "answer")
    assert explorer.answers.empty


def test_fields_come_first_in_the_explorers_own_language(explore):
    explorer = explore("ten_and_a_half", fields=["target", "pack.t", "specials.天王.pays"], language="zh")
    labels = [each.description for each in walk(explorer) if isinstance(each, widgets.Text)]
    assert labels == ["目标点数", "每副牌有几张 10", "“天王”的得分"] and shown_at(explorer, "目标点数") == "10½"
    turn(explorer, "每副牌有几张 10", "0")
    assert "个百分点" in reads(explorer) and not re.search("[a-z]", reads(explorer) + reads(explorer, "detail"))


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        (dict(fields=["joker"]), "Did you mean 'jokers'"),
        (dict(fields=3), "a list of fields"),
        (dict(fields={"target": 18}), "list"),
        (dict(fields={"target", "jokers"}), "list"),
        (dict(fields="pack.11"), "'pack.10'"),
        (dict(guess="yes"), "True or False"),
        (dict(strategy=17), "not a strategy"),
        (dict(rules="jokre"), "Did you mean 'joker'"),
    ],
)
def test_bad_arguments(options, cure):
    with pytest.raises((ValueError, TypeError), match=cure):
        t21.explore(**options)


def test_closing_frees_every_widget_and_keeps_the_answers(explore, monkeypatch):
    made, open_widget = [], widgets.Widget.open
    monkeypatch.setattr(widgets.Widget, "open", lambda self: (made.append(self), open_widget(self)))
    explorer = explore(SMALL)
    for button in ["Specials", "Add", "Past answers", "Play these rules"]:
        press(explorer, button)
    explorer.close()
    assert len(made) > 200 and [each for each in made if each.comm] == [] and len(explorer.answers) == 2
