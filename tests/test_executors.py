"""One seed gives the same counts wherever the work is done."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import twentyone as t21
from twentyone.helpers import progress

pytestmark = pytest.mark.slow


@contextmanager
def dask_cluster():
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        yield client.get_executor()


def processes(count):
    return lambda: ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))  # as on Windows and macOS


POOLS = {"threads": lambda: ThreadPoolExecutor(3), "one": processes(1), "three": processes(3), "dask": dask_cluster}


@pytest.fixture(scope="module", params=POOLS)
def executor(request):
    with POOLS[request.param]() as pool:
        yield pool


def from_a_cell(source):
    """A function as a notebook makes it: in a `__main__` that no other process can import."""
    namespace = {"__name__": "__main__"}
    exec(source, namespace)
    return namespace["mine"]


def test_every_study_gives_the_same_table(executor):
    mine = from_a_cell("LIMIT = 15\ndef mine(view): return 0.5 if view.total == LIMIT else view.total < LIMIT")
    grid = {"dealer_stops_at": [15, 16]}
    studies = [
        lambda **how: t21.sweep("classic", grid, [t21.best, mine], rounds=2_200_000, rng=1, baseline=0, **how),
        lambda **how: t21.compare(["joker", "joker"], mine, rounds=70_000, rng=1, shuffle=t21.swap_shuffle(9), **how),
        lambda **how: t21.sweep("classic", grid, mine, method="exact", **how),
        lambda **how: t21.attribute("classic", {"jokers": 1, "decks": 2}, mine, **how),
        lambda **how: t21.fairest("classic", grid, **how),
    ]
    for study in studies:
        assert study(executor=executor).equals(study())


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

    monkeypatch.setattr(progress.Progress, "__call__", interrupt)
    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        t21.simulate("classic", rounds=10**9, shuffle=shuffle, executor=pool)
    assert len(started) < 64 * 20  # 64 calls make a task, and 256 tasks were waiting


def test_a_bar_shows_only_for_slow_work_or_on_request(monkeypatch, capsys):
    def bar(patience, show):
        monkeypatch.setattr(progress, "PATIENCE", patience)
        t21.compare("classic", method="exact", progress=show)
        return "games" in capsys.readouterr().err

    assert [bar(1e9, None), bar(0, None), bar(1e9, True), bar(0, False)] == [False, True, True, False]


def test_one_slow_solve_has_a_bar_too(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    t21.simulate(t21.Rules(target=7, jokers=6), rounds=9, progress=False)
    assert capsys.readouterr().err == ""
    t21.simulate(t21.Rules(target=8, jokers=6), rounds=9)
    assert "hands" in capsys.readouterr().err


def test_a_wrong_executor_is_named():
    with pytest.raises(TypeError, match="get_executor"):
        t21.simulate("classic", executor=4)
