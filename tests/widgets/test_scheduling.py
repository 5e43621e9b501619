import subprocess
import sys
import threading

import pytest

from twentyone.helpers import stopping
from twentyone.helpers.jobs import Job
from twentyone.widgets.scheduling import InTurns, Scheduler, scheduler_here


def counting(done, name, steps):
    def step():
        done.append(name)
        return done.count(name) < steps

    return Job(step)


@pytest.mark.parametrize("kind", [Scheduler, InTurns])
def test_a_step_is_taken_until_it_says_that_it_is_done(kind):
    scheduler, done = kind(), []
    for name in "ab":
        scheduler.start(counting(done, name, 3))
        scheduler.job.wait()
    assert done == list("aaabbb")


def test_a_thread_drops_the_step_in_hand_and_skips_the_requests_between():
    scheduler, done, begun, go = Scheduler(), [], threading.Event(), threading.Event()

    def long_step():
        begun.set()
        go.wait(60)
        stopping.check()
        done.append("long")

    scheduler.start(Job(long_step))
    assert begun.wait(60)
    for name in "abc":
        scheduler.start(counting(done, name, 2))
    go.set()
    scheduler.job.wait()
    assert done == ["c", "c"]


@pytest.mark.parametrize("kind", [Scheduler, InTurns])
def test_a_job_that_fails_holds_its_error_and_the_next_is_done(kind):
    scheduler, done = kind(), []
    failing = Job(lambda: 1 / 0, then=lambda: done.append("told"))
    for job in (failing, counting(done, "a", 1)):
        scheduler.start(job)
        job.wait()
    assert done == ["told", "a"] and isinstance(failing.failure, ZeroDivisionError)


def test_endless_work_does_not_keep_a_script_from_ending():
    script = "from twentyone.helpers.jobs import Job; Job(lambda: True).start()"
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0


def test_without_threads_each_turn_asks_the_page_for_the_next():
    scheduler, done = InTurns(), []
    scheduler.TURN = 0
    scheduler.start(counting(done, "a", 9))
    scheduler.start(counting(done, "b", 3))
    assert done == ["a", "b"] and scheduler.widget.layout.display is None
    while scheduler.echo.value != scheduler.call.value:
        scheduler.echo.value = scheduler.call.value
    assert done == list("abbb") and scheduler.widget.layout.display == "none"
    scheduler.start(counting(done, "c", 3))
    scheduler.button.click()
    assert done.count("c") == 3


def test_colab_and_pyodide_work_in_turns(monkeypatch):
    assert not isinstance(scheduler_here(), InTurns)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "google.colab", sys)
        assert isinstance(scheduler_here(), InTurns)
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert isinstance(scheduler_here(), InTurns)
