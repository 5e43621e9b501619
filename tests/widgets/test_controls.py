"""The rule controls, which the explorer and the panel share."""

import re

import ipywidgets as widgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from panel_player import HOSTILE, walk, words
from rule_controls import labelled, press, shown_at, slider_of, turn, type_in

import twentyone as t21
from twentyone.engine import CHECKS, KEYS, RANKS
from twentyone.texts import speaking
from twentyone.widgets.controls import Editor, python_for
from twentyone.widgets.controls import draft as drafts
from twentyone.widgets.controls.draft import PAGES, Draft
from twentyone.widgets.parts import close_all


class Desk:
    """An editor by itself."""

    def __init__(self, rules):
        self.acting = False
        self.editor = Editor(Draft(rules), self.act, adopt=lambda draft: None)
        self.root = self.editor.widget
        self.act(lambda: self.editor.draw(rules))

    def act(self, action):
        if not self.acting:
            self.acting = True
            action()
            self.acting = False

    def do(self, *steps):
        """Each step is a button's words, or a control's label and the words to set it to."""
        for step in steps:
            press(self.root, step) if isinstance(step, str) else turn(self.root, *step)
        return self.editor.draft.rules

    def complaints(self):
        controls = self.editor.controls.items()
        return {dial.kind: words(control.complaint.value) for dial, control in controls if control.complaint.value}


def test_every_field_has_a_control():
    assert {setting for page in PAGES.values() for setting in page} == set(CHECKS)
    assert {dial.kind for dial in Draft(t21.preset("pontoon")).dials("specials")} == set(KEYS)


def test_classic_is_made_from_face_one_by_the_words_on_the_controls():
    rules = Desk(t21.Rules()).do(
        *[("Dealer stops at", "17"), ("J, Q and K count", "10"), "Points", ("An ace counts", "1 or 11")],
        *["Dealer", ("Cards dealt at first", "2"), ("Dealer's face-up cards", "1"), ("Who draws first", "the player")],
        *["Winning", ("If both are bust", "the dealer wins"), ("Whose natural wins", "either side")],
        ("A natural scores", "1.5"),
    )
    assert rules == t21.preset("classic")


def test_the_pack_and_values_are_set_rank_by_rank_and_leave_no_trace_when_set_back():
    desk = Desk(t21.preset("classic"))
    desk.do("By rank", "10", ("Cards of rank 10", "0"), "7", ("Or, if better, 7 counts", "14"), "K")
    labelled(desk.root, "Offer half points").value = True
    rules = desk.do(("K counts", "½"), ("Dealer's K counts", "13"))
    assert rules == t21.preset("classic", pack={"10": 0}, values={"7": (7, 14), "K": 0.5}, dealer_values={"K": 13})
    desk.do(("K counts", "10"), ("Dealer's K counts", "10"), "7", ("Or, if better, 7 counts", "none"))
    assert desk.do("10", ("Cards of rank 10", "4")) == t21.preset("classic")


def test_special_hands_are_added_edited_ordered_and_removed():
    desk = Desk(t21.Rules())
    desk.do("Specials", "Add", ("You win", "2"), "Add", ("Cards", "3"), ("Who may hold it", "only the player"))
    labelled(desk.root, "Only these ranks, if any are chosen\n7").value = True
    labelled(desk.root, "Name").value = "sevens"
    sevens = {"name": "sevens", "cards": 3, "ranks": ["7"], "holder": "player"}
    five = {"name": "special 1", "cards": 5, "pays": 2}
    assert desk.do("Rank higher") == t21.Rules(specials=[sevens, five])
    assert desk.do("Remove") == t21.Rules(specials=[five])
    desk.do(("Cards", "any"))
    assert "would fit every hand" in desk.complaints()["cards"]
    assert len(desk.do(*["Add"] * 9).specials) == 8
    assert desk.do(*["Remove"] * 9) == t21.Rules()


def test_a_conflict_is_explained_under_its_control_and_waits_for_the_change_that_mends_it():
    desk = Desk(t21.Rules())
    assert desk.do("Player", ("Bust ends your turn", "no")) == t21.Rules()
    assert list(desk.complaints()) == ["bust_ends_turn"]
    assert "Set “Most cards in a hand” too" in desk.complaints()["bust_ends_turn"]
    assert desk.do(("Most cards in a hand", "5")) == t21.Rules(bust_ends_turn=False, max_cards=5)
    assert desk.complaints() == {"max_cards": "! Your earlier change is now made too. Bust ends your turn: no."}
    assert desk.do(("You must draw below", "3")) and desk.complaints() == {}


def test_a_refused_change_is_undone_by_one_that_does_not_mend_it():
    desk = Desk(t21.Rules())
    assert desk.do("Dealer", ("Dealer's face-up cards", "1"), ("Dealer stops at", "17")) == t21.Rules(
        dealer_stops_at=17
    )
    assert shown_at(desk.root, "Dealer's face-up cards") == "0" and desk.complaints() == {}


@pytest.mark.parametrize(("seconds", "target"), [(0.3, 21), (2, 17)])
def test_the_rules_in_force_are_none_that_the_arrow_keys_only_passed(monkeypatch, seconds, target):
    clock = iter(range(1, 10**6))
    monkeypatch.setattr(drafts, "monotonic", lambda: seconds * next(clock))
    desk = Desk(t21.Rules(min_stand=17))
    assert desk.do("Points", *[("Bust above", str(n)) for n in range(20, 14, -1)]).target == target
    assert desk.complaints()["target"].startswith(f"! Not changed (still {target}).")
    if target == 21:
        keys = [("You must draw below", str(n)) for n in range(16, 9, -1)]
        assert desk.do("Player", *keys) == t21.Rules(min_stand=10, target=15)


@pytest.mark.parametrize(
    ("label", "typed", "change"),
    [
        ("Bust above", "18", {"target": 18}),
        ("Bust above", " １８ ", {"target": 18}),
        ("Bust above", "18.50", {"target": 18.5}),
        ("Bust above", "18½", {"target": 18.5}),
        ("An ace counts", "1 OR 11", {"ace": (1, 11)}),
        ("J, Q and K count", "11,12,13", {"face": (11, 12, 13)}),
        ("J, Q and K count", "0。5", {"face": 0.5}),
    ],
)
def test_what_is_typed_is_played_and_the_slider_follows(label, typed, change):
    desk = Desk(t21.Rules())
    desk.do("Points")
    labelled(desk.root, "Offer half points").value = True
    type_in(desk.root, label, typed)
    ((setting, value),) = change.items()
    assert desk.do() == t21.Rules(**change) and desk.complaints() == {} and shown_at(desk.root, label) == typed
    assert slider_of(desk.root, label).label == drafts.Dial(setting).in_words(value)


@pytest.mark.parametrize("typed", ["99", "16.5", "abc", "-1", "1e1", "9" * 400, HOSTILE], ids=lambda text: text[:9])
def test_what_is_not_on_the_slider_is_refused_and_never_made_later(monkeypatch, typed):
    monkeypatch.setattr(drafts, "monotonic", lambda: 1)
    desk = Desk(t21.Rules())
    type_in(desk.root, "Dealer stops at", typed)
    assert desk.do() == t21.Rules() and slider_of(desk.root, "Dealer stops at").label == "15"
    assert desk.complaints()["dealer_stops_at"].startswith("! Not changed (still 15). Type a value on the slider")
    assert desk.do(("Jokers in a pack", "1")) == t21.Rules(jokers=1) and shown_at(desk.root, "Dealer stops at") == "15"


def test_house_rules_are_on_the_menu_once_there_are_some_and_lead_back_to_them():
    desk = Desk(t21.Rules())
    assert "House rules" not in dict(labelled(desk.root, "Game").options)
    own = desk.do(("Jokers in a pack", "3"))
    assert shown_at(desk.root, "Game") == "House rules"
    assert desk.do(("Game", "Pontoon"), ("Game", "Ochko")) == t21.preset("ochko")
    assert desk.do(("Game", "House rules")) == own and shown_at(desk.root, "Jokers in a pack") == "3"


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("rules", "setting", "value"),
    [
        (t21.Rules(), "dealer_shows", 1),
        (t21.Rules(min_stand=17), "target", 15),
        (t21.Rules(), "bust_ends_turn", False),
        (t21.Rules(decks=None), "face", 0),
        (t21.Rules(decks=None, pack=dict.fromkeys("A23456789TJQ", 0)), "pack", 0),
        (t21.Rules(target=100, dealer_stops_at=100, decks=4), "decks", 1),
    ],
)
def test_a_refusal_names_only_controls_and_pages_that_are_there(rules, setting, value, language):
    with speaking(language):
        desk, labels = Desk(rules), set()
        for page in dict(desk.editor.pages.options):
            desk.do(page)
            labels |= {page, *(getattr(each, "description", "") for each in walk(desk.root))}
        draft = desk.editor.draft
        draft.turn(draft.dials(setting)[0], value)
    named = set(re.findall("“(.*?)”", draft.refused.reason))
    assert named and named <= labels


def test_a_slider_offers_what_is_allowed_and_keeps_its_track_while_it_is_in_hand():
    desk = Desk(t21.preset("joker", dealer_stops_at=30))
    slider = slider_of(desk.root, "Dealer stops at")
    desk.do(("Dealer stops at", "21"), ("Dealer stops at", "30"), ("Dealer stops at", "16"))
    assert slider_of(desk.root, "Dealer stops at") is slider
    desk.do("Dealer")
    assert slider_of(desk.root, "Dealer's face-up cards").options == ("0", "1", "2", "3")


@settings(max_examples=25, deadline=None)
@given(st.sampled_from(list(t21.PRESETS)), st.randoms(use_true_random=False))
def test_a_dial_stays_where_it_is_turned_or_says_why_not(name, random):
    draft = Draft(t21.PRESETS[name])
    for _ in range(12):
        draft.rank, draft.halves = random.choice(RANKS), random.random() < 0.3
        for dial in draft.dials(random.choice(list(CHECKS))):
            positions, before = dial.positions(draft.rules), draft.rules
            assert len(set(map(dial.in_words, positions))) == len(positions)
            draft.touched = None  # it had come to rest
            draft.turn(dial, value := random.choice(positions))
            assert draft.rules == before if draft.refused else dial.value(draft.rules) == value
            assert not draft.refused or "_" not in draft.refused.reason
    names = {"t21": t21}
    exec(python_for(draft.rules), names)
    assert names["rules"] == draft.rules


@pytest.mark.parametrize("page", ["常用", "牌堆", "点数", "逐张调整", "庄家", "玩家", "胜负", "特殊牌型"])
def test_chinese_controls_show_no_english(page):
    with speaking("zh"):
        desk = Desk(t21.preset("sette_e_mezzo"))
        desk.do(page)
    for each in walk(desk.root):
        shown = [getattr(each, "description", ""), *getattr(each, "_options_labels", ())]
        assert not any(letter.islower() for letter in "".join(shown))


def test_a_special_hands_name_stays_text():
    rules = t21.Rules(specials=[{"name": HOSTILE, "cards": 5}])
    editor = Editor(Draft(rules, ["specials.0.pays"]), lambda action: None, lambda draft: None)
    editor.draw(rules)
    (control,) = editor.controls.values()
    assert "img src" in control.input.description and "<" not in control.input.description


def test_controls_that_leave_the_page_are_closed():
    desk = Desk(t21.preset("pontoon"))
    seen = []
    for page in ["Specials", "By rank", "Points", "Main"]:
        desk.do(page)
        seen += walk(desk.root)
    close_all(desk.root)
    assert len(seen) > 100 and [each for each in seen if isinstance(each, widgets.Widget) and each.comm] == []
