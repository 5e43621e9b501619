"""Text files as people really save them, and writing that cannot leave half a file."""

import codecs
import errno
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeAlias

from twentyone.helpers.checks import brief
from twentyone.texts import did_you_mean, errors

FileName: TypeAlias = str | os.PathLike[str]

ENCODINGS = ["utf-8", "gb18030", "cp1252"]  # tried in this order; GB18030 includes GBK


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool  # whether the encoding is neither Unicode nor the one that was asked for


def existing_file(name: FileName) -> Path:
    """The path of a file that is there, or an error that suggests a neighbour."""
    path = Path(name).expanduser()
    if not path.is_file():
        neighbours = [other.name for other in path.parent.glob("*") if other.is_file()]
        raise FileNotFoundError(errors.NO_SUCH_FILE(path=path, hint=did_you_mean(path.name, neighbours)))
    return path


def check_encoding(encoding: str | None) -> str | None:
    """Python's own name for an `encoding=` argument."""
    if encoding is None:
        return None
    try:
        "".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise ValueError(errors.NO_SUCH_ENCODING(given=brief(encoding))) from None
    return codecs.lookup(encoding).name


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """A file's text: by its byte-order mark, or else in the first of `encoding` and `ENCODINGS` that fits it."""
    from bs4 import UnicodeDammit

    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE):
        return Decoded("", "utf-8", False)
    read = UnicodeDammit(data, user_encodings=[encoding, *ENCODINGS] if encoding else ENCODINGS)
    text, used = read.unicode_markup, str(read.original_encoding)
    if text is None or "\0" in text or read.contains_replacement_characters:
        raise ValueError(errors.NOT_TEXT())
    return Decoded(text, used, used != encoding and not used.startswith("utf"))


def write_whole(name: FileName, data: bytes) -> None:
    """Write a file beside its place and then move it there, so that a failure leaves the old one as it was."""
    path = Path(name).expanduser().resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(errors.NO_SUCH_FOLDER(path=name))
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    with _saving(name):
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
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


def append_whole(path: Path, data: bytes) -> None:
    """Add to the end of a file. If not all of it can be written, as on a full disk, none of it stays."""
    with _saving(path), path.open("ab", buffering=0) as file:
        size = file.tell()
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(size)
            raise


@contextmanager
def _saving(name: FileName) -> Iterator[None]:
    """Make a failure speak of the user's file, and of what to do."""
    try:
        yield
    except OSError as problem:
        failure = type(problem)(errors.CANNOT_SAVE(path=name, cause=problem.strerror or problem))
        failure.errno = problem.errno
        raise failure from None
