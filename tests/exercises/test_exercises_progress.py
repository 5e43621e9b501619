"""A folder of handed-in notebooks: what their checks last said, and which files could not be read."""

import json
import re
from collections import Counter

import matplotlib.pyplot as plt
import pytest
from places import TESTS

import twentyone as t21
from twentyone import charts
from twentyone.exercises import check, progress

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
ANSWERS = {"right": 15 / 50, "wrong": 16 / 52, "blank": ...}


def cell(status, count=1, language="en"):
    t21.set_language(language)
    shown = {"output_type": "display_data", "data": {"text/plain": str(check("1.1", ANSWERS[status])).splitlines(True)}}
    t21.set_language("en")
    return {"cell_type": "code", "source": ['check("1.1", x)'], "execution_count": count, "outputs": [shown]}


def hand_in(path, *cells, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cells": cells}, ensure_ascii=False), encoding=encoding)


@pytest.fixture
def folder(tmp_path):
    for number, status in enumerate(["right"] * 25 + ["wrong"] * 15 + ["blank"] * 5):
        hand_in(tmp_path / f"学生 {number}" / "lesson.ipynb", cell(status, language=["en", "zh"][number % 2]))
    return tmp_path


def test_a_class_of_45_in_both_languages(folder):
    table = progress(folder)
    assert list(table) == ["file", "exercise", "status"] and table.file[0] == "学生 0/lesson.ipynb"
    assert Counter(table.status[table.exercise == "1.1"]) == {"right": 25, "wrong": 15, "blank": 5}
    assert Counter(table.exercise[table.status == "not run"]) == dict.fromkeys(["1.2", "1.3", "1.4", "1.5"], 45)


@pytest.mark.parametrize(("language", "word"), [("en", "not run"), ("zh", "没有运行")])
def test_the_chart_counts_the_notebooks(folder, language, word):
    ax = charts.progress(progress(folder), language=language)
    assert [[bar.get_width() for bar in bars[:2]] for bars in ax.containers] == [[25, 0], [15, 0], [5, 0], [0, 45]]
    assert [bars[0].get_x() for bars in ax.containers] == [0, 25, 40, 45]
    assert ax.get_legend().get_texts()[-1].get_text() in (word, "not run")  # English, where no font has Chinese
    plt.close("all")


def test_the_check_that_ran_last_counts_and_no_code_is_run(tmp_path):
    code = {"cell_type": "code", "source": f"open({str(tmp_path / 'ran')!r}, 'w')", "outputs": []}
    hand_in(tmp_path / "a.ipynb", cell("right", count=9), cell("wrong", count=2), code)
    assert progress(tmp_path).status[0] == "right" and not (tmp_path / "ran").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_notebook_that_notepad_saved(tmp_path, encoding):
    hand_in(tmp_path / "a.ipynb.txt", cell("right", language="zh"), encoding=encoding)
    assert progress(tmp_path).status[0] == "right"


def test_every_file_that_is_left_out_is_named(tmp_path):
    hand_in(tmp_path / "good.ipynb", cell("right"))
    hand_in(tmp_path / ".ipynb_checkpoints" / "good-checkpoint.ipynb", cell("wrong"))
    bad = {"a.ipynb": b"", "b.ipynb": b'{"cells": [', "c.ipynb": b"[1]", "d.ipynb": b'{"cells": []}', "e.zip": b"PK"}
    for name, data in bad.items():
        (tmp_path / name).write_bytes(data)
    with pytest.warns(UserWarning, match="(?s)damaged.*none of the lessons.*unpack") as caught:
        assert set(progress(tmp_path).file) == {"good.ipynb"}
    assert re.findall(r"(?m)^(\S+): ", str(caught[0].message)) == list(bad)
    with pytest.raises(FileNotFoundError, match="There is no folder"):
        progress(tmp_path / "good.ipynb")


def test_a_released_copy_that_was_never_run():
    table = progress(TESTS / "lab_folder")
    assert list(table.exercise) == ["4.1", "4.2", "4.3", "4.4"] * 2 and set(table.status) == {"not run"}
