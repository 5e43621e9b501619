"""Text files as people really save them, and writing that cannot leave half a file."""

import codecs
import os
import shutil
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
    for encoding in encodings or ["utf-8", "gb18030", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise ValueError(errors.NOT_TEXT())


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
