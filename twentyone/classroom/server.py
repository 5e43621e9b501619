"""The web server, in a thread of its own, and what its pages have in common."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable, Sequence
from urllib.parse import parse_qsl, quote

import pandas as pd
import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from twentyone.classroom.drawing import draw
from twentyone.roundlog.writing import to_csv
from twentyone.texts import room as say
from twentyone.texts import speaking

MOST_BYTES = 16_000  # in one form
COOKIE_SECONDS = 180 * 24 * 3600
_HEADERS = [
    ("Cache-Control", "no-store"),  # Back shows the table as it is now
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'self'; connect-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class Server:
    def __init__(self, routes: Sequence[Route], listener: socket.socket, language: str) -> None:
        self.host, self.port = listener.getsockname()[:2]
        handlers: dict[object, Callable[..., Awaitable[Response]]] = {HTTPException: _refusal, Exception: _fault}
        zipped = Middleware(GZipMiddleware, compresslevel=4)
        app = Starlette(routes=routes, middleware=[zipped], exception_handlers=handlers)
        config = uvicorn.Config(
            app,
            headers=_HEADERS,
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        config.load()
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, args=[listener, language], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = True
        self._thread.join()

    def _run(self, listener: socket.socket, language: str) -> None:
        # Windows' default loop stops listening when a phone hangs up at the wrong moment.
        with listener, speaking(language), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._server.serve([listener]))


def page(request: Request, template: str, status: int = 200, **values: object) -> Response:
    """The connection ends with the page. One left open for each pupil would use up the 256 files that macOS allows."""
    html = draw(template, dark=_is_dark(request), here=lambda path, **query: link(request, path, **query), **values)
    return HTMLResponse(html, status, {"Content-Security-Policy": _POLICY, "Connection": "close"})


def link(request: Request, path: str, **query: str) -> str:
    """A link that keeps the page's theme."""
    query |= {"theme": "dark"} if _is_dark(request) else {}
    return path + "?" * bool(query) + "&".join(f"{name}={value}" for name, value in query.items())


def go_to(request: Request, path: str, **query: str) -> Response:
    """The answer to a form, after which a reload sends nothing again."""
    return RedirectResponse(link(request, path, **query), 303)


def download(log: pd.DataFrame, name: str) -> Response:
    saved_as = f"attachment; filename=twentyone.csv; filename*=UTF-8''{quote(name, safe='')}.csv"
    return Response(to_csv(log), media_type="text/csv", headers={"Content-Disposition": saved_as})


async def form_of(request: Request) -> dict[str, str]:
    body = b""
    try:
        async for part in request.stream():
            if len(body := body + part) > MOST_BYTES:
                raise HTTPException(413)
    except ClientDisconnect:  # half a form is no form
        raise HTTPException(400) from None
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def _is_dark(request: Request) -> bool:
    return request.query_params.get("theme") == "dark"


async def _refusal(request: Request, problem: HTTPException) -> Response:
    words = say.REFUSALS.get(problem.status_code, say.REFUSALS[404])
    return page(request, "refusal", problem.status_code, message=words(limit=MOST_BYTES))


async def _fault(request: Request, problem: Exception) -> Response:
    return page(request, "refusal", 500, message=say.REFUSALS[500]())
