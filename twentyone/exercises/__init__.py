"""The lessons' exercises check themselves: `check("1.2", bust_chance)` says "right", or gives a hint.

`lesson1.py` has a function for each exercise of lesson 1, with all that it says; `marking.py` has their two forms.
What is right is worked out by the engine.
"""

from __future__ import annotations

from types import FunctionType

from twentyone.exercises import lesson1, lesson2, lesson3, lesson4, lesson5, lesson6, lesson7, lesson8, lesson9  # noqa: F401
from twentyone.exercises.calling import first_prints, trying
from twentyone.exercises.feedback import HEADINGS, Blank, Feedback, Hint, Status, not_yet
from twentyone.exercises.handed_in import progress
from twentyone.exercises.marking import EXERCISES, Exercise
from twentyone.exercises.slips import DOTS_LEFT, FILL_IN, LOOK_AT, PASSED, name_the_slip, watch_cells
from twentyone.helpers.checks import brief
from twentyone.texts import listed

__all__ = ["check", "progress", "trying"]


def check(exercise: str | float, *answers: object) -> Feedback:
    """Is this the answer to a lesson's exercise? Say so or, if it is not, give a hint.

    Neither a wrong answer nor a missing one raises an error.

    Parameters
    ----------
    exercise : str
        Its number, such as "1.2".
    *answers : numbers, rules or functions
        What the exercise asks for, in the lesson's order.

    Returns
    -------
    Feedback
        It is true for a right answer. Its `status` is "right", "wrong" or "blank".

    Examples
    --------
    >>> from twentyone.exercises import check
    >>> feedback = check("1.1", 15 / 50)  # doctest: +ELLIPSIS
    Exercise 1.1: right. ...
    >>> feedback.status
    'right'
    """
    name = str(exercise).strip()
    status: Status
    try:
        if name not in EXERCISES:
            raise not_yet(
                f"There is no exercise {brief(exercise)}. "
                f"The exercise's number comes first, and is one of {listed(EXERCISES)}.",
                f"没有编号为 {brief(exercise)} 的练习。第一个参数应是练习的编号：{listed(EXERCISES)}。",
            )
        with first_prints():
            status, message = "right", _praise(name, EXERCISES[name], answers)
    except Blank as blank:
        status, message = "blank", str(blank) or FILL_IN()
    except Hint as hint:
        status, message = "wrong", str(hint)
    name = name if name in EXERCISES else "?"
    feedback = Feedback(status, HEADINGS[status](exercise=name), message, name)
    feedback.show()
    return feedback


def _praise(name: str, exercise: Exercise, answers: tuple[object, ...]) -> str:
    if len(answers) != len(exercise.answers):
        call = f'check("{name}", {", ".join(exercise.answers)})'
        raise not_yet(f"Check this exercise with `{call}`.", f"这道练习要这样检查：`{call}`。")
    if gaps := [wanted for wanted, answer in zip(exercise.answers, answers, strict=True) if answer is ...]:
        started = len(answers) - len(gaps) > exercise.given
        raise Hint(LOOK_AT(name=gaps[0]) + DOTS_LEFT()) if started else Blank
    try:
        praise = exercise.mark(*answers)
    except (Blank, Hint):  # a slip in the code explains a wrong answer better than a guess from its numbers does
        for function in filter(callable, answers):
            name_the_slip(function, exercise.given, exercise.mix_ups)
        raise
    PASSED.update(answer.__code__ for answer in answers if isinstance(answer, FunctionType))
    return praise


watch_cells()
