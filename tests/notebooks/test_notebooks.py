"""Every copy of every notebook is fresh, valid and runs. The build keeps to its format, and the guide to the course."""

import ast
import re

import build
import nbformat
import pytest
import slides
from nbclient import NotebookClient
from places import ROOT

import twentyone as t21
from twentyone.exercises import check
from twentyone.exercises.feedback import HEADINGS
from twentyone.exercises.marking import EXERCISES
from twentyone.texts import panel

COPIES = list(build.copies())
SOLVED = [copy for copy in COPIES if copy.solved]
HEADLINES = "00_start_here", "three_rules"
GUIDES = {"en": ROOT / "docs" / "teaching-lessons.md", "zh": ROOT / "docs" / "teaching-lessons.zh.md"}


def read(copy):
    return nbformat.read(copy.path, as_version=4)


def text_of(book, kind):
    return "\n".join(cell.source for cell in book.cells if cell.cell_type == kind)


def lesson_of(copy):
    """The number in a notebook's title, or None for the tour and the study."""
    title = re.search(r"(?m)^# # Lesson (\d+)\.", copy.source.read_text(encoding="utf-8"))
    return title and int(title[1])


def exercises_of(copy):
    return [name for name in EXERCISES if name.startswith(f"{lesson_of(copy)}.")]


SET_UP = """
import gc, twentyone, twentyone.charts, matplotlib.pyplot, ipywidgets
gc.freeze()  # or each %reset would search the libraries for garbage
%config InlineBackend.print_figure_kwargs = {"bbox_inches": None, "dpi": 30}  # one small drawing, and not two
"""


def outputs_of(books):
    """Run each folder's notebook there, all in one kernel, with no names left from the last. An error is raised."""
    cells = [nbformat.v4.new_code_cell(SET_UP)]
    for folder, book in books.items():
        folder.mkdir(exist_ok=True)
        afresh = f"import os, ipywidgets\nos.chdir({str(folder)!r})\nipywidgets.Widget.close_all()\n%reset -f"
        cells += [nbformat.v4.new_code_cell(afresh), *book.cells]
    for number, cell in enumerate(cells):
        cell.id = str(number)
    whole = nbformat.v4.new_notebook(metadata=build.METADATA)
    whole.cells = cells
    NotebookClient(whole, timeout=600).execute()
    inside = whole.metadata.get("widgets", {}).get("application/vnd.jupyter.widget-state+json", {}).get("state", {})
    assert "error" not in [each["output_type"] for one in inside.values() for each in one["state"].get("outputs", ())]
    return [[output for cell in book.cells for output in cell.get("outputs", ())] for book in books.values()]


def plain_text(outputs):
    return "\n".join(output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs)


@pytest.fixture(autouse=True)
def inline_pictures(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)


# The copies


def test_every_notebook_has_a_source():
    folder = ROOT / "notebooks"
    found = {path for path in folder.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts}
    assert found == {copy.path for copy in COPIES}


@pytest.mark.parametrize("copy", COPIES, ids=str)
def test_a_copy_is_fresh_and_valid(copy):
    assert not build.is_stale(copy), "run: python notebooks/source/build.py"
    book = read(copy)
    nbformat.validate(book)
    assert "widgets" not in book.metadata
    outputs = [output for cell in book.cells for output in cell.get("outputs", ())]
    assert bool(outputs) == copy.executed
    assert not any(build.WIDGET in output.get("data", ()) for output in outputs)


def in_its_own_worker(source):
    marks = [pytest.mark.xdist_group(source.stem), *[pytest.mark.headline] * (source.stem in HEADLINES)]
    return pytest.param(source, id=source.stem, marks=marks)


@pytest.mark.slow
@pytest.mark.parametrize("source", list(map(in_its_own_worker, sorted({copy.source for copy in COPIES}))))
def test_every_copy_runs(source, tmp_path):
    copies = [copy for copy in COPIES if copy.source == source]
    books = [build.notebook(copy, guards=copy.solved or not exercises_of(copy)) for copy in copies]
    runs = outputs_of({tmp_path / str(number): book for number, book in enumerate(books)})
    for copy, book, outputs in zip(copies, books, runs, strict=True):
        pictures = sum("image/png" in output.get("data", ()) for output in outputs)
        assert pictures >= max(len(re.findall(r"(?m)^plt.show", text_of(book, "code"))), 1), copy
        said = plain_text(outputs)
        for exercise in exercises_of(copy):
            verdicts = [status for status in HEADINGS if HEADINGS[status](copy.language, exercise=exercise) in said]
            assert verdicts == ["right" if copy.solved else "blank"], (copy, exercise)


def lesson(number, *changes, solved=True, until=None):
    """A lesson's English copy as a user edits it, each change being (old, new), as far as the cell that has `until`."""
    [book] = [read(each) for each in COPIES if (lesson_of(each), each.language, each.solved) == (number, "en", solved)]
    book.cells = book.cells[: next(n for n, cell in enumerate(book.cells, start=1) if until in cell.source)]
    for old, new in changes:
        [cell] = [cell for cell in book.cells if cell.cell_type == "code" and old in cell.source]
        cell.source = cell.source.replace(old, new)
    return book


def hand_in(path, strategy=t21.best, rules="face_one", rounds=20, coach=False):
    path.parent.mkdir(parents=True, exist_ok=True)
    log = t21.record(rules, strategy, rounds=rounds, rng=1).assign(player=path.stem, session=path.stem, coach=coach)
    t21.save_rounds(log, path)


@pytest.mark.slow
def test_lesson_6_ranks_a_class_from_files_or_a_room_or_else_simulates_one(tmp_path):
    files, alone, hidden, live = (tmp_path / name for name in ("files", "alone", "hidden", "live"))
    hand_in(files / "class" / "Ann.csv")
    hand_in(files / "class" / "late" / "Bo.csv")
    hand_in(files / "class" / "Cy.csv", t21.stand_at(13))
    hand_in(files / "class" / "Di.csv", rounds=2)
    hand_in(files / "class" / "Ed.csv", coach=True)
    hand_in(files / "class" / "Flo.csv", rules="classic")
    hand_in(files / "class" / "Hal.csv", t21.stand_at(13), coach=[False] * 19 + [True])
    for name, rounds in ("earlier", 7), ("later", 20):
        hand_in(tmp_path / f"{name}.csv", rounds=rounds)
    alone.mkdir()
    t21.save_rounds(t21.read_rounds([tmp_path / "earlier.csv", tmp_path / "later.csv"]), alone / "my_rounds.csv")
    (hidden / "class" / ".ipynb_checkpoints").mkdir(parents=True)
    (hidden / "class" / ".DS_Store").write_bytes(b"\0")
    (alone / "class").mkdir()
    for folder in (files, alone):
        (folder / "class" / "essay.csv").write_text("not,a,log\n", encoding="utf-8")
    hand_in(live / "class" / "Gus.csv")

    books = {each: lesson(6, until="Chose best") for each in (files, alone, hidden)}
    play_in_it = ("rounds=20)\nroom", "rounds=20, port=0)\nroom.rehearse(4)\nroom.close()")
    books[live] = lesson(6, ("open_a_room = False", "open_a_room = True"), play_in_it, until="Chose best")
    pooled, joined, nobody, from_room = map(plain_text, outputs_of(books))
    assert len(re.findall(r"(?m)^ *(?:Gus|\w+ \d \(simulated\)) +20 ", from_room)) == 5
    assert "Chose best: Ann, Bo\n" in pooled
    assert all(words in pooled for words in ("Di † few rounds", "Ed † coach on", "Flo † other rules", "essay.csv"))
    assert "classmates are simulated" not in pooled
    assert re.findall(r"(?m)^ *(Hal.*?) +(\d+) ", pooled) == [("Hal † coach on", "20")]
    assert "classmates are simulated" in joined and "classmates are simulated" in nobody
    assert re.search(r"you +20 ", joined)
    assert re.search(r"\(at 19\) +20 ", joined)


@pytest.mark.slow
def test_a_students_slips_do_not_stop_a_lesson(tmp_path):
    slips = {"text": "return view.dealer_cards[0] > 6", "endless": "while True:\n        pass"}
    books = {
        tmp_path / name: lesson(3, ("return view.total < 15", slip), solved=False, until='check("3.4"')
        for name, slip in slips.items()
    }
    books[tmp_path / "text"].cells.append(nbformat.v4.new_code_cell("15／50", metadata={"tags": ["raises-exception"]}))
    text, endless = map(plain_text, outputs_of(books))
    assert text.count("First mend my_strategy. ") == endless.count("First mend my_strategy. ") == 2
    assert "A card is text" in text and "Type `/` in its place" in text
    assert endless.count("does not seem to end") == 3 and "Exercise 3.4" in endless


@pytest.mark.slow
def test_a_house_rule_outlasts_run_all_and_a_restart(tmp_path):
    book = lesson(4, solved=False, until='check("4.4"')
    first, explore, ask = ([cell.source for cell in book.cells if cell.cell_type == "code"][n] for n in (0, -2, -1))
    slide = 'explorer.rules = plain.replace(order="dealer_first", both_bust="dealer")'
    cells = [first, explore, ask, slide, first, explore, ask, "%reset -f", first, explore, ask]
    book.cells = list(map(nbformat.v4.new_code_cell, cells))
    said = plain_text(*outputs_of({tmp_path: book}))
    assert re.findall(r"Exercise 4\.4: ([a-z ]+)", said) == ["not tried yet", "right", "right"]


# The course


def test_each_exercise_is_in_a_lesson_of_three_to_five():
    assert [name for copy in SOLVED if copy.language == "en" for name in exercises_of(copy)] == list(EXERCISES)
    assert all(3 <= len(exercises_of(copy)) <= 5 for copy in SOLVED)


@pytest.mark.parametrize("copy", [copy for copy in COPIES if exercises_of(copy) and not copy.solved], ids=str)
def test_a_frame_is_not_tried_until_one_line_of_it_is_filled_in(copy, tmp_path):
    def checked(exercise, name, code):
        file, names = tmp_path / f"{abs(hash(code))}.py", {"unseen": lambda rules, hand: [], "t21": t21}
        file.write_text(code, encoding="utf-8")
        exec(compile(code, str(file), "exec"), names)
        return check(exercise, names[name])

    source = text_of(read(copy), "code")
    frames = {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}
    for exercise in exercises_of(copy):
        name = EXERCISES[exercise].answers[0]
        if name in frames and "..." in (frame := ast.get_source_segment(source, frames[name])):
            assert checked(exercise, name, frame).status == "blank", exercise
            begun = (
                frame.replace("...", "0", 1) if frame.count("...") > 1 else frame.replace(":\n", ":\n    n = 0\n", 1)
            )
            feedback = checked(exercise, name, begun)
            assert feedback.status == "wrong", exercise
            assert re.match(r"There is still a `...` to fill in.\nSee the line `.*\.\.\.", feedback.message), exercise


@pytest.mark.parametrize("copy", COPIES, ids=str)
def test_a_notebook_uses_only_public_names(copy):
    public = {"twentyone": {"charts"}, "twentyone.exercises": {"check", "trying"}, "twentyone.gym": {"as_strategy"}}
    for node in ast.walk(ast.parse(text_of(read(copy), "code"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("twentyone"):
            assert {alias.name for alias in node.names} <= public.get(node.module, set())
        if isinstance(node, ast.Attribute):
            assert not re.match("_[a-z]", node.attr)
            assert getattr(node.value, "id", "") != "t21" or node.attr in t21.__all__


@pytest.mark.long
@pytest.mark.parametrize("copy", SOLVED, ids=str)
def test_the_guide_covers_each_exercise_and_every_percentage_is_asserted(copy):
    def percentages(text):
        return set(re.findall(r"\d+(?:\.\d+)?%", text))

    sections = GUIDES[copy.language].read_text(encoding="utf-8").split("\n## ")
    [section] = [each for each in sections if re.match(rf"(Lesson|第) {lesson_of(copy)}\b", each)]
    assert re.findall(r"(?m)^\| (\d\.\d) ", section) == exercises_of(copy)
    [minutes] = re.findall(r"(?:Minutes\.\*\*|（分钟）)([^.。]+)", section)
    assert sum(map(int, re.findall(r"\d+", minutes))) == 45

    book = build.notebook(copy, guards=True)
    guards = "\n".join(cell.source for cell in book.cells if "guard" in cell.metadata.get("tags", ()))
    not_results = {"95%", "50%", "10%"}  # the level of an interval, a half, and an example of an edge
    assert percentages(text_of(book, "markdown") + section) - not_results <= percentages(guards)


@pytest.mark.parametrize("copy", SOLVED, ids=str)
def test_a_lesson_has_one_title_and_names_the_panels_real_button(copy):
    prose = text_of(read(copy), "markdown")
    notes = GUIDES[copy.language]
    guide = notes.with_name(notes.name.replace("-lessons", "")).read_text(encoding="utf-8")
    [tour] = [read(each) for each in COPIES if each.source.stem == "00_start_here" and each.language == copy.language]
    title = re.match(r"# (?:Lesson \d\.|第 \d 课)\s(.+)", prose)[1]
    index = (ROOT / "notebooks" / "README.md").read_text(encoding="utf-8")
    assert all(title in text for text in (guide, notes.read_text(encoding="utf-8"), index, text_of(tour, "markdown")))
    for button in re.findall(r"\*\*((?:Download|下载)[^*]*)\*\*", prose + guide):
        assert panel.DOWNLOAD(copy.language, count=0).startswith(button)


def test_the_index_links_to_every_students_copy():
    links = set(re.findall(r"\]\(([^)]+)\)", (ROOT / "notebooks" / "README.md").read_text(encoding="utf-8")))
    assert {str(copy) for copy in COPIES if not copy.solved} <= links
    assert [link for link in links if not (ROOT / "notebooks" / link).exists()] == []


def test_lesson_n_is_file_n():
    numbers = {copy.source.stem: lesson_of(copy) for copy in COPIES}
    assert all(name.startswith(f"{n:02}_") if n else not re.match("0[1-9]", name) for name, n in numbers.items())


@pytest.mark.parametrize("copy", [copy for copy in COPIES if not copy.executed], ids=str)
def test_a_lesson_has_slide_marks_and_no_live_widget_on_a_slide(copy):
    kinds = [(cell.metadata.slideshow.slide_type, cell) for cell in read(copy).cells]
    assert all(kind == "slide" for kind, cell in kinds if cell.source.startswith("## "))
    assert all(kind == "skip" for kind, cell in kinds if re.search(r"(?m)^t21\.(play|\w+_step)\(", cell.source))
    assert not any(kind == "skip" for kind, cell in kinds if "check(" in cell.source or cell.cell_type == "markdown")


@pytest.mark.slow
def test_slides_that_nbconvert_runs_have_no_progress_bar_unless_it_is_asked_for():
    slow = "import twentyone as t21, twentyone.helpers.progress as bars\nbars.PATIENCE = 0"
    cells = [slow, "run = t21.simulate('classic', rounds=9)", "run = t21.simulate('classic', rounds=9, progress=True)"]
    book = build.run(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells))))
    assert [bool(cell.outputs) for cell in book.cells] == [False, False, True]


@pytest.mark.parametrize("guide", ["teaching.md", "teaching.zh.md"])
def test_the_guides_quiz_agrees_with_its_key(guide):
    text = (ROOT / "docs" / guide).read_text(encoding="utf-8")
    answer, key = [block for block in re.findall(r"(?ms)^```python\n(.*?)^```", text) if "### BEGIN" in block]
    exec(answer + key, {})
    with pytest.raises(AssertionError):
        exec("answer = 0.13\n" + key, {})


# The build

SOURCE = """\
from build import tr

# %% [markdown]
# Add them up.
# --- zh
# 把它们
# 加起来。

# %%
total = 10 + 5  # blank
print(tr("total", "点数"), total)  # show it || 显示


def double(x):
    # solution
    return 2 * x
    # student
    # return ...  # twice x || 两倍
    # end


# %% [markdown] solved
# It is 15.
# --- zh
# 是 15。

# %% guard
assert total == 15
"""


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "source" / "01_sum.py"
    path.parent.mkdir()
    path.write_text(SOURCE, encoding="utf-8")
    return path


def test_one_source_gives_four_copies(source, tmp_path):
    def cells(name):
        book = nbformat.read(tmp_path / name, as_version=4)
        return [cell.source.removesuffix(f"\n\n{slides.STYLE}") for cell in book.cells]

    build.main([], source.parent)
    assert len(list(tmp_path.rglob("*.ipynb"))) == 4
    assert cells("zh/01_sum.ipynb") == [
        "把它们加起来。",
        'total = ...\nprint("点数", total)  # 显示\n\n\ndef double(x):\n    return ...  # 两倍',
    ]
    assert cells("solutions/01_sum.ipynb") == [
        "Add them up.",
        'total = 10 + 5\nprint("total", total)  # show it\n\n\ndef double(x):\n    return 2 * x',
        "It is 15.",
    ]


def test_only_a_missing_or_stale_copy_is_written(source, capsys):
    build.main([], source.parent)
    source.write_text(SOURCE.replace("是 15", "等于 15"), encoding="utf-8")
    capsys.readouterr()
    build.main([], source.parent)
    assert capsys.readouterr().out == "wrote zh/solutions/01_sum.ipynb\n"


@pytest.mark.parametrize(
    ("good", "bad", "complaint"),
    [
        ("# --- zh\n# 是 15。", "", "needs one line `# --- zh`"),
        (" || 显示", "", "needs `English || Chinese`"),
        ("    # end\n", "", "`# solution`"),
        ("# %% guard", "# %% gaurd", "no such kind of cell"),
        (', "点数"', "", "`tr` takes the English and the Chinese"),
    ],
)
def test_a_source_that_breaks_the_format_is_named(source, good, bad, complaint):
    source.write_text(SOURCE.replace(good, bad), encoding="utf-8")
    with pytest.raises(SystemExit, match=f"{source.name}.*{re.escape(complaint)}"):
        build.main([], source.parent)
