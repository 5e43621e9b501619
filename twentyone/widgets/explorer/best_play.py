"""How best play changed: the highest total on which it draws, for each thing that the player may see of the dealer."""

from math import inf
from typing import NamedTuple

from markupsafe import Markup

from twentyone.engine import RANK_NUMBER, Rules, TooLarge, best, turns
from twentyone.helpers.display import points
from twentyone.helpers.jobs import in_time
from twentyone.helpers.markup import join, tag
from twentyone.studies.decisions import Seen, decisions
from twentyone.texts import explorer as say
from twentyone.texts import names


class Column(NamedTuple):
    """What the dealer shows, and how many cards it holds. Either may be left out."""

    order: float
    shown: str
    held: int
    or_more: bool

    def covers(self, other: "Column") -> bool:
        held = (
            self.held <= other.held if self.or_more or not self.held else other.held == self.held and not other.or_more
        )
        return held and self.shown in ("", other.shown)

    def __str__(self) -> str:
        return "/".join(filter(None, [self.shown, f"{self.held or ''}{'+' * self.or_more}"]))


class Play(NamedTuple):
    sees: str  # what the columns are, in words
    limits: dict[bool, dict[Column, str]]  # for hard hands and for soft, the highest total to draw on


def best_play(rules: Rules, seconds: float) -> Play | None:
    """None where the rules are too large."""
    try:
        return in_time(seconds, lambda: _play_under(rules))
    except (TooLarge, MemoryError):
        return None


def _play_under(rules: Rules) -> Play:
    table = decisions(rules, best)
    limits: dict[bool, dict[Column, str]] = {}
    for soft in sorted({total.soft for total in table.totals}):
        limits[soft] = {}
        for seen, hits in zip(table.seen, table.hit, strict=True):
            drawn = [each for each, hit in zip(table.totals, hits, strict=True) if each.soft == soft and hit > 0.5]
            limit = say.NEVER() if not drawn else say.BUST() if drawn[-1].bust else points(drawn[-1].total)
            limits[soft] |= dict.fromkeys(_columns(seen), limit)
    shows = [say.SEES_CARD() if rules.dealer_shows == 1 else say.SEES_TOTAL()] if rules.dealer_shows else []
    holds = [say.SEES_COUNT()] if turns.count_varies(rules) else []
    return Play(" / ".join(shows + holds), limits)


def _columns(seen: Seen) -> list[Column]:
    """One for each rank, since ranks that count alike in one game may not in the other."""
    held = seen.held or 0, seen.or_more
    if seen.ranks:
        return [Column(RANK_NUMBER[rank], names.rank(rank), *held) for rank in seen.ranks]
    if seen.bust:
        return [Column(inf, say.BUST(), *held)]
    return [Column(seen.total or 0, "" if seen.total is None else points(seen.total), *held)]


def draw_plays(plays: dict[Rules, Play | None], rules: Rules, baseline: Rules) -> Markup:
    if rules not in plays or baseline not in plays:
        return tag("p.quiet", say.WORKING())
    now, before = plays[rules], plays[baseline]
    if now is None or before is None:
        return tag("p", say.NO_BEST_PLAY())
    if not now.limits:
        return tag("p", say.NO_CHOICES())
    # A player who sees nothing of the dealer plays alike in every column.
    groups = [[now, before]] if before.sees in ("", now.sees) or not now.sees else [[now], [before]]
    titles = iter([say.NOW(), say.BASELINE()])
    tables = [_table({next(titles): play for play in group}) for group in ([[now]] if rules == baseline else groups)]
    return join(tag("p.quiet", say.DRAWS_UP_TO()), *tables)


def _table(plays: dict[str, Play]) -> Markup:
    """The first play's cells are marked where they differ from the last's."""
    every = {column for play in plays.values() for limits in play.limits.values() for column in limits}
    columns = sorted(each for each in every if not any(each.covers(other) for other in every - {each}))
    sees = max(play.sees for play in plays.values())
    rows = [tag("tr", tag("th", sees), *(tag("th", str(column)) for column in columns))]
    for soft in sorted({soft for play in plays.values() for soft in play.limits}):
        cells = {title: [_cell(play, soft, column) for column in columns] for title, play in plays.items()}
        for title, ours in cells.items():
            pairs = zip(ours, list(cells.values())[-1], strict=True)
            row = (tag("td.moved" if mine and its and mine != its else "td", mine) for mine, its in pairs)
            rows.append(tag("tr", tag("th", say.SOFT(title=title) if soft else title), *row))
    return tag("table.plays", *rows)


def _cell(play: Play, soft: bool, column: Column) -> str:
    return next((limit for own, limit in play.limits.get(soft, {}).items() if own.covers(column)), "")
