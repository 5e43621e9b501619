"""Strategies as students write them."""

import copy
import pickle
import random
import secrets
import traceback

import numpy as np
import pytest

import twentyone as t21

ENGINES = {
    "game": lambda strategy: t21.Game("face_one", rng=1).play(strategy),
    "simulate": lambda strategy: t21.simulate("face_one", strategy, rounds=1000),
    "record": lambda strategy: t21.record("face_one", strategy),
    "solve": lambda strategy: t21.solve("face_one", strategy),
    "compare": lambda strategy: t21.compare("face_one", strategy, rounds=1000),
}
each_engine = pytest.mark.parametrize("run", ENGINES.values(), ids=ENGINES)


def agree(run, odds):
    low, high = run.interval("edge", level=0.999)
    return low <= odds.edge <= high


@each_engine
@pytest.mark.parametrize("answer", [None, "hit", 17, -0.1, float("nan"), [True]], ids=repr)
def test_a_wrong_answer_names_the_function_the_hand_and_the_cure(run, answer):
    def mine(view):
        return answer

    with pytest.raises(ValueError, match=r"mine returned .* for the hand .*total 0.* Return True to hit"):
        run(mine)


@each_engine
def test_an_exception_keeps_its_traceback_and_gains_the_hand(run):
    def mine(view):
        return 1 / 0 if view.total else True

    with pytest.raises(ZeroDivisionError) as caught:
        run(mine)
    text = "".join(traceback.format_exception(caught.value))
    assert "return 1 / 0" in text and "mine raised this for the hand" in text


@each_engine
@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (t21.stand_at, r"stand_at\(17\)"),
        (17, "not a strategy"),
        (True, "without brackets"),
        (lambda: True, "must take one argument"),
        (lambda view: view.totl < 17, "Did you mean 'total'"),
    ],
)
def test_other_slips(run, strategy, message):
    with pytest.raises((TypeError, AttributeError), match=message):
        run(strategy)


@each_engine
def test_an_array_of_no_dimensions_is_taken_as_its_number(run, monkeypatch):
    def edge(result):
        return np.mean(result.payoff if hasattr(result, "payoff") else result.edge)

    monkeypatch.setattr(secrets, "randbits", lambda bits: 1)
    assert edge(run(lambda view: np.where(view.total < 17, 1, 0))) == edge(run(t21.stand_at(17)))


def test_errors_come_in_chinese():
    t21.set_language("zh")
    with pytest.raises(ValueError, match="漏写了 `return`"):
        t21.simulate("joker", lambda view: None)


PRIVATE = random.Random(0)


@pytest.mark.long
@pytest.mark.parametrize(
    ("tossing", "chance"),
    [
        (lambda v: random.random() < 0.5, lambda v: 0.5),
        (lambda v: random.random() < 0.5 if v.total == 16 else v.total < 16, lambda v: min(max(16.5 - v.total, 0), 1)),
        (lambda v: v.total < 17 and np.random.random() < 0.999, lambda v: 0.999 * (v.total < 17)),  # noqa: NPY002
        (lambda v: v.total < 17 and PRIVATE.random() < 0.999, lambda v: 0.999 * (v.total < 17)),
    ],
)
def test_randomness_of_its_own_is_simulated_faithfully_and_not_solved(tossing, chance):
    random.seed(1)
    np.random.seed(1)  # noqa: NPY002
    with pytest.warns(UserWarning, match="return the chance"):
        run = t21.simulate("face_one", tossing, rounds=5_000, rng=1)
    assert agree(run, t21.solve("face_one", chance))
    with pytest.raises(ValueError, match="return the chance"):
        t21.solve("face_one", tossing)


@pytest.mark.long
def test_a_king_is_told_from_an_ace_that_counts_the_same():
    rules = t21.Rules(target=12, dealer_stops_at=9)

    def fond_of(rank):
        return lambda view: view.total < (12 if rank in view.cards else 6)

    king, ace, five = (t21.solve(rules, fond_of(rank)) for rank in ("K", "A", "5"))
    assert king.edge == pytest.approx(ace.edge) and abs(king.edge - five.edge) > 0.005
    assert abs(king.edge - t21.solve(rules, t21.stand_at(6)).edge) > 0.01
    assert agree(t21.simulate(rules, fond_of("K"), rng=1), king)


def test_too_many_views_are_refused_with_the_cure():
    with pytest.raises(ValueError, match=r"Read view\.total"):
        t21.solve(t21.Rules(target=27), lambda view: len(view.cards) < view.dealer_count)


@pytest.mark.long
@pytest.mark.parametrize("twin_of", [copy.copy, lambda view: pickle.loads(pickle.dumps(view))])
def test_what_is_read_from_a_copy_of_the_view_counts_too(twin_of):
    rules = t21.Rules(target=7, dealer_stops_at=5)
    assert t21.solve(rules, lambda view: twin_of(view).total < 5).edge == pytest.approx(0, abs=1e-12)


LIMIT = 12


@pytest.mark.parametrize("engine", [t21.solve, lambda *given: t21.simulate(*given, rng=1)])
def test_an_edited_function_is_not_answered_for_by_its_old_self(engine, monkeypatch):
    def mine(view):
        return view.total < LIMIT

    assert engine("classic", mine).win == engine("classic", t21.stand_at(12)).win
    monkeypatch.setitem(globals(), "LIMIT", 18)
    assert engine("classic", mine).win == engine("classic", t21.stand_at(18)).win


@pytest.mark.long
@pytest.mark.parametrize("name", ["face_one_java", "joker_java", "classic"])
def test_a_strategy_is_asked_only_about_real_choices(name):
    def mine(view):
        assert view.can_hit and view.can_stand and isinstance(view, t21.View)
        return view.total < 15

    assert agree(t21.simulate(name, mine, rng=1), t21.solve(name, mine))


def test_copy_dealer_follows_the_soft_rule():
    deck = "A 5 6 5"
    assert not t21.copy_dealer(t21.Game("classic", deck=deck).view)
    assert t21.copy_dealer(t21.Game(t21.preset("classic", dealer_hits_soft=True), deck=deck).view)
    assert t21.solve("face_one", t21.copy_dealer).edge == pytest.approx(0, abs=1e-12)
