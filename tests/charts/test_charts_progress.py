"""The grid of who is stuck."""

from itertools import combinations

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.text import Text
from places import ROOT

from twentyone import charts
from twentyone.charts._progress import LESSON_FILES

SIGNS = {"right": "✓", "wrong": "✗", "error": "!", "blank": "○", "not run": "–"}
LESSON = "08_what_is_the_dealer_hiding"


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def table_of(files, exercises=5):
    rows = [
        (file, f"8.{n + 1}", [*SIGNS][(row * n + row) % 5]) for row, file in enumerate(files) for n in range(exercises)
    ]
    return pd.DataFrame(rows, columns=["file", "exercise", "status"])


@pytest.mark.long
@pytest.mark.parametrize(("language", "name"), [("en", "Alexandra Okafor {}"), ("zh", "欧阳子轩{}")])
@pytest.mark.parametrize("pupils", [1, 15, 45])
def test_each_pupil_has_a_name_and_a_row_of_signs_on_one_projected_page(pupils, language, name):
    names = [name.format(number) for number in range(pupils)]
    table = table_of(f"{name}/{LESSON}.ipynb" for name in names)
    ax = charts.progress(table, by="file", language=language)
    ax.figure.draw_without_rendering()
    assert ax.figure.bbox.width <= 1280 and ax.figure.bbox.height <= 660
    assert min(text.get_fontsize() for text in ax.texts) >= 11

    written = {(round(text.xy[0], 3), text.xy[1]): text.get_text() for text in ax.texts}
    for name, (_, rows) in zip(names, table.groupby("file", sort=False), strict=True):
        [(x, y)] = [place for place, text in written.items() if text == name]
        columns = [round(x + 0.5 + n, 3) for n in range(5)]
        assert [written[column, y] for column in columns] == [SIGNS[status] for status in rows.status]
        assert [written[column, -1] for column in columns] == list(rows.exercise)
    assert [text.get_text()[0] for text in ax.get_legend().get_texts()] == list(SIGNS.values())

    boxes = [Text.get_window_extent(text).padded(-1) for text in ax.texts]
    assert all(ax.figure.bbox.count_contains(box.corners()) == 4 for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ([f"{LESSON}_li_ming.ipynb", f"Li Na - {LESSON}.ipynb.txt", "$x$.ipynb"], ["li_ming", "Li Na", "$x$"]),
        (["7B/Ann/quiz.ipynb", "7B/Bo/quiz.ipynb"], ["Ann", "Bo"]),
        (["Ann/05_bug_hunt.ipynb", "Ann_05_bug_hunt.ipynb"], ["Ann/05_bug_hunt", "Ann_05_bug_hunt"]),
        (["05_bug_hunt.ipynb"], ["05_bug_hunt"]),
    ],
)
def test_a_name_is_what_tells_a_file_from_the_others(files, names):
    ax = charts.progress(table_of(files), by="file")
    assert [text.get_text() for text in ax.texts[: len(files)]] == names


def test_it_knows_the_name_of_every_lesson():
    assert list(LESSON_FILES) == sorted(path.stem for path in (ROOT / "notebooks" / "solutions").glob("*.ipynb"))


def test_bad_arguments():
    with pytest.raises(ValueError, match=r"'exercise'.*'file'"):
        charts.progress(table_of(["a"]), by="pupil")
    with pytest.raises(ValueError, match="file"):
        charts.progress(table_of(["a"]).drop(columns="file"), by="file")
