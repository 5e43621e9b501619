"""A room that shows itself in a notebook, where the cell that opens it may well be run again."""

from dataclasses import replace

from IPython.core.getipython import get_ipython
from IPython.display import display

from twentyone.classroom import network
from twentyone.classroom.opening import Call
from twentyone.classroom.room import Room
from twentyone.texts import room as say
from twentyone.texts import speaking
from twentyone.widgets.room.face import Face

_open: dict["NotebookRoom", Call] = {}


class NotebookRoom(Room):
    _face: Face | None = None

    def close(self) -> None:
        super().close()
        _open.pop(self, None)
        if self._face:
            self._face.stop()

    def _ipython_display_(self) -> None:
        if self._face is None:
            with speaking(self._language):
                self._face = Face(self._lesson, self._board, self._teachers_link, self._let_phones_in)
        display(self._face)  # type: ignore[no-untyped-call]

    def _let_phones_in(self) -> None:
        before = self._server
        before.stop()
        try:
            self._listen(network.EVERYWHERE, before.port)
        except OSError:
            self._listen(before.host, before.port)
            raise


def open_here(call: Call) -> Room:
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
    room = NotebookRoom(replace(call, host=host))
    _open[room] = call
    if call.file is None:
        print(say.SAVED_IN(path=room._lesson.store.path))
    return room
