"""Opening a room: its arguments, its address and its file."""

import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from browser import free_port
from phones import Phone, Teacher, command

import twentyone as t21
from twentyone.classroom import network
from twentyone.cli import main

STORED = Path(__file__).parent / "rooms"


def test_after_a_kill_the_same_call_carries_on_with_the_same_phones(open_room, tmp_path):
    file = tmp_path / "我的 班#1.sqlite"
    with command(free_port(), "classic", "--seed", 7, "--file", file, "--rounds", 9, "--coach") as site:
        assert f"{site.url}/\n" in site.output().replace("\r", "") and "--host 0.0.0.0" in site.output()
        mia, teacher = Phone(site.url, "Mia"), Teacher(site.output())
        mia.play(2)
        teacher.send(do="new_game", game="1", value="face_one")
        teacher.send(do="coach", value="off")
        mia.look()
        hand = mia.tap("start", "hit").partition("Your edge")[0]
        with pytest.raises(ValueError, match="in use by another room"):
            open_room(file=file)
        site.process.kill()
        site.process.wait()
    shutil.copy(file, tmp_path / "alone.sqlite")
    assert len(open_room(file=tmp_path / "alone.sqlite").history) == 2

    room = open_room("classic", rng=7, file=file, rounds=9, coach=True, port=None)
    assert room.url == f"{site.url}/" and mia.look().startswith(hand) and "Game 2" in teacher.look()
    mia.tap("stand")
    assert room.history.rules.tolist() == ["classic", "classic", "face_one"]


def test_a_changed_call_starts_a_new_game_and_loses_nothing(open_room, tmp_path):
    room = open_room("classic", rng=7, rounds=1)
    mia = Phone(room.url, "Mia")
    mia.play(1)
    room.close()
    open_room().close()
    room = open_room("face_one", rng=7, rounds=2)
    assert "Game 2: Face-one" in Teacher(room).says and "scan the code again" in Teacher(room).says
    mia.url = room.url
    mia.look()
    mia.play(2)
    room.close()
    assert room.history.rules.tolist() == ["classic", "face_one", "face_one"]
    assert [path.name for path in tmp_path.iterdir()] == ["class.sqlite"]
    with pytest.raises(ValueError, match="closed"):
        room.new_game()


def test_a_file_of_version_1_opens(open_room, tmp_path):
    shutil.copy(STORED / "version1.sqlite", tmp_path / "class.sqlite")
    room = open_room()
    assert room.history.equals(t21.read_rounds(STORED / "version1.csv")[room.history.columns])
    phone = Phone(room.url)
    phone.client.cookies.clear()
    phone.client.cookies.set(f"t21-{room._lesson.settings['id']}", "version-one")
    assert "小明" in phone.look()
    phone.tap("stand")
    assert room.history.deck.iloc[-1] == "KC 10S JH 9H 2C"


def another_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript("CREATE TABLE marks (name)")


def edited(start, data):
    def write(path):
        room = bytearray((STORED / "version1.sqlite").read_bytes())
        room[start : start + len(data)] = data
        path.write_bytes(room)

    return write


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_bytes(b"name,mark\n"), "not a room's file"),
        (another_database, "not a room's file"),
        (edited(63, b"\2"), "newer twentyone"),
        (edited(4096, b"\xff" * 9000), "damaged"),
    ],
)
def test_a_file_that_will_not_do_is_left_alone(open_room, tmp_path, make, message):
    make(path := tmp_path / "class.sqlite")
    before = path.read_bytes()
    with pytest.raises(ValueError, match=message):
        open_room()
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_file_in_use_is_refused_and_its_room_goes_on(open_room):
    room = open_room()
    with pytest.raises(ValueError, match=r"room\.close\(\)"):
        open_room()
    Phone(room.url, "Mia").play(1)
    assert len(room.history) == 1


def test_a_full_disk_is_shown_and_loses_nothing(open_room):
    room = open_room(rng=1)
    mia, teacher, store = Phone(room.url, "Mia"), Teacher(room), room._lesson.store
    room.rehearse(1, rounds=60)
    store.all("PRAGMA max_page_count = 1")  # SQLite's own "database or disk is full", once the file must grow
    while "could not be saved" not in mia.says:
        before, saved = mia.says, len(room.history)
        mia.tap("start" if "start" in mia.moves else "stand")
    assert "disk may be full" in teacher.look() and mia.look() == before and len(room.history) == saved
    store.all("PRAGMA max_page_count = 9999")
    mia.tap(mia.moves[-1])
    assert mia.says != before and "disk may be full" not in teacher.look()


def test_without_a_file_a_new_one_is_made_and_named(open_room, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    open_room(file=None), open_room(file=None)
    said = capsys.readouterr().out
    assert [path.name in said for path in tmp_path.glob("*.sqlite")] == [True, True]


def test_a_port_that_is_taken_gives_way_to_the_next(open_room, tmp_path):
    taken = open_room()._server.port
    assert taken < open_room(file=tmp_path / "other.sqlite", port=taken)._server.port < taken + 50


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deals": "sane"}, "Did you mean 'same'"),
        ({"rounds": 0}, "rounds cannot be 0"),
        ({"coach": "yes"}, "coach cannot be 'yes'"),
        ({"host": ""}, "host cannot be ''"),
        ({"port": 70000, "language": "zh"}, "port 不能是 70000"),
        ({"file": "no/such.sqlite"}, "folder does not exist"),
        ({"file": "."}, "not a room's file"),
    ],
)
def test_a_mistake_is_named_and_makes_no_file(open_room, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((ValueError, OSError), match=message):
        open_room(**options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("flag", "value"), [("--seed", "-1"), ("--port", "70000"), ("--rounds", "0"), ("--language", "fr")]
)
def test_the_commands_errors_name_the_flag(tmp_path, monkeypatch, capsys, flag, value):
    monkeypatch.chdir(tmp_path)
    assert main(["play", flag, value]) == 1
    assert flag in (error := capsys.readouterr().err) and "rng" not in error


@pytest.mark.parametrize(("flags", "deals"), [([], "own"), (["--seed", "5"], "same"), (["--deals", "same"], "same")])
def test_the_command_shares_deals_only_if_asked(tmp_path, monkeypatch, flags, deals):
    monkeypatch.setattr("twentyone.cli.play.signal.signal", Mock())
    monkeypatch.setattr("webbrowser.open", Mock(side_effect=KeyboardInterrupt))
    for given in (flags, []):  # and a file keeps what it had
        assert main(["play", "--port", "0", "--file", str(tmp_path / "class.sqlite"), *given]) == 0
    with closing(sqlite3.connect(tmp_path / "class.sqlite")) as file:
        assert file.execute("SELECT deals FROM games").fetchall() == [(deals,)]


def test_without_the_extra_the_kit_imports_and_the_error_names_the_cure(tmp_path):
    code = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["starlette", "uvicorn", "jinja2", "segno"]))
        from twentyone import *
        from twentyone.cli import main
        assert main(["play"]) == 1
        open_room()
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=tmp_path)
    assert done.stderr.count(b"pip install starlette uvicorn jinja2 segno") == 2, done.stderr


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlp2s0": "192.168.1.9"}, "192.168.1.9"),
        ({"vEthernet (WSL)": "172.20.0.1", "以太网": "10.1.1.5", "WLAN": "192.168.3.4"}, "192.168.3.4"),
        ({"Meta": "198.18.0.1", "VMware Network Adapter VMnet8": "192.168.5.1", "以太网": "10.1.1.5"}, "10.1.1.5"),
        ({"Wi-Fi, down": "192.168.1.9", "en5": "169.254.3.3", "utun3": "10.8.0.2", "en7": "10.9.9.9"}, "10.9.9.9"),
        ({"lo": "127.0.0.1"}, "127.0.0.1"),
    ],
)
def test_the_address_is_one_that_phones_can_reach(monkeypatch, interfaces, expected):
    states = {name: SimpleNamespace(isup="down" not in name) for name in interfaces}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in interfaces.items()}
    monkeypatch.setattr(network, "psutil", SimpleNamespace(net_if_stats=states.copy, net_if_addrs=addresses.copy))
    address = network.address_of("0.0.0.0", 8866)
    assert address.url == f"http://{expected}:8866/" and address.local == (expected == "127.0.0.1")
