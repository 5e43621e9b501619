"""Text files as people really save them, and writing that cannot leave half a file."""

import codecs
import os
import re
import shutil
import unicodedata
import uuid
from pathlib import Path
from typing import TypeAlias

from twentyone.texts import did_you_mean, errors

FileName: TypeAlias = str | os.PathLike[str]

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_ACCENTS = re.compile(rb"[\x8a\x8e\x92\x9a\x9e\xc0-\xd6\xd8-\xf6\xf8-\xff]{1,2}")
_HANZI = re.compile(rb"(?:[\xb0-\xf7][\xa1-\xfe])+")


def existing_file(name: FileName) -> Path:
    """The path of a file that is there, or an error that suggests a neighbour."""
    path = Path(name).expanduser()
    if not path.is_file():
        neighbours = [other.name for other in path.parent.glob("*") if other.is_file()]
        raise FileNotFoundError(errors.NO_SUCH_FILE(path=path, hint=did_you_mean(path.name, neighbours)))
    return path


def decode(data: bytes) -> str:
    """The text in a file's bytes: UTF-8, UTF-16 or UTF-32, or else the Chinese or the Western Windows code page."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or _likeliest(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise ValueError(errors.NOT_TEXT())


def _likeliest(data: bytes) -> list[str]:
    """The encodings to try on a file with no mark. A single name may be all that tells them apart."""
    runs = set(re.findall(rb"([A-Za-z]?)([\x80-\xff]+)([A-Za-z]?)", data[:1_000_000]))
    # "Müller" in the Western code page is valid GBK too, and "谢伟" in GBK is valid UTF-8, as "лΰ".
    western = all((before or after) and _ACCENTS.fullmatch(run) for before, run, after in runs)
    if western:
        return ["utf-8", "cp1252", "gb18030"]
    if all(_HANZI.fullmatch(run) for _, run, _ in runs) and any(
        not (before or after) and _is_jumble(run.decode(errors="replace")) for before, run, after in runs
    ):
        return ["gb18030", "utf-8", "cp1252"]
    return ["utf-8", "gb18030", "cp1252"]


def _is_jumble(word: str) -> bool:
    """Whether a word is from no one alphabet. One that is all accented Latin letters is from none."""
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
    return len(word) > 1 and max(word) < "\u0800" and (len(scripts) > 1 or scripts == {"LATIN"} or not word.isalpha())


def write_whole(name: FileName, data: bytes) -> None:
    """Write a file beside its place and then move it there, so that a failure leaves the old one as it was."""
    path = Path(name).expanduser().resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(errors.NO_SUCH_FOLDER(path=name))
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
