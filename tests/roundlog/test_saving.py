"""Full disks, power cuts and read-only folders: a file is whole, or the user is told."""

import errno
import os
import stat
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import twentyone as t21
from twentyone.roundlog.writing import LogFile

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

LOG = t21.record("classic", t21.stand_at(17), rounds=3, rng=1).assign(player="王小明", session="s1", coach=False)
ROWS = LOG.to_dict("records")


@pytest.fixture
def file(tmp_path):
    file = LogFile(tmp_path / "rounds.csv")
    file.append(ROWS[0])
    file.append(ROWS[1])
    return file


@contextmanager
def no_file_larger_than(size):
    """The system itself writes as much as fits, and then refuses, as it does on a full disk."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size to set")
@pytest.mark.parametrize("separator", [b",", b";"], ids=["added to", "rewritten"])
def test_a_round_that_does_not_fit_leaves_no_trace_and_can_be_added_later(file, separator):
    before = file.path.read_bytes().replace(b",", separator)
    file.path.write_bytes(before)
    for room in (0, 1, 20, 50):
        with pytest.raises(OSError, match=r"rounds\.csv.*disk has room"), no_file_larger_than(len(before) + room):
            file.append(ROWS[2])
        assert file.path.read_bytes() == before and list(file.path.parent.iterdir()) == [file.path]
    file.append(ROWS[2])
    assert t21.read_rounds(file.path).to_dict("records") == ROWS


def test_a_round_that_the_disk_refuses_only_afterwards_is_taken_back(file, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = file.path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space") as caught:
        file.append(ROWS[2])
    assert file.path.read_bytes() == before and caught.value.errno == errno.ENOSPC


def test_a_log_that_a_power_cut_left_with_half_a_row_opens_and_carries_on(file):
    before = file.path.read_bytes()
    file.append(ROWS[2])
    whole = file.path.read_bytes()
    in_the_deck, in_the_name = len(before) + 12, whole.rindex("小".encode()) + 1
    for torn in (whole[:in_the_deck], whole[:in_the_name], whole[:-4], before + bytes(60)):
        file.path.write_bytes(torn)
        with pytest.warns(UserWarning, match=r"last row of .*rounds\.csv"):
            assert t21.read_rounds(file.path).to_dict("records") == ROWS[:2]
        file.append(ROWS[2])
        assert file.path.read_bytes() == whole


def test_a_remark_typed_below_a_log_is_no_half_row(file):
    file.path.write_bytes(file.path.read_bytes() + b"Sorry to be late")
    file.append(ROWS[2])
    assert b"Sorry to be late" in file.path.read_bytes() and len(file.read()) == 3


def test_a_corrected_name_changes_nothing_else(file):
    file.append(ROWS[2] | {"session": "s2"})
    before = file.path.read_bytes()
    file.rename("王小明", "=王", ["s1"])
    assert file.path.read_bytes() == before.replace("王小明,s1".encode(), "'=王,s1".encode())
    file.rename("=王", "王小明")
    assert file.path.read_bytes() == before


def test_an_empty_table_does_not_replace_a_log_with_rounds(file):
    before = file.path.read_bytes()
    with pytest.warns(UserWarning, match=r"no rounds, so .*rounds\.csv was left"):
        t21.save_rounds(LOG.head(0), file.path)
    assert file.path.read_bytes() == before
    for _ in range(2):
        t21.save_rounds(LOG.head(0), file.path.with_name("new.csv"))
    assert t21.read_rounds(file.path.with_name("new.csv")).empty


SAVES = {
    "save_rounds": lambda path: t21.save_rounds(LOG, path),
    "a panel": lambda path: LogFile(path).append(ROWS[0]),
    "rules": t21.preset("joker").save,
}


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_in_a_read_only_folder_the_error_names_the_users_file(tmp_path, monkeypatch, save):
    def refuse(path, *_):  # an administrator may write anywhere, so the folder's own mode would not do
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    with monkeypatch.context() as patch, pytest.raises(PermissionError, match=r"mine\.txt .*may write there") as caught:
        patch.setattr(Path, "open", refuse)
        save(tmp_path / "mine.txt")
    assert ".tmp" not in str(caught.value)


def test_a_read_only_file_is_not_replaced(file, monkeypatch):
    before = file.path.read_bytes()
    file.path.chmod(stat.S_IREAD)
    if os.access(file.path, os.W_OK):  # as an administrator
        monkeypatch.setattr(os, "access", lambda path, mode: bool(path.stat().st_mode & stat.S_IWRITE))
    with pytest.raises(PermissionError, match=r"rounds\.csv"):
        t21.save_rounds(LOG, file.path)
    assert file.path.read_bytes() == before and list(file.path.parent.iterdir()) == [file.path]
