"""The score as HTML: wins, ties and losses, and the running edge beside that of best play."""

import numpy as np
from markupsafe import Markup

from twentyone.engine import Outcome, Rules, payoff_range
from twentyone.helpers.display import percent
from twentyone.helpers.markup import tag
from twentyone.roundlog.deals import edge_of_deals
from twentyone.table.solving import BestEdge
from twentyone.table.state import Endings
from twentyone.texts import panel as say
from twentyone.texts import results


def draw_score(rules: Rules, tally: Endings, best: BestEdge, guess_for: int = 0, hidden: str = "") -> Markup:
    """Only the rounds under these rules are in `tally`: the edge of another game would not compare.

    For the first `guess_for` rounds, the edge of best play is left to be guessed. Any `hidden` words take its place.
    """
    counts = {outcome: sum(n for (ended, _), n in tally.items() if ended == outcome) for outcome in Outcome}
    tiles = [tag("div", tag("b", f"{n:,}"), " ", say.COUNTS[outcome]()) for outcome, n in counts.items()]
    low_end, high_end = payoff_range(rules)

    def along(edge: float) -> str:
        return f"{(edge - low_end) / (high_end - low_end):.2%}"

    ends = (tag("span", percent(end, 0, signed=True)) for end in (low_end, high_end))
    marks = [tag("div.row.quiet.ends", *ends), tag("i.zero", style=f"left:{along(0)}")]
    yours, interval = "–", "–"
    if rounds := tally.total():
        payoffs = np.array([payoff for _, payoff in tally.elements()])
        edge, low, high = edge_of_deals(payoffs, np.ones(rounds), (low_end, high_end))
        yours = percent(edge, 1, signed=True)
        interval = results.FROM_TO(low=percent(low, 0, signed=True), high=percent(high, 0, signed=True))
        marks.append(tag("i.interval", style=f"left:{along(low)};width:{along(low_end + high - low)}"))
        marks.append(tag("i.yours", style=f"left:{along(edge)}"))
    if hidden or rounds < guess_for:
        ideal = hidden or say.AFTER_ROUNDS(count=guess_for)
    elif isinstance(best, float):
        ideal = percent(best, 1, signed=True)
        marks.append(tag("i.ideal", style=f"left:{along(best)}"))
    else:
        ideal = say.STILL_SOLVING() if best is None else say.NOT_SOLVED()
    return tag(
        "div.scores",
        tag("div.tiles", *tiles),
        tag("div.row", tag("span", tag("i.yours"), say.YOUR_EDGE()), tag("b", yours)),
        tag("div.row.quiet", tag("span", tag("i.interval"), results.INTERVAL()), tag("span", interval)),
        tag("div.row", tag("span", tag("i.ideal"), say.BEST_PLAY()), tag("b", ideal)),
        tag("div.scale", *marks, aria_hidden="true"),
    )
