"""The teacher's page, behind a secret link, and what its controls do. The notebook's controls do the same."""

import ipaddress
import secrets
from collections.abc import Mapping
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from twentyone.classroom import rehearsal
from twentyone.classroom.board import EVERY, Board
from twentyone.classroom.lesson import MOST_ROUNDS, Lesson
from twentyone.classroom.network import Address
from twentyone.classroom.roster import shown
from twentyone.classroom.server import COOKIE_SECONDS, download, form_of, go_to, page, script
from twentyone.classroom.store import NotSaved
from twentyone.engine import PRESETS, Rules, as_rules, from_toml, game_in_words, spec_of
from twentyone.texts import room as say

PATH = "/teacher"


class Teacher:
    """The link's key is traded for a cookie, so that it need not stay in the address bar of a projector."""

    def __init__(self, lesson: Lesson, board: Board) -> None:
        self._lesson, self._board = lesson, board
        self._key, self._cookie = lesson.settings["teacher_key"], f"t21-teacher-{lesson.settings['id']}"
        self.routes = [
            Route(PATH, self._look),
            Route(PATH, self._act, methods=["POST"]),
            Route(f"{PATH}/rounds.csv", self._download),
            script(f"{PATH}/live.js"),
        ]

    def _look(self, request: Request) -> Response:
        self._check(request)
        return self._page(request)

    async def _act(self, request: Request) -> Response:
        self._check(request)
        return await run_in_threadpool(self._apply, request, await form_of(request))

    def _apply(self, request: Request, form: dict[str, str]) -> Response:
        try:
            done = act(self._lesson, self._board.address(), form)
        except (ValueError, NotSaved) as problem:
            return self._page(request, 400, problem=str(problem), form=form)
        return self._page(request, done=done) if done else go_to(request, PATH)

    def _download(self, request: Request) -> Response:
        self._check(request)
        return download(self._lesson.download("simulated" in request.query_params), self._lesson.title)

    def _page(self, request: Request, status: int = 200, **answer: object) -> Response:
        lesson = self._lesson
        response = page(
            request,
            "teacher",
            status,
            board=self._board.draw(),
            every=EVERY,
            settings={**lesson.settings, "show": lesson.showing},
            game=lesson.game,
            stranded=lesson.roster.stranded(self._board.address()),
            offered=games_on_offer(lesson),
            roster=roster(lesson),
            path=lesson.store.path,
            **{"problem": "", "done": "", "form": {}} | answer,
        )
        response.set_cookie(self._cookie, self._key, COOKIE_SECONDS, path=PATH, httponly=True)
        return response

    def _check(self, request: Request) -> None:
        """Besides the key: another site can neither send this page a form, nor point a name of its own at it."""
        key, host = (
            request.query_params.get("key") or request.cookies.get(self._cookie, ""),
            request.headers.get("host"),
        )
        from_here = request.headers.get("origin", f"http://{host}") == f"http://{host}"
        if not (secrets.compare_digest(key.encode(), self._key.encode()) and from_here and _is_a_number(host or "")):
            raise HTTPException(403)


def _is_a_number(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def act(lesson: Lesson, address: Address, form: Mapping[str, str]) -> str:
    """Do what `form["do"]` names, and return a line that says so where the board does not."""
    value = form.get("value", "")
    match action := form.get("do"):
        case "revealed" | "paused" | "hide_names" | "door_closed":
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
