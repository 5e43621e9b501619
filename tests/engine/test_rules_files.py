import os

import generators
import pytest
from hypothesis import given

import twentyone as t21

HOUSE = t21.preset("joker", dealer_stops_at=17, decks=None, dealer_hits_soft=True, dealer_values={"K": 1})
TEXT = """# 家规
preset = "joker"
dealer_stops_at = 17
decks = "none"
dealer_hits_soft = true
naturals = "none"
dealer_values = {K = 1}
"""


@given(generators.rules(targets=(5, 100)))
def test_any_rules_come_back_from_their_file(tmp_path, rules):
    rules.save(tmp_path / "我的 rules.toml")
    assert t21.load_rules(tmp_path / "我的 rules.toml") == rules


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ["utf-8", "utf-8-sig", "utf-16"]),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.upper().encode(),
        TEXT.title().encode(),
        TEXT.replace('"joker"', "“joker”").replace("=", "＝").encode(),
        TEXT.replace("17", "17.0").encode(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, data):
    (tmp_path / "house.toml").write_bytes(data)
    assert t21.load_rules(tmp_path / "house.toml") == HOUSE


def loaded(folder, text, saved_as="utf-8", **options):
    (folder / "house.toml").write_bytes(text.encode(saved_as))
    return t21.load_rules(folder / "house.toml", **options)


def test_a_chinese_keyboards_signs(tmp_path):
    text = "ace ＝ 【1，11】\nface = 【２、３、４】\ntarget = 20。5\npack = ｛10 = 0｝"
    assert loaded(tmp_path, text) == t21.Rules(ace=(1, 11), face=(2, 3, 4), target=20.5, pack={"10": 0})


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('"Five Small"', "Five Small"),
        ("'五小（大），【Ａ】'", "五小（大），【Ａ】"),
        ('"The “Big” One"', "The “Big” One"),
        ("“The “Big” One”", "The “Big” One"),
        ("‘King’s Hand’", "King’s Hand"),
        ('"Big”', "Big"),
        ('"""Big"""', "Big"),
        ('"None"', "None"),
    ],
    ids=range(8),
)
def test_a_specials_name_stays_as_typed(tmp_path, typed, name):
    for text in (f"Specials = 【{{Name ＝ {typed}，Cards = 5}}】", f"[[specials]]\nname = {typed}\ncards = 5"):
        assert loaded(tmp_path, text) == t21.Rules(specials=[{"name": name, "cards": 5}])


@pytest.mark.filterwarnings("error")
def test_a_file_that_is_not_unicode_shows_how_it_was_read_unless_its_encoding_is_named(tmp_path):
    text = '# 家规\n[[specials]]\nname = "五小"\ncards = 5'
    with pytest.warns(UserWarning, match=r"(?s)house\.toml, read as gb18030: .*五小.*encoding=") as caught:
        assert loaded(tmp_path, text, "gbk").specials[0]["name"] == "五小"
    assert [warning.filename for warning in caught] == [__file__]
    HOUSE.save(tmp_path / "house.toml")
    western = '[[specials]]\nname = "Grüße"\ncards = 5'
    assert loaded(tmp_path, western, "cp1252", encoding="cp1252").specials[0]["name"] == "Grüße"
    with pytest.raises(ValueError, match="no encoding 'notepad"):
        loaded(tmp_path, TEXT, encoding="notepad")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dealer_stop_at = 17", "Did you mean 'dealer_stops_at'"),
        ("jokers = 9", "jokers cannot be 9.*0 to 8"),
        ('preset = "jokr"', "Did you mean 'joker'"),
        ("order = lockstep", 'order = "lockstep"'),
        ("jokers = 1\njokers = 2", "not valid TOML"),
        ("", "holds no rules"),
        ("#" * 200_000, "cannot be rules"),
        ("ace = " + "[" * 5000, "not valid TOML"),
    ],
    ids=range(8),
)
def test_a_wrong_file_gets_its_name_and_the_cure(tmp_path, text, message):
    (tmp_path / "house.toml").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=rf"house\.toml: .*{message}"):
        t21.load_rules(tmp_path / "house.toml")


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    HOUSE.save(tmp_path / "house.toml.txt")
    with pytest.raises(FileNotFoundError, match=r"Did you mean 'house\.toml\.txt'"):
        t21.load_rules(tmp_path / "house.toml")


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError("No space left on device")

    HOUSE.save(tmp_path / "house.toml")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        t21.preset("classic").save(tmp_path / "house.toml")
    assert t21.load_rules(tmp_path / "house.toml") == HOUSE
    assert [path.name for path in tmp_path.iterdir()] == ["house.toml"]


def test_another_kind_of_file_is_not_overwritten(tmp_path):
    (tmp_path / "pyproject.toml").write_bytes(b"[project]")
    with pytest.raises(FileExistsError, match="left alone"):
        HOUSE.save(tmp_path / "pyproject.toml")
    assert (tmp_path / "pyproject.toml").read_bytes() == b"[project]"
