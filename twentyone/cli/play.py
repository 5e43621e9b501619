"""`twentyone play`: a room without a notebook."""

import argparse
import signal
import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from twentyone.classroom import check_installed
from twentyone.engine import PRESETS, Rules, as_rules, load_rules
from twentyone.helpers.checks import or_none, where, whole
from twentyone.texts import room as say
from twentyone.texts import speaking

_SEED = where(lambda seed: seed is None or seed >= 0, lambda seed: seed, say.A_SEED)


def serve(options: argparse.Namespace) -> int:
    """Keep a room open until Ctrl+C."""
    rules, seed = _rules(options.rules), _SEED("--seed", options.seed)
    port = or_none(whole(0, 65535))("--port", options.port)
    check_installed()
    from twentyone.classroom.lesson import SETTINGS
    from twentyone.classroom.room import Call, Room

    rounds = SETTINGS["rounds"]("--rounds", options.rounds)
    game = rules, options.file, seed, options.deals, rounds, options.coach
    call = Call.of(*game, options.language, options.host, port)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(Room(call)) as room, speaking(room._language):
        print(room)
        if latest := room._latest_class():
            print(say.ADD_THE_LATEST(path=latest))
        print(say.SERVING(path=room._lesson.store.path), flush=True)
        if room._address().local:
            print(say.NO_NETWORK() if room._address().everywhere else say.ON_LOOPBACK(), flush=True)
        if not options.no_browser:
            webbrowser.open(room._teachers_link())
        while True:
            time.sleep(1)  # on Windows, Ctrl+C interrupts a sleep, and no other kind of wait
    return 0


def _rules(name: str | None) -> Rules | None:
    if name is None:
        return None
    is_file = name not in PRESETS and not name.startswith("{") and bool(Path(name).suffix or Path(name).is_file())
    return load_rules(name) if is_file else as_rules(name)
