"""The two promises: a released program keeps working, and what users stored keeps opening."""

import csv
import json
import runpy
import shutil
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import twentyone as t21

RELEASES = Path(__file__).parent / "releases"


@pytest.fixture(params=sorted(RELEASES.glob("*/")), ids=lambda folder: folder.name)
def release(request):
    return request.param


SPECIALS = [
    {"name": "五小", "cards": 5, "pays": 3, "costs": 3},
    {"name": "Two Aces", "cards": 2, "ranks": ["A"], "holder": "player"},
]
STORED = {
    "8ecd756": {
        "house": t21.preset("joker", dealer_stops_at=17, ace=(1, 11), dealer_values={"K": 1}, decks=None),
        "panel": "joker",
    },
    "850be3a": {
        "house": t21.preset("ten_and_a_half", pack={"10": 0}, values={"K": (0.5, 4)}, specials=SPECIALS),
        "panel": "pontoon",
    },
    "073beb0": {
        "house": t21.preset("sette_e_mezzo", player_hides=2, dealer_stops_at=5.5, charlie=5),
        "panel": "ochko",
    },
}


def assert_same(found, recorded, where=()):
    """Later releases may add columns, and figures may move by rounding error."""
    if where[-1:] == ("columns",):
        assert set(found) >= set(recorded), where
    elif isinstance(recorded, dict):
        for name in recorded:
            assert_same(found[name], recorded[name], (*where, name))
    elif isinstance(recorded, list):
        for place, pair in enumerate(zip(found, recorded, strict=True)):
            assert_same(*pair, (*where, place))
    else:
        assert found == pytest.approx(recorded, abs=1e-10), where


def assert_whole(log, file):
    with file.open(encoding="utf-8-sig", newline="") as text:
        rows = list(csv.DictReader(text))
    assert len(log) == len(rows) > 0
    for name in rows[0]:
        found = log[name].astype("string").fillna("").str.lower().str.removesuffix(".0")
        assert found.tolist() == [row[name].lower().removesuffix(".0").removeprefix("'") for row in rows], name


@pytest.mark.long
def test_its_program_finds_the_same(release, tmp_path, monkeypatch, closing_explorers):
    monkeypatch.chdir(tmp_path)
    found = runpy.run_path(str(release / "program.py"))["main"]()
    assert_same(found, json.loads((release / "results.json").read_text(encoding="utf-8")))


def test_its_rules_file_opens_and_is_written_the_same(release, tmp_path):
    rules = t21.load_rules(release / "house.toml")
    assert rules == STORED[release.name]["house"]
    rules.save(tmp_path / "again.toml")
    assert (tmp_path / "again.toml").read_bytes() == (release / "house.toml").read_bytes()


def test_its_saved_log_opens_and_its_seed_gives_the_same_rounds(release):
    log = t21.read_rounds(release / "saved.csv")
    assert_whole(log, release / "saved.csv")
    assert_whole(t21.record(log.rules[0], rounds=len(log), rng=8).assign(player="王小明"), release / "saved.csv")


def test_a_saved_log_of_real_cards_opens():
    file = RELEASES / "073beb0" / "real_cards.csv"
    assert_whole(t21.read_rounds(file), file)


@pytest.mark.parametrize(
    ("table", "chart"),
    [
        ("sweep", "outcomes"),
        ("compare", "outcomes"),
        ("compare", "edges"),
        ("attribute", "attribution"),
        ("fairest", "fairness"),
        ("ahead", "ahead"),
        ("chances", "chances"),
        ("review", "review"),
    ],
)
def test_a_table_that_was_saved_as_csv_still_draws(table, chart):
    assert getattr(t21.charts, chart)(pd.read_csv(RELEASES / "073beb0" / f"{table}.csv")).has_data()
    plt.close("all")


def test_a_panel_carries_on_from_its_panels_log(release, tmp_path):
    assert_whole(t21.read_rounds(release / "panel.csv"), release / "panel.csv")
    panel = t21.play(STORED[release.name]["panel"], log=shutil.copy(release / "panel.csv", tmp_path))
    assert_whole(panel.history, release / "panel.csv")


@pytest.mark.slow
def test_its_lesson_runs_and_the_answers_are_still_right(release, tmp_path):
    import nbformat  # here, so that the other tests run in Wine too
    from nbclient import NotebookClient

    book = nbformat.read(release / "lesson.ipynb", as_version=4)
    NotebookClient(book, resources={"metadata": {"path": tmp_path}}).execute()
    checked = [cell for cell in book.cells if cell.cell_type == "code" and "check(" in cell.source]
    assert checked and all("✓" in str(cell.outputs) and "✗" not in str(cell.outputs) for cell in checked)
