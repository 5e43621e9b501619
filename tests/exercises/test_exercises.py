"""What every check has in common: no answer raises an error, and the feedback reads well in both languages."""

import ast
import builtins
import re
import string
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import twentyone as t21
from twentyone import exercises
from twentyone.exercises import calling, check, trying
from twentyone.exercises.marking import EXERCISES
from twentyone.exercises.slips import advice_on


def answered(exercise, answer):
    """The feedback on one answer, given in every place that the exercise has."""
    return check(exercise, *[answer] * len(EXERCISES[exercise].answers))


def endless(*_):
    while True:
        try:
            total = 0
        except Exception:
            return total


def recursing(*arguments):
    return recursing(*arguments)


NONSENSE = [None, "30%", "", [], (0, 3), {"x": None}, True, float("nan"), 10**400, -7, 1j, np.ones(3), pd.DataFrame()]


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("exercise", EXERCISES)
def test_nonsense_gets_a_hint(exercise, language):
    t21.set_language(language)
    functions = [lambda *_, result=result: result for result in NONSENSE]
    broken = [lambda *_: 1 / 0, lambda *_: sys.exit(), lambda: 1, recursing, print, int]
    for answer in [*NONSENSE, *functions, *broken]:
        feedback = answered(exercise, answer)
        assert feedback.status == "wrong"
        assert not feedback
        assert any("\u4e00" <= letter <= "\u9fff" for letter in feedback.message) == (language == "zh")


@pytest.mark.parametrize("exercise", EXERCISES)
def test_dots_are_not_an_attempt(exercise):
    feedback = answered(exercise, ...)
    assert (feedback.status, bool(feedback)) == ("blank", False)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda rate, rounds: ..., "in place of each `...`"),
        (lambda rate, rounds: print(rate), "returned nothing"),
        (lambda rate, rounds: rate * ..., "in place of each `...`"),
        (lambda rate, rounds: rate / 0, "ZeroDivisionError"),
        (lambda rate, rounds: rate / 0, "See the line `(lambda rate, rounds: rate / 0"),
        (lambda rate, rounds: sqrt(rate), "Check the spelling"),  # noqa: F821
        (lambda rate, rounds: rate > 0, "not True or False"),
        (lambda rate, rounds: "0.1", "should return one number"),
        (lambda rate: rate, "(rate, rounds):"),
        (0.098, "no brackets after it"),
        (lambda rate, rounds: float(input("rate?")), "Take out `input()`"),
        (endless, "does not seem to end"),
        (recursing, "calls itself for ever"),
    ],
)
def test_a_broken_function_is_told_what_broke(answer, words):
    assert words in check("2.4", answer).message


def test_a_debuggers_trace_is_put_back():
    def trace(frame, event, argument):
        return None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        check("2.4", endless)
        assert sys.gettrace() is trace
    finally:
        sys.settrace(before)


def test_input_is_put_back():
    before = builtins.input
    check("2.4", lambda rate, rounds: input())
    assert builtins.input is before


def test_a_cell_that_tries_an_endless_strategy_ends_with_advice(capsys):
    def my_strategy(view):
        while view.total > 15:
            print("again")
        return True

    with trying(my_strategy):
        t21.compare("classic", my_strategy, rounds=100, rng=1)
    [said] = capsys.readouterr().out.splitlines()  # a strategy prints nothing while the kit tabulates it
    assert said.startswith("First mend my_strategy. `my_strategy` does not seem to end")


def test_the_limit_is_for_each_call_and_not_for_all_of_them(capsys):
    def busy():
        for _ in range(calling.MOST_LINES // 5):
            pass

    with trying(busy):
        for _ in range(3):
            busy()
    assert capsys.readouterr().out == ""


def test_a_check_that_is_called_wrongly_says_how():
    assert check(1.1, 0.3)
    assert "no exercise '9.9'" in check("9.9", 0.3).message
    assert "no exercise 0.3" in check(0.3).message
    assert 'check("1.2", with_tens, with_jokers)' in check("1.2", 0.54).message


def test_the_first_lines_that_a_function_prints_come_before_the_feedback(capsys):
    def luck_of(edge, best, mistakes):
        print("edge", edge)
        t21.simulate("face_one", t21.stand_at(17), rounds=10, progress=True)
        return edge - best - mistakes

    def chatty(rate, rounds):
        while True:
            print("again")

    feedback = check("6.2", luck_of)
    assert capsys.readouterr().out == f"edge 0.3\nedge -0.2\nedge 0.1\nExercise 6.2: right. {feedback.message}\n"
    check("2.4", chatty)
    assert capsys.readouterr().out.splitlines()[:11] == ["again"] * 10 + [
        "… (only the first lines that it printed are shown)"
    ]


def test_an_endless_loop_in_another_cell_is_stopped():
    notebook = {}
    exec(compile("def helper():\n while True: x = 0", "<cell 1>", "exec"), notebook)
    exec(compile("def margin(rate, rounds): return helper()", "<cell 2>", "exec"), notebook)
    assert "does not seem to end" in check("2.4", notebook["margin"]).message


def test_an_endless_loop_of_slow_lines_is_stopped_by_the_clock(monkeypatch):
    def best_threshold(rules):
        while True:
            t21.solve(rules, t21.stand_at(12))

    monkeypatch.setattr(calling, "MOST_SECONDS", 0.2)
    assert "does not seem to end" in check("3.2", best_threshold).message


def test_an_endless_loop_that_only_the_solver_meets_is_stopped(monkeypatch):
    def my_strategy(view):
        while view.total == 5:
            view.soft  # noqa: B018
        return view.total < 17

    monkeypatch.setattr(calling, "MOST_SECONDS", 2)
    assert "does not seem to end" in check("3.3", my_strategy).message


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("x = 15／50", "第 1 行的 `／` 是全角或中文符号，Python 不认识。请切换到英文输入法，把它改成 `/`。"),
        ("x = 1\nif x：\n  pass", "第 2 行的 `：`"),
        ("x = 10，000", "改成 `,`"),
        ("x = 0。3", "改成 `.`"),
        ("x = “K”", '改成 `"`'),
        ("x = １５", "改成 `1`"),
        ("if 1:\n\u3000pass", "全角空格"),
        ("x = 30%", "百分号"),
        ("if 1:\npass", "第 2 行的缩进"),
        ("t21.play()", "上面的单元格"),
        ("p = 0.463; p(1 - 0.124)", "漏了 `*`"),
        ("(36 / 52) ^ 4", "乘方写作 `**`，不是 `^`"),
        ("import twentyone; twentyone.solve(...)", "还是 `...`"),
    ],
)
def test_an_error_that_stops_a_cell_gets_advice(cell, words):
    t21.set_language("zh")
    with pytest.raises((SyntaxError, NameError, TypeError)) as raised:
        exec(cell, {})
    assert words in advice_on(raised.value)


def test_other_cells_get_none():
    assert advice_on(None) == advice_on(ZeroDivisionError()) == advice_on(KeyboardInterrupt()) == ""


def test_an_answer_stays_text_in_the_box():
    html = check("1.1", "<b>30</b>").html()
    assert "<code>&#x27;&lt;b&gt;30&lt;/b&gt;&#x27;</code>" in html


def test_each_hint_has_both_languages_with_the_same_blanks():
    def blanks(words):
        if isinstance(words, ast.JoinedStr):
            return {ast.unparse(part.value) for part in words.values if isinstance(part, ast.FormattedValue)}
        return {name for _, name, _, _ in string.Formatter().parse(words.value) if name}

    sources = [file.read_text(encoding="utf-8") for file in Path(exercises.__file__).parent.glob("*.py")]
    calls = [node for source in sources for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    hints = [call.args for call in calls if ast.unparse(call.func) in ("Text", "tr", "not_yet")]
    hints = [(english, chinese) for english, chinese in hints if not isinstance(english, ast.Name)]
    assert len(hints) > 5 * len(EXERCISES)
    for english, chinese in hints:
        assert blanks(english) == blanks(chinese), ast.unparse(english)
        assert re.search("[\u4e00-\u9fff]", ast.unparse(chinese)), ast.unparse(english)
