"""The coach and the score on the panel, and the solve that they wait for."""

import gc
import threading
import time

import pytest
from panel_player import Player

import twentyone as t21
from twentyone.engine import TooLarge
from twentyone.engine.exact import best_play as solution
from twentyone.helpers import stopping
from twentyone.helpers.display import percent
from twentyone.table import solving
from twentyone.widgets import panel as package
from twentyone.widgets.scheduling import InTurns


def test_the_coach_shows_the_exact_odds_in_the_buttons_words():
    player = Player("classic", deck="10 10 6 9", coach=True).click("Start")
    advice = t21.advise(t21.Game("classic", deck="10 10 6 9").view)
    hit, stand = (
        f"edge {percent(odds.edge, 1, signed=True)} win {odds.win:.1%} tie {odds.tie:.1%} loss {odds.loss:.1%}"
        for odds in (advice.hit, advice.stand)
    )
    assert f"busting is {29 / 49:.1%}" in player.reads("advice")  # all but the twenty cards from ace to 5
    assert f"Draw ★ best {hit} End round {stand}" in player.reads("advice")


def test_afterwards_the_coach_shows_only_the_choice_that_was_made():
    player = Player("classic", deck="10 10 2 9 4").enter("Coach", "after").click("Start")
    assert "%" not in player.reads("advice")
    player.click("Draw")
    assert "At 12" in player.reads("advice") and "At 16" not in player.reads("advice")
    assert "%" not in player.enter("Coach", "off").reads("advice")


def test_a_good_choice_that_lost_is_told_from_a_bad_one_that_won():
    unlucky = Player("classic", deck="10 A 10 5 5", coach=True).click("Start", "End round")
    assert "Every choice was best. Bad luck! ✓ End round at 20" in unlucky.reads("advice")
    lucky = Player("classic", deck="10 10 10 8 A", coach=True).click("Start", "Draw", "End round")
    advice = t21.advise(t21.Game("classic", deck="10 10 10 8").view)
    cost = percent(advice.stand.edge - advice.hit.edge, 1)
    assert f"You won, in spite of a mistake. ✗ Draw at 20 cost {cost} of edge" in lucky.reads("advice")


def test_the_log_says_whether_the_coach_was_on_at_any_moment():
    player = Player(rng=1).play_rounds(1)
    player.click("Start").enter("Coach", "before").enter("Coach", "off").click("End round")
    player.play_rounds(1).enter("Coach", "after").play_rounds(1)
    assert player.history["coach"].tolist() == [False, True, False, True]


@pytest.mark.long
def test_rules_too_large_to_solve_still_play():
    rules = t21.Rules(target=100)
    with pytest.raises(TooLarge):
        t21.solve(rules)
    player = Player(rules, coach=True).play_rounds(2, stand_at=95)
    assert "too many possible hands" in player.reads("advice")
    assert len(player.history) == 2 and player.html("alert") == ""


def test_the_game_goes_on_while_the_first_solve_runs(monkeypatch):
    go = threading.Event()
    monkeypatch.setattr(package, "PATIENCE", 0)
    monkeypatch.setattr(solving, "best_response", lambda rules, *_: go.wait() and solution.solution_of(rules))
    player = Player("classic", deck="10 10 2 9 4", coach=True, wait=False).click("Start", "Draw")
    assert "Working out the exact odds" in player.reads("advice") and player.total == 16
    go.set()
    player.panel._scheduler.job.wait()
    assert "At 16" in player.reads("advice")


def test_a_slow_solve_is_dropped_for_the_next_rules(monkeypatch):
    monkeypatch.setattr(package, "PATIENCE", 0)
    monkeypatch.setattr(solving, "best_response", never_solving("joker"))
    player = Player("joker", wait=False).click("Rules").choose("classic").play_rounds(10)
    assert "Best play −1.9%" in player.reads("score")


def test_the_coach_does_not_solve_again_when_other_work_has_filled_the_cache(monkeypatch):
    player = Player(t21.preset("classic", target=19), deck="10 10 2 9", coach=True)
    solution._latest.clear()
    gc.collect()
    monkeypatch.setattr(solution, "Solution", None)
    assert "At 12" in player.click("Start").reads("advice")


def never_solving(name):
    def solve(rules, *_):
        while rules == t21.preset(name):
            stopping.check()
            time.sleep(0.01)
        return solution.solution_of(rules)

    return solve


def test_without_threads_the_coach_works_and_a_slow_solve_is_given_up(monkeypatch):
    monkeypatch.setattr(package, "scheduler_here", InTurns)
    monkeypatch.setattr(threading.Thread, "start", None)
    t21.solve("classic")
    monkeypatch.setattr(InTurns, "patience", 0.05)
    monkeypatch.setattr(solving, "best_response", never_solving("joker"))
    player = Player("joker", coach=True, wait=False)
    assert "too many possible hands" in player.reads("advice")
    assert "Best play −1.9%" in player.click("Rules").choose("classic").play_rounds(10).reads("score")


# The score


def test_the_scoreboard_agrees_with_the_simulator_on_the_same_deals():
    player = Player("classic", rng=11).play_rounds(60, stand_at=17)
    run = t21.simulate("classic", t21.stand_at(17), rounds=60, rng=11)
    low, high = (percent(end, 0, signed=True) for end in run.interval("edge"))
    assert player.reads("score") == (
        f"{run.win * 60:.0f} won {run.tie * 60:.0f} tied {run.loss * 60:.0f} lost "
        f"Your edge {percent(run.edge, 1, signed=True)} 95% interval {low} to {high} Best play −1.9% "
        "−100% +150%"
    )


def test_the_edge_of_best_play_is_left_to_be_guessed_for_the_first_rounds():
    player = Player("classic", rng=1).play_rounds(9)
    assert "Best play after 10 rounds" in player.reads("score") and 't21-ideal" style' not in player.html("score")
    assert "Best play −1.9%" in player.play_rounds(1).reads("score") and 't21-ideal" style' in player.html("score")


def test_each_set_of_rules_has_its_own_score():
    player = Player("classic", rng=1).play_rounds(3).click("Rules")
    score = player.reads("score")
    assert "0 won 0 tied 0 lost" in player.choose("joker").reads("score")
    assert player.play_rounds(2).choose("classic").reads("score") == score
    assert player.history["rules"].tolist() == ["classic"] * 3 + ["joker"] * 2
