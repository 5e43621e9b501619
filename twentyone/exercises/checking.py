"""`check`: find the exercise, run it on the answer, and turn whatever happens into feedback."""

import inspect
from collections.abc import Callable

from twentyone.exercises import hints as say
from twentyone.exercises import lesson1, lesson2, lesson3, lesson4, lesson5, lesson6, lesson7
from twentyone.exercises.calling import first_prints
from twentyone.exercises.feedback import Blank, Feedback, Hint, Status
from twentyone.exercises.slips import name_the_slip
from twentyone.helpers.checks import brief
from twentyone.texts import listed

LESSONS = (lesson1, lesson2, lesson3, lesson4, lesson5, lesson6, lesson7)
EXERCISES: dict[str, Callable[..., str]] = {
    f"{lesson}.{number}": exercise
    for lesson, module in enumerate(LESSONS, start=1)
    for number, exercise in enumerate(module.EXERCISES, start=1)
}


def check(exercise: str | float, *answers: object) -> Feedback:
    """Say whether the answer to an exercise such as "1.2" is right and, if it is not, give a hint.

    The result is true for a right answer. Neither a wrong answer nor a missing one raises an error.
    """
    name = str(exercise).strip()
    if name in EXERCISES:
        status, message = _verdict(name, answers)
    else:
        status, message = "wrong", say.NO_SUCH_EXERCISE(given=brief(exercise), choices=listed(EXERCISES))
        name = "?"
    feedback = Feedback(exercise=name, status=status, message=message)
    feedback.show()
    return feedback


def _verdict(name: str, answers: tuple[object, ...]) -> tuple[Status, str]:
    wanted = list(inspect.signature(EXERCISES[name]).parameters)
    if len(answers) != len(wanted):
        return "wrong", say.HOW_TO_CALL(exercise=name, answers=", ".join(wanted))
    if any(answer is ... for answer in answers):
        return "blank", say.FILL_IN()
    try:
        with first_prints():
            return "right", _praise(name, answers)
    except Blank as blank:
        return "blank", str(blank) or say.FILL_IN()
    except Hint as hint:
        return "wrong", str(hint)


def _praise(name: str, answers: tuple[object, ...]) -> str:
    """Run an exercise. A slip in the code explains a wrong answer better than a guess from its numbers does."""
    try:
        return EXERCISES[name](*answers)
    except (Blank, Hint):
        for function in filter(callable, answers):
            name_the_slip(function)
        raise
