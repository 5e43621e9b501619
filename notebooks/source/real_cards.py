"""Writes the blank workbook for rounds played with real cards, in each language.

python notebooks/source/real_cards.py
"""

from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill

NOTEBOOKS = Path(__file__).resolve().parents[1]
WIDTHS = {"A": 18, "B": 9, "C": 24, "D": 24, "E": 36}
SHEETS = {
    NOTEBOOKS / "real_cards.xlsx": [
        ["One round to a row. Write each hand in the order drawn, with spaces between its cards, as in K 9 7."],
        ["Pupils who play against the same hand of the dealer's give it the same round number."],
        ["Name", "Round", "Player cards", "Dealer cards", "Notes"],
    ],
    NOTEBOOKS / "zh" / "real_cards.xlsx": [
        ["每轮写一行。每手牌按抓牌的顺序写在一个格里，牌与牌之间用空格隔开，如 K 9 7。"],
        ["几位同学对的是庄家的同一手牌时，请写相同的轮次。"],
        ["姓名", "轮次", "玩家的牌", "庄家的牌", "备注"],
    ],
}


def blank(rows: list[list[str]]) -> Workbook:
    book = Workbook()
    sheet = book.active
    for row in rows:
        sheet.append(row)
    for column, width in WIDTHS.items():
        sheet.column_dimensions[column].width = width
        if column != "B":  # as Text, or a spreadsheet would make a date of 10/5
            sheet.column_dimensions[column].number_format = "@"
    for heading in sheet[len(rows)]:
        heading.font, heading.fill = Font(name="Calibri", size=11, bold=True), PatternFill("solid", fgColor="DDEBF7")
    sheet.freeze_panes = f"A{len(rows) + 1}"
    return book


if __name__ == "__main__":
    for path, rows in SHEETS.items():
        blank(rows).save(path)
