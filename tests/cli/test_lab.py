"""The copies that `twentyone lab` makes. `lab_folder` has two that the command made at 850be3a."""

import json
import os
import re
import shutil
import sys
import sysconfig
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from browser import PATIENCE, chromium_page, free_port, server
from places import ROOT, TESTS

from twentyone.cli import lab, main
from twentyone.texts import panel as say

RELEASED = TESTS / "lab_folder"
TOUR, LESSON, ANSWERS = "00_start_here.ipynb", "04_is_this_game_fair.ipynb", "worksheet_answers.pdf"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("[!.]*.*")}


def added_by_lab(folder, *options):
    before = contents(folder)
    assert main(["lab", str(folder), "--copy-only", *options]) == 0
    after = contents(folder)
    assert before.items() <= after.items()
    return sorted(after.keys() - before.keys())


def change(notebook, source=None):
    """Run a notebook and save it, and perhaps edit it too."""
    book = json.loads(notebook.read_bytes())
    cell = next(cell for cell in book["cells"] if cell["cell_type"] == "code")
    cell |= {"execution_count": 1, "outputs": [{"output_type": "stream", "name": "stdout", "text": "7"}]}
    cell["source"] = source or "".join(cell["source"])
    notebook.write_text(json.dumps(book), encoding="utf-8")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "我的 [课程]")


@pytest.fixture
def kit(tmp_path, monkeypatch):
    """A kit whose only lesson is as it was released, until a test changes it."""
    monkeypatch.setattr(lab, "NOTEBOOKS", shutil.copytree(RELEASED, tmp_path / "kit"))
    return lab.NOTEBOOKS


@pytest.mark.parametrize(("language", "home"), [("en", ""), ("zh", "zh/")])
def test_students_get_no_answers_and_the_teacher_is_told_where_they_are(tmp_path, capsys, language, home):
    names = sorted(home + path.name for path in (lab.NOTEBOOKS / home).glob("*.[ipx]*") if "_answers" not in path.name)
    assert added_by_lab(tmp_path, "--language", language) == names
    said = capsys.readouterr().out
    assert "--solutions" in said and "*_answers.pdf" in said and str(lab.NOTEBOOKS / home) in said
    (tmp_path / home / TOUR).write_bytes(b"my work")
    solved = sorted(f"{home}solutions/{path.name}" for path in (lab.NOTEBOOKS / home).glob("solutions/*.ipynb"))
    sheets = [home + "tally_sheet_answers.pdf", home + ANSWERS]
    assert solved and added_by_lab(tmp_path, "--language", language, "--solutions") == solved + sheets
    assert added_by_lab(tmp_path, "--language", language) == []
    assert str(tmp_path / home / ANSWERS) in capsys.readouterr().out


@pytest.mark.parametrize("edit", [None, "my_answer = 1"], ids=["run", "edited"])
@pytest.mark.parametrize(("language", "home", "word"), [("en", "", "(new "), ("zh", "zh/", "(新版 ")], ids=["en", "zh"])
def test_a_newer_lesson_comes_once_beside_a_released_copy(folder, kit, capsys, language, home, word, edit):
    change(folder / home / LESSON, edit)
    assert added_by_lab(folder, "--language", language) == []

    change(kit / home / LESSON, "mended = True")
    [newer] = added_by_lab(folder, "--language", language)
    assert newer.startswith(f"{home}04_is_this_game_fair {word}")
    assert (folder / newer).read_bytes() == (kit / home / LESSON).read_bytes()
    pair = lab.say.OLD_AND_NEW(language, old=Path(home, LESSON), new=Path(newer))
    assert pair in capsys.readouterr().out

    change(folder / newer, "my_answer = 2")
    assert added_by_lab(folder, "--language", language) == []
    (folder / newer).unlink()
    assert added_by_lab(folder, "--language", language) == []
    (folder / home / LESSON).unlink()
    assert added_by_lab(folder, "--language", language) == [home + LESSON]


def test_an_upgrade_names_what_is_new(folder, kit, capsys):
    change(Path(shutil.copy(kit / LESSON, kit / "three_rules.ipynb")), "new = True")
    assert added_by_lab(folder) == ["three_rules.ipynb"]
    assert capsys.readouterr().out.splitlines()[1] == "  three_rules.ipynb"


def test_each_edition_gets_a_name_of_its_own_and_the_newest_is_opened(folder, kit, monkeypatch):
    opened = []
    monkeypatch.setattr(lab, "find_spec", lambda name: True)
    monkeypatch.setattr(lab, "_start", lambda folder, first, *_: opened.append(first))
    for edition in (2, 3):
        change(kit / LESSON, f"edition = {edition}")
        [newer] = added_by_lab(folder)
        main(["lab", str(folder)])
        assert opened.pop() == folder / newer
    (folder / newer).unlink()
    main(["lab", str(folder)])
    assert opened == [folder / LESSON]


def test_a_folder_that_lost_its_list_gets_nothing_that_it_has(folder, kit):
    change(kit / LESSON, "mended = True")
    [newer] = added_by_lab(folder)
    change(folder / newer)
    (folder / lab.EDITIONS).write_bytes(b"\xff\0")
    assert added_by_lab(folder) == []


def test_a_lesson_that_is_renamed_comes_under_its_new_name(folder, kit):
    (kit / LESSON).rename(kit / "fair.ipynb")
    assert added_by_lab(folder) == ["fair.ipynb"] and added_by_lab(folder) == []


@pytest.mark.parametrize("edit", [None, "my_answer = 1"], ids=["run", "edited"])
@pytest.mark.parametrize(("language", "home"), [("en", ""), ("zh", "zh/")])
def test_a_copy_under_a_former_name_is_named_and_not_doubled(folder, kit, monkeypatch, capsys, language, home, edit):
    monkeypatch.setattr(lab, "FORMER_NAMES", {"fair": Path(LESSON).stem})
    new = (kit / home / LESSON).rename(kit / home / "fair.ipynb")
    change(folder / home / LESSON, edit)
    assert added_by_lab(folder, "--language", language) == []
    assert lab.say.OLD_AND_NEW_NAME(language, old=Path(home, LESSON), new=new.name) in capsys.readouterr().out

    change(new, "mended = True")
    for _ in range(2):  # the second time, for a fresh copy
        assert added_by_lab(folder, "--language", language) == [home + new.name]
        assert added_by_lab(folder, "--language", language) == []
        (folder / home / new.name).unlink()


def test_every_released_notebook_is_in_the_kit_or_has_a_new_name():
    released = {Path(line.split()[1]).stem for line in lab.UNLISTED.read_text(encoding="utf-8").splitlines()}
    today = {path.stem for path in lab.NOTEBOOKS.glob("*.*")}
    assert released - today == set(lab.FORMER_NAMES.values()) and today >= set(lab.FORMER_NAMES)


@pytest.mark.slow
def test_the_chinese_menus_have_the_command_that_a_saved_widget_names(tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "twentyone", "lab", tmp_path, "--language=zh", "--no-browser", f"--port={port}"]
    with server(command, port, {"JUPYTER_TOKEN": "for-a-test"}) as running:

        def get(path):
            return json.load(build_opener(ProxyHandler({})).open(f"{running.url}/{path}?token=for-a-test"))

        settings = get("lab/api/settings/@jupyterlab/translation-extension:plugin")
        menus = get(f"lab/api/translations/{settings['schema']['properties']['locale']['default']}")
        assert menus["data"]["jupyterlab"]["Run All Above Selected Cell"][0] in say.NOT_RUNNING("zh")


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.parametrize(("language", "guide"), [("en", "teaching.md"), ("zh", "teaching.zh.md")])
def test_the_guides_commands_work_in_the_terminal_though_no_environment_is_active(tmp_path, language, guide):
    text = (ROOT / "docs" / guide).read_text(encoding="utf-8")
    [slides] = re.findall(r"(?m)^    (jupyter nbconvert .*)", text)
    folder = tmp_path / "twentyone-notebooks"
    made = folder / slides.split()[-1].replace(".ipynb", ".slides.html")
    port = free_port()
    command = [sys.executable, "-m", "twentyone", "lab", f"--language={language}", "--no-browser"]
    bare = {"JUPYTER_TOKEN": "for-a-test", "PATH": os.defpath, "HOME": str(tmp_path), "SHELL": "/bin/bash"}
    with server([*command, f"--port={port}"], port, bare, cwd=tmp_path) as running, chromium_page() as page:
        page.goto(f"{running.url}/lab?token=for-a-test")
        page.locator(".jp-Launcher").wait_for()
        for words in re.search(r"\*\*(\w+) ▸ (\w+) ▸ (\w+)\*\*", text).groups():
            page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel").get_by_text(words, exact=True).last.click()
        page.locator(".xterm-screen").click()
        page.wait_for_timeout(1000)
        page.keyboard.type(f"command -v pip > pip.txt; {slides}; touch done\n")
        deadline = time.monotonic() + PATIENCE
        while not (folder / "done").exists() and time.monotonic() < deadline:
            page.wait_for_timeout(200)
    assert "reveal" in made.read_text(encoding="utf-8")
    assert Path((folder / "pip.txt").read_text(encoding="utf-8")).parent == Path(sysconfig.get_path("scripts"))


def test_without_the_language_pack_the_command_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setattr(lab, "find_spec", lambda name: None)
    assert lab._chinese_menus() == {} and "pip install jupyterlab-language-pack-zh-CN" in capsys.readouterr().out
