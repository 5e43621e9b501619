"""A live class: every pupil on a phone, and one board for the teacher. `docs/room.md` describes it.

`store` keeps the room's file, `roster` says who is in it, and `lesson` all that can happen there. `standings` adds a
game up, and `board` draws it. `phones` and `teacher` are the web pages, which `server` serves. `room` holds them
together, and `no_code` takes one through the lesson with no code.
"""

from importlib.util import find_spec

from twentyone.texts import room as say

_LIBRARIES = ("starlette", "uvicorn", "jinja2", "segno", "psutil")


def check_installed() -> None:
    """The rest of this package needs the `web` extra, so call this before importing it."""
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise ModuleNotFoundError(say.NOT_INSTALLED(libraries=" ".join(missing)), name=missing[0])
