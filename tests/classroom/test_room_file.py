"""Opening a room: its arguments, its address and its file."""

import multiprocessing
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from browser import PATIENCE, free_port
from phones import Phone, Teacher, command
from places import TESTS

import twentyone as t21
from twentyone.classroom import network, store
from twentyone.classroom.phones import Phones
from twentyone.cli import main

STORED = TESTS / "rooms"


@pytest.mark.long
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


def test_a_file_of_850be3a_opens_whole_and_carries_on(open_room, tmp_path):
    shutil.copy(STORED / "850be3a.sqlite", tmp_path / "class.sqlite")
    room, then = open_room(deals="own", coach=True, language="zh"), t21.read_rounds(STORED / "850be3a.csv")
    assert room.history.drop(columns=["seed", "deal"]).equals(then.drop(columns="seed"))
    assert t21.review(room.history, pooled=True).equals(t21.review(then, pooled=True))
    ming = Phone(room.url)
    ming.client.cookies.clear()
    ming.client.cookies.set(f"t21-{room._lesson.settings['id']}", "ming")
    assert "小明" in ming.look() and "3 / 15" in ming.says
    ming.tap("stand")
    assert "3 号" in Phone(room.url).send(back="Tom")
    room.close()
    last = open_room().history.iloc[-1]  # as that release ended the hand
    assert (last.deck, last.session, last.coach) == ("10H 4D AH 4S", "s09b9ff61829bg2p1", True)


@pytest.mark.parametrize("name", ["ended", "open"])
def test_a_file_of_073beb0_opens_whole_and_keeps_its_date(open_room, tmp_path, name):
    file = shutil.copy(STORED / "073beb0" / f"{name}.sqlite", tmp_path / "class.sqlite")
    os.utime(file, (1_700_000_000, 1_700_000_000))
    room = open_room()
    assert room.history.equals(t21.read_rounds(STORED / "073beb0" / f"{name}.csv")[room.history.columns])
    assert room._lesson.settings["began"] == 1_700_000_000
    assert ("door is closed" in Phone(room.url, "Li").says) == (name == "ended")
    if name == "open":
        tom = Phone(room.url)
        tom.client.cookies.clear()
        tom.client.cookies.set(f"t21-{room._lesson.settings['id']}", "tom")
        assert "3 of 15" in tom.look() and "Yes 1 No 0" in Teacher(room).says
        tom.tap("stand")
        assert room.history.hits.iloc[-1] == 1


def test_two_copies_of_a_prepared_file_give_logs_that_can_be_pooled(open_room, tmp_path):
    open_room(rng=1).close()
    for copy, total in [("a", 12), ("b", 20)]:
        room = open_room(file=shutil.copy(tmp_path / "class.sqlite", tmp_path / f"{copy}.sqlite"))
        Phone(room.url, f"Pupil of {copy}").play(4, total)
        t21.save_rounds(room.history, tmp_path / f"{copy}.csv")
    assert t21.read_rounds(tmp_path / "*.csv").groupby("player").size().tolist() == [4, 4]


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
        (edited(63, b"\4"), "newer twentyone"),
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
    with pytest.raises(ValueError, match="Close that room first"):
        open_room()
    Phone(room.url, "Mia").play(1)
    assert len(room.history) == 1


@pytest.mark.long
def test_the_lock_holds_when_the_rooms_own_process_zips_the_folder(open_room, tmp_path):
    (folder := tmp_path / "lessons").mkdir()
    room = open_room(file=folder / "class.sqlite")
    shutil.make_archive(str(tmp_path / "backup"), "zip", folder)
    code = "import twentyone as t21; t21.open_room(file='class.sqlite', port=0)"
    assert (
        b"in use by another room"
        in subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=folder).stderr
    )
    Phone(room.url, "Mia").play(1)
    assert len(room.history) == 1


def test_a_full_disk_is_shown_and_loses_nothing(open_room, monkeypatch):
    room = open_room(rng=1)
    mia, teacher = Phone(room.url, "Mia"), Teacher(room)
    room.rehearse(1, rounds=60)
    with monkeypatch.context() as full:  # SQLite's own "database or disk is full", once the file must grow
        full.setattr(store, "_FOR_SAVING", f"{store._FOR_SAVING}; PRAGMA max_page_count = 1")
        while "could not be saved" not in mia.says:
            before, saved = mia.says, len(room.history)
            mia.tap("start" if "start" in mia.moves else "stand")
    assert "disk is full" in teacher.look() and mia.look() == before and len(room.history) == saved
    mia.tap(mia.moves[-1])
    assert mia.says != before and "disk is full" not in teacher.look()


@pytest.mark.long
@pytest.mark.parametrize("hold", ["BEGIN; SELECT * FROM rounds", "BEGIN EXCLUSIVE"])
def test_a_viewer_that_holds_the_file_is_named_and_then_forgotten(open_room, tmp_path, hold):
    room = open_room(rng=1)
    mia, teacher = Phone(room.url, "Mia"), Teacher(room)
    hand = mia.tap("start")
    with closing(sqlite3.connect(tmp_path / "class.sqlite")) as viewer:
        viewer.executescript(hold)
        assert "could not be saved" in mia.tap("hit") and mia.look() == hand
        assert "database viewer" in teacher.look() and "database viewer" in room._face.screen.value
    mia.tap("hit", "stand")
    assert "database viewer" not in teacher.look() and room.history.hits.tolist() == [1]


def test_a_slow_write_holds_up_no_page_and_the_taps_behind_it_share_the_next(open_room, monkeypatch):
    room = open_room(rng=1)
    phones, teacher = [Phone(room.url, name) for name in "ABCDE"], Teacher(room)
    writes, go_on, saved_in = [], threading.Event(), store._saved_in
    monkeypatch.setattr(store, "_saved_in", lambda *save: writes.append(1) or (go_on.wait() and saved_in(*save)))
    arrived, save = threading.Semaphore(0), Phones._save
    monkeypatch.setattr(Phones, "_save", lambda *tap: arrived.release() or save(*tap))
    with ThreadPoolExecutor(4) as pool:
        taps = [pool.submit(phone.tap, "start") for phone in phones[:4]]
        try:
            assert all(arrived.acquire(timeout=PATIENCE) for _ in taps)
            assert "Will the class win" in phones[4].look() and "Pupils: 5" in teacher.look()
            assert not any(tap.done() for tap in taps)
        finally:
            go_on.set()
    assert all("Your turn" in tap.result() for tap in taps) and len(writes) <= 2


@pytest.mark.long
@pytest.mark.parametrize("then", ["a move", "the end"])
@pytest.mark.parametrize("swap", ["the same", "an older copy", "another file", "nothing"])
def test_a_file_that_is_swapped_under_the_room_loses_nothing(open_room, tmp_path, swap, then):
    room, file = open_room(rng=1), tmp_path / "class.sqlite"
    mia, older = Phone(room.url, "Mia"), file.read_bytes()
    mia.play(2)
    other = {"the same": file.read_bytes(), "an older copy": older, "another file": b"marks " * 999}.get(swap)
    file.unlink()
    if other:
        file.write_bytes(other)
    kept = [other] if swap in ("an older copy", "another file") else []
    if then == "a move":
        mia.play(1)
        assert ("class.sqlite-replaced" in Teacher(room).says) == bool(kept)
    room.close()
    assert [path.read_bytes() for path in tmp_path.iterdir() if path != file] == kept
    assert len(room.history) == 2 + (then == "a move") and open_room().history.equals(room.history)


def test_a_move_is_saved_with_the_settings_that_survive_a_power_cut(open_room, monkeypatch):
    room, commit, seen = open_room(), store._commit, []

    def watched(database, changes):
        seen.append([database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")])
        return commit(database, changes)

    monkeypatch.setattr(store, "_commit", watched)
    Phone(room.url, "Mia")
    assert seen[0] == [3, 1]  # EXTRA, and on


@pytest.mark.parametrize("version", [1, 3])
def test_a_class_can_be_read_from_a_read_only_folder(open_room, tmp_path, monkeypatch, version):
    file = shutil.copy(STORED / "850be3a.sqlite", tmp_path / "class.sqlite")
    if version == 3:
        open_room().close()
    before, connect = file.read_bytes(), sqlite3.connect

    def read_only(path, **options):  # permissions would not bind an administrator
        return connect(path if path == ":memory:" else f"{path.as_uri()}?mode=ro", uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    room = open_room()
    assert len(room.history) == 15 and "read-only" in Teacher(room).says
    assert "could not be saved" in Phone(room.url, "Li").says
    room.close()
    assert file.read_bytes() == before and list(tmp_path.iterdir()) == [file]


def test_without_a_file_a_new_one_is_made_and_named(open_room, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    empty, joined = open_room(file=None), open_room(file=None)
    said = capsys.readouterr().out
    assert [path.name in said for path in tmp_path.glob("*.sqlite")] == [True, True]
    Phone(joined.url, "Mia")
    empty.close()
    joined.close()
    assert list(tmp_path.iterdir()) == [joined._lesson.store.path] and "left no file" in repr(empty)


def test_a_port_that_is_taken_gives_way_to_the_next(open_room, tmp_path):
    taken = open_room()._server.port
    assert taken < open_room(file=tmp_path / "other.sqlite", port=taken)._server.port < taken + 50


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_a_port_that_is_taken_on_another_address_is_not_shared(open_room, monkeypatch):
    monkeypatch.setattr(network, "own_addresses", lambda: ["127.0.0.2"])
    with socket.create_server(("127.0.0.2", 0)) as other:
        assert open_room(port=other.getsockname()[1])._server.port > other.getsockname()[1]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only a forked worker inherits a socket")
def test_a_process_pool_does_not_hold_the_rooms_port(open_room):
    room = open_room()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(abs, [-1]) == 1 and "Mia" in Phone(room.url, "Mia").says
        room.close()
        assert open_room(port=None).url == room.url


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


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Run the command as far as its browser. It gives what was printed, and the seed and deals of each game."""
    monkeypatch.setattr("twentyone.cli.play.signal.signal", Mock())
    monkeypatch.setattr("webbrowser.open", Mock(side_effect=KeyboardInterrupt))

    def run(*flags, file=tmp_path / "class.sqlite"):
        assert main(["play", "--port", "0", "--file", str(file), *flags]) == 0
        with closing(sqlite3.connect(file)) as database:
            return capsys.readouterr().out, database.execute("SELECT seed, deals FROM games").fetchall()

    return run


@pytest.mark.long
@pytest.mark.parametrize(("flags", "deals"), [([], "own"), (["--seed", "5"], "same"), (["--deals", "same"], "same")])
def test_the_command_shares_deals_only_if_asked(play, flags, deals):
    for given in (flags, flags, []):  # and a file keeps what it had
        assert [each for _, each in play(*given)[1]] == [deals]


def test_an_old_class_keeps_its_language_and_takes_a_seed(play):
    play("--language", "zh")
    said, games = play("--seed", "5")
    assert "学生加入地址" in said and games[1:] == [("5", "same")]
    assert "Pupils join" in play("--language", "en")[0]


def test_the_terminal_says_whether_a_class_is_new(play, tmp_path):
    shutil.copy(STORED / "850be3a.sqlite", tmp_path / "class.sqlite")
    assert "carried on. Pupils: 3" in play()[0]
    said = play(file=tmp_path / "clas.sqlite")[0]
    assert "a new class" in said and f'stop and add: --file "{tmp_path / "class.sqlite"}"' in said


@pytest.mark.long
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
