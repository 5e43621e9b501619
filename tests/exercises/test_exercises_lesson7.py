"""Lesson 7's checks, on the lesson's own solutions with one beginner's slip in each."""

import linecache
import random
import re

import numpy as np
import pytest
from places import ROOT

from twentyone.exercises import check

SOURCE = (ROOT / "notebooks/source/07_can_a_machine_learn_it.py").read_text(encoding="utf-8")
FUNCTIONS = {"7.1": "better_move", "7.2": "play_round", "7.3": "new_mean", "7.4": "learn"}
SOLUTIONS = "\n".join(re.search(rf"(?ms)^def {name}\(.*?\n\n", SOURCE)[0] for name in FUNCTIONS.values())
MEAN = "mean + (score - mean) / count"


def checked(exercise, right, slip):
    assert right in SOLUTIONS
    code, names = SOLUTIONS.replace(right, slip), {"random": random, "np": np, "__name__": "__main__"}
    linecache.cache["<cell>"] = len(code), None, code.splitlines(keepends=True), "<cell>"
    exec(compile(code, "<cell>", "exec"), names)
    return check(exercise, names[FUNCTIONS[exercise]])


@pytest.mark.parametrize(
    ("exercise", "right", "other"),
    [
        ("7.1", "return 1", "return True"),
        ("7.1", "if means[1] > means[0]:", "if np.argmax(means):"),
        ("7.2", "return moves, score", "return [moves, int(score)]"),
        ("7.2", "better_move(worth[situation])", "np.argmax(worth[situation])"),
        ("7.3", MEAN, "(mean * (count - 1) + score) / count"),
        ("7.4", "new_mean(mean, count, score)  #", MEAN + "  #"),
    ],
)
def test_other_right_answers_pass(exercise, right, other):
    assert checked(exercise, right, other)


@pytest.mark.parametrize(
    ("exercise", "right", "slip", "hint"),
    [
        ("7.1", "means[1] > means[0]", "means[1] < means[0]", "worse move"),
        ("7.1", "means[1] > means[0]", "means[1] >= means[0]", "equal, stand"),
        ("7.1", "means[1] > means[0]", "means[1] > 0", "with each other"),
        ("7.1", "means[1] > means[0]", "means[2] > means[1]", "counts from 0"),
        ("7.1", "means[1] > means[0]", "means(1) > means(0)", "square brackets"),
        ("7.1", "means[1] > means[0]", "means > 0", "a pair"),
        ("7.1", "return 1", "return means[1]", "returned the mean"),
        ("7.1", "return 1", "return 'hit'", "without quotes"),
        ("7.1", "return 1", "return hit", "is a number"),
        ("7.1", "return 1", "return 抓牌", "is a number"),
        ("7.2", "better_move(worth[situation])", "better_move(means)", "this one situation"),
        ("7.2", "better_move(worth[situation])", "better_move(worth)", "this one situation"),
        ("7.2", "better_move(worth[situation])", "better_move(situation)", "did not take the better"),
        ("7.2", "better_move(worth[situation])", "better_move(worth[observation])", "not `observation`"),
        ("7.2", "better_move(worth[situation])", "better_move(worth(situation))", "square brackets"),
        ("7.2", "better_move(worth[situation])", "worth[situation]", "needs an action"),
        ("7.2", "better_move(worth[situation])", "better_move", "needs an action"),
        ("7.2", "return 1", "return ...", "exercise 7.1"),
        ("7.2", "env.step(action)", "env.step(1)", "the same `action`"),
        ("7.2", "env.step(action)", "env.step()", "between the brackets"),
        ("7.2", "env.step(action)", "env.step", "five names"),
        ("7.2", "env.step(action)", "env.reset()", "five names"),
        ("7.2", "return moves, score", "return score, moves", "first the list"),
        ("7.2", "return moves, score", "return moves, over", "last step"),
        ("7.2", "    return moves, score", "        return moves, score", "inside the loop"),
        ("7.2", "random.choice([0, 1])", "1", "coin toss"),
        ("7.3", MEAN, "mean + score - mean / count", "brackets"),
        ("7.3", MEAN, "(score - mean) / count", "Add it to the old"),
        ("7.3", MEAN, "(mean * count + score) / (count + 1)", "already"),
        ("7.3", MEAN, "(mean + score) / 2", "as much weight"),
        ("7.3", MEAN, "mean + (mean - score) / count", "other way round"),
        ("7.3", MEAN, "mean + score / count", "not the score itself"),
        ("7.3", MEAN, "(mean * count + score) / count", "only `count - 1` scores"),
        ("7.3", MEAN, "0.4", "Find how far"),
        ("7.4", "tries[situation][action] + 1", "tries[situation][action]", "one more than"),
        ("7.4", "tries[situation][action] + 1", "1", "one more than"),
        ("7.4", "tries[situation][action] + 1", "tries[situation] + 1", "and then the action"),
        ("7.4", "tries[situation][action] + 1", "tries + 1", "and then the action"),
        ("7.4", "tries[situation][action] + 1", "tries[action][situation] + 1", "and then the action"),
        ("7.4", "tries[situation][action] + 1", "count + 1", "one more than"),
        ("7.4", "mean = worth[situation][action]", "mean = new_mean(mean, count, score)", "old mean in `worth`"),
        ("7.4", "new_mean(mean, count, score)  #", "new_mean(count, mean, score)  #", "then the count"),
        ("7.4", "new_mean(mean, count, score)  #", "mean  #", "did not change"),
        ("7.4", "mean = worth[situation][action]", "mean = worth[situation]", "and then the action"),
        ("7.4", "new_mean(mean, count, score)  #", "new_mean(mean, score, count)  #", "then the count"),
        ("7.4", "new_mean(mean, count, score)  #", "new_mean(mean, score)  #", "then the count"),
        ("7.4", "new_mean(mean, count, score)  #", "score  #", "forgets the others"),
        ("7.4", "in moves:", "in moves[:1]:", "first move only"),
        ("7.4", MEAN, "...", "exercise 7.3"),
    ],
)
def test_a_slip_gets_the_hint_that_names_it(exercise, right, slip, hint):
    feedback = checked(exercise, right, slip)
    assert feedback.status == "wrong" and hint in feedback.message
