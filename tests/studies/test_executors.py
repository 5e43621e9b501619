"""One seed gives the same counts wherever the work is done."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

import numpy as np
import pytest

import twentyone as t21
from twentyone.helpers import progress
from twentyone.helpers.workers import run_all

pytestmark = pytest.mark.slow


@contextmanager
def dask_cluster():
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        yield client.get_executor()


def processes(count):
    return lambda: ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))  # as on Windows and macOS


POOLS = {"threads": lambda: ThreadPoolExecutor(3), "processes": processes(2), "dask": dask_cluster}


@pytest.fixture(scope="module", params=POOLS)
def executor(request):
    with POOLS[request.param]() as pool:
        yield pool


def from_a_cell(source):
    """A function as a notebook makes it: in a `__main__` that no other process can import."""
    namespace = {"__name__": "__main__"}
    exec(source, namespace)
    return namespace["mine"]


MINE = from_a_cell("LIMIT = 15\ndef mine(view): return 0.5 if view.total == LIMIT else view.total < LIMIT")
GRID = {"dealer_stops_at": [15, 16]}
STUDIES = [
    lambda **how: t21.sweep("classic", GRID, [t21.best, MINE], rounds=140_000, rng=1, baseline=0, **how),
    lambda **how: t21.simulate("classic", rounds=2_200_000, rng=1, **how).payoffs,
    lambda **how: t21.compare(["joker", "joker"], MINE, rounds=70_000, rng=1, shuffle=t21.swap_shuffle(9), **how),
    lambda **how: t21.sweep("classic", GRID, MINE, method="exact", **how),
    lambda **how: t21.attribute("classic", {"jokers": 1, "decks": 2}, MINE, **how),
    lambda **how: t21.fairest("classic", GRID, **how),
]


@cache
def without_an_executor(study):
    return study()


def test_every_study_gives_the_same_table(executor):
    for study in STUDIES:
        assert study(executor=executor).equals(without_an_executor(study))


def test_a_memory_is_not_shared_out(executor):
    source = "seen = []\ndef mine(view): seen.append(0); return view.total < 14 + len(seen) % 3"
    with pytest.warns(UserWarning, match="memory"):
        runs = [
            t21.simulate("joker", from_a_cell(source), rounds=900, rng=1, executor=each) for each in (executor, None)
        ]
    assert runs[0] == runs[1]


def test_a_shuffles_own_generator_is_not_copied_to_each_worker(executor):
    def mine(decks, rng):
        return own.permuted(decks, axis=1)

    edges = []
    for rounds in (65_536, 131_072):
        own = np.random.default_rng(1)
        with pytest.warns(UserWarning, match="Use the rng"):
            edges.append(t21.simulate("classic", rounds=rounds, shuffle=mine, executor=executor).edge)
    assert edges[0] != edges[1]


def test_a_warning_comes_back_from_a_worker(executor):
    mine = from_a_cell("import warnings\ndef mine(view): warnings.warn('careful'); return False")
    with pytest.warns(UserWarning, match="careful"):
        assert [each for _, each in run_all([(0, lambda: mine(None))], executor)] == [False]


def test_a_students_error_comes_back_from_a_worker(executor):
    t21.set_language("zh")
    with pytest.raises(ValueError, match="策略 mine"):
        t21.simulate("classic", from_a_cell("def mine(view): pass"), executor=executor)
    assert t21.simulate("classic", rounds=99, rng=1, executor=executor) == t21.simulate("classic", rounds=99, rng=1)


def test_an_interrupt_starts_no_more_work(monkeypatch):
    started = []

    def shuffle(decks, rng):
        started.append(1)
        return decks

    def interrupt(self, done):
        raise KeyboardInterrupt

    monkeypatch.setattr(progress._Bar, "update", interrupt)
    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        t21.simulate("classic", rounds=10**9, shuffle=shuffle, executor=pool)
    assert len(started) < 64 * 20  # 64 calls make a task, and 256 tasks were waiting


def test_a_bar_shows_only_for_slow_work_or_on_request(monkeypatch, capsys):
    def bar(patience, show):
        monkeypatch.setattr(progress, "PATIENCE", patience)
        t21.compare("classic", method="exact", progress=show)
        return "games" in "".join(capsys.readouterr())

    assert [bar(1e9, None), bar(0, None), bar(1e9, True), bar(0, False)] == [False, True, True, False]


def test_in_a_notebook_a_bar_is_text_that_wipes_itself(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    t21.simulate("classic", t21.copy_dealer, rounds=9, progress=True)
    *shown, last, rest = capsys.readouterr().out.split("\r")
    assert "rounds" in shown[-1] and last.isspace() and not rest


def test_one_slow_solve_has_a_bar_too(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    t21.simulate(t21.Rules(target=7, jokers=6), rounds=9, progress=False)
    assert capsys.readouterr() == ("", "")
    t21.simulate(t21.Rules(target=8, jokers=6), rounds=9)
    assert "observations" in "".join(capsys.readouterr())


def test_a_wrong_executor_is_named():
    with pytest.raises(TypeError, match="get_executor"):
        t21.simulate("classic", executor=4)
