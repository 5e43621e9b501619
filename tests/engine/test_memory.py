"""A strategy with a memory gets the very rounds of a loop over `Game`; one that only seems to have one stays fast."""

import abc
import gc
import itertools
import math
import random
import sys
import threading
import time
import tracemalloc
import types
from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial

import generators
import ipywidgets
import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import twentyone as t21
from twentyone.engine.exact import best_play
from twentyone.engine.strategies import memory

ROUNDS = 2_000
pytestmark = pytest.mark.filterwarnings("ignore:.*one after another")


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


def generating():
    limits = (limit for limit in itertools.cycle([13, 17, 19]))
    return lambda view: view.total < next(limits)


def first_ever():
    first = []

    def mine(view):
        first[:] = first or [view.total]
        return view.total < 12 + first[0] % 7

    return mine


def was_soft():
    """Its state is mostly the one that it began with."""
    last = deque([False], maxlen=1)

    def mine(view):
        hits = view.total < (19 if last[0] else 17)
        last.append(view.soft)
        return hits

    return mine


def pythons_own():
    random.seed(5)
    return lambda view: view.total < 17 and random.random() < 0.99999


def numpys_own():
    np.random.seed(5)  # noqa: NPY002
    return lambda view: view.total < 17 and np.random.random() < 0.9  # noqa: NPY002


KINDS = [first_total, seldom, after_two_aces, Counting, tossing, by_chance, own_hits]
KINDS += [generating, first_ever, was_soft, pythons_own, numpys_own]


@pytest.mark.long
def test_a_total_that_is_kept_for_later_in_the_round():
    with pytest.warns(UserWarning, match="mine may have randomness or a memory.*changes seen"):
        run = t21.simulate("classic", first_total(), rounds=20_000, rng=1)
    assert run.edge == np.mean(looped(first_total(), rounds=20_000)) == pytest.approx(-0.098, abs=5e-4)


@pytest.mark.long
@pytest.mark.parametrize("make", KINDS)
def test_every_engine_gives_the_loops_rounds_and_the_solver_refuses(make):
    loop = looped(make())
    assert t21.record("classic", make(), rounds=ROUNDS, rng=1).payoff.tolist() == loop
    with ThreadPoolExecutor(2) as pool:
        for how in ({}, {"executor": pool}):
            assert t21.simulate("classic", make(), rounds=ROUNDS, rng=1, **how).edge == np.mean(loop)
    table = t21.compare("classic", make(), method="auto", rounds=ROUNDS, rng=1)
    assert table.edge.tolist() == [np.mean(loop)]
    with pytest.raises(ValueError, match="no exact odds"):
        t21.solve("classic", make())


def test_rows_are_played_one_after_another_and_a_baseline_only_once():
    games, one = ["classic", t21.preset("classic", dealer_stops_at=15), "classic"], Counting()
    loops = np.array([looped(one, rules) for rules in games])
    with ThreadPoolExecutor(2) as pool:
        table = t21.compare(games, Counting(), rounds=ROUNDS, rng=1, baseline=0, executor=pool)
    assert table.edge.tolist() == loops.mean(axis=1).tolist()
    widths = 2 * 1.96 * (loops - loops[0]).std(axis=1) / ROUNDS**0.5
    assert (table.edge_change_high - table.edge_change_low).tolist() == pytest.approx(widths, abs=0.005)


@pytest.mark.long
@given(generators.rules(targets=(5, 30), most_shown=5))
def test_under_any_rules_the_questions_are_those_of_the_loop(rules):
    def noting(views):
        return lambda view: views.append(repr(view)) or generators.by_chance(view)

    ours, theirs = [], []
    assert t21.record(rules, noting(ours), rounds=40, rng=1).payoff.tolist() == looped(noting(theirs), rules, 40)
    assert ours == theirs


class Switching:
    """It stands at 13 for 25,000 rounds, and then at 17."""

    rounds = 0

    def __call__(self, view):
        self.rounds += view.total == 0
        return view.total < (13 if self.rounds <= 25_000 else 17)


@pytest.mark.long
def test_a_change_of_plan_after_many_rounds():
    edge = t21.simulate("face_one", Switching(), rounds=60_000, rng=1).edge
    early, late = (t21.record("face_one", t21.stand_at(total), rounds=60_000, rng=1).payoff for total in (13, 17))
    assert edge == (early[:25_000].sum() + late[25_000:].sum()) / 60_000 == pytest.approx(-0.033, abs=5e-4)


# Each changes its plan, once and for all, at its first long hand. Only the place of the flag differs.
HIDING_PLACES = {
    "global": """
late = False
def mine(view):
    global late
    late = late or len(view.cards) > 8
    return view.total < (13 if late else 17)
""",
    "a cell that two functions share": """
def make():
    late = False
    def note(view):
        nonlocal late
        late = late or len(view.cards) > 8
    return lambda view: note(view) or view.total < (13 if late else 17)
mine = make()
""",
    "class": """
class Mine:
    __slots__ = ()
    late = False
    def __call__(self, view):
        Mine.late = Mine.late or len(view.cards) > 8
        return view.total < (13 if self.late else 17)
mine = Mine()
""",
    "another module": """
import notes
mine = lambda view: notes.note(view) or view.total < (13 if notes.late else 17)
""",
    "a module that it imports itself": """
def mine(view):
    import notes
    return notes.note(view) or view.total < (13 if notes.late else 17)
""",
    "array, default argument": """
import numpy as np
def mine(view, late=np.zeros(1, bool)):
    late |= len(view.cards) > 8
    return view.total < (13 if late[0] else 17)
""",
    "attribute": """
def mine(view):
    if len(view.cards) > 8:
        mine.late = True
    return view.total < (13 if hasattr(mine, "late") else 17)
""",
    "globals()": """
def mine(view):
    if len(view.cards) > 8:
        globals()["late"] = True
    return view.total < (13 if "late" in globals() else 17)
""",
}
NOTES = """
late = False
def note(view):
    global late
    late = late or len(view.cards) > 8
"""


@pytest.mark.long
@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_change_of_plan_at_a_rare_hand(place, monkeypatch):
    def make():
        for name, source in {"notes": NOTES, "script": HIDING_PLACES[place]}.items():
            monkeypatch.setitem(sys.modules, name, types.ModuleType(name))
            exec(source, vars(sys.modules[name]))
        return sys.modules["script"].mine

    loop, steady = looped(make(), "face_one", 1_500), looped(t21.stand_at(17), "face_one", 1_500)
    assert loop[:50] == steady[:50] and loop != steady
    assert t21.record("face_one", make(), rounds=1_500, rng=1).payoff.tolist() == loop
    with pytest.raises(ValueError, match="no exact odds"):
        t21.solve("face_one", make())


def test_randomness_from_the_kit_itself_is_refused():
    with pytest.raises(ValueError, match="no exact odds"):
        t21.solve("classic", lambda view: view.total < 17 and t21.Game("classic").view.total != 4)


def test_a_refusal_leaves_the_strategy_as_it_was():
    counting = Counting()
    with pytest.raises(ValueError, match="no exact odds"):
        t21.solve("classic", counting)
    assert counting.tens == 0


def test_a_person_who_types_the_moves_is_asked_each_once(monkeypatch):
    typed = iter("ynnynnnnnn")
    monkeypatch.setattr("builtins.input", lambda: next(typed))
    log = t21.record("face_one", lambda view: input() == "y", rounds=3, rng=1)
    assert log.hits.tolist() == [1, 0, 1] and len(list(typed)) == 5


class Rule(abc.ABC):
    @abc.abstractmethod
    def limit(self): ...

    def __call__(self, view):
        return view.total < self.limit()


@dataclass(frozen=True, slots=True)
class Below(Rule):
    total: int

    def limit(self):
        return self.total


class Lazy:
    limits = None

    def __call__(self, view):
        self.limits = self.limits or dict.fromkeys(range(40), 17)
        return view.total < self.limits[view.total]


@cache
def below(total):
    return total < 17 and (total == 0 or below(total - 1))


def looking_up(table):
    return lambda view: table[view.total]


def caching(known):
    return lambda view: known.setdefault((view.total, view.dealer_cards), view.total < 17)


def guarded(lock):
    return lambda view: not lock.locked() and view.total < 17


def importing(view):
    import cmath

    return cmath.isfinite(view.total) and math.floor(view.total) < 17


class Network:
    def __call__(self, view):
        self.h = np.tanh(np.arange(1, 4) * (16.5 - view.total))
        return self.h.sum() > 0


cards = (rank for rank in "A23")

STEADY = {
    "dict": looking_up({total: total < 17 for total in range(22)}),
    "array": looking_up(np.arange(22) < 17),
    "series": looking_up(pd.Series(np.arange(22) < 17)),
    "defaultdict": looking_up(defaultdict(bool, dict.fromkeys(range(17), True))),
    "cache": lambda view: below(view.total),
    "own cache": caching({}),
    "lazy": Lazy(),
    "dataclass": Below(17),
    "method": Below(17).__call__,
    "partial": partial(lambda limit, view: view.total < limit, 17),
    "lock": guarded(threading.Lock()),
    "import": importing,
    "a library's function": lambda view: np.array(view.total < 17),
    "a generator with the name of a view's field": lambda view: len(view.cards) > 0 and view.total < 17,
    "the kit's": lambda view: t21.stand_at(17)(view) and t21.best(view) in (True, False),
}


@pytest.mark.long
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", STEADY)
def test_what_only_reads_or_caches_keeps_its_table_and_its_exact_odds(name):
    for engine in (t21.solve, partial(t21.simulate, rounds=100_000, rng=1)):
        assert engine("classic", STEADY[name]).edge == engine("classic", t21.stand_at(17)).edge


def test_its_own_cache_is_filled_and_its_class_is_left_alone():
    known, call = {}, Lazy.__call__
    t21.solve("classic", caching(known))
    t21.solve("classic", Lazy())
    assert known[16, ("10",)] and Lazy.__call__ is call


def test_a_copy_closes_nothing_of_the_users():
    closed = []

    class Handle:
        limit = 17

        def __del__(self):
            closed.append(True)

    handle = Handle()
    t21.solve("classic", lambda view: view.total < handle.limit)
    gc.collect()
    assert not closed


def test_a_count_of_calls_gets_the_loops_calls():
    ours, theirs = [], []
    t21.simulate("classic", lambda view: ours.append(view.total) or view.total < 17, rounds=ROUNDS, rng=1)
    looped(lambda view: theirs.append(view.total) or view.total < 17)
    assert ours == theirs


@pytest.mark.parametrize(
    ("rules", "pause", "repeats"),
    [("ochko", 0, memory.REPEATS), (t21.Rules(target=8, dealer_stops_at=6), 0.001, 50)],
    ids=["quick", "so slow that the thread draws during every answer"],
)
def test_another_threads_random_numbers_are_not_taken_for_the_strategys(rules, pause, repeats, monkeypatch):
    monkeypatch.setattr(memory, "REPEATS", repeats)
    done, drawn = threading.Event(), []

    def draw():
        while not done.wait(0.0001):
            drawn.append(random.random())

    with ThreadPoolExecutor(1) as pool:
        pool.submit(draw)
        try:
            odds = t21.solve(rules, lambda view: (pause and time.sleep(pause)) or np.less(len(view.cards), 3))
        finally:
            done.set()
    assert odds == t21.solve(rules, lambda view: len(view.cards) < 3) and len(set(drawn)) == len(drawn)


def test_checking_prints_nothing(capsys):
    t21.simulate(
        "classic", lambda view: print(view.total) or math.floor(view.total) < 17, rounds=30_000, progress=False
    )
    assert sorted(map(int, capsys.readouterr().out.split())) == list(range(4, 22))


def test_a_slow_strategy_is_checked_by_few_more_questions(monkeypatch):
    asked = []
    monkeypatch.setattr(memory, "ask", lambda strategy, view, ask=memory.ask: asked.append(1) or ask(strategy, view))
    t21.solve("classic", lambda view: time.sleep(memory.SPARE_TIME / 4) or view.total < 17)
    assert len(asked) <= 3 * 18


def test_a_scratch_buffer_is_named_with_the_cure():
    with pytest.raises(ValueError, match=r"changes h\..*memoryless\(Network\)"):
        t21.solve("classic", Network())
    assert t21.solve("classic", t21.memoryless(Network())).edge == t21.solve("classic", t21.stand_at(17)).edge


def test_state_in_a_widget_gives_an_error_and_no_figure():
    calls = ipywidgets.IntText()

    def mine(view):
        calls.value += 1
        return view.total < (17 if calls.value < 6_000 else 21)

    with pytest.raises(ValueError, match=r"calls changed.*memoryless"):
        t21.simulate("classic", mine, rounds=8_000, rng=1)


def test_a_promise_of_no_memory_is_asked_once_about_each_situation():
    asked = []

    @t21.memoryless
    def noting(view):
        asked.append(view.total)
        return view.total < 17

    with pytest.raises(ValueError, match=r"changes asked.*t21\.memoryless\(noting\)"):
        t21.solve("classic", noting.strategy)
    odds = t21.solve("classic", noting)
    assert odds.edge == t21.solve("classic", t21.stand_at(17)).edge and odds.strategy == "noting"
    assert sorted(asked) == list(range(4, 22))


def test_no_best_response_outlives_a_change_in_a_file(tmp_path):
    path = str(tmp_path / "stop.npy")
    for stop, edge in (17, -0.1146), (12, 0.1447), (17, -0.1146):
        np.save(path, stop)
        assert t21.solve("ochko", dealer=lambda view: view.total < np.load(path)).edge == pytest.approx(edge, abs=5e-5)


@pytest.mark.long
def test_a_kept_best_response_holds_no_copy_of_the_dealer():
    limits = np.zeros(5_000_000)
    tracemalloc.start()
    try:
        for stop in range(3, 7):
            limits[0] = stop
            t21.solve(t21.Rules(target=7, dealer_stops_at=5), dealer=lambda view: view.total < limits[0])
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < limits.nbytes / 4
    finally:
        tracemalloc.stop()


def test_a_dealer_who_reads_a_slider_is_solved_once_for_each_value(monkeypatch):
    slider, solved, start = ipywidgets.IntSlider(14), [], best_play.Solution.__init__
    monkeypatch.setattr(best_play.Solution, "__init__", lambda *given: solved.append(1) or start(*given))

    def dealer(view):
        return view.total < slider.value

    for slider.value, solves in (14, 1), (13, 2):
        for seed in range(10):
            t21.Game("ochko", rng=seed, dealer=dealer).play(t21.best)
        assert len(solved) == solves
