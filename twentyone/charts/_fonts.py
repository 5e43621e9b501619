"""A font for Chinese, found on this computer and given to each piece of text, so that no global setting changes."""

import re
import warnings
from functools import cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from twentyone.texts import charts as say
from twentyone.texts import language_of

_SAMPLE = "庄家优势负"  # a Japanese or a traditional Chinese font lacks some of these
_CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
# How the files of plain sans-serif fonts are named on Windows, macOS and Linux. Any other with the glyphs will do.
_LIKED = re.compile(r"msyh\.|simhei|pingfang|hiragino sans gb|stheiti|wqy|sans(cjk|sc).*regular", re.IGNORECASE)


@cache
def chinese_font() -> str | None:
    """The name of an installed font that has Chinese. Matplotlib's own list misses fonts installed after it."""
    for path in sorted(font_manager.findSystemFonts(), key=lambda path: (not _LIKED.search(Path(path).name), path)):
        try:
            font = FT2Font(path)
            has_glyphs = all(font.get_char_index(ord(letter)) for letter in _SAMPLE)
            if has_glyphs and "lastresort" not in font.family_name.lower().replace(" ", ""):  # that one is all boxes
                font_manager.fontManager.addfont(path)
                return font_manager.ttfFontProperty(font).name
        except (OSError, RuntimeError, ValueError):  # a damaged font, or one made of bitmaps
            continue
    return None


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
    """Let all the text in an artist fall back on the Chinese font, for the characters that its own font lacks."""
    font = chinese_font()
    for text in artist.findobj(Text):
        if font is None:
            text.set_text(drawable(text.get_text()))
        elif font not in text.get_fontfamily():
            text.set_fontfamily([*text.get_fontfamily(), font])
