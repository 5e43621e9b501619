"""`twentyone lab`, and the kit as it is installed."""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from browser import chromium_page, free_port, run_all_cells, server
from places import ROOT

import twentyone as t21
from twentyone.cli import lab, main

TOUR = "00_start_here.ipynb"
NOT_UTF8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONWARNDEFAULTENCODING": "1"}


def notebooks_in(folder):
    return sorted(
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.is_file() and path.name != lab.EDITIONS
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lab", "taken", "--copy-only"], "Name a folder that you may write to"),
        (["lab", "--language", "fr"], "Use 'en' for English"),
        (["lab"], "pip install jupyterlab"),
        (["play", "jokr"], "Did you mean 'joker'"),
        (["play", "house.toml"], "There is no file house.toml"),
    ],
)
def test_a_mistake_gets_one_clear_message(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lab, "find_spec", lambda name: None)
    (tmp_path / "taken").touch()
    assert main(arguments) == 1
    assert message in capsys.readouterr().err and notebooks_in(tmp_path) == ["taken"]


def python(code, **options):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode(errors="replace")


def test_importing_the_kit_is_light_and_using_it_changes_no_global_setting():
    python("""if True:
        import random, sys, warnings, numpy as np, pandas as pd
        def state():
            return random.getstate(), np.random.get_state()[1].tolist(), np.geterr(), list(warnings.filters), repr(
                [pd.get_option(name) for name in ("display.precision", "display.float_format", "display.max_columns")])
        before = state()
        import twentyone as t21
        t21.review(t21.record("classic", rounds=9)), t21.compare("classic", rounds=9, progress=False)
        assert not {"matplotlib", "ipywidgets"} & set(sys.modules)
        assert state() == before
    """)


def test_a_mistyped_name_is_told_the_right_one():
    with pytest.raises(AttributeError, match="Did you mean 'simulate'"):
        t21.simulat  # noqa: B018


@pytest.mark.long
def test_under_a_locale_that_is_not_utf8_in_a_chinese_folder(tmp_path):
    folder = tmp_path / "我的 课程"
    folder.mkdir()
    script = """if True:
        import warnings, twentyone as t21
        from twentyone.cli import main
        warnings.filterwarnings("error", category=EncodingWarning, module="twentyone")
        print(t21.simulate("classic", rounds=9), t21.solve("classic"))
        print(t21.advise(t21.Game("classic", deck="9 9 5").view))
        name = "\\u8c22\\u4f1f"
        t21.preset("joker", jokers=4).save("house.toml")
        t21.save_rounds(t21.record(t21.load_rules("house.toml"), rounds=5).assign(player=name), "log.csv")
        assert t21.play(log="log.csv").history.player[0] == t21.read_rounds("*.csv").player[0] == name
        assert main(["lab", "here", "--copy-only", "--language", "zh"]) == 0
    """
    python(script, cwd=folder, env=os.environ | NOT_UTF8)
    assert (folder / "here" / "zh" / TOUR).exists()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of a process that has the kit from a wheel, built by way of the source distribution."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", folder, ROOT], check=True, capture_output=True
    )
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "site", "zip")
    return {"PYTHONPATH": str(folder / "site")}


@pytest.mark.slow
def test_the_wheel_carries_the_notebooks(installed, tmp_path):
    code = """if True:
        from twentyone.cli import lab
        from twentyone import cli
        for language in ("en", "zh"):
            cli.main(["lab", ".", "--copy-only", "--solutions", "--language", language])
        print(lab.NOTEBOOKS)
    """
    assert installed["PYTHONPATH"] in python(code, cwd=tmp_path, env=os.environ | installed)
    assert notebooks_in(tmp_path) == [
        name
        for name in notebooks_in(ROOT / "notebooks")
        if name.endswith((".ipynb", ".pdf", ".xlsx")) and "checkpoint" not in name
    ]


@pytest.mark.browser
def test_the_command_opens_the_tour_and_a_round_can_be_played(installed, tmp_path):
    port, folder = free_port(), tmp_path / "我的 课程"
    command = [sys.executable, "-m", "twentyone", "lab", str(folder), "--no-browser", "--port", str(port)]
    runtime = {"JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime")}
    with chromium_page() as page, server(command, port, installed | runtime, cwd=tmp_path) as running:
        with pytest.raises(HTTPError, match="403"):
            build_opener(ProxyHandler({})).open(f"{running.url}/api/contents")
        about = json.loads(next((tmp_path / "runtime").glob("jpserver-*.json")).read_bytes())
        assert about["hostname"] == "127.0.0.1" and len(about["token"]) > 30

        page.goto(f"{running.url}/?token={about['token']}")
        run_all_cells(page)
        assert page.url.endswith(TOUR)
        for button in ("Start", "Draw", "End round"):
            page.get_by_role("button", name=button, exact=True).click()
        page.get_by_text(re.compile("You win|You lose|A tie")).first.wait_for()
        assert page.locator(".jp-RenderedImage img").count() >= 2
