"""The `twentyone` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from twentyone.cli import lab
from twentyone.engine.rules import PRESETS, as_rules, load_rules, spec_of
from twentyone.texts import speaking
from twentyone.version import __version__


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="twentyone", description="Teach probability with the card game twenty-one.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    about = "copy the notebooks to a folder, never over a file that is there, and open the first in JupyterLab"
    notebooks = commands.add_parser("lab", help=about, description=about, epilog="Options after -- go to JupyterLab.")
    notebooks.add_argument("folder", nargs="?", default="twentyone-notebooks", help="default: %(default)s")
    notebooks.add_argument("--solutions", action="store_true", help="copy the solved lessons too")
    notebooks.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")

    about = "serve the play panel alone as a web page"
    page = commands.add_parser("play", help=about, description=about)
    page.add_argument("rules", nargs="?", default="face_one", help=f"a rules file, or one of {', '.join(PRESETS)}")
    page.add_argument("--seed", type=int, help="the class code, which gives every visitor the same deals")
    page.add_argument("--coach", action="store_true", help="start with the coach on")
    page.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in; default: %(default)s")

    for command, port in [(notebooks, 8888), (page, 8866)]:
        command.add_argument("--language", default="en", help="en (the default) or zh")
        command.add_argument("--port", type=int, default=port, help="default: %(default)s, or the next that is free")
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
        with speaking(options.language):
            return _lab(options, theirs) if options.command == "lab" else _play(options)
    except (ValueError, OSError, ModuleNotFoundError) as problem:
        print(f"twentyone: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _lab(options: argparse.Namespace, for_jupyter: list[str]) -> int:
    folder = Path(options.folder).expanduser().absolute()
    if not options.copy_only:
        lab.check_ready(options.port)
    first = lab.copy_notebooks(folder, options.solutions)
    if not options.copy_only:
        lab.start(folder, first, options.port, not options.no_browser, for_jupyter)
    return 0


def _play(options: argparse.Namespace) -> int:
    from twentyone.cli.web import serve

    name = options.rules
    is_file = name not in PRESETS and not name.startswith("{") and bool(Path(name).suffix or Path(name).is_file())
    return serve(
        spec_of(load_rules(name) if is_file else as_rules(name)),
        language=options.language,
        host=options.host,
        port=options.port,
        seed=options.seed,
        coach=options.coach,
        open_browser=not options.no_browser,
    )
