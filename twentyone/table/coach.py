"""How well the player is doing, as HTML: the coach's odds of each move, what each choice cost, and the score."""

import numpy as np
from markupsafe import Markup

from twentyone.engine import HasMemory, Outcome, Prospects, Result, Rules, TooLarge, View, advise, cost_of, payoff_range
from twentyone.helpers.display import percent, points
from twentyone.helpers.markup import join, tag, warning
from twentyone.roundlog.deals import edge_of_deals
from twentyone.table.plots import draw_shares
from twentyone.table.solving import BestEdge
from twentyone.table.state import Choice, Endings, Table
from twentyone.texts import listed, results
from twentyone.texts import panel as say


def draw_coach(table: Table, mode: str, best: BestEdge) -> Markup:
    """`mode` is "off", "before" or "after": when the odds of a choice are shown."""
    return tag("div.coaching", _coaching(table, mode, best))


def _coaching(table: Table, mode: str, best: BestEdge) -> Markup:
    game = table.game
    if mode == "off":
        return tag("p.quiet.off", say.COACH_IS_OFF())
    if not isinstance(best, float):
        return why_unsolved(best)
    if game is None:
        return tag("p.quiet", say.COACH_WILL[mode]())
    if game.result is not None:
        if not table.choices:
            return tag("p", say.ALL_LUCK())
        return join(_review(table.choices, game.result), _odds(table.choices[-1].view, past=True))
    if mode == "before":
        return _odds(game.view, past=False)
    if table.choices:
        return join(_odds(table.choices[-1].view, past=True), tag("p.quiet", say.CHOOSE_AGAIN()))
    return tag("p.quiet", say.CHOOSE_FIRST())


def why_unsolved(failure: Exception | None) -> Markup:
    if failure is None:
        return tag("p", say.SOLVING())
    if isinstance(failure, TooLarge | TimeoutError):
        return tag("p", say.TOO_LARGE())
    if isinstance(failure, HasMemory):
        return tag("p", say.DEALER_REMEMBERS())
    return warning(say.SOLVE_FAILED(problem=repr(failure)))


def _odds(view: View, past: bool) -> Markup:
    """Both moves side by side. `past` is for a choice that has been made."""
    advice = advise(view)
    lead = say.ODDS_THEN if past else say.ODDS_NOW
    parts = [tag("p", lead(total=points(view.total)), tag("b", percent(advice.bust_chance, 1)))]
    if not view.can_stand:
        return join(*parts, _move(True, advice.hit, best=False), tag("p.quiet", results.NO_CHOICE()))
    parts += [_move(hit, odds, cost_of(view, hit) == 0) for hit, odds in [(True, advice.hit), (False, advice.stand)]]
    return join(*parts, "" if past else tag("p.quiet", say.HOW_TO_READ()))


def _move(hit: bool, odds: Prospects, best: bool) -> Markup:
    name = tag("span", tag("b", _button(hit)), " ", tag("span.best", say.BEST()) if best else "")
    edge = tag("span", results.MEASURES["edge"](), " ", tag("b", percent(odds.edge, 1, signed=True)))
    return tag("div.move", tag("div.row", name, edge), draw_shares(odds))


def _review(choices: list[Choice], result: Result) -> Markup:
    """Each mistake with its cost, and then the totals at which each move was right."""
    mistakes: list[Markup] = []
    right: dict[bool, list[str]] = {}
    for view, hit in choices:
        if cost := cost_of(view, hit):
            size = percent(cost, 1) if cost >= 0.001 else "<0.1%"
            mistakes.append(tag("li.mistake", say.MISTAKE(total=points(view.total), move=_button(hit), cost=size)))
        else:
            right.setdefault(hit, []).append(points(view.total))
    good = [tag("li", say.GOOD_CHOICE(total=listed(totals), move=_button(hit))) for hit, totals in right.items()]
    verdicts = say.AFTER_A_MISTAKE if mistakes else say.AFTER_BEST_PLAY
    return join(tag("p.verdict", verdicts[result.outcome]()), tag("ul.choices", *mistakes, *good))


def _button(hit: bool) -> str:
    return say.BUTTONS["draw" if hit else "end"]()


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
