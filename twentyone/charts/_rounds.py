"""The charts of a round log or a sample: an estimate settling down, and the totals that hands end on."""

from __future__ import annotations

from numbers import Real

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from twentyone.charts import _reading as read
from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._text import chart_language
from twentyone.engine import MEASURES, Odds, as_rules, payoff_range
from twentyone.helpers.arrays import Bools, Floats
from twentyone.helpers.checks import brief, one_of
from twentyone.helpers.display import percent, points
from twentyone.helpers.intervals import mean_interval, rate_interval
from twentyone.probability.observed import column_of, deals_in, is_sample, named_in
from twentyone.texts import charts as say
from twentyone.texts import listed, names, results, speaking
from twentyone.texts import roundlog as of_logs

_MAKER = "t21.sample(...) / t21.record(...) / t21.read_rounds(...)"
_NEEDS = {"edge": "payoff", "player_bust": "player_total", "dealer_bust": "dealer_total"}
MOST_POINTS = 1500  # of a running estimate; more could not be seen


def convergence(
    log: pd.DataFrame,
    *,
    measure: str = "edge",
    exact: float | Odds | None = None,
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """The estimate of a measure after each round, in its 95% band.

    Rounds on the same deal, as in a class that shared a seed, are not independent: their mean counts as one round.

    Parameters
    ----------
    log : DataFrame
        From `sample`, `record` or `read_rounds`.
    measure : str
        "edge", "win", "tie", "loss", "player_bust" or "dealer_bust".
    exact : float or Odds, optional
        The true value, as a number or as the result of `solve`.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.convergence(t21.sample("classic", rng=1), measure="win", exact=t21.solve("classic"))
    """
    one_of(*MEASURES)("measure", measure)
    _require(log, "convergence", "outcome", _NEEDS.get(measure, "outcome"))
    _require_known(log, _NEEDS.get(measure, "outcome"))
    truth, scores = _true_value(exact, measure, log), _by_deal(log, _scores(log, measure))
    language, signed = chart_language(language), measure == "edge"

    rounds = np.unique(np.geomspace(1, len(scores), MOST_POINTS).round().astype(int))
    sums, squares = scores.cumsum()[rounds - 1], (scores**2).cumsum()[rounds - 1]
    ranges = [end for spec in named_in(log, "rules") for end in payoff_range(as_rules(spec))]
    payoffs = min([*ranges, -1, scores.min()]), max([*ranges, 1, scores.max()])
    low, high = mean_interval(sums, squares, rounds, within=payoffs) if signed else rate_interval(sums, rounds)
    estimate = sums / rounds

    ax = style.canvas(ax, grid="y")
    [line] = ax.plot(rounds, estimate, color=style.BLUE, linewidth=2, marker="o" if len(scores) <= 30 else "")
    band = ax.fill_between(rounds, low, high, color=style.SKY, alpha=0.3, linewidth=8 * (len(scores) == 1))
    ends = results.FROM_TO(language, low=percent(low[-1], 1, signed), high=percent(high[-1], 1, signed))
    key: dict[str, Artist] = {
        f"{results.ESTIMATE(language)} {percent(estimate[-1], 1, signed)}": line,
        say.BAND(language, ends=ends): band,
    }
    # The first few rounds of a long run swing so far that they would flatten all the rest.
    settled = rounds >= min(10, len(scores) / 10)
    shown = [low[settled].min(), high[settled].max()]
    if truth is not None:
        name = f"{results.EXACT(language)} {percent(truth, 1, signed)}"
        key[name] = ax.axhline(truth, color=style.RED, linewidth=2, linestyle="--")
        shown.append(truth)
    margin = 0.04 * np.ptp(shown)
    ax.set_ylim(min(shown) - margin, max(shown) + margin)
    style.count_rounds(ax, logarithmic=len(scores) > 100)
    if len(scores) > 100:
        ax.set_xlim(10, len(scores))
    style.in_percent(ax.yaxis, signed)
    shared = len(scores) < len(log)
    style.name_axes(ax, (say.DEALS if shared else say.ROUNDS_SO_FAR)(language), say.MEASURES[measure](language))
    notes = [*_about(log, language), *[say.SHARED_DEALS(language)] * shared]
    heading(ax, title, say.CONVERGENCE(language), notes, key)
    return ax


def totals(log: pd.DataFrame, *, ax: Axes | None = None, language: str | None = None, title: str | None = None) -> Axes:
    """How often the player and the dealer end on each total, with the busts set apart.

    Where a real dealer did not play on after a bust, the dealer's bars are for the rounds with no such bust.

    Parameters
    ----------
    log : DataFrame
        From `sample`, `record` or `read_rounds`.
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.totals(t21.sample("classic", rng=1))
    """
    _require(log, "totals", "player_total", "dealer_total")
    language = chart_language(language)
    shown, notes = _rounds_to_show(log, language)
    sides = {side: (read.numbers(rounds, f"{side}_total"), _busts(rounds, side)) for side, rounds in shown.items()}
    standing = np.concatenate([total[~bust] for total, bust in sides.values()])
    step = 0.5 if (standing % 1).any() else 1  # a pair of bars for each step
    steps = (standing / step).astype(int)
    places = np.arange(steps.min(), steps.max() + 1) if len(steps) else np.arange(0)
    stretch = max(len(places) / 9, 1)  # the bust bars stay wide enough for their labels
    apart = steps.max(initial=0) + 1 + stretch

    ax = style.canvas(ax, grid="y")
    key: dict[str, Artist] = {}
    for side, (total, bust) in sides.items():
        colour, way = (style.BLUE, -1) if side == "player" else (style.ORANGE, 1)
        name = (say.SIDES[side] if len(total) == len(log) else of_logs.DEALER_UNLESS_BUST)(language)
        shares = np.bincount((total[~bust] / step).astype(int), minlength=int(apart))[places] / len(total)
        ax.bar(places + 0.2 * way, shares, 0.4, color=colour)
        [key[name]] = ax.bar(apart + 0.3 * way * stretch, bust.mean(), 0.6 * stretch, color=colour)
        look = {"ha": "right" if way < 0 else "left", "va": "bottom", "size": style.size(ax, times=style.SMALL)}
        style.write(ax, percent(bust.mean(), 0), (apart, bust.mean()), (2 * way, 3), **look)
    ax.axvline(apart - 0.25 - 0.85 * stretch, color=style.GREY, linewidth=1, linestyle="--")
    fit = int(style.inner_width(ax) / style.size(ax, "xtick.labelsize") / (2 if step == 1 else 2.6))
    every = len(places) // fit + 1
    named = (places[::-every][::-1] if step == 1 else places[places % (every + every % 2 * (every > 1)) == 0]).tolist()
    ax.set_xticks([*named, apart], [*(points(place * step) for place in named), say.BUST(language)])
    ax.margins(x=0.02, y=0.1)
    style.in_percent(ax.yaxis)
    style.name_axes(ax, say.FINAL_TOTAL(language), say.SHARE_OF_ROUNDS(language))
    heading(ax, title, say.TOTALS(language), _about(log, language) + notes, key)
    return ax


def _require(log: pd.DataFrame, chart: str, *columns: str) -> None:
    read.require(log, chart, _MAKER, columns if is_sample(log) else ["rules", *columns])


def _rounds_to_show(log: pd.DataFrame, language: str) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """For each side whose totals can be drawn, the rounds to draw them from; and notes on the others."""
    shown, notes = {}, []
    for side in "player", "dealer":
        if not (lacking := _lacking(log, f"{side}_total")).any():
            shown[side] = log
        elif _only_after_busts(log, lacking) and not _busts(log, "player").all():
            shown[side] = log[~_busts(log, "player")]
            notes.append(of_logs.DEALER_LEFT_OFF(language))
        else:
            notes.append(of_logs.NOT_DRAWN(language, who=say.SIDES[side], count=lacking.sum()))
    if not shown:
        _require_known(log, "player_total")
    return shown, notes


def _lacking(log: pd.DataFrame, column: str) -> Bools:
    return np.asarray(log[column].isna(), bool)


def _only_after_busts(log: pd.DataFrame, lacking: Bools) -> bool:
    return "player_total" in log and not log["player_total"].hasnans and bool(_busts(log, "player")[lacking].all())


def _require_known(log: pd.DataFrame, column: str) -> None:
    if (lacking := _lacking(log, column)).any():
        cure = of_logs.NEEDS_THE_DEALER if _only_after_busts(log, lacking) else of_logs.NEEDS_CARDS
        raise ValueError(of_logs.NOT_KNOWN(count=lacking.sum(), rounds=len(log), column=column, cure=cure))


def _dealers(log: pd.DataFrame, language: str | None = None) -> str:
    with speaking(language):
        each = named_in(log, "dealer")
        return listed(of_logs.FIXED_DEALER() if name is None else names.strategy(str(name)) for name in each)


def _about(log: pd.DataFrame, language: str) -> list[str]:
    games = read.games(named_in(log, "rules"), language)
    rules = read.only(say.RULES_ARE, games, language)
    rules += [say.MIXED_RULES(language, count=len(set(games)))] * (len(set(games)) > 1)
    if any(named_in(log, "dealer")):
        rules.append(of_logs.DEALERS_ARE(language, names=_dealers(log, language)))
    if (count := len(named_in(log, "shuffle"))) > 1:
        rules.append(say.MIXED_SHUFFLES(language, count=count))
    return [*rules, (say.ROUNDS if len(log) > 1 else say.ONE_ROUND)(language, rounds=len(log))]


def _busts(log: pd.DataFrame, side: str) -> Bools:
    """Which of one side's totals are bust, each by its own row's rules."""
    read.numbers(log, f"{side}_total")
    return np.asarray(column_of(log, f"{side}_bust") == 1, bool)


def _scores(log: pd.DataFrame, measure: str) -> Floats:
    """For each round, the number whose mean is the measure."""
    if measure == "edge":
        return read.numbers(log, "payoff")
    if measure.endswith("_bust"):
        return _busts(log, measure.removesuffix("_bust")).astype(float)
    return np.asarray(log["outcome"] == measure, np.float64)


def _by_deal(log: pd.DataFrame, scores: Floats) -> Floats:
    """The mean score on each different deal, in the order of the log."""
    deals = pd.factorize(deals_in(log))[0]
    return np.bincount(deals, scores) / np.bincount(deals)


def _true_value(exact: object, measure: str, log: pd.DataFrame) -> float | None:
    if exact is None:
        return None
    if isinstance(exact, Odds) and exact.dealer_name is None and any(named_in(log, "dealer")):
        raise ValueError(of_logs.OTHER_DEALER(names=_dealers(log)))
    value = getattr(exact, measure) if isinstance(exact, Odds) else exact
    if isinstance(value, bool) or not isinstance(value, Real) or not np.isfinite(float(value)):
        given = brief(exact) if np.isscalar(exact) else type(exact).__name__
        raise TypeError(say.NOT_A_TRUE_VALUE(given=given))
    return float(value)
