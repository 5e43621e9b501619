"""Which rows of a sheet are headings, and which of the log's columns each heading means."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, islice, zip_longest

from twentyone.roundlog.cells import DITTO, folded
from twentyone.roundlog.rows import HANDS, REQUIRED, TOTALS, TYPES, grouped
from twentyone.texts import roundlog as say

TITLE_ROWS = 100  # the first headings are looked for this far down

_PLAYER = "(players?|pupils?|students?|my|me|mine|your?|玩家|闲家?|学生|我|你|您)的?"
_DEALER = "(dealers?|bank(er)?s?|house|庄家?)的?"
_CARDS = "(cards?|hand|手?牌|牌面|[抓抽摸拿]到?的牌)"
_TOTAL = "(final|hand|最终|最后)?(total|points|score|sum|总?点数?|总分|总和|合计)"
_NTH_CARD = r"(card|手?牌)\d\d?|\d\d?(st|nd|rd|th)card|第\d\d?张牌?"
_IN_WORDS = {
    "player_cards": f"{_PLAYER}({_CARDS}|{_NTH_CARD})|({_CARDS}|{_NTH_CARD})(of)?(the)?{_PLAYER}",
    "dealer_cards": f"{_DEALER}({_CARDS}|{_NTH_CARD})|({_CARDS}|{_NTH_CARD})(of)?(the)?{_DEALER}",
    "player_total": f"{_PLAYER}{_TOTAL}|{_TOTAL}(of)?(the)?{_PLAYER}",
    "dealer_total": f"{_DEALER}{_TOTAL}|{_TOTAL}(of)?(the)?{_DEALER}",
    "outcome": f"({_PLAYER})?(outcomes?|results?|winner|whowon|winorlose|winloss|结果|胜负|胜平负|输赢|赢家)",
    "player": f"(whatis)?({_PLAYER})?(name|姓名|名字)|pupil|student|学生|玩家",
    "dealer": _DEALER,
    "rules": "规则",
    "round": "轮次|局次",
    "number": "(round|game|deal|hand|trial)(no|nr|number)|game|trial|no|nr|序号|编号|[局轮]号?|第几[局轮]",
    "tally": "(count|number)(of.*)?|n|times|tally|freq(uency)?|total|howmany|rounds|[次频个人局轮]数|数量|计数.*|合计",
}
_ANY_IN_WORDS = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _IN_WORDS.items()))
_OWN_NAMES = {name.replace("_", ""): name for name in TYPES}
_QUESTION_NUMBER = re.compile(r"^q?\d+ ?[、.):] ?")
_ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th", "sixth": "6th"}
_ORDINALS |= {f"第{sign}张": f"第{number}张" for number, sign in enumerate("一二三四五六七八九十", start=1)}
_OF_THE_DEALER = re.compile(rf"\((?!.*(player|玩家|闲)).*({_DEALER}|computer|电脑)")
_BESIDE_THE_PLAY = re.compile(
    r"(?!.*(card|total|score|points|result|outcome|count|的牌|手牌|点数|结果|次数))"
    r"(.*\b(time(stamp)?|date|day|week|notes?|remarks?|comments?|class|group|team|table|seat|year|grade|age|period|"
    r"lesson|id|(student|pupil|roll) (number|no)|email|dealt by|partner|bet|stake|chips|guess|prediction)\b|"
    r".*(时间|日期|备注|说明|班|组|桌|座|学号|年级|年龄|来源|来自|发牌人|同伴|下注|筹码|猜|预测))"
)


class NoHeadings(ValueError):
    """A sheet that does not hold rounds."""


def headings(cells: Sequence[str]) -> dict[str, int]:
    """Where a row has each of the log's columns, if it is a row of headings. The log's own names come first.

    A column for one card of a hand is named as in "player_cards 02". Two that the log does not have are named too: a
    row's "number", and a "tally" that may count outcomes.
    """
    meanings = {place: meaning for place, cell in enumerate(cells) if (meaning := meaning_of(cell))}
    own = {name for name, is_own in meanings.values() if is_own}
    names = {
        place: name for place, (name, is_own) in meanings.items() if is_own or not (name in own or own >= set(REQUIRED))
    }
    places, kinds = grouped(names.values(), names), {name.split()[0] for name in names.values()}
    sides = [{HANDS[side], TOTALS[side]} & kinds for side in (0, 1)]
    if not (all(sides) or "outcome" in places or {"deck", "hits"} <= own):
        return {}
    if not (any(sides) or "deck" in own) and "dealer" in places and "player" in places:
        raise ValueError(say.CARDS_OR_TOTALS())
    if "dealer_hits" not in places:  # it names the classmate who dealt, and not a strategy
        places.pop("dealer", None)
    for name, found in places.items():
        if (len(found) > 1 and name not in ("number", "tally")) or name != name.split()[0] in places:
            raise ValueError(say.COLUMN_TWICE(name=name.split()[0]))
    return {name: found[0] for name, found in places.items()}


def heading_at(rows: Sequence[Sequence[str]], place: int) -> tuple[Sequence[str], int]:
    """The cells that a row has as headings, and their height. "Player" above "cards" and "total" is joined to both."""
    upper, lower = rows[place], rows[place + 1] if place + 1 < len(rows) else ()
    if sum(bool(meaning_of(f"player {cell}")) for cell in lower if cell) < 2:
        return upper, 1
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    sides: Iterable[str] = accumulate((above for above, _ in pairs), lambda left, cell: cell.strip() or left)
    joined = [
        f"{side} {below}" if below.strip(DITTO) and meaning_of(f"{side} {below}") else below.strip(DITTO) or above
        for side, (above, below) in zip(sides, pairs, strict=True)
    ]
    is_joined = any(cell not in (*upper, *lower) for cell in joined) and len(headings(joined)) > 1
    return (joined, 2) if is_joined else (upper, 1)


def first_headings(rows: Iterable[Sequence[str]]) -> dict[str, int]:
    """The columns of the first table in a sheet. A lone "Results" may be its title."""
    top, alone = list(islice(rows, TITLE_ROWS)), dict[str, int]()
    for place in range(len(top)):
        if len(columns := headings(heading_at(top, place)[0])) > 1:
            return columns
        alone = alone or columns
    if not alone:
        raise NoHeadings(say.NO_HEADER())
    return alone


def is_beside_the_play(heading: str) -> bool:
    """Whether a heading plainly says nothing about the cards, as "Class" and "Start time" do."""
    return bool(_BESIDE_THE_PLAY.match(folded(heading[:100]).replace("_", " ")))


@lru_cache(maxsize=4096)
def meaning_of(cell: str) -> tuple[str, bool] | None:
    """The column that a heading stands for, and whether it is that column's own name.

    A survey's question "Your name" counts as one, since it comes before the "Name" of whoever was signed in.
    """
    text = _QUESTION_NUMBER.sub("", folded(cell[:100]))
    if name := _OWN_NAMES.get(re.sub(r'[\s_\-."]', "", text)):
        return name, True
    text = re.sub("|".join(_ORDINALS), lambda word: _ORDINALS[word[0]], "no" if text == "#" else text)
    for words in text, re.sub(r"\(.*\)", "", text):  # "Cards (dealer)", and "Result (W/T/L)"
        if found := _ANY_IN_WORDS.fullmatch(re.sub(r"[\W_]", "", words)):
            name, nth = str(found.lastgroup), re.search(r"\d+", found[0])
            if _OF_THE_DEALER.search(text) and not name.startswith("dealer"):
                return None
            return f"{name} {nth[0]:0>2}" if nth and name in HANDS else name, name == "player" and "your" in found[0]
    return None
