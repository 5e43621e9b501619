"""Which row of a table is its headings, and which of the log's columns each of them means."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, islice, pairwise, zip_longest

from twentyone.roundlog.cells import folded
from twentyone.roundlog.rows import HANDS, REQUIRED, TOTALS, TYPES
from twentyone.texts import roundlog as say

TITLE_ROWS = 100  # the headings are looked for this far down

_PLAYER = "(players?|pupils?|students?|my|me|mine|your?|玩家|闲家?|学生|我|你)的?"
_DEALER = "(dealers?|bank(er)?s?|庄家?)的?"
_CARDS = "(cards?|hand|手?牌|牌面|[抓抽摸拿]到?的牌)"
_TOTAL = "(final|hand|最终|最后)?(total|points|score|sum|总?点数?|总分|总和|合计)"
_IN_WORDS = {
    "player_cards": f"{_PLAYER}{_CARDS}|{_CARDS}(of)?(the)?{_PLAYER}",
    "dealer_cards": f"{_DEALER}{_CARDS}|{_CARDS}(of)?(the)?{_DEALER}",
    "player_total": f"{_PLAYER}{_TOTAL}|{_TOTAL}(of)?(the)?{_PLAYER}",
    "dealer_total": f"{_DEALER}{_TOTAL}|{_TOTAL}(of)?(the)?{_DEALER}",
    "outcome": f"({_PLAYER})?(outcomes?|results?|winner|whowon|winorlose|winloss|结果|胜负|胜平负|输赢|赢家)",
    "player": f"({_PLAYER})?(name|姓名|名字)|pupil|student|学生|玩家",
    "dealer": _DEALER,
    "rules": "规则",
    "round": "轮次|局次",
    "tally": "count|times|tally|frequency|次数|频数",
}
_ANY_IN_WORDS = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _IN_WORDS.items()))
_DATA = re.compile(r"[^(（]*\d")  # no heading has a digit, but for one in brackets
_OWN_NAMES = {name.replace("_", ""): name for name in TYPES}


class NoHeadings(ValueError):
    """A table that does not hold rounds."""


def headings(cells: Sequence[str]) -> dict[str, int]:
    """Where a row has each of the log's columns, if it is a row of headings. The log's own names come first.

    "tally" is among them only in a table that counts outcomes, and does not list them.
    """
    meanings = [None if _DATA.match(cell) else _meaning(cell) for cell in cells]
    if not any(meanings):
        return {}
    own = {meaning[0] for meaning in meanings if meaning and meaning[1]}
    places: dict[str, list[int]] = {}
    for place, meaning in enumerate(meanings):
        if meaning and (meaning[1] or not (meaning[0] in own or own >= set(REQUIRED))):
            places.setdefault(meaning[0], []).append(place)
    sides = [{HANDS[side], TOTALS[side]} & places.keys() for side in (0, 1)]
    if not (all(sides) or "outcome" in places or {"deck", "hits"} <= own):
        return {}
    if any(sides) or "deck" in own:
        places.pop("tally", None)
    elif "dealer" in places and "player" in places:
        raise ValueError(say.CARDS_OR_TOTALS())
    if "dealer_hits" not in places:  # it names the classmate who dealt, and not a strategy
        places.pop("dealer", None)
    for name, found in places.items():
        if len(found) > 1:
            raise ValueError(say.COLUMN_TWICE(name=name))
    return {name: found[0] for name, found in places.items()}


def top_of(rows: Iterable[Sequence[str]]) -> list[Sequence[str]]:
    """The rows among which the headings are. "Player" in a merged cell above "cards" and "total" is joined to both."""
    top = list(islice(rows, TITLE_ROWS))
    for place, (upper, lower) in enumerate(pairwise(top)):
        if sum(bool(re.fullmatch(f"{_CARDS}|{_TOTAL}", folded(cell))) for cell in lower) > 1:
            pairs = list(zip_longest(upper, lower, fillvalue=""))
            spread: Iterable[str] = accumulate((above for above, _ in pairs), lambda left, cell: cell.strip() or left)
            joined = [
                f"{side} {below}" if below.strip() else above
                for side, (above, below) in zip(spread, pairs, strict=True)
            ]
            if headings(joined).keys() & {*HANDS, *TOTALS}:
                return [*top[:place], [], joined, *top[place + 2 :]]
    return top


def first_headings(top: Iterable[Sequence[str]]) -> tuple[int, dict[str, int]]:
    """The place of the headings among a table's top rows, and their columns. A lone "Results" may be a title."""
    alone = None
    for place, cells in enumerate(top):
        if len(columns := headings(cells)) > 1 and "tally" not in columns:
            return place, columns
        alone = (place, columns) if columns and not alone else alone
    if alone is None:
        raise NoHeadings(say.NO_HEADER())
    return alone


@lru_cache(maxsize=4096)
def _meaning(cell: str) -> tuple[str, bool] | None:
    """The column that a heading stands for, and whether it is that column's own name."""
    text = folded(cell[:100])
    if name := _OWN_NAMES.get(re.sub(r'[\s_\-."]', "", text)):
        return name, True
    for words in text, re.sub(r"\(.*\)", "", text):  # "Cards (dealer)", and "Result (W/T/L)"
        if found := _ANY_IN_WORDS.fullmatch(re.sub(r"[\W_]", "", words)):
            return str(found.lastgroup), False
    return None
