"""The coach as HTML: the odds of each move, and afterwards what each choice cost."""

from twentyone.display import percent
from twentyone.exact import TooLarge, advise
from twentyone.exact.advice import Prospects, cost_of
from twentyone.game import Result
from twentyone.panel.markup import Html, join, tag, warning
from twentyone.panel.solving import Solver
from twentyone.panel.table import Choice, Table
from twentyone.rules import Rules
from twentyone.texts import panel as say
from twentyone.texts import results
from twentyone.views import View


def draw_coach(table: Table, mode: str, solver: Solver) -> Html:
    """`mode` is "off", "before" or "after": when the odds of a choice are shown."""
    game = table.game
    if mode == "off":
        return tag("p.quiet", say.COACH_IS_OFF())
    if solver.edge(table.rules) is None:
        return why_unsolved(table.rules, solver)
    if game is None:
        return tag("p.quiet", say.COACH_WILL[mode]())
    if game.result is not None:
        if not table.choices:
            return tag("p", say.ALL_LUCK())
        return join(_odds(*table.choices[-1]), _review(table.choices, game.result))
    if mode == "before":
        return _odds(game.view, None)
    if table.choices:
        return join(_odds(*table.choices[-1]), tag("p.quiet", say.CHOOSE_AGAIN()))
    return tag("p.quiet", say.CHOOSE_FIRST())


def why_unsolved(rules: Rules, solver: Solver) -> Html:
    failure = solver.failure(rules)
    if failure is None:
        return tag("p", say.SOLVING())
    if isinstance(failure, TooLarge):
        return tag("p", say.TOO_LARGE())
    return warning(say.SOLVE_FAILED(problem=repr(failure)))


def _odds(view: View, chosen: bool | None) -> Html:
    """Both moves side by side. `chosen` is the move that was made, if one has been."""
    advice = advise(view)
    lead = say.ODDS_NOW if chosen is None else say.ODDS_THEN
    moves = [(True, advice.hit), (False, advice.stand)][: 2 if view.can_stand else 1]
    heads = [tag(f"th.{name}", results.MEASURES[name](), scope="col") for name in ("win", "tie", "loss", "edge")]
    rows = [_move(hit, odds, view.can_stand and cost_of(view, hit) == 0) for hit, odds in moves]
    return join(
        tag("p", lead(total=view.total), tag("b", percent(advice.bust_chance, 1))),
        tag("table.odds", tag("thead", tag("tr", tag("td"), *heads)), *rows),
        tag("p.quiet", say.HOW_TO_READ() if view.can_stand else results.NO_CHOICE()) if chosen is None else "",
    )


def _move(hit: bool, odds: Prospects, best: bool) -> Html:
    shares = {"win": odds.win, "tie": odds.tie, "loss": odds.loss}
    name = tag("th", _button(hit), tag("span.best", say.BEST()) if best else "", scope="row")
    cells = [tag("td", percent(share, 1)) for share in shares.values()]
    bar = tag("div.bar", *(tag(f"i.{outcome}", style=f"width:{share:.1%}") for outcome, share in shares.items()))
    return tag(
        "tbody",
        tag("tr", name, *cells, tag("td", percent(odds.edge, 1, signed=True))),
        tag("tr", tag("td", bar, colspan=5), aria_hidden="true"),
    )


def _review(choices: list[Choice], result: Result) -> Html:
    costs = [cost_of(view, hit) for view, hit in choices]
    marks = []
    for (view, hit), cost in zip(choices, costs, strict=True):
        size = percent(cost, 1) if cost >= 0.001 else percent(cost) if cost >= 0.0001 else "<0.01%"
        words = (say.MISTAKE if cost else say.GOOD_CHOICE)(total=view.total, move=_button(hit), cost=size)
        marks.append(tag("li.mistake" if cost else "li", words))
    verdicts = say.AFTER_A_MISTAKE if any(costs) else say.AFTER_BEST_PLAY
    return join(tag("p.verdict", verdicts[result.outcome]()), tag("ol.choices", *marks))


def _button(hit: bool) -> str:
    return say.BUTTONS["draw" if hit else "end"]()
