"""Rules files on disk."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from twentyone.engine.rules.fields import Fields
from twentyone.engine.written.notation import MOST_CHARACTERS, as_toml, from_toml
from twentyone.helpers.checks import brief
from twentyone.helpers.textfiles import Decoded, FileName, check_encoding, decode, existing_file, write_whole
from twentyone.texts import errors

T = TypeVar("T")


def read(path: FileName, make: Callable[..., T], encoding: str | None = None) -> T:
    """Hand a file's fields to `make`. Whatever is wrong with them, the error names the file."""
    file, encoding = existing_file(path), check_encoding(encoding)
    try:
        text, used, guessed = _text_of(file, encoding)
        if guessed:
            lines = [line for line in text.splitlines() if not line.isascii()]
            shown = min(lines, key=lambda line: line.lstrip().startswith("#"), default="")  # a name before a comment
            read_as = errors.READ_AS(path=file, encoding=used, words=brief(shown.strip()))
            warnings.warn(errors.NOT_UNICODE(lines=read_as), stacklevel=3)
        return make(**from_toml(text))
    except ValueError as problem:
        raise ValueError(errors.IN_FILE(path=file, problem=problem)) from None


def write(path: FileName, rules: Fields) -> None:
    file = Path(path).expanduser()
    if file.exists() and (file.is_dir() or file.stat().st_size):
        try:
            type(rules)(**from_toml(_text_of(existing_file(file)).text))
        except (ValueError, FileNotFoundError):
            raise FileExistsError(errors.NOT_A_RULES_FILE(path=file)) from None
    write_whole(file, as_toml(rules).encode())


def _text_of(file: Path, encoding: str | None = None) -> Decoded:
    with file.open("rb") as stream:
        data = stream.read(MOST_CHARACTERS + 1)
    if len(data) > MOST_CHARACTERS:
        raise ValueError(errors.RULES_TOO_LONG(limit=MOST_CHARACTERS))
    return decode(data, encoding)
