"""The strategy chart: hit or stand, by one side's total and what it sees of the other."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import FuncNorm, LinearSegmentedColormap
from matplotlib.patches import Patch, Polygon, Rectangle

from twentyone.charts import _style as style
from twentyone.charts._heading import heading
from twentyone.charts._text import chart_language, width
from twentyone.engine import (
    DEALER,
    JOKER,
    PLAYER,
    WORTH_HITTING,
    EquilibriumStrategy,
    Rules,
    RulesLike,
    Side,
    Strategy,
    StrategyLike,
    as_dealer,
    as_rules,
    as_strategy,
    best,
    equilibrium,
    game_in_words,
    strategy_name,
)
from twentyone.helpers.arrays import Floats
from twentyone.helpers.checks import one_of
from twentyone.helpers.display import points
from twentyone.studies.decisions import Decisions, Seen, decisions
from twentyone.texts import charts as say
from twentyone.texts import names, results, speaking

# Standing is blue and hitting orange. The two meet without passing through white, so a close call keeps its colour.
_SHADES = LinearSegmentedColormap.from_list(
    "moves", [(0, "#005F96"), (0.5, "#E2EFF7"), (0.5, "#FDF0D5"), (1, "#E08A00")]
)
_GAP = 0.7  # cells between the hard totals and the soft


def strategy(
    rules: RulesLike,
    strategy: StrategyLike = best,
    *,
    dealer: StrategyLike | None = None,
    side: str = "player",
    ax: Axes | None = None,
    language: str | None = None,
    title: str | None = None,
) -> Axes:
    """Where a strategy hits and stands, as in a chart of basic strategy. A darker cell has more at stake.

    A cell shows the usual move on its hands. A dark corner marks one where the cards behind the total change the move,
    and a frame one where the usual move is not the best. Where both moves are worth the same, it shows "=". A coin
    marks one where the move is left to chance, with the chance of hitting in percent.

    Parameters
    ----------
    rules : Rules or str
        The game: a `Rules`, or a preset's name such as "joker".
    strategy : function
        The player's: it takes a `View`, and returns True to hit. By default, best play.
    dealer : function, optional
        The dealer's strategy, in place of the fixed stopping rule.
    side : str
        Whose strategy to draw: "player" or "dealer".
    ax, language, title
        The Axes to draw on; "en" or "zh"; and a title of your own.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = charts.strategy("classic", lambda view: view.total < 16)
    """
    rules, strategy = as_rules(rules), as_strategy(strategy)
    dealer, own = as_dealer(dealer, rules, strategy), Side[one_of(*say.SIDES)("side", side).upper()]
    if own == DEALER and dealer is None:
        raise ValueError(say.NO_DEALER_TO_DRAW(total=rules.dealer_stops_at))
    if own == DEALER and strategy is best and isinstance(dealer, EquilibriumStrategy):
        strategy = equilibrium(rules).player  # the best response against which the dealer's coins make sense
    table = decisions(rules, strategy, dealer, own)
    if not table.totals:
        raise ValueError(say.NO_CHOICES(side=say.SIDES[side]))
    language = chart_language(language)

    # Soft totals stand to the right of the hard ones or, if there is only one row, under them.
    soft = np.array([column.soft for column in table.totals])
    one_row = len(table.seen) == 1
    values = sorted({column.total for column in table.totals})
    by_total = np.array([values.index(column.total) for column in table.totals])
    x = by_total if one_row else np.arange(len(soft)) + _GAP * soft
    y = np.arange(len(table.seen))[:, None] + (soft * one_row * (not soft.all()))
    across, down = x.max() + 1, y.max() + 1
    wide = min(max(style.WIDTH, 2.6 + 0.3 * across), 14)
    ax = style.canvas(ax, style.HEADING + 0.9 + down * (0.38 if down <= 12 else 0.27), wide)

    if one_row and soft.any() and not soft.all():
        style.name_rows(ax, [0, 1], [say.HARD(language), say.SOFT(language)])
    else:
        style.name_rows(ax, range(down), [_row_label(seen, language) for seen in table.seen], most_lines=1)
    style.name_axes(ax, y=None if one_row else _row_meaning(rules, own, table.seen, language))
    size = min(0.66 * (style.inner_width(ax) - 7 * style.size(ax)) / across, style.row_type(ax, down))
    _cells(ax, table, x, y, size, language)
    _name_totals(ax, table, x, size, side, language)
    ax.set(xlim=(x.min() - 0.55, across - 0.45), ylim=(down - 0.45, -0.55))

    notes = [say.DARKER(language), *[say.SOFT_MEANS(language)] * bool(soft.any())]
    if one_row and table.seen[0].held is None and table.seen[0].total is None and not table.seen[0].ranks:
        notes.append((say.NOTHING_SEEN if own == PLAYER else say.DEALER_SEES_NOTHING)(language))
    with speaking(language):
        default = say.STRATEGY_UNDER(name=_whose(strategy, dealer, own), rules=game_in_words(rules))
    heading(ax, title, default, notes, _key(table, language))
    return ax


def _whose(strategy: Strategy, dealer: Strategy | None, side: Side) -> str:
    player = names.strategy(strategy_name(strategy))
    if dealer is None:
        return player
    if isinstance(strategy, EquilibriumStrategy) and isinstance(dealer, EquilibriumStrategy):
        return say.IN_EQUILIBRIUM(side=say.SIDES[side.name.lower()])
    against = results.AGAINST if side == PLAYER else say.DEALER_AGAINST
    return against(player=player, dealer=names.strategy(strategy_name(dealer)))


def _root(value: Floats) -> Floats:
    return np.sign(value) * np.sqrt(abs(value))


def _square(value: Floats) -> Floats:
    return value * abs(value)


def _cells(ax: Axes, table: Decisions, x: Floats, y: Floats, size: float, language: str) -> None:
    # Most close calls cost a few percent and blunders over a hundred, so shade goes by the square root.
    reach = max(float(np.nanmax(table.stake)), 0.1)
    shades = ScalarMappable(FuncNorm((_root, _square), -reach, reach), _SHADES)
    colours = shades.to_rgba(table.stake.clip(min=1e-4) * np.where(table.hit >= 0.5, 1, -1))
    lettered = size >= max(6 * style.zoom(ax), 5.5)
    for row, column in np.argwhere(~np.isnan(table.hit)):
        either, middle = table.stake[row, column] < WORTH_HITTING, np.array([x[column], y[row, column]])
        colour = style.FAINT if either else tuple(colours[row, column])
        ink = style.ink_on(colour)
        ax.add_artist(Rectangle(tuple(middle - 0.5), 1, 1, facecolor=colour, ec="white", lw=size / 13, in_layout=False))
        if tosses := table.coin[row, column]:
            ax.plot(*middle, "o", ms=1.35 * size, color="white", mec=style.INK, mew=size / 14, in_layout=False)
        if lettered:
            move = say.HIT_LETTER if table.hit[row, column] >= 0.5 else say.STAND_LETTER
            letter = f"{100 * table.hit[row, column]:.0f}" if tosses else "=" if either else move(language)
            look = {"size": (0.72 if tosses else 0.92) * size, "color": style.INK if tosses else ink}
            style.write(ax, letter, tuple(middle), (0, -0.5), ha="center", in_layout=False, **look)
        if table.mixed[row, column]:
            corner = middle + np.array([(0.15, -0.47), (0.47, -0.47), (0.47, -0.15)])
            ax.add_artist(Polygon(corner, facecolor=style.INK, linewidth=0, in_layout=False))
        if table.wrong[row, column] >= 0.5:
            frame = Rectangle(tuple(middle - 0.44), 0.88, 0.88, fill=False, edgecolor=style.INK, lw=size / 7, zorder=2)
            ax.add_artist(frame)

    scale = style.colour_scale(ax, shades, say.COST(language))
    tall = len(table.seen) > 4 and style.inner_height(ax) > 14 * style.size(ax)
    marks = [mark for mark in ((0.1, 0.5, 1, 2, 5) if tall else (0.5, 2)) if mark <= reach] or [0.1]
    ticks = [*(-mark for mark in marks), 0, *marks]
    scale.set_ticks(ticks, labels=[style.percent_tick(abs(tick)) for tick in ticks])


def _name_totals(ax: Axes, table: Decisions, x: Floats, size: float, side: str, language: str) -> None:
    labels = {place: points(column.total) + "+" * column.bust for place, column in zip(x, table.totals, strict=True)}
    each = max(style.inner_width(ax) - 6 * style.size(ax), 30) / (x.max() + 1)
    needs = max(width(one + other, 0.5) for one, other in pairwise(["", *labels.values()])) + 0.15
    em = max(min(0.88 * size, each / needs), 0.62 * style.size(ax), 6)
    step = ceil(em * needs / each - 1e-9)
    ax.set_xticks(sorted(labels)[::step], [labels[place] for place in sorted(labels)[::step]])
    ax.tick_params(axis="x", length=0, pad=5, labelsize=em)
    ax.spines["bottom"].set_visible(False)
    soft = np.array([column.soft for column in table.totals])
    if len(table.seen) > 1 and soft.any():
        for block, name in (x[~soft], say.HARD_TOTAL), (x[soft], say.SOFT_TOTAL):
            if len(block):
                place = {"xycoords": ax.get_xaxis_transform(), "ha": "center", "va": "top", "size": max(size, em)}
                style.write(ax, name(language, side=say.SIDES[side]), (block.mean(), 0), (0, -24), **place)
    else:
        style.name_axes(ax, say.OWN_TOTAL(language, side=say.SIDES[side]))


def _row_label(seen: Seen, language: str) -> str:
    if seen.total is None:
        face_up = " ".join(say.JOKER(language) if rank == JOKER else rank for rank in seen.ranks)
    else:
        face_up = say.BUST(language) if seen.bust else points(seen.total)
    if seen.held is None:
        return face_up
    count = f"{seen.held}{'+' * seen.or_more}"
    return say.SHOWS_AND_HOLDS(language, shown=face_up, count=count) if face_up else count


def _row_meaning(rules: Rules, side: Side, rows: Sequence[Seen], language: str) -> str:
    if side == DEALER:
        return (say.PLAYER_HOLDS if rows[0].total is None else say.PLAYER_SHOWS_TOTAL)(language)
    if not rules.dealer_shows:
        return say.DEALER_HOLDS(language)
    shows = say.DEALER_SHOWS if rules.dealer_shows == 1 else say.DEALER_SHOWS_TOTAL
    return shows(language) if rows[0].held is None else say.AND_HOLDS(language, shows=shows)


def _key(table: Decisions, language: str) -> dict[str, Artist]:
    key: dict[str, Artist] = {
        say.HIT_KEY(language): Patch(color=_SHADES(0.8)),
        say.STAND_KEY(language): Patch(color=_SHADES(0.2)),
    }
    if ((table.stake < WORTH_HITTING) & ~table.coin).any():
        key[say.EITHER_KEY(language)] = Patch(color=style.FAINT)
    if table.coin.any():
        key[say.COIN_KEY(language)] = style.symbol(marker="o", color="white", mec=style.INK, markersize=11)
    if table.mixed.any():
        corner = style.symbol(marker=[(-1, 1), (1, 1), (1, -1), (-1, 1)], color=style.INK, markersize=8)
        key[say.MIXED(language)] = corner
    if (table.wrong >= 0.5).any():
        key[say.NOT_BEST(language)] = Patch(fill=False, edgecolor=style.INK, linewidth=1.8)
    return key
