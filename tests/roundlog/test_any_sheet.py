"""Random rounds in sheets of random layout: the reader returns exactly those rounds, or says where it cannot."""

import csv
import random
import re
import warnings
from functools import cache

import pytest
from test_sheets import cells_of, workbook

import twentyone as t21

HEADINGS = {
    "player": ["Name", "Pupil", "姓名", "1、姓名", "Your name"],
    "player_cards": ["player_cards", "Player's hand", "玩家的牌", "Cards (player)"],
    "dealer_cards": ["Dealer cards", "庄家手牌", "3、庄家的牌"],
    "player_total": ["player total", "My points", "玩家点数"],
    "dealer_total": ["Dealer Total", "庄家点数"],
    "outcome": ["Result", "outcome", "胜负"],
    "row": ["No.", "Round", "序号", ""],
    "class": ["Class", "班级"],
    "note": ["Notes", "备注", ""],
}
CARDS, TOTALS = ["player_cards", "dealer_cards"], ["player_total", "dealer_total"]
PLAYED = [CARDS, TOTALS, ["outcome"], [*CARDS, "outcome"], [*TOTALS, "outcome"], [*CARDS, *TOTALS]]
WORDS = {"win": ["win", "W", "赢"], "tie": ["tie", "push", "平"], "loss": ["loss", "Lost", "负"]}


@cache
def pool():
    return t21.record("joker", t21.stand_at(15), rounds=500, rng=1).to_dict("records")


def cell(rng, column, played, number):
    if column in CARDS:
        return rng.choice([" ", ", ", "+"]).join(played[column].split())
    others = {
        "outcome": rng.choice(WORDS[played["outcome"]]),
        "row": number,
        "class": 3,
        "note": rng.choice(["", "ok"]),
    }
    return others.get(column, played.get(column))


def sheet(rng, messy):
    """Some rounds, the columns that tell of them, and their sheet. A messy one may be refused."""
    played = rng.choice(PLAYED)
    columns = [*played, *rng.sample(["player", "row", "class", "note"], rng.randint(0, 4))]
    rng.shuffle(columns)
    heading, name_once = [rng.choice(HEADINGS[column]) for column in columns], rng.random() < 0.5
    rows, rounds = [*rng.choice([[], [["Results"]], [["Twenty-one", "", "Monday"], []]]), heading], []
    for nth, name in enumerate(rng.sample(["Mia", "Tom", "谢伟", "Max", "Jack"], rng.randint(1, 3))):
        if "player" not in columns:
            rows.append(rng.choice([[f"Name: {name}"], ["姓名：", name]]))
        if nth and rng.random() < 0.3:
            rows += [[], heading]
        for number, each in enumerate(rng.sample(pool(), rng.randint(1, 8))):
            rounds.append(each | {"player": name})
            shown = each | {"player": rng.choice(["", "同上"]) if number and name_once else name}
            rows.append([cell(rng, column, shown, len(rounds)) for column in columns])
            rows += rng.choices([[], [[]], [["Note: we changed packs"]]], [8, 1, 1])[0]
    counts = [[outcome, sum(each["outcome"] == outcome for each in rounds)] for outcome in WORDS]
    rows += rng.choice([[], [["Total", len(rounds)]], [[], ["Result", "Count"], *counts], [["Win rate", "40%"]]])
    if messy:
        rows = [list(row) for row in rows]
        place = rng.randrange(rows.index(heading) + 1, len(rows))
        kind = rng.choice(["stray", "slip", "tally", "block"])
        if kind == "stray":
            rows[place] += [""] * (len(heading) - len(rows[place]) + rng.randint(0, 2)) + [rng.choice(["L", "K 9", 17])]
        elif kind == "slip":
            rows.insert(place, [""] * columns.index(rng.choice(played)) + [rng.choice(["Anna", "blackjack", "wim"])])
        elif kind == "tally":
            indent, order = rng.randint(0, len(columns)), rng.choice([1, -1])
            rows += rng.choice([[], [[]]]) + [[""] * indent + row[::order] for row in counts]
        else:
            rows = [[*row, *[""] * (len(heading) + 1 - len(row)), *row] for row in rows]
    return rounds, ["player", *played], rows


def read(rows, path):
    if path.suffix == ".xlsx":
        workbook(path, one=rows)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    with warnings.catch_warnings(action="ignore"):
        return t21.read_rounds(path, rules="joker")


@pytest.mark.long
@pytest.mark.parametrize("messy", [False, True], ids=["ordinary", "messy"])
def test_a_sheet_gives_exactly_its_rounds_or_is_refused_by_row_or_column(tmp_path, messy):
    for seed in range(300):
        rounds, columns, rows = sheet(random.Random(seed), messy)
        try:
            log = read(rows, tmp_path / ("sheet.csv" if seed % 10 else "sheet.xlsx"))
        except ValueError as refusal:
            assert messy and re.search(r"[Rr]ow \d+|columns named", str(refusal)), (seed, rows, refusal)
        else:
            assert cells_of(log, columns) == [[each[column] for column in columns] for each in rounds], (seed, rows)
