"""The pupils' pages: plain forms at one address, which always shows how things stand for that phone."""

import asyncio
import hashlib
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from twentyone.classroom.lesson import Lesson, Seat
from twentyone.classroom.network import Address
from twentyone.classroom.roster import LONGEST_NAME
from twentyone.classroom.server import COOKIE_SECONDS, download, form_of, go_to, page, script
from twentyone.classroom.store import NotSaved
from twentyone.engine import Game, Rules
from twentyone.table.coach import draw_coach, draw_score
from twentyone.table.felt import draw_table
from twentyone.table.solving import BestEdge
from twentyone.table.state import Scorebook, Table
from twentyone.texts import language_of
from twentyone.texts import room as say


@dataclass(eq=False)
class Tap:
    phone: str
    form: dict[str, str]
    refusal: str = ""
    saved: bool = False


class Moment(NamedTuple):
    """How far a round has come."""

    rules: Rules
    seed: int
    round: int
    hits: int
    over: bool


class Phones:
    def __init__(self, lesson: Lesson, address: Callable[[], Address]) -> None:
        self._lesson, self._address = lesson, address
        self._cookie = f"t21-{lesson.settings['id']}"  # a browser shares cookies between all the ports of a host
        self._waiting: list[Tap] = []
        self._saving = asyncio.Lock()
        self.routes = [
            Route("/", self._look),
            Route("/", self._act, methods=["POST"]),
            Route("/rounds.csv", self._download),
            script("/wait.js"),
        ]

    async def _look(self, request: Request) -> Response:
        return self._page(request)

    async def _act(self, request: Request) -> Response:
        form, phone = await form_of(request), self._phone(request)
        typed = form.get("name", "")
        if not phone:
            return self._page(request, 400, say.OLD_PAGE() if request.cookies else say.NEEDS_COOKIES(), typed)
        await self._save(tap := Tap(phone, form))
        if not tap.saved:
            return self._page(request, 503, say.TAP_NOT_SAVED(), typed)
        if tap.refusal:
            return self._page(request, 400, tap.refusal, typed)
        if form.get("move") in ("hit", "stand") and (seat := self._lesson.seat(phone)) and not seat.begun:
            return go_to(request, "/", hand="last")  # the end of an earlier game's hand is seen before the new game
        return go_to(request, "/")

    async def _save(self, tap: Tap) -> None:
        """All the taps that arrive during one write share the next, so even a slow disk keeps up with a class."""
        self._waiting.append(tap)
        async with self._saving:
            if tap in self._waiting:
                taps, self._waiting = self._waiting, []
                await asyncio.to_thread(self._apply_all, taps)

    def _apply_all(self, taps: list[Tap]) -> None:
        try:
            with self._lesson.store.together():
                for tap in taps:
                    try:
                        self._apply(tap.phone, tap.form)
                    except ValueError as refusal:
                        tap.refusal = str(refusal)
        except NotSaved:
            return
        for tap in taps:
            tap.saved = True

    def _apply(self, phone: str, form: dict[str, str]) -> None:
        lesson = self._lesson
        if "name" in form or "back" in form:
            lesson.roster.join(phone, form.get("back") or form.get("name", ""), self._address(), "back" in form)
        elif (seat := lesson.seat(phone)) is None:
            if "leave" not in form:
                raise ValueError(say.OLD_PAGE())
        elif form.get("leave") == str(seat.pupil["id"]):
            lesson.roster.free(seat.pupil["id"])
        elif form.get("turn") == seat.turn:
            if form.get("guess") in ("yes", "no"):
                lesson.guess(seat, form["guess"] == "yes")
            else:
                lesson.move(seat, form.get("move", ""))

    def _download(self, request: Request) -> Response:
        if (seat := self._lesson.seat(self._phone(request))) is None:
            return go_to(request, "/")
        return download(self._lesson.log(seat.pupil["id"]), f"twentyone {seat.pupil['name']}")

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
        values = {"typed": typed[:LONGEST_NAME], "longest": LONGEST_NAME, "offered": self._names_on_offer(typed)}
        response = page(request, "join", status, problem=problem, free=self._lesson.roster.free_names(), **values)
        if not self._phone(request):  # before the form is sent, so that sending it twice is the same phone twice
            response.set_cookie(self._cookie, secrets.token_urlsafe(18), COOKIE_SECONDS, httponly=True)
        return response

    def _names_on_offer(self, typed: str) -> list[str]:
        """The free name that was typed or else, unless names are hidden, all of them."""
        free = self._lesson.roster.free_names()
        if typed and (pupil := self._lesson.roster.called(typed)) and pupil["name"] in free:
            return [pupil["name"]]
        return [] if self._lesson.settings["hide_names"] else free

    def _table(self, seat: Seat) -> dict[str, object]:
        """A pupil's latest round, and their score in its game."""
        lesson, pupil, last = self._lesson, seat.pupil["id"], seat.last
        game, coach = lesson.games()[last["game"] - 1], seat.settings["coach"]
        best = exact.best if (exact := lesson.solved.get(game.rules)) else None
        moment = Moment(game.rules, game.seed_of(pupil), last["round"], last["hits"], over=not seat.playing)
        query = "SELECT outcome, payoff FROM rounds WHERE pupil = ? AND game = ? AND outcome IS NOT NULL"
        endings = Counter(map(tuple, lesson.store.all(query, pupil, game.number)))
        drawn = _drawn(moment, coach if exact else "off", best, language_of())
        score = draw_score(game.rules, endings, best, hidden="" if lesson.revealed else say.NOT_YET())
        return drawn | {"score": score, "count": endings.total()}


@lru_cache(maxsize=128)
def _drawn(moment: Moment, coach: str, best: BestEdge, language: str) -> dict[str, object]:
    """On shared deals, many pupils see the same. The table is not told the seed, so it cannot show it."""
    table = Table(moment.rules, Scorebook())
    table.game = Game(moment.rules, rng=moment.seed, round=moment.round)
    for _ in range(moment.hits):
        table.draw()
    if moment.over:
        table.end()
    return {
        "table": table,
        "felt": draw_table(table),
        "coach": draw_coach(table, coach, best) if coach != "off" else "",
    }
