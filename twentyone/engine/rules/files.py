"""Rules files on disk."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.notation import MOST_CHARACTERS, as_toml, from_toml
from twentyone.helpers.textfiles import FileName, decode, existing_file, write_whole
from twentyone.texts import errors

T = TypeVar("T")


def read(path: FileName, make: Callable[..., T]) -> T:
    """Hand a file's fields to `make`. Whatever is wrong with them, the error names the file."""
    file = existing_file(path)
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_CHARACTERS + 1)
        if len(data) > MOST_CHARACTERS:
            raise ValueError(errors.RULES_TOO_LONG(limit=MOST_CHARACTERS))
        return make(**from_toml(decode(data)))
    except ValueError as problem:
        raise ValueError(errors.IN_FILE(path=file, problem=problem)) from None


def write(path: FileName, rules: Fields) -> None:
    file = Path(path).expanduser()
    if file.exists() and (file.is_dir() or file.stat().st_size):
        try:
            read(file, type(rules))
        except (ValueError, FileNotFoundError):
            raise FileExistsError(errors.NOT_A_RULES_FILE(path=file)) from None
    write_whole(file, as_toml(rules).encode())
