"""The answer as HTML: a sentence, and the odds of the rules on show above those of the baseline."""

from markupsafe import Markup

from twentyone.engine import Rules, Run, changes_in_words, differences, game_in_words, nearest_preset
from twentyone.helpers.display import percent, width_of
from twentyone.helpers.markup import join, tag, warning
from twentyone.table.plots import draw_shares
from twentyone.texts import explorer as say
from twentyone.texts import names, results
from twentyone.widgets.explorer.answers import Answer
from twentyone.widgets.explorer.questions import Questions

NOTHING = 1e-9  # a smaller edge, or change, is rounding error
LONG_HEADLINE, LONG_LABEL = 70, 36  # more letters need smaller type


def draw_verdict(questions: Questions) -> Markup:
    rules, baseline, failures = questions.rules, questions.baseline, questions.answers.failures
    now = None if questions.hidden else questions.answer
    before = now if rules == baseline else questions.answers.known.get(baseline)
    if failure := failures.get(rules) or failures.get(baseline):
        headline = warning(say.FAILED(problem=" ".join([repr(failure), *getattr(failure, "__notes__", [])])))
    elif questions.hidden:
        headline = tag("p", say.GUESS_WHO_LEADS() if rules == baseline else say.GUESS_WHO_GAINS())
    else:
        first, second = sentences(now, before) if now else (say.WORKING(), "")
        headline = tag("p.long" if width_of(first + second) > LONG_HEADLINE else "p", first, " ", tag("span", second))
    return join(
        tag("div.headline", headline, role="status"),
        _row("now", say.NOW(), _what_changed(rules, baseline, questions.dial.setting), now),
        _row("before", say.BASELINE(), game_in_words(baseline), before),
    )


def sentences(now: Answer, before: Answer | None) -> tuple[str, str]:
    """Who gains by the change, and who is then ahead. They say no more than the intervals allow."""
    if now.stand_in:
        return say.FIRST_LOOK(strategy=names.strategy(now.odds.strategy)), ""
    if now.at_least:
        return say.AT_LEAST(edge=percent(now.interval()[0], 1, signed=True)), say.CANNOT_COMPARE()
    if before and before.at_least:
        return _who_leads(now), say.CANNOT_COMPARE()
    if before is None or before.stand_in:
        return _who_leads(now), ""
    if now is before:
        return _who_leads(now), say.TRY_A_CHANGE()
    return _who_gains(now, before), _who_leads(now, before)


def _who_leads(answer: Answer, before: Answer | None = None) -> str:
    if not (leader := _leader(answer)):
        return say.FAIR() if answer.exact else say.MAY_BE_FAIR()
    return (say.STILL_FAVOURS if before and _leader(before) == leader else say.FAVOURS)(side=leader)


def _leader(answer: Answer) -> str:
    low, high = answer.interval()
    return _side(low) if low > NOTHING or high < -NOTHING else ""


def _who_gains(now: Answer, before: Answer) -> str:
    change, low, high = now.change_from(before)
    if now.exact and before.exact:
        size = f"{100 * abs(change):.2f}" if abs(change) >= 1e-4 else say.TINY()
        return say.GAINS(side=_side(change), size=size) if abs(change) > NOTHING else say.NO_CHANGE()
    if low <= 0 <= high:
        return say.TOO_CLOSE(size=f"{100 * max(-low, high):.2f}")
    size, error = f"{100 * abs(change):.1f}", f"{max(100 * (high - low) / 2, 0.1):.1f}"
    return say.GAINS_ABOUT(side=_side(change), size=size, error=error)


def _side(edge: float) -> str:
    return say.PLAYER() if edge > 0 else say.DEALER()


def _what_changed(rules: Rules, baseline: Rules, latest: str) -> str:
    """The changes from the baseline, the latest first; or the game's name, if it is another game altogether."""
    if len(differences(rules, baseline)) > len(nearest_preset(rules)[1]) + 2:
        return game_in_words(rules)
    return changes_in_words(rules, baseline, first=latest) or say.SAME_AS_BASELINE()


def edge_in_words(answer: Answer) -> str:
    edge, sign = (answer.interval()[0], "≥") if answer.at_least else (answer.odds.edge, "" if answer.exact else "≈")
    digits = 1 + answer.exact - (abs(edge) > 0.999)  # so that it is never wider than its place
    return sign + percent(edge, digits, signed=True)


def _row(kind: str, title: str, words: str, answer: Answer | None) -> Markup:
    long = width_of(title + words) > LONG_LABEL
    heading = tag("p.which.long" if long else "p.which", tag("b", title), words, title=words)
    figure = tag("b", edge_in_words(answer) if answer else "?")
    edge = tag("p.edge", tag("small", results.MEASURES["edge"]()), figure, title=results.EDGE_MEANS())
    if answer is None:
        return tag(f"div.odds.{kind}", heading, tag("div.bar"), edge)
    return tag(f"div.odds.{kind}", heading, draw_shares(answer.odds, int(answer.exact)), edge, _method(answer))


def _method(answer: Answer) -> Markup:
    strategy = names.strategy(answer.odds.strategy)
    if not isinstance(answer.odds, Run):
        return tag("p.method", say.EXACT(strategy=strategy))
    low, high = (percent(bound, 1, signed=True) for bound in answer.odds.interval())
    words = say.ESTIMATE(strategy=strategy, rounds=answer.odds.rounds, low=low, high=high)
    return tag("p.method.long", tag("b", say.A_BOUND() if answer.at_least else say.AN_ESTIMATE()), words, title=words)
