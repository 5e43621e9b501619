"""A folder of handed-in notebooks: what their checks last said, and which files could not be read."""

import json
import re
from collections import Counter

import matplotlib.pyplot as plt
import pytest
from places import ROOT, TESTS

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
    ax, widths = charts.progress(progress(folder), language=language), [[25, 0], [15, 0], [0, 0], [5, 0], [0, 45]]
    assert [[bar.get_width() for bar in bars[:2]] for bars in ax.containers] == widths
    assert [bars[0].get_x() for bars in ax.containers] == [0, 25, 40, 40, 45]
    assert ax.get_legend().get_texts()[-1].get_text() in (word, "not run")  # English, where no font has Chinese
    plt.close("all")


def test_the_check_that_ran_last_counts_and_no_code_is_run(tmp_path):
    code = {"cell_type": "code", "source": f"open({str(tmp_path / 'ran')!r}, 'w')", "outputs": []}
    hand_in(tmp_path / "a.ipynb", cell("right", count=9), cell("wrong", count=2), code)
    assert progress(tmp_path).status[0] == "right" and not (tmp_path / "ran").exists()


def stopped(source, count):
    return {"cell_type": "code", "source": source, "execution_count": count, "outputs": [{"output_type": "error"}]}


@pytest.mark.parametrize("counts", [(2, 15), (None, None), (15, 2)])
@pytest.mark.parametrize(("now", "before"), [("right", "wrong"), ("wrong", "right")])
def test_without_times_the_answers_own_cell_counts_before_a_second_check(tmp_path, counts, now, before):
    hand_in(tmp_path / "a.ipynb", cell(now, counts[0]), cell(before, counts[1]))
    assert progress(tmp_path).status[0] == now


def test_an_error_counts_only_in_a_cell_that_holds_the_answer_and_only_before_its_check(tmp_path):
    typo, own = stopped("by_hand = 17%\ncheck（“1.1”, by_hand)", 1), cell("right", 3)
    own["source"].insert(0, "by_hand = 0.3\n")
    after_the_check = cell("right")
    after_the_check["outputs"].append({"output_type": "error"})
    hand_in(tmp_path / "a.ipynb", typo, cell("blank", 2))
    hand_in(tmp_path / "b.ipynb", typo, own)
    hand_in(tmp_path / "c.ipynb", cell("right"), stopped('check("1.1", by_hand)', 2))
    hand_in(tmp_path / "d.ipynb", after_the_check)
    assert list(progress(tmp_path).query("exercise == '1.1'").status) == ["error", "right", "right", "right"]


@pytest.mark.slow
def test_a_lesson_that_is_mended_the_next_day_in_a_new_kernel(tmp_path):
    import nbformat  # which does not load under Wine
    from nbclient import NotebookClient

    book = nbformat.read(ROOT / "notebooks" / "solutions" / "08_what_is_the_dealer_hiding.ipynb", as_version=4)

    def cell_with(text):
        return next(cell for cell in book.cells if cell.cell_type == "code" and text in cell.source)

    def a_day(*cells):
        today = nbformat.v4.new_notebook(metadata=book.metadata)
        today.cells = [cell_with("import check"), *cells]
        NotebookClient(today, allow_errors=True, record_timing=False).execute()
        nbformat.write(book, tmp_path / "Ann.ipynb")
        return list(progress(tmp_path).status)

    first, third, fourth = cell_with('"8.1"'), cell_with("def total_chance"), cell_with("def posterior")
    right = third.source
    first.source, third.source = first.source.replace("218 / 1283", "17%"), right.replace("total + ", "")
    assert a_day(first, third, fourth) == ["error", "not run", "wrong", "wrong", "not run"]

    # She mends it in a cell of her own, above the lesson's and with a lower count.
    book.cells.insert(0, nbformat.v4.new_code_cell(right))
    assert a_day(book.cells[0]) == ["error", "not run", "right", "wrong", "not run"]
    for each in book.cells:
        each.execution_count = None
    (tmp_path / "Ann.ipynb").write_text(json.dumps(book), encoding="utf-8")
    assert progress(tmp_path).status[2] == "right"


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
