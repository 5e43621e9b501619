"""The web server, in a thread of its own, and what its pages have in common. Templates escape all they are given."""

import asyncio
import re
import socket
import threading
from collections.abc import Awaitable, Callable, Sequence
from functools import cache, lru_cache
from urllib.parse import parse_qsl, quote

import jinja2
import pandas as pd
import uvicorn
from markupsafe import Markup
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from twentyone.engine import Rules, game_in_words
from twentyone.helpers.display import percent, points
from twentyone.helpers.markup import style_sheet, warning
from twentyone.roundlog.writing import to_csv
from twentyone.table import art
from twentyone.table.plots import Axis
from twentyone.texts import language_of, listed, panel, results, speaking
from twentyone.texts import room as say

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
    name = "-".join(re.findall(r"\w+", name)) or "twentyone"
    saved_as = f"attachment; filename=twentyone.csv; filename*=UTF-8''{quote(name)}.csv"
    return Response(to_csv(log), media_type="text/csv", headers={"Content-Disposition": saved_as})


def script(path: str) -> Route:
    """Serves the script among the templates that has the path's last name."""
    text = _TEMPLATES.get_template(path.rpartition("/")[2]).render()
    return Route(path, lambda request: Response(text, media_type="text/javascript"))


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


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("twentyone.classroom"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)


@cache
def styles(name: str) -> Markup:
    """One of the style sheets among the templates, or the table's, without comments and indents."""
    text = style_sheet("twentyone.table") if name == "table" else _TEMPLATES.get_template(f"{name}.css").render()
    return Markup(re.sub(r"(?s)/\*.*?\*/|\n *", " ", text))


@lru_cache(maxsize=32)
def _sentences(rules: Rules, language: str) -> list[str]:
    return rules.describe(language).splitlines()


def draw(template: str, /, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html").render(values))


_TEMPLATES.globals.update(say=say, panel=panel, results=results, language=language_of, listed=listed)
_TEMPLATES.globals.update(styles=styles, warning=warning, art=art, Axis=Axis)
_TEMPLATES.filters.update(
    rate=lambda share: percent(share, 1),
    edge=lambda share, digits=1: percent(share, digits, signed=True),
    points=points,
    sentences=lambda rules: _sentences(rules, language_of()),
    in_words=game_in_words,
)
