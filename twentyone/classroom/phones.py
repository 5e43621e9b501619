"""The pupils' pages: plain forms at one address, which always shows how things stand for that phone."""

import hashlib
import re
import secrets
from collections import Counter

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from twentyone.classroom import names
from twentyone.classroom.lesson import Lesson, Seat
from twentyone.classroom.server import COOKIE_SECONDS, download, form_of, go_to, page
from twentyone.classroom.store import NotSaved
from twentyone.table.coach import draw_coach
from twentyone.table.felt import draw_table
from twentyone.table.scoreboard import draw_score
from twentyone.texts import room as say


class Phones:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._cookie = f"t21-{lesson.settings['id']}"  # a browser shares cookies between all the ports of a host
        self.routes = [
            Route("/", self._look),
            Route("/", self._act, methods=["POST"]),
            Route("/rounds.csv", self._download),
        ]

    async def _look(self, request: Request) -> Response:
        return self._page(request)

    async def _act(self, request: Request) -> Response:
        form, phone = await form_of(request), self._phone(request)
        if not phone:
            return self._page(request, 400, say.NEEDS_COOKIES(), form.get("name", ""))
        try:
            with self._lesson.store.together():
                self._apply(phone, form)
        except NotSaved:
            return self._page(request, 503, say.TAP_NOT_SAVED(), form.get("name", ""))
        except ValueError as refusal:
            return self._page(request, 400, str(refusal), form.get("name", ""))
        seat = self._lesson.seat(phone)
        if seat and not seat.begun and form.get("move") in ("hit", "stand"):
            return go_to(request, "/", hand="last")  # the end of an earlier game's hand is seen before the new game
        return go_to(request, "/")

    def _apply(self, phone: str, form: dict[str, str]) -> None:
        lesson = self._lesson
        if "name" in form:
            lesson.join(phone, form["name"])
        elif (seat := lesson.seat(phone)) and form.get("turn") == seat.turn:
            if form.get("guess") in ("yes", "no"):
                lesson.guess(seat, form["guess"] == "yes")
            else:
                lesson.move(seat, form.get("move", ""))

    def _download(self, request: Request) -> Response:
        if (seat := self._lesson.seat(self._phone(request))) is None:
            return go_to(request, "/")
        name = "-".join(["twentyone", *re.findall(r"\w+", seat.pupil["name"])])
        return download(self._lesson.log(seat.pupil["id"]), name)

    def _phone(self, request: Request) -> str:
        """The file holds only this hash, so a copy of it lets no one act as a pupil."""
        cookie = request.cookies.get(self._cookie)
        return hashlib.sha256(cookie.encode()).hexdigest() if cookie else ""

    def _page(self, request: Request, status: int = 200, problem: str = "", typed: str = "") -> Response:
        if seat := self._lesson.seat(self._phone(request)):
            if seat.playing or seat.begun or (seat.last and request.query_params.get("hand") == "last"):
                return page(request, "table", status, problem=problem, seat=seat, **self._table(seat))
            query = "SELECT more_than_half FROM guesses WHERE game = ? AND pupil = ?"
            guess = self._lesson.store.first(query, seat.game.number, seat.pupil["id"])
            return page(request, "guess", status, problem=problem, seat=seat, guess=guess and guess[0])
        response = page(request, "join", status, problem=problem, typed=typed[: names.LONGEST], longest=names.LONGEST)
        if not self._phone(request):  # before the form is sent, so that sending it twice is the same phone twice
            response.set_cookie(self._cookie, secrets.token_urlsafe(18), COOKIE_SECONDS, httponly=True)
        return response

    def _table(self, seat: Seat) -> dict[str, object]:
        table, coach = self._lesson.table(seat), seat.settings["coach"]
        exact = self._lesson.solved.get(table.rules)
        query = "SELECT outcome, payoff FROM rounds WHERE pupil = ? AND game = ? AND outcome IS NOT NULL"
        tally = Counter(map(tuple, self._lesson.store.all(query, seat.pupil["id"], seat.last["game"])))
        return {
            "table": table,
            "felt": draw_table(table),
            "coach": draw_coach(table, coach, exact.best) if exact and coach != "off" else "",
            "score": draw_score(table.rules, tally, exact.best if exact else None),
            "count": tally.total(),
        }
