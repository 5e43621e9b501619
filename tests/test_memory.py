"""A strategy with a memory gets the very rounds of a loop over `Game`; one that only seems to have one stays fast."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import generators
import numpy as np
import pytest
from hypothesis import given

import twentyone as t21
from twentyone.engine.simulation import players
from twentyone.engine.strategies import memory
from twentyone.engine.strategies.plain import is_plain

TRIAL, ROUNDS = 1_024, 2_000
pytestmark = pytest.mark.filterwarnings("ignore:.*one after another")


@pytest.fixture
def short_trial(monkeypatch):
    for module in (memory, players):
        monkeypatch.setattr(module, "TRIAL", TRIAL)


def looped(strategy, rules="classic", rounds=ROUNDS):
    return [t21.Game(rules, rng=1, round=number).play(strategy).payoff for number in range(1, rounds + 1)]


def first_total():
    seen = {}

    def mine(view):
        if len(view.cards) == 2:
            seen["first"] = view.total
        return view.total < (19 if seen["first"] < 10 else 12)

    return mine


def seldom():
    calls = 0

    def mine(view):
        nonlocal calls
        calls += 1
        return (view.total < 17) != (calls % 700 == 0)

    return mine


def after_two_aces():
    flags = []

    def mine(view):
        if view.cards == ("A", "A"):
            flags.append(True)
        return view.total < (13 if flags else 17)

    return mine


class Counting:
    def __init__(self):
        self.tens = 0

    def __call__(self, view):
        self.tens += view.dealer_cards == ("10",)
        return view.total < 14 + self.tens % 4


def tossing():
    own = random.Random(5)
    return lambda view: view.total < 17 and own.random() < 0.99


def by_chance():
    turns = iter(range(10**9))
    return lambda view: 0.8 * (view.total < 15 + next(turns) % 2)


def own_hits():
    """In order, this always gives one answer to one view. Out of order it does not."""
    hits = [0]

    def mine(view):
        hits[0] = 0 if len(view.cards) == 2 else hits[0] + 1
        return hits[0] < 2 and view.total < 18

    return mine


KINDS = [first_total, seldom, after_two_aces, Counting, tossing, by_chance, own_hits]


def test_a_total_that_is_kept_for_later_in_the_round():
    with pytest.warns(UserWarning, match="mine has randomness or a memory"):
        run = t21.simulate("classic", first_total(), rounds=20_000, rng=1)
    assert run.edge == np.mean(looped(first_total(), rounds=20_000)) == pytest.approx(-0.098, abs=5e-4)


@pytest.mark.filterwarnings("ignore:.*out of turn")
@pytest.mark.parametrize("make", KINDS)
def test_every_engine_gives_the_loops_rounds_and_the_solver_refuses(make, short_trial):
    loop = looped(make())
    assert t21.record("classic", make(), rounds=ROUNDS, rng=1).payoff.tolist() == loop
    with ThreadPoolExecutor(2) as pool:
        for how in ({}, {"executor": pool}):
            assert t21.simulate("classic", make(), rounds=ROUNDS, rng=1, **how).edge == np.mean(loop)
    table = t21.compare("classic", make(), method="auto", rounds=ROUNDS, rng=1)
    assert table.edge.tolist() == [np.mean(loop)]
    with pytest.raises(ValueError, match="no exact odds"):
        t21.solve("classic", make())


def test_rows_are_played_one_after_another_and_a_baseline_only_once(short_trial):
    games, one = ["classic", t21.preset("classic", dealer_stops_at=15), "classic"], Counting()
    loops = np.array([looped(one, rules) for rules in games])
    with ThreadPoolExecutor(2) as pool:
        table = t21.compare(games, Counting(), rounds=ROUNDS, rng=1, baseline=0, executor=pool)
    assert table.edge.tolist() == loops.mean(axis=1).tolist()
    widths = 2 * 1.96 * (loops - loops[0]).std(axis=1) / ROUNDS**0.5
    assert (table.edge_change_high - table.edge_change_low).tolist() == pytest.approx(widths, abs=0.005)


@given(generators.rules(targets=(5, 30), most_shown=5))
def test_under_any_rules_the_questions_are_those_of_the_loop(rules):
    def noting(views):
        return lambda view: views.append(repr(view)) or generators.by_chance(view)

    ours, theirs = [], []
    assert t21.record(rules, noting(ours), rounds=40, rng=1).payoff.tolist() == looped(noting(theirs), rules, 40)
    assert ours == theirs


def test_a_memory_that_shows_only_after_the_trial_is_not_passed_over_in_silence(short_trial):
    calls = []

    def mine(view):
        calls.append(view.total)
        return view.total < (17 if len(calls) < asked + 40 else 12)

    asked = 10**9
    t21.simulate("classic", mine, rounds=TRIAL, rng=1)
    asked = len(calls)
    calls.clear()
    with pytest.warns(UserWarning, match="did not show in its first 1,024 rounds"):
        t21.simulate("classic", mine, rounds=ROUNDS, rng=1)


def test_a_cache_or_a_count_of_calls_is_tabulated_and_solved(short_trial):
    calls, known = [], {}
    limit = cache(lambda total: total < 17)

    def mine(view):
        calls.append(1)
        return known.setdefault(view.total, limit(view.total))

    runs = [t21.simulate("classic", each, rounds=600_000, rng=1) for each in (mine, t21.stand_at(17))]
    assert runs[0].edge == runs[1].edge and len(calls) < 4 * TRIAL
    assert t21.solve("classic", mine).edge == t21.solve("classic", t21.stand_at(17)).edge


def test_a_function_that_prints_needs_no_trial(capsys):
    t21.simulate("classic", lambda view: print(view.total) or view.total < 17, rounds=30_000, progress=False)
    assert len(capsys.readouterr().out.split()) < 100


LIMITS, LISTED = (12, 17), [12, 17]


def below_limit(view):
    return view.total < max(LIMITS)


def sets_a_global(view):
    global LIMITS
    LIMITS = LIMITS[::-1]


def imports(view):
    import random

    return random.random() < 0.5


def marks_itself(view):
    marks_itself.last = view.total


@pytest.mark.parametrize(
    "strategy",
    [
        *generators.OWN,
        t21.best,
        t21.stand_at(3),
        lambda view: view.total < LIMITS[view.soft],
        lambda view: t21.best(view) and below_limit(view),
        partial(lambda limit, view: view.total < limit, 17),
    ],
)
def test_these_have_nowhere_to_keep_a_memory(strategy):
    assert is_plain(strategy)


@pytest.mark.parametrize(
    "strategy",
    [
        *(make() for make in KINDS),
        sets_a_global,
        imports,
        marks_itself,
        Counting().__call__,
        lambda view: any(view.total < LISTED.pop() for _ in "1"),
        lambda view, seen=[]: seen,
        lambda view: sets_a_global(view),
        lambda view: globals(),
        partial(lambda seen, view: seen, {}),
    ],
)
def test_these_may(strategy):
    assert not is_plain(strategy)
