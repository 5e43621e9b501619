"""Rules as text: flat TOML in a file, and the same TOML inline in a table's cell."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from twentyone.engine.rules.model import CHECKS, Rules, as_arguments, check_names
from twentyone.engine.rules.presets import nearest_preset, preset
from twentyone.helpers.checks import brief
from twentyone.helpers.textfiles import FileName, decode, existing_file, write_whole
from twentyone.texts import errors

RulesLike: TypeAlias = Rules | str

MOST_CHARACTERS = 100_000
_CURLY_QUOTES = str.maketrans("“”‘’", "\"\"''")


def as_rules(rules: RulesLike) -> Rules:
    """The rules that a `Rules`, a preset's name or inline TOML stands for."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, Path) or (isinstance(rules, str) and rules.lower().endswith(".toml")):
        raise ValueError(errors.A_FILE_NAME(given=repr(str(rules))))
    if not isinstance(rules, str):
        raise TypeError(errors.NOT_RULES(given=brief(rules)))
    return _from_spec(rules.strip())


@lru_cache(maxsize=256)
def _from_spec(spec: str) -> Rules:
    if not spec.startswith("{"):
        return preset(spec.lower())
    return _from_fields(_parse(f"rules = {spec}")["rules"])


@lru_cache(maxsize=256)
def spec_of(rules: Rules) -> str:
    """The shortest text for these rules: a preset's name, or that and some changes as inline TOML."""
    name, changes = nearest_preset(rules)
    return toml_value({"preset": name} | changes) if changes else name


def label_of(rules: Rules) -> str:
    """What to call these rules in a table or a chart."""
    name, changes = nearest_preset(rules)
    return f"{name} ({as_arguments(changes)})" if changes else name


def load_rules(path: FileName) -> Rules:
    """Read a rules file: an optional `preset = "joker"` to start from, then fields by name."""
    file = existing_file(path)
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_CHARACTERS + 1)
        if len(data) > MOST_CHARACTERS:
            raise ValueError(errors.RULES_TOO_LONG(limit=MOST_CHARACTERS))
        fields = _parse(decode(data))
        if not fields:
            raise ValueError(errors.NO_RULES_IN_FILE())
        return _from_fields(fields)
    except ValueError as problem:
        raise ValueError(errors.IN_FILE(path=file, problem=problem)) from None


def save_rules(rules: Rules, path: FileName) -> None:
    file = Path(path).expanduser()
    if file.exists() and (file.is_dir() or file.stat().st_size):
        try:
            load_rules(file)
        except (ValueError, FileNotFoundError):
            raise FileExistsError(errors.NOT_A_RULES_FILE(path=file)) from None
    name, changes = nearest_preset(rules)
    lines = [f"{field} = {toml_value(value)}\n" for field, value in ({"preset": name} | changes).items()]
    write_whole(file, "".join(lines).encode())


def toml_value(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{name} = {toml_value(each)}" for name, each in value.items()) + "}"
    if isinstance(value, tuple):
        return str(list(value))
    if value is None or isinstance(value, str):
        return f'"{value or "none"}"'
    return str(value).lower()


def _parse(text: str) -> dict[str, Any]:
    """Parse TOML, forgiving letter case, any line ending, curly quotes and a Chinese keyboard's full-width signs."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(errors.RULES_TOO_LONG(limit=MOST_CHARACTERS))
    lines = re.split(r"\r\n?|\n", text)
    tidy = unicodedata.normalize("NFKC", "\n".join(lines)).translate(_CURLY_QUOTES).lower()
    try:
        return tomllib.loads(tidy + "\n")
    except RecursionError:
        raise ValueError(errors.NOT_TOML(cause=brief(text))) from None
    except tomllib.TOMLDecodeError as problem:
        cause = str(problem)
        if (place := re.search(r"line (\d+)", cause)) and int(place[1]) <= len(lines):
            cause = errors.AT_LINE(cause=cause, line=lines[int(place[1]) - 1].removeprefix("rules = ")[:200])
        raise ValueError(errors.NOT_TOML(cause=cause)) from None


def _from_fields(fields: dict[str, Any]) -> Rules:
    start = preset(fields.pop("preset")) if "preset" in fields else Rules()
    check_names(fields)
    # TOML has no None. "none" stands for it, except where that is one of the field's own choices.
    nones = {name: None for name, value in fields.items() if value == "none" and not CHECKS[name].choices}
    return start.replace(**fields | nones)
