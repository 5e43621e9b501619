"""What the teacher's controls do. The teacher's page and the notebook both send them here as a filled-in form."""

from collections.abc import Mapping

from twentyone.classroom import rehearsal
from twentyone.classroom.lesson import MOST_ROUNDS, Lesson
from twentyone.classroom.network import Address
from twentyone.classroom.roster import shown
from twentyone.engine import PRESETS, Rules, as_rules, from_toml, game_in_words, spec_of
from twentyone.texts import room as say


def act(lesson: Lesson, address: Address, form: Mapping[str, str]) -> str:
    """Do what `form["do"]` names, and return a line that says so where the board does not."""
    value = form.get("value", "")
    match action := form.get("do"):
        case "paused" | "hide_names" | "door_closed":
            lesson.set(action, value == "yes")
        case "coach" | "show":
            lesson.set(action, value)
        case "rounds":
            try:
                lesson.set("rounds", int(value) if value.strip() else None)  # int reads full-width digits too
            except ValueError:
                raise ValueError(say.BAD_ROUNDS(limit=MOST_ROUNDS)) from None
        case "new_game":
            _new_game(lesson, form.get("game", ""), value, form.get("typed", ""))
        case "rehearse":
            rehearsal.rehearse(lesson, rehearsal.PUPILS if value == "yes" else 0, None)
        case "let_back_in":
            lesson.roster.let_back_in(address)
            lesson.set("show", "join")
        case "rename" | "free" | "remove":
            return _manage(lesson, action, form)
    return ""


def games_on_offer(lesson: Lesson) -> dict[str, str]:
    """The game that is on, the room's others, latest first, and then the presets."""
    offered = [lesson.game.rules, *(game.rules for game in reversed(lesson.games())), *PRESETS.values()]
    return {spec_of(rules): game_in_words(rules) for rules in offered}


def roster(lesson: Lesson) -> dict[str, str]:
    """Each pupil's number, with their name."""
    return {
        str(pupil["id"]): (say.ON_ROSTER if pupil["phone"] or pupil["simulated"] else say.FREE_ON_ROSTER)(
            number=pupil["id"], name=shown(pupil)
        )
        for pupil in lesson.roster.everyone()
    }


def _new_game(lesson: Lesson, seen: str, chosen: str, typed: str) -> None:
    """`seen` is the game that was on when the form was drawn, so that a double click starts one game."""
    rules = Rules(**from_toml(typed)) if typed.strip() else as_rules(chosen)
    with lesson.store.together():
        if seen == str(lesson.game.number):
            lesson.new_game(rules)


def _manage(lesson: Lesson, action: str, form: Mapping[str, str]) -> str:
    pupil = next((pupil for pupil in lesson.roster.everyone() if str(pupil["id"]) == form.get("pupil")), None)
    if pupil is None:
        raise ValueError(say.CHOOSE_A_PUPIL())
    if action == "rename":
        lesson.roster.rename(pupil["id"], form.get("value", ""))
    elif action == "free":
        lesson.roster.free(pupil["id"])
    elif form.get("sure"):
        lesson.roster.remove(pupil["id"])
    else:
        raise ValueError(say.ARE_YOU_SURE())
    return say.DONE[action](number=pupil["id"])
