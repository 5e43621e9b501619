"""The sentences that a class sees. Each is a `Text`, with its English and its Chinese side by side."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from difflib import get_close_matches

LANGUAGES = ("en", "zh")
_SPELLINGS = {"english": "en", "chinese": "zh", "中文": "zh", "cn": "zh"}
_default = "en"
_spoken = ContextVar[str | None]("spoken", default=None)


def set_language(language: str) -> None:
    """Choose the language of displayed results, errors, and whatever takes `language=`.

    Parameters
    ----------
    language : str
        "en" for English, or "zh" for Simplified Chinese.

    Examples
    --------
    >>> t21.set_language("zh")
    >>> t21.in_words(t21.compare("classic", rounds=10)).frame.iloc[0, 0]
    '经典二十一点'
    """
    global _default
    _default = language_of(language)


def language_of(language: str | None = None) -> str:
    """The code of a language; for None, of the one that `set_language` chose."""
    if language is None:
        return _spoken.get() or _default
    name = str(language).strip().lower().replace("_", "-").partition("-")[0]
    code = _SPELLINGS.get(name, name)
    if code not in LANGUAGES:
        raise ValueError(_NO_SUCH_LANGUAGE(given=language))
    return code


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Use another language for a while, as a Chinese panel does for its errors in an English notebook."""
    before = _spoken.set(language_of(language))
    try:
        yield
    finally:
        _spoken.reset(before)


@dataclass(frozen=True)
class Text:
    """One sentence in both languages. Call it to fill its blanks; a blank may be filled with another `Text`."""

    en: str
    zh: str

    def __call__(self, language: str | None = None, /, **blanks: object) -> str:
        template: str = getattr(self, language_of(language))
        return template.format(**{name: v(language) if isinstance(v, Text) else v for name, v in blanks.items()})


def did_you_mean(given: object, choices: Iterable[str]) -> str:
    """A suggestion to put after an error, or nothing if no choice is close."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    close = get_close_matches(str(given).lower()[:100], by_lower_case, n=1)
    return _DID_YOU_MEAN(choice=by_lower_case[close[0]]) if close else ""


def listed(items: Iterable[object], language: str | None = None) -> str:
    """Items with the language's own comma between them."""
    return _COMMA(language).join(map(str, items))


_COMMA = Text(", ", "、")
_DID_YOU_MEAN = Text(" Did you mean {choice!r}?", "你是不是想写 {choice!r}？")
_NO_SUCH_LANGUAGE = Text(
    "There is no language {given!r}. Use 'en' for English or 'zh' for Chinese.",
    "不支持语言 {given!r}。英文请用 'en'，中文请用 'zh'。",
)
