"""A chart's text: fonts for Chinese, and fitting words into their room. Lengths are in points, 72 to the inch.

Fonts are found on this computer and given to each piece of text, so that no global setting changes.
"""

import re
import unicodedata
import warnings
from contextlib import suppress
from functools import cache
from os import getpid
from pathlib import Path
from typing import Any

import matplotlib as mpl
from fontTools.ttLib import TTCollection, TTLibError
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from twentyone.texts import charts as say
from twentyone.texts import language_of

_SAMPLE = "庄家优势负"  # a Japanese or a traditional Chinese font lacks some of these
_CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
# A line may break after a space or a Chinese character, but not before Chinese punctuation.
_WORD = re.compile(r"(?:[\u2e80-\u9fff]|[^\s\u2e80-\u9fff]+)[，。、；：？）]*\s*")
# Plain Simplified Chinese faces on Windows, macOS and Linux; then any that is plain. The rest stand behind them.
_LIKED = ("YaHei$", "PingFang SC", "Sans (CJK )?(SC|CN|GB)$", "SimHei|Heiti SC|WenQuanYi", "Sans")
_UNREADABLE = (OSError, RuntimeError, ValueError, TTLibError)  # a damaged font, or one made of bitmaps


@cache
def _installed() -> dict[str, FT2Font]:
    """The fonts by name, the most liked first. Matplotlib's own list misses those installed after it."""
    manager, fonts = font_manager.fontManager, {}
    paths = set(font_manager.findSystemFonts())
    paths |= {_simplified_face(path) for path in paths if mpl.__version_info__ < (3, 11) and "SansCJK-Regular" in path}
    for path in paths - {entry.fname for entry in manager.ttflist}:
        with suppress(*_UNREADABLE):
            manager.addfont(path)
    for entry in sorted(manager.ttflist, key=lambda each: ([not re.search(n, each.name) for n in _LIKED], each.name)):
        if entry.fname in paths and entry.name not in fonts and not re.search("Last ?Resort", entry.name):  # all boxes
            with suppress(*_UNREADABLE):
                face: dict[str, Any] = {"face_index": entry.index} if getattr(entry, "index", 0) else {}
                fonts[entry.name] = FT2Font(entry.fname, **face)
    return fonts


def _simplified_face(path: str) -> str:
    """Before 3.11, matplotlib reads only a collection's first face, and Noto's is Japanese. So copy ours out."""
    copy = Path(mpl.get_cachedir(), "NotoSansCJKsc-Regular.otf")
    if not copy.exists():
        with suppress(*_UNREADABLE, StopIteration), TTCollection(path, lazy=True, recalcBBoxes=False) as faces:
            part = copy.with_suffix(f".{getpid()}")
            next(face for face in faces if face["name"].getDebugName(1) == "Noto Sans CJK SC").save(part)
            part.replace(copy)
    return str(copy)


@cache
def font_with(letters: str) -> str | None:
    """The name of the most liked font that has these letters."""
    return next((name for name, font in _installed().items() if all(map(font.get_char_index, map(ord, letters)))), None)


def chinese_font() -> str | None:
    return font_with(_SAMPLE)


@cache
def _say_once_what_to_install() -> None:
    warnings.warn(f"{say.NO_FONT('zh')}\n{say.NO_FONT('en')}", stacklevel=4)


def chart_language(language: str | None) -> str:
    """The language asked for, or English if that is Chinese and no font can draw it."""
    if language_of(language) == "zh" and not chinese_font():
        _say_once_what_to_install()
        return "en"
    return language_of(language)


def drawable(text: str) -> str:
    """Without a font, Chinese becomes boxes with one message, where matplotlib would warn of every character."""
    if _CHINESE.search(text) and not chinese_font():
        _say_once_what_to_install()
        return _CHINESE.sub("□", text)
    return text


def lend_font(artist: Artist) -> None:
    """Let all the text in an artist fall back on the Chinese font, and then on any that has a rarer character."""
    for text in artist.findobj(Text):
        text.set_text(drawable(text.get_text()))
        behind = [chinese_font(), *(font_with(letter) for letter in text.get_text() if not letter.isascii())]
        if more := [font for font in dict.fromkeys(behind) if font and font not in text.get_fontfamily()]:
            text.set_fontfamily([*text.get_fontfamily(), *more])


def width(text: str, size: float) -> float:
    """About how wide the longest line of a text is drawn."""

    def ems(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF" or letter in "%mwMW½…":
            return 1.0
        return 0.36 if letter in " .,:;'()fijlrtI" else 0.84 if letter in "=+−<>≈" else 0.65

    return size * max(sum(map(ems, line)) for line in text.split("\n"))


def wrap(text: object, room: float, size: float, most_lines: int = 4) -> str:
    """Text in lines that fit the room. If there are too many, the middle goes, since labels often differ at the end."""
    lines = []
    for paragraph in str(text)[:1000].splitlines() or [""]:
        lines.append("")
        for word in _WORD.findall(paragraph.replace("\t", " ")):
            for piece in [word] if width(word.rstrip(), size) <= room else word:
                if lines[-1] and width(lines[-1] + piece.rstrip(), size) > room:
                    lines.append("")
                lines[-1] += piece
    lines = [line.rstrip() for line in lines]
    if len(lines) > most_lines:
        last, end = " ".join(str(text)[:100].split()), lines[-1][-3:]
        while last and width(f"{last}…{end}", size) > room:
            last = last[:-1]
        lines[most_lines - 1 :] = [f"{last}…{end}" if most_lines == 1 else f"…{lines[-1]}"]
    return drawable("\n".join(lines))
