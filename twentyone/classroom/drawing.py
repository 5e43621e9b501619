"""The templates, which escape whatever they are given, and the words and styles that they all use."""

import re
from functools import cache, lru_cache

import jinja2
from markupsafe import Markup

from twentyone.engine import Rules, game_in_words
from twentyone.helpers.display import percent, points
from twentyone.helpers.markup import style_sheet, warning
from twentyone.table import art
from twentyone.table.plots import Axis
from twentyone.texts import language_of, listed, panel, results, room

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("twentyone.classroom"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)


@cache
def styles(name: str) -> Markup:
    """One of the style sheets among the templates, or the table's, without comments and indents."""
    text = style_sheet("twentyone.table") if name == "table" else _TEMPLATES.get_template(f"{name}.css").render()
    return Markup(re.sub(r"(?s)/\*.*?\*/|\n *", " ", text))


@lru_cache(maxsize=32)
def _sentences(rules: Rules, language: str) -> list[str]:
    return rules.describe(language).splitlines()


def draw(template: str, /, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html").render(values))


_TEMPLATES.globals.update(say=room, panel=panel, results=results, language=language_of, listed=listed)
_TEMPLATES.globals.update(styles=styles, warning=warning, art=art, Axis=Axis)
_TEMPLATES.filters.update(
    rate=lambda share: percent(share, 1),
    edge=lambda share, digits=1: percent(share, digits, signed=True),
    points=points,
    sentences=lambda rules: _sentences(rules, language_of()),
    in_words=game_in_words,
)
