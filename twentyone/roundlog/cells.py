"""One cell of a CSV file: text that a spreadsheet will leave alone, and values as spreadsheets write them."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from twentyone.engine import PRESETS, Outcome
from twentyone.helpers.checks import brief
from twentyone.helpers.typed import tidy
from twentyone.roundlog.rows import HANDS, REQUIRED, TOTALS, Row
from twentyone.texts import LANGUAGES, results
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
OUTCOMES = {results.MEASURES[each](language): each.value for each in Outcome for language in LANGUAGES}
FLAGS = dict.fromkeys(["true", "1", "1.0", "1,0", "yes", "y", "是", "wahr", "vrai", "verdadero"], True)
FLAGS |= dict.fromkeys(["false", "0", "0.0", "0,0", "no", "n", "否", "falsch", "faux", "falso"], False)
_TEXTS = ("rules", "deck", *HANDS, "player", "session", "shuffle", "deal")
_MISSING = {"", "na", "n/a", "nan", "none", "null", "<na>", "#n/a", "-"}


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


def is_a_remark(cells: Mapping[str, str]) -> bool:
    """Whether a row is something like a sum or a remark below the table: it has no rules, cards or outcome."""
    rules = folded(cells["rules"])
    has_rules = rules.startswith("{") or any(name in rules for name in PRESETS)
    return not (has_rules or cells["deck"].strip() or cells["outcome"].strip())


def values_of(cells: Mapping[str, str], delimiter: str) -> Row:
    """A row's values. `rounded_seed` is set where a spreadsheet has cut the seed's digits."""
    row: Row = {name: unguarded(cells.get(name, "").strip()) for name in _TEXTS}
    for name, cell in cells.items():
        text = folded(cell)
        if name in row or (text in _MISSING and name not in REQUIRED):
            continue
        if not text:
            raise ValueError(say.BLANK(name=name))
        if name == "outcome":
            row[name] = OUTCOMES.get(text, cell)
        elif name == "payoff":
            row[name] = float(_number(name, text))
        elif name in TOTALS:
            row[name] = _total(name, text)
        elif name == "coach":
            if text not in FLAGS:
                raise ValueError(say.NOT_A_FLAG(name=name, given=brief(cell)))
            row[name] = FLAGS[text]
        else:
            row[name] = _whole(name, text, delimiter)
    if not row["rules"]:
        raise ValueError(say.BLANK(name="rules"))
    if row.get("seed", 0) >= _SHORTENED_FROM and "e" in (seed := folded(cells["seed"])):
        row["rounded_seed"] = len(_number("seed", seed).as_tuple().digits) < len(str(row["seed"]))
        row["seed"] = None if row["rounded_seed"] else row["seed"]
    return row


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
    if name not in REQUIRED and (grouped := _THOUSANDS.fullmatch(text)):  # hits never reach thousands
        could_be_decimal = re.fullmatch(r"\d+[.,]000", text)
        if could_be_decimal and delimiter == ";":
            raise ValueError(say.AMBIGUOUS(name=name, given=brief(text)))
        if not (could_be_decimal and grouped[1] == "."):
            text = text.replace(grouped[1], "")
    number = _number(name, text)
    if number < 0 or number != int(number):
        raise ValueError(say.NOT_WHOLE(name=name, given=brief(text)))
    return int(number)
