"""The teacher's page: the board and the controls, behind a secret link."""

import ipaddress
import secrets
from importlib.resources import files
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from twentyone.classroom import controls
from twentyone.classroom.board import EVERY, Board
from twentyone.classroom.lesson import Lesson
from twentyone.classroom.server import COOKIE_SECONDS, download, form_of, go_to, page
from twentyone.classroom.store import NotSaved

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
            Route(f"{PATH}/live.js", self._script),
        ]

    def _look(self, request: Request) -> Response:
        self._check(request)
        return self._page(request)

    async def _act(self, request: Request) -> Response:
        self._check(request)
        return await run_in_threadpool(self._apply, request, await form_of(request))

    def _apply(self, request: Request, form: dict[str, str]) -> Response:
        try:
            done = controls.act(self._lesson, self._board.address(), form)
        except (ValueError, NotSaved) as problem:
            return self._page(request, 400, problem=str(problem), form=form)
        return self._page(request, done=done) if done else go_to(request, PATH)

    def _download(self, request: Request) -> Response:
        self._check(request)
        return download(self._lesson.log(), self._lesson.store.path.stem)

    def _script(self, request: Request) -> Response:
        script = files("twentyone.classroom").joinpath("templates", "live.js").read_bytes()
        return Response(script, media_type="text/javascript")

    def _page(self, request: Request, status: int = 200, **answer: object) -> Response:
        lesson = self._lesson
        response = page(
            request,
            "teacher",
            status,
            board=self._board.draw(),
            every=EVERY,
            settings=lesson.settings,
            game=lesson.game,
            stranded=lesson.roster.stranded(self._board.address()),
            offered=controls.games_on_offer(lesson),
            roster=controls.roster(lesson),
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
