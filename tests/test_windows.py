"""What Windows does its own way: it starts processes afresh, locks open files, and runs commands through an .exe."""

import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import contextmanager

import pytest
from panel_player import Player

import twentyone as t21

# Neither setting is there on a classroom's machine, so a program's output is in the system's own code page.
PLAIN = {name: value for name, value in os.environ.items() if name not in ("PYTHONUTF8", "PYTHONIOENCODING")}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "三年级 [2] 班").mkdir()
    return tmp_path / "三年级 [2] 班"


def run(folder, *command):
    return subprocess.run(command, cwd=folder, env=PLAIN, input=b"", capture_output=True, timeout=600)


def test_a_script_with_a_process_pool_finds_the_seeds_own_figures(folder):
    script = """
from concurrent.futures import ProcessPoolExecutor
import twentyone as t21

def 稳健(view):
    return view.total < 15

if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        print(t21.simulate("classic", 稳健, rounds=200_000, rng=1, executor=pool).edge)
"""
    (folder / "我的 研究.py").write_text(script, encoding="utf-8")
    done = run(folder, sys.executable, "我的 研究.py")
    assert done.returncode == 0, done.stderr
    assert float(done.stdout) == -0.05064  # as on Linux, with no pool


@contextmanager
def held_open(path):
    """Another program has the file, as Excel does: others may read it, but neither write to it nor replace it."""
    code = """if True:
        import _winapi as win, sys
        SHARE_READ = 1
        win.CreateFile(sys.argv[1], win.GENERIC_READ | win.GENERIC_WRITE, SHARE_READ, 0, win.OPEN_EXISTING, 0, 0)
        print("open", flush=True)
        sys.stdin.read()
    """
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", code, path], **pipes) as program:
        assert program.stdout.readline().strip() == b"open"
        yield


def test_a_log_that_another_program_holds_open_stays_whole_and_catches_up(folder):
    log = folder / "王小明.csv"
    player = Player("classic", log=log).play_rounds(1)
    with held_open(log):
        assert "王小明.csv" in player.play_rounds(2).reads("alert")
        with pytest.raises(PermissionError, match=r"王小明\.csv .*no other program has the file open"):
            t21.save_rounds(player.history, log)
        assert t21.read_rounds(folder)["round"].tolist() == [1] and list(folder.iterdir()) == [log]
    assert player.play_rounds(1).reads("alert") == ""
    assert t21.read_rounds(rf"{folder}\*.csv")["round"].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_command_copies_the_lessons_and_names_a_mistake(folder, language):
    command = shutil.which("twentyone", path=sysconfig.get_path("scripts"))
    done = run(folder, command, "lab", "我的 笔记本", "--copy-only", "--language", language)
    assert done.returncode == 0, done.stderr
    [tour] = (folder / "我的 笔记本").rglob("00_start_here.ipynb")
    assert ("庄家" in tour.read_text(encoding="utf-8")) == (language == "zh")

    done = run(folder, command, "play", "家规.toml", "--language", language)
    assert done.returncode == 1 and b".toml" in done.stderr and b"Traceback" not in done.stderr
