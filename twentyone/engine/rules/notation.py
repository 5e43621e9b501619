"""Rules as text: flat TOML in a file, the same TOML inline in a table's cell, and a line of Python."""

import json
import re
import tomllib
import unicodedata
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from twentyone.engine.rules.fields import CHECKS, Fields, check_names
from twentyone.engine.rules.presets import fields_of_preset, nearest_preset
from twentyone.engine.rules.values import Special
from twentyone.helpers.checks import brief
from twentyone.helpers.textfiles import Decoded, FileName, check_encoding, decode, existing_file, write_whole
from twentyone.texts import errors

MOST_CHARACTERS = 100_000
_SIGNS = str.maketrans("“”‘’【】、。", "\"\"''[],.")
_QUOTED = [
    r'""".*?"""',
    r"'''.*?'''",
    r'"(?:[^"\\\n]|\\.)*"',
    r"'[^'\n]*'",
    r'[“”＂"].*?[“”＂"](?=\s*(?:[,，、}｝#]|$))',  # curly quotes, which may hold others
    r"[‘’＇'].*?[‘’＇'](?=\s*(?:[,，、}｝#]|$))",
]
_NAME = re.compile(rf"""(?im)(\bname["'”’]?[^\S\n]*[=＝][^\S\n]*)({"|".join(_QUOTED)})""")


def as_arguments(changes: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in changes.items())


def label_of(rules: Fields) -> str:
    """What a table calls these rules."""
    name, changes = nearest_preset(rules)
    return f"{name} ({as_arguments(changes)})" if changes else name


@lru_cache(maxsize=256)
def spec_of(rules: Fields) -> str:
    """The shortest text for these rules: a preset's name, or that and some changes as inline TOML."""
    name, changes = nearest_preset(rules)
    return _toml({"preset": name} | changes) if changes else name


def as_toml(rules: Fields) -> str:
    """The text of a rules file."""
    name, changes = nearest_preset(rules)
    lines = {field: _toml(value) for field, value in ({"preset": name} | changes).items()}
    if changes.get("specials"):
        lines["specials"] = "[\n" + "".join(f"  {_toml(special)},\n" for special in rules.specials) + "]"
    return "".join(f"{field} = {value}\n" for field, value in lines.items())


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        entries = value.short() if isinstance(value, Special) else value
        return "{" + ", ".join(f"{name} = {_toml(each)}" for name, each in entries.items()) + "}"
    if isinstance(value, tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps("none" if value is None else value, ensure_ascii=False)


def from_spec(spec: str) -> dict[str, Any]:
    """Every field of the rules that a preset's name, or inline TOML, stands for."""
    return _every_field(_parse(f"rules = {spec}")["rules"] if spec.startswith("{") else {"preset": spec.lower()})


def from_toml(text: str) -> dict[str, Any]:
    """Every field of the rules that a file's text stands for."""
    if not (given := _parse(text)):
        raise ValueError(errors.NO_RULES_IN_FILE())
    return _every_field(given)


def _every_field(given: dict[str, Any]) -> dict[str, Any]:
    start = fields_of_preset(given.pop("preset", "face_one"))
    check_names(given)
    # TOML has no None. "none" stands for it, except where that is one of the field's own choices.
    nones = {name: None for name, value in given.items() if value == "none" and not CHECKS[name].choices}
    return vars(start) | given | nones


def _parse(text: str) -> dict[str, Any]:
    if len(text) > MOST_CHARACTERS:
        raise ValueError(errors.RULES_TOO_LONG(limit=MOST_CHARACTERS))
    lines = re.split(r"\r\n?|\n", text)
    try:
        return tomllib.loads(_forgiven("\n".join(lines)) + "\n")
    except RecursionError:
        raise ValueError(errors.NOT_TOML(cause=brief(text))) from None
    except tomllib.TOMLDecodeError as problem:
        cause = str(problem)
        if (place := re.search(r"line (\d+)", cause)) and int(place[1]) <= len(lines):
            cause = errors.AT_LINE(cause=cause, line=lines[int(place[1]) - 1].removeprefix("rules = ")[:200])
        raise ValueError(errors.NOT_TOML(cause=cause)) from None


def _forgiven(text: str) -> str:
    """The text without capitals, curly quotes or a Chinese keyboard's signs. A special hand's name stays as typed."""

    def tidy(part: str) -> str:
        return unicodedata.normalize("NFKC", part).translate(_SIGNS).lower()

    parts = _NAME.split(text)  # in threes: other text, `name =`, and the name in its quotes
    return "".join(
        tidy(part[0]) + part[1:-1] + tidy(part[-1]) if place % 3 == 2 else tidy(part)
        for place, part in enumerate(parts)
    )


T = TypeVar("T")


def read_file(path: FileName, make: Callable[..., T], encoding: str | None = None) -> T:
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


def write_file(path: FileName, rules: Fields) -> None:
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
