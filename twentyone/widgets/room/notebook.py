"""A room that shows itself in a notebook, where the cell that opens it may well be run again."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from IPython.core.getipython import get_ipython
from IPython.display import display

from twentyone.classroom import network
from twentyone.classroom.opening import Call
from twentyone.classroom.room import Room
from twentyone.texts import room as say
from twentyone.texts import speaking
from twentyone.widgets.room.face import Face

Kind = TypeVar("Kind", bound="NotebookRoom")

_open: dict["NotebookRoom", Call] = {}


class NotebookRoom(Room):
    def close(self) -> None:
        super().close()
        _open.pop(self, None)
        if "_face" in vars(self):
            self._face._redraw()

    @cached_property
    def _face(self) -> Face:
        with speaking(self._language):
            return Face(self)

    def _ipython_display_(self) -> None:
        display(self._face)  # type: ignore[no-untyped-call]

    def _offers(self) -> dict[str, Callable[[], None]]:
        """The words and the action of each large button that is called for."""
        offers: dict[str, Callable[[], None]] = {}
        address, roster, latest = self._address(), self._lesson.roster, self._board.latest
        if address.local and not address.everywhere:
            offers[say.LET_PHONES_IN()] = self._let_phones_in
        if roster.stranded(address):
            offers[say.LET_BACK_IN()] = lambda: self._face._order("let_back_in")
        if latest and not roster.real():
            offers[say.CARRY_ON_WITH(name=latest.stem)] = lambda: self._change_class(Call(latest))
        return offers

    def _keep_up(self) -> None:
        """Whatever must be done before each board."""

    def _change_class(self, call: Call) -> None:
        """Phones that were let in stay in. If the other class cannot be opened, this one carries on."""
        before = Call(self._lesson.store.path, self._server.host, self._server.port, self._language)
        self._shut()
        try:
            self._open(replace(call, host=None if before.host == network.LOOPBACK else before.host))
        except (ValueError, OSError):
            self._open(before)
            raise

    def _let_phones_in(self) -> None:
        before = self._server
        before.stop()
        try:
            self._listen(network.EVERYWHERE, before.port)
        except OSError:
            self._listen(before.host, before.port)
            raise


def open_here(call: Call, kind: type[Kind]) -> Kind:
    """In a notebook, a new room takes over from this kernel's last one on its file or port."""
    host = call.host
    for room, earlier in list(_open.items()) if get_ipython() else []:
        same_file, same_port = call.file == room._lesson.store.path, call.port and call.port == earlier.port
        if same_file or same_port or not (call.file or earlier.file or call.port or earlier.port):
            if call.host == earlier.host:
                host = room._server.host  # phones that were let in stay in
            room.close()
            if not same_file:
                print(say.REPLACED(path=room._lesson.store.path))
    opened = kind(replace(call, host=host))
    _open[opened] = call
    if call.file is None:
        print(say.SAVED_IN(path=opened._lesson.store.path))
    return opened
