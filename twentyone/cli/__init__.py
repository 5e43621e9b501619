"""The `twentyone` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from twentyone.cli import lab, play
from twentyone.engine import PRESETS
from twentyone.texts import language_of, speaking
from twentyone.version import __version__


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="twentyone", description="Teach probability with the card game twenty-one.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    about = "copy the notebooks to a folder, never over a file that is there, and open the first in JupyterLab"
    notebooks = commands.add_parser("lab", help=about, description=about, epilog="Options after -- go to JupyterLab.")
    notebooks.add_argument("folder", nargs="?", default="twentyone-notebooks", help="default: %(default)s")
    notebooks.add_argument("--solutions", action="store_true", help="copy the solved lessons and answer sheets too")
    notebooks.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")

    about = "open a room in which each pupil plays on a phone, and show its board"
    room = commands.add_parser("play", help=about, description=about)
    room.add_argument("rules", nargs="?", help=f"a rules file, or one of {', '.join(PRESETS)}; default: face_one")
    room.add_argument("--file", help="keeps every move, and is carried on from; default: a new file")
    room.add_argument("--seed", type=int, help="the class code, which chooses the deals")
    room.add_argument("--deals", choices=["same", "own"], help="default: the same for all with --seed, else own")
    room.add_argument("--rounds", type=int, help="a limit for each pupil")
    room.add_argument("--coach", action="store_true", default=None, help="start with the coach on")
    room.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in; default: %(default)s")
    notebooks.set_defaults(port=8888)

    for command, port in [(notebooks, 8888), (room, 8866)]:
        command.add_argument("--language", help="en or zh; default: en, or a room's own")
        command.add_argument("--port", type=int, help=f"default: {port}, or the next that is free")
        command.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console's encoding may have no Chinese
            stream.reconfigure(errors="backslashreplace")
    ours = list(sys.argv[1:] if arguments is None else arguments)
    theirs: list[str] = []
    if ours[:1] == ["lab"] and "--" in ours:
        ours, theirs = ours[: ours.index("--")], ours[ours.index("--") + 1 :]
    parser = _parser()
    options = parser.parse_args(ours)
    if options.command is None:
        parser.print_help()
        return 2
    try:
        with speaking(_language(options.language)):
            return lab.run(options, theirs) if options.command == "lab" else play.serve(options)
    except (ValueError, OSError, ModuleNotFoundError) as problem:
        print(f"twentyone: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _language(given: str | None) -> str:
    try:
        return language_of(given)
    except ValueError as problem:
        raise ValueError(f"--language: {problem}") from None
