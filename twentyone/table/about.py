"""The About page: the rules in force, and where the games come from."""

from markupsafe import Markup

from twentyone.engine import Rules, game_in_words
from twentyone.helpers.markup import tag
from twentyone.texts import names, results
from twentyone.texts import panel as say


def draw_about(rules: Rules) -> Markup:
    return tag(
        "div.about",
        tag("p.title", say.RULES_IN_FORCE(game=game_in_words(rules))),
        tag("ul", *(tag("li", line) for line in [*rules.describe().splitlines(), results.EDGE_MEANS()])),
        tag("p.title", say.ORIGINS_TITLE()),
        tag("p", say.ORIGINS(**names.PRESETS)),
    )
