"""One cell: text that a spreadsheet will leave alone, and values as people and spreadsheets write them."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from twentyone.helpers.checks import brief
from twentyone.helpers.typed import tidy
from twentyone.roundlog.rows import BUST, BUSTS, HANDS, TOTALS, UNSEEN, Row, cards_in
from twentyone.texts import roundlog as say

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
_AS_LOGGED = re.compile(r"((10|[2-9ajqk])[hsdc]?( (?=.)|$))+")  # most hands, which need no closer look
_DATE_OR_NUMBER = re.compile(rf"\d+\.\d+|.*(\d{{4}}|\d:\d|\d月|\b({_MONTHS})\b).*")
FLAGS = dict.fromkeys(["true", "1", "1.0", "1,0", "yes", "y", "是", "wahr", "vrai", "verdadero"], True)
FLAGS |= dict.fromkeys(["false", "0", "0.0", "0,0", "no", "n", "否", "falsch", "faux", "falso"], False)
_TEXTS = ("rules", "player", "dealer", "session", "shuffle", "deal")
_MISSING = {"", "na", "n/a", "nan", "none", "null", "<na>", "#n/a", "-", "--", "–", "—", "——", "/", "?", "无"}


def guarded(text: str) -> str:
    """Text with an apostrophe before whatever a spreadsheet would not take for text."""
    return _INNER_FORMULA.sub(lambda split: split[0] + "'", f"'{text}" if _AT_RISK.fullmatch(text) else text)


def unguarded(text: str) -> str:
    text = _INNER_FORMULA.sub(lambda split: split[1], text)
    return text[1:] if text.startswith("'") and _AT_RISK.fullmatch(text) else text


@lru_cache(maxsize=1024)  # most cells of a log come up again and again
def folded(text: str) -> str:
    """A heading or a value, without letter case, full-width forms, invisible marks or padding."""
    return tidy(text, plain=True).casefold()


def values_of(cells: Mapping[str, str], delimiter: str) -> Row:
    """A row's values, without those that are blank. `rounded_seed` is set where a spreadsheet has cut the seed."""
    row: Row = {name: unguarded(cells.get(name, "").strip()) for name in _TEXTS}
    for name, cell in cells.items():
        text = folded(cell)
        if name == "deck":
            row[name] = unguarded(text)
        elif name in row or name == "beyond" or text in _MISSING:
            continue
        elif name == "outcome":
            if text not in OUTCOMES:
                raise ValueError(say.NOT_AN_OUTCOME(given=brief(cell)))
            row[name] = OUTCOMES[text]
        elif name == "payoff":
            row[name] = float(_number(name, text))
        elif name in HANDS:
            row[name] = _hand(name, text)
        elif name in TOTALS:
            row[name] = BUST if text in _SAID_BUST else _total(name, text.removesuffix("点"))
        elif name in BUSTS:
            if FLAGS.get(text):
                row.setdefault(TOTALS[BUSTS.index(name)], BUST)
        elif name == "coach":
            if text not in FLAGS:
                raise ValueError(say.NOT_A_FLAG(name=name, given=brief(cell)))
            row[name] = FLAGS[text]
        else:
            row[name] = _whole(name, text.strip("第轮局 ") if name == "round" else text, delimiter)
    if "deck" not in cells and row["deal"].isdecimal():  # a sheet's own numbering, which each table starts again
        row["deal"] = ""
    _check_filled(cells, row)
    if row.get("seed", 0) >= _SHORTENED_FROM and "e" in (seed := folded(cells["seed"])):
        row["rounded_seed"] = len(_number("seed", seed).as_tuple().digits) < len(str(row["seed"]))
        row["seed"] = None if row["rounded_seed"] else row["seed"]
    return row


def _check_filled(cells: Mapping[str, str], row: Row) -> None:
    """A sheet's own columns must be filled in. The rules say whether the dealer's may be left blank."""
    if row.get("deck") and "hits" not in row:
        raise ValueError(say.BLANK(name="hits"))
    if "hits" in row and "deck" in row:
        return
    if set(HANDS) & set(cells) and looks_like_a_hand(cells.get("beyond", "")) and _is_one_card(row.get(HANDS[0], "")):
        raise ValueError(say.SPILLED())
    ours, theirs = ([name for name in names if name in cells] for names in zip(HANDS, TOTALS, strict=True))
    if not row["deal"]:  # what the kit has saved was checked when it was first read
        if ours and not row.keys() & ours:
            raise ValueError(say.BLANK(name=ours[0]))
        if theirs and not row.keys() & theirs:
            row["dealer_cards"] = UNSEEN
        if not (ours or theirs or "outcome" in row):
            raise ValueError(say.BLANK(name="outcome"))


def looks_like_a_hand(cell: str) -> bool:
    """Whether a cell is some try at cards or a total, and not a name or a note."""
    first = re.split(r"[\s,]", folded(cell))[0]
    try:
        return first in _SAID_BUST or bool(re.fullmatch(r"\d[\d\W]*", first) or _hand("", first))
    except ValueError:
        return False


def looks_like_a_round(cell: str) -> bool:
    return folded(cell) in OUTCOMES or looks_like_a_hand(cell)


def _is_one_card(cards: str) -> bool:
    return len(cards.split()) == 1


@lru_cache(maxsize=1024)
def _hand(name: str, text: str) -> str:
    """Cards with any sign between them or, as in K97, with none."""
    text = text.removeprefix("'")
    if _AS_LOGGED.fullmatch(text):
        return text.upper()
    if _DATE_OR_NUMBER.fullmatch(text):
        raise ValueError(say.NO_LONGER_CARDS(name=name, given=brief(text)))
    if re.search(r"(?<![\w-])[1-4]-\d+(?![\w-])", text):  # to `read_cards`, 2-9 is the nine of spades
        raise ValueError(say.ONE_CARD_OR_TWO(name=name, given=brief(text)))
    text = re.sub("|".join(_CARD_WORDS), lambda word: _CARD_WORDS[word[0]], text)
    words = re.split(r"[\s,、;+/.。-]+", text)
    run_together = [
        re.findall("10|.", word) if re.fullmatch(r"(?=.*\D)(10|[2-9ajqk])+", word) else [word] for word in words
    ]
    return " ".join(cards_in(" ".join(card for cards in run_together for card in cards)))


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
