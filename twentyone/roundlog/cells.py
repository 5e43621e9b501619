"""Cells: text that a spreadsheet will leave alone, and values as people and spreadsheets write them."""

import re
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any

import numpy as np

from twentyone.helpers.checks import brief
from twentyone.helpers.typed import tidy
from twentyone.roundlog.cards import CARDS, spelled
from twentyone.roundlog.report import Faults
from twentyone.roundlog.rows import BUST, BUSTS, HANDS, TEXTS, TOTALS, UNSEEN, Columns, blank_columns, given
from twentyone.texts import errors
from twentyone.texts import roundlog as say

DITTO = "〃"  # in place of the cell above, as where a workbook has merged the two
UNSAVED = "\0"  # in place of a formula that has no saved value
ROUNDED = -1  # in place of a seed that a spreadsheet has cut short

_FORMULA = r"[=+\-@＝＋－＠]"
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
# A spreadsheet would not write these back as they were.
_NOT_TEXT = [
    rf"\s*{_FORMULA}.*",
    r"\.?\d[\d.,:/%\-+e ]*",  # 007, 1-2, 1e5
    rf"(?=.*\d)([\d.,:/%\- ()／：．$€£¥￥年月日时分秒]|[上下]午|[ap]m|{_MONTHS})+",  # 3月5日, May 2, 9 am, $5
    r"([〇一二三四五六七八九十]+[年月日]){2,3}",
    r"true|false",
]
_AT_RISK = re.compile(rf"'*+(?![1-9]\d{{0,10}}\Z)({'|'.join(_NOT_TEXT)})", re.DOTALL | re.IGNORECASE)
_SUITED = re.compile("(10|[2-9AJQK])[HSDC]( [0-9A-Z ]*)?")  # most of a log, which needs no closer look
# One that splits on another sign than the file's own starts a new cell in the middle of this one.
_INNER_FORMULA = re.compile(rf"""([;,|\t\r\n])('?)(?='*+[\s"]{{0,100}}{_FORMULA})""")
_NUMBER = re.compile(r"[+-]?(\d{1,100}\.?\d{0,100}|\.\d{1,100})(e[+-]?\d\d?)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. '’_])\d{3}(\1\d{3})*(?:(?!\1)[.,]0+)?")
_SHORTENED_FROM = 10**11  # a spreadsheet writes larger numbers as 1.23457E+11
_OUTCOME_WORDS = {
    "win": "win|wins|won|w|player|player wins|player won|i won|me|胜|赢|赢了|胜利|获胜|玩家|玩家胜|玩家赢|闲家",
    "tie": "tie|ties|tied|t|draw|push|平|和|平局|和局|平手|打平",
    "loss": "loss|lose|loses|lost|l|dealer|dealer wins|dealer won|i lost|负|输|输了|败|失败|庄家|庄家胜|庄家赢|玩家输",
}
OUTCOMES = {word: outcome for outcome, words in _OUTCOME_WORDS.items() for word in words.split("|")}
_SAID_BUST = {"bust", "busted", "爆", "爆了", "爆牌"}
_CARD_WORDS = {"ace": "a", "jack": "j", "queen": "q", "king": "k", "红桃": "♥", "红心": "♥", "黑桃": "♠"}
_CARD_WORDS |= {"方块": "♦", "方片": "♦", "梅花": "♣"}
_STANDARD_CARDS = frozenset(CARDS)
_LONGEST_HAND = 4_000  # characters
_LIKE_A_TOTAL = re.compile(r"[x×]?\d{1,5}([.,]\d+| ?1[/⁄]2)? ?[%点]?|[|正]+|([wlt胜平负赢输和]\W*){2,}|black ?jack|bj")
_DATE_OR_NUMBER = re.compile(rf"\d+\.\d+|.*(\d{{4}}|\d:\d|\d月|\b({_MONTHS})\b).*")
FLAGS = dict.fromkeys(["true", "1", "1.0", "1,0", "yes", "y", "是", "wahr", "vrai", "verdadero"], True)
FLAGS |= dict.fromkeys(["false", "0", "0.0", "0,0", "no", "n", "否", "falsch", "faux", "falso"], False)
_MISSING = {"", "na", "n/a", "nan", "none", "null", "<na>", "#n/a", "-", "--", "–", "—", "——", "/", "?", "无"}
_MISSING |= {"(空)", "(跳过)"}  # in a survey's export


def guarded(text: str) -> str:
    """Text with an apostrophe before whatever a spreadsheet would not take for text."""
    if _SUITED.fullmatch(text):
        return text
    return _INNER_FORMULA.sub(lambda split: split[0] + "'", f"'{text}" if _AT_RISK.fullmatch(text) else text)


def unguarded(text: str) -> str:
    text = _INNER_FORMULA.sub(lambda split: split[1], text)
    return text[1:] if text.startswith("'") and _AT_RISK.fullmatch(text) else text


@lru_cache(maxsize=1024)  # most cells of a log come up again and again
def folded(text: str) -> str:
    """A heading or a value, without letter case, full-width forms, invisible marks or padding."""
    return tidy(text, plain=True).casefold()


def values_of(cells: Columns, delimiter: str, faults: Faults) -> Columns:
    """All the log's columns, from the cells of some. `deck` is None where there is no such column."""
    values = blank_columns(len(faults.rows)) | {"deck": np.full(len(faults.rows), None)}
    for name, column in cells.items():
        if name in values:
            values[name] = faults.each(partial(value_of, name, delimiter), column)
    for bust, total in zip(BUSTS, TOTALS, strict=True):
        values[total][values[bust].astype(bool) & ~given(values[total])] = BUST

    # A sheet's own columns must be filled in. What the kit has saved, with a deal, was checked when it was first read.
    faults.add(values["deck"].astype(bool) & ~given(values["hits"]), say.BLANK(name="hits"))
    typed = ~(given(values["deck"]) & given(values["hits"]) | values["deal"].astype(bool))
    ours, theirs = ([name for name in names if name in cells] for names in zip(HANDS, TOTALS, strict=True))
    if needed := ours or ([] if theirs else ["outcome"]):
        faults.add(typed & ~np.any([given(values[name]) for name in needed], axis=0), say.BLANK(name=needed[0]))
    if theirs:  # the rules say whether the dealer's may be left blank
        values["dealer_cards"][typed & ~np.any([given(values[name]) for name in theirs], axis=0)] = UNSEEN
    return values


def value_of(name: str, delimiter: str, cell: str) -> Any:
    """What a cell of some column says, or None if it is blank."""
    if cell == UNSAVED:
        raise ValueError(say.UNSAVED_FORMULA(name=name))
    if name == "deck":
        return cell if _is_standard(cell) else _spelled_if_short(unguarded(folded(cell)))
    if name in TEXTS:
        return unguarded(cell)
    if name in HANDS and cell not in _MISSING and _is_standard(cell):
        return cell
    if (text := folded(cell)) in _MISSING:
        return None
    if name in HANDS:
        return _hand(name, text)
    if name in TOTALS:
        return BUST if text.rstrip("!.。") in _SAID_BUST else _total(name, text.removesuffix("点"))
    if name == "outcome":
        if text.rstrip("!.。") not in OUTCOMES:
            raise ValueError(say.NOT_AN_OUTCOME(given=brief(cell)))
        return OUTCOMES[text.rstrip("!.。")]
    if name == "coach" and text not in FLAGS:
        raise ValueError(say.NOT_A_FLAG(name=name, given=brief(cell)))
    if name in ("coach", *BUSTS):
        return FLAGS.get(text)
    if name == "payoff":
        return float(_number(name, text))
    number = _whole(name, text.strip("第轮局 ") if name == "round" else text, delimiter)
    shortened = name == "seed" and number >= _SHORTENED_FROM and "e" in text
    return ROUNDED if shortened and len(_number(name, text).as_tuple().digits) < len(str(number)) else number


@lru_cache(maxsize=4096)
def looks_like(cell: str) -> str:
    """What of a round a cell may be, whatever its heading: "outcome", "total" (or a count), "cards", or nothing."""
    if " " in cell and _is_standard(cell):
        return "cards"
    if (text := folded(cell).rstrip("!.。")) in _MISSING or text in ("me", "jack"):  # these are likelier to be people
        return ""
    if text in OUTCOMES or text in _SAID_BUST or _LIKE_A_TOTAL.fullmatch(text):
        return "outcome" if text in OUTCOMES else "total"
    try:
        return "cards" if _hand("", text) else ""
    except ValueError:
        return ""


def _is_standard(cards: str) -> bool:
    return len(cards) < _LONGEST_HAND and _STANDARD_CARDS.issuperset(cards.split())


def _spelled_if_short(text: str) -> str:
    if len(text) >= _LONGEST_HAND:
        raise ValueError(errors.NOT_A_CARD(given=brief(text)))
    return spelled(text)


def _hand(name: str, text: str) -> str:
    """Cards with any sign between them or, as in K97, with none. They may be a list, as Python writes one."""
    text = re.sub(r"""[\[\]()'"]""", " ", text).strip()
    if _DATE_OR_NUMBER.fullmatch(text):
        raise ValueError(say.NO_LONGER_CARDS(name=name, given=brief(text)))
    if re.search(r"(?<![\w-])[1-4]-\d+(?![\w-])", text):  # to `read_cards`, 2-9 is the nine of spades
        raise ValueError(say.ONE_CARD_OR_TWO(name=name, given=brief(text)))
    text = re.sub("|".join(_CARD_WORDS), lambda word: _CARD_WORDS[word[0]], text)
    words = re.split(r"[\s,、;+/.。-]+", text)
    run_together = [
        re.findall("10|.", word) if re.fullmatch(r"(?=.*\D)(10|[2-9ajqk])+", word) else [word] for word in words
    ]
    return _spelled_if_short(" ".join(card for cards in run_together for card in cards))


def _number(name: str, text: str) -> Decimal:
    number = re.sub(r"^\((.*)\)$", r"-\1", text.removeprefix("'")).replace(",", ".").replace("−", "-")
    if not _NUMBER.fullmatch(number):
        raise ValueError(say.NOT_A_NUMBER(name=name, given=brief(text)))
    return Decimal(number)


def _total(name: str, text: str) -> float:
    """A total may end in a half, which the table shows as ½ and a spreadsheet's fractions as 1/2."""
    halves = re.fullmatch(r"(\d*?) ?1[/⁄]2", text)
    number = _number(name, f"{halves[1]}.5" if halves else text)
    return int(number) if number == int(number) else float(number)


def _whole(name: str, text: str, delimiter: str) -> int:
    if name in ("seed", "round") and (grouped := _THOUSANDS.fullmatch(text)):
        could_be_decimal = re.fullmatch(r"\d+[.,]000", text)
        if could_be_decimal and delimiter == ";":
            raise ValueError(say.AMBIGUOUS(name=name, given=brief(text)))
        if not (could_be_decimal and grouped[1] == "."):
            text = text.replace(grouped[1], "")
    number = _number(name, text)
    if number < 0 or number != int(number):
        raise ValueError(say.NOT_WHOLE(name=name, given=brief(text)))
    return int(number)
