"""The panel without a browser: clicked through its widgets, and read from their state."""

import base64
import gc
import io
import json
import re
import subprocess
import sys
import threading
from html import unescape
from html.parser import HTMLParser
from xml.etree import ElementTree

import ipywidgets as widgets
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import twentyone as t21
from twentyone.engine.exact import TooLarge
from twentyone.engine.rules import hands
from twentyone.engine.rules.cards import RANKS, rank_of
from twentyone.engine.rules.fields import CHECKS
from twentyone.engine.rules.pack import new_pack
from twentyone.helpers.display import percent
from twentyone.roundlog.writing import LogFile
from twentyone.table import art
from twentyone.table.card_values import counted
from twentyone.table.typed import read_value
from twentyone.texts import Text
from twentyone.texts import panel as say
from twentyone.widgets.panel import background as solving
from twentyone.widgets.panel import layout
from twentyone.widgets.panel import rules_page as editor

FOUR = ["Shuffle", "Start", "Draw", "End round"]
AGAIN = "Play this deal again"
HOSTILE = '<img src=x onerror="alert(1)"> $x$ & 李'


def walk(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from walk(child)


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", re.sub(r"<svg.*?</svg>", "", html))).split())


class Player:
    """Someone at a panel, who finds its controls by their labels."""

    def __init__(self, *args, wait=True, **options):
        self.panel = t21.play(*args, **options)
        if wait:
            self.panel._solver.wait()

    def control(self, label):
        pattern = re.compile(rf"(.* · )?{re.escape(label)}( [▴▾])?")
        (found,) = (each for each in walk(self.panel) if pattern.fullmatch(getattr(each, "description", "")))
        return found

    def click(self, *labels):
        """Even a disabled button gets the click, as it does when two are sent before the first is answered."""
        for label in labels:
            self.control(label).click()
        return self

    def enter(self, label, value):
        self.control(label).value = value
        self.panel._solver.wait()
        return self

    def play_rounds(self, count, stand_at=15):
        for _ in range(count):
            self.click("Start")
            while "Draw" in self.enabled:
                self.click("Draw" if self.total < stand_at or "End round" not in self.enabled else "End round")
        return self

    def html(self, part):
        pages = (each for each in walk(self.panel) if isinstance(each, widgets.HTML))
        return "".join(each.value for each in pages if f"t21-{part}" in each._dom_classes)

    def reads(self, part):
        return words(self.html(part))

    def cards(self, side):
        dealer, player = self.html("cards").split("t21-player")
        return re.findall(r'role="img" aria-label="([^"]*)"', dealer if side == "dealer" else player)

    @property
    def total(self):
        return int(re.findall(r't21-total">(\d+)', self.html("cards"))[-1])

    @property
    def enabled(self):
        return [label for label in [*FOUR, AGAIN] if not self.control(label).disabled]

    @property
    def state(self):
        """All that the browser is told, less the widgets' own random ids."""
        return re.sub(r"IPY_MODEL_\w+", "", json.dumps([each.get_state() for each in walk(self.panel)], default=str))

    @property
    def history(self):
        return self.panel.history

    def download(self):
        name, data = re.search(r'download="([^"]*)" href="data:text/csv[^,]*,([^"]*)"', self.html("note")).groups()
        return name, base64.b64decode(data)


# Playing


def test_only_the_buttons_that_apply_are_enabled():
    player = Player(deck="9H 7S 10D 8C")
    assert player.enabled == ["Shuffle", "Start"]
    assert player.click("Shuffle").enabled == ["Start"]
    assert "the deck, face down" in player.html("cards")
    assert player.click("Start").enabled == ["Draw", "End round"]
    assert player.click("Draw", "Draw", "End round").enabled == ["Shuffle", "Start", AGAIN]


@pytest.mark.parametrize("first", [[], ["Shuffle"], ["Shuffle", "Shuffle"]])
def test_a_stacked_round_with_or_without_shuffle(first):
    player = Player(deck="9H 7S 10D 8C", rng=3).click(*first, "Start", "Draw", "Draw")
    assert player.cards("dealer") == ["face-down card"] * 2
    assert player.cards("player") == ["10 of diamonds", "8 of clubs"]
    player.click("End round")
    assert player.cards("dealer") == ["9 of hearts", "7 of spades"]
    assert "Dealer 16" in player.reads("cards") and "You 18" in player.reads("cards")
    assert "You win. Your 18 beats the dealer's 16." in player.reads("cards")
    history = player.play_rounds(1).history
    assert history["deck"][0] == "9H 7S 10D 8C"
    assert history["seed"].isna().tolist() == [True, False]


def test_the_question_comes_from_ten_points_on():
    player = Player(deck="9H 7S 9D AC").click("Start", "Draw")
    assert "Draw again?" not in player.reads("cards")
    assert "You have 10. Draw again?" in player.click("Draw").reads("cards")


def test_a_forced_hit_disables_end_round_and_says_why():
    player = Player(t21.preset("classic", min_stand=12), deck="2 9 3 9 10", coach=True).click("Start", "End round")
    assert player.enabled == ["Draw"]
    assert "Below 12 you must draw." in player.reads("cards")
    assert "End round" not in player.reads("advice")
    assert player.click("Draw").enabled == ["Draw", "End round"]


@pytest.mark.parametrize(
    ("rules", "deck", "draws", "why"),
    [
        ("joker", "K 5 Q 5 J 6", 0, "Bust on the deal, so there was nothing to choose. You are bust with 36."),
        ("face_one", "9 7 10 8 5", 3, "That card ended your turn. You are bust with 23."),
        ("joker_java", "A 2 A 2 A 2 3 4 3 4", 2, "Your turn ends at card 5."),
        (t21.preset("classic", charlie=3), "2 10 3 10 4", 1, "You win. Your turn ends at card 3."),
    ],
)
def test_a_round_without_a_choice_ends_by_itself_and_says_why(rules, deck, draws, why):
    player = Player(rules, deck=deck).click("Start", *["Draw"] * draws)
    assert why in player.reads("cards")
    assert len(player.history) == 1 and "Start" in player.enabled


def test_an_ace_or_a_joker_says_what_it_counts_just_now():
    player = Player("classic", deck="A 9 5 9 10").click("Start")
    assert "You 16 A counts 11" in player.reads("cards")
    assert "You 16 A counts 1 " in player.click("Draw").reads("cards")
    assert "You 21 joker counts 3" in Player("joker", deck="Joker 2 5 2 K 2").click("Start").reads("cards")


@given(
    rules=st.sampled_from([*t21.PRESETS.values(), t21.preset("joker_java", ace=(2, 9), joker_values=(4, 6))]),
    cards=st.lists(st.sampled_from([*RANKS, "A", "Joker", "Joker"]), max_size=8),
    dealer=st.booleans(),
)
def test_the_values_shown_are_allowed_and_add_up_to_the_total(rules, cards, dealer):
    values = counted(rules, cards, dealer)
    assert sum(each.value for each in values) == hands.count(rules, cards, dealer).total
    assert all(each.value in hands.card_values(rules, rank_of(each.card), dealer) for each in values)
    if rules.joker_scoring == "once":
        assert sum(each.card == "Joker" and each.value > 0 for each in values) <= 1


def test_a_round_cannot_be_abandoned():
    player = Player(rng=5).click("Class", "Rules", "Start", "Draw")
    before = player.html("cards")
    assert all(player.control(label).disabled for label in ["Preset", "target", "order"])
    player.click("Shuffle", "Start", AGAIN).enter("Preset", "joker").enter("target", "25").enter("Class code", "8")
    assert player.html("cards") == before
    assert [player.control(label).value for label in ["Preset", "target", "Class code"]] == ["face_one", "21", "5"]
    assert player.click("End round").history[["rules", "seed"]].to_numpy().tolist() == [["face_one", 5]]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", t21.PRESETS)
def test_every_preset_plays_in_each_language_and_its_rounds_replay(name, language):
    player = Player(name, language=language, coach=True, rng=2)
    start, draw, end = (say.BUTTONS[move](language) for move in ("start", "draw", "end"))
    for _ in range(12):
        player.click(start, draw, end, draw, draw, draw, draw, draw, draw, end)
        assert player.html("alert") == ""
    assert len(player.history) >= 11
    for row in player.history.itertuples():
        game = t21.Game(row.rules, deck=row.deck)
        for _ in range(row.hits):
            game.hit()
        result = game.play(lambda view: False)
        assert (result.player_total, result.outcome) == (row.player_total, row.outcome)
    about = player.click(say.PAGES["about"](language)).reads("drawer")
    assert all(line in about for line in t21.preset(name).describe(language).splitlines())
    assert "Java" in about


def test_a_chinese_panel_in_an_english_notebook():
    player = Player(deck="9H 7S 10D 8C", language="zh", coach=True)
    player.click("洗牌", "开始游戏", "玩家抓牌", "玩家抓牌", "本轮结束", "规则").enter("target", "3")
    assert "你赢了。" in player.reads("cards")
    assert player.cards("player") == ["方块 10", "梅花 8"]
    assert "target 不能是 3" in player.reads("complaint")
    assert not re.search("[a-z]{2}", player.reads("advice") + player.reads("score"))
    assert "Get as close" in t21.Rules().describe()


def test_every_sentence_has_the_same_blanks_in_both_languages():
    groups = [each.values() if isinstance(each, dict) else [each] for each in vars(say).values()]
    texts = [text for group in groups for text in group if isinstance(text, Text)]
    assert len(texts) > 100
    for text in texts:
        assert set(re.findall(r"{(\w+)", text.en)) == set(re.findall(r"{(\w+)", text.zh)), text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": "jokr"}, "Did you mean 'joker'"),
        ({"deck": "AH AH"}, "only 1 of AH"),
        ({"rng": -1}, "rng cannot be -1"),
        ({"language": "fr"}, "no language 'fr'"),
        ({"coach": "yes"}, "True or False"),
        ({"player": 3}, "name in quotes"),
        ({"player": "x" * 101}, "a short name"),
        ({"log": True}, "a file's name"),
        ({"deck": "Z", "language": "zh"}, "不是一张牌"),
    ],
)
def test_bad_arguments_are_refused_at_once(options, message):
    with pytest.raises(ValueError, match=message):
        t21.play(**options)


def test_history_is_all_that_the_panel_adds_to_a_box():
    panel = t21.play("classic")
    assert {name for name in set(dir(panel)) - set(dir(widgets.VBox())) if not name.startswith("_")} == {"history"}
    assert panel.history.empty and {"rules", "deck", "player", "session", "coach"} <= set(panel.history)


# Faults that other kits have shipped


@pytest.mark.parametrize("page", ["Rules", "Class", "About"])
@pytest.mark.parametrize(
    ("rules", "one", "other"),
    [
        ("face_one", "9H 7S 5D 4C", "10C 10S 5D 4C"),
        ("classic", "5H AS 6D KC 2H", "5H AS 6D 3C 2H"),
        ("joker", "Joker Joker 2H 3H 4H 5H 6H", "Joker 9S 2H 8S 4H 7S 6H"),
    ],
)
def test_the_hidden_cards_do_not_leak(rules, one, other, page):
    first, second = (Player(rules, deck=deck, coach=True).click(page) for deck in (one, other))
    for label in ["Shuffle", "Start", "Draw"]:
        assert first.click(label).state == second.click(label).state
        assert repr(first.panel) == repr(second.panel)
        assert first.history.empty
    assert "%" in first.reads("advice")
    assert first.click("End round").state != second.click("End round").state


def test_a_second_click_changes_nothing():
    player = Player(deck="9H 7S 10D 8C").click("Start", "Start", "Draw", "Draw", "End round")
    state = player.state
    assert player.click("End round", "Draw").state == state
    assert len(player.history) == 1


def test_no_cards_are_left_from_the_last_round():
    player = Player(deck="2H 2S 2D 2C 3H 3S 3D 10H", rng=1).click("Start", "Draw", "End round")
    assert len(player.cards("dealer")) == 7
    player.click("Start")
    assert player.cards("dealer") == ["face-down card"] * t21.Game(rng=1, round=2).view.dealer_count
    assert player.cards("player") == []


@pytest.mark.parametrize("broken", [(t21.Game, "hit"), (layout, "draw_coach")])
def test_an_error_in_a_callback_shows_and_the_panel_stays_usable(monkeypatch, broken):
    player = Player(deck="9H 7S 2D 8C").click("Start")
    with monkeypatch.context() as patch:
        patch.setattr(*broken, lambda *_: 1 / 0)
        assert "ZeroDivisionError: division by zero" in player.click("Draw").reads("alert")
    assert player.click("Draw", "End round").reads("alert") == ""
    assert len(player.history) == 1


def test_widgets_and_figures_do_not_pile_up():
    def census():
        gc.collect()
        kinds = [type(each) for each in gc.get_objects()]
        return sum(issubclass(kind, widgets.Widget) for kind in kinds), sum(kind.__name__ == "Figure" for kind in kinds)

    player = Player("classic", coach=True)
    start, end = player.control("Start"), player.control("End round")
    player.play_rounds(1)
    after_one = census()
    for _ in range(999):
        start.click()
        end.click()
    assert len(player.history) == 1000
    assert census() == after_one


def test_what_a_user_types_stays_text(tmp_path):
    player = Player(player=HOSTILE, log=tmp_path / "a&amp;b $1$.csv").play_rounds(1)
    player.click("Rules").enter("target", HOSTILE).click("Class").enter("Class code", HOSTILE)
    tags = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.update([name, *dict(attributes)])
    parser.feed("".join(each.value for each in walk(player.panel) if isinstance(each, widgets.HTML)))
    assert "svg" in tags and not tags & {"img", "onerror", "script"}
    assert HOSTILE in player.reads("complaint") and HOSTILE in player.reads("note")
    assert "a&amp;b $1$.csv" in player.reads("note")
    assert {"tex2jax_ignore", "mathjax_ignore"} <= set(player.panel._dom_classes)


# The cards


def test_every_card_is_its_own_picture_with_its_own_name():
    pictures = [
        *map(art.face_up, new_pack(t21.Rules(jokers=1))),
        art.face_up("Joker", red_joker=False),
        art.face_down(),
    ]
    drawings = [ElementTree.fromstring(picture) for picture in pictures]
    assert len({drawing.get("aria-label") for drawing in drawings}) == 55
    assert len({picture.partition(">")[2] for picture in pictures}) == 55


@pytest.mark.parametrize("rank", range(2, 11))
def test_a_card_has_as_many_pips_as_it_says(rank):
    assert art.face_up(f"{rank}S").count("<path") == rank + 2  # and one in each corner


@pytest.mark.parametrize("deck", ["Joker 2 Joker 2 3 K", "Joker Joker 2 2 3 K", "2 Joker 2 Joker 3 K"])
def test_the_two_jokers_are_a_red_and_a_black_one(deck):
    player = Player("joker", deck=deck).click("Start", "End round")
    cards = player.cards("dealer") + player.cards("player")
    assert sorted(card for card in cards if "joker" in card) == ["black joker", "red joker"]


# The coach


def test_the_coach_shows_the_exact_odds_in_the_buttons_words():
    player = Player("classic", deck="10 10 6 9", coach=True).click("Start")
    advice = t21.advise(t21.Game("classic", deck="10 10 6 9").view)
    hit, stand = (
        f"edge {percent(odds.edge, 1, signed=True)} win {odds.win:.1%} tie {odds.tie:.1%} loss {odds.loss:.1%}"
        for odds in (advice.hit, advice.stand)
    )
    assert f"busting is {29 / 49:.1%}" in player.reads("advice")  # all but the twenty cards from ace to 5
    assert f"Draw ★ best {hit} End round {stand}" in player.reads("advice")


def test_afterwards_the_coach_shows_only_the_choice_that_was_made():
    player = Player("classic", deck="10 10 2 9 4").enter("Coach", "after").click("Start")
    assert "%" not in player.reads("advice")
    player.click("Draw")
    assert "At 12" in player.reads("advice") and "At 16" not in player.reads("advice")
    assert "%" not in player.enter("Coach", "off").reads("advice")


def test_a_good_choice_that_lost_is_told_from_a_bad_one_that_won():
    unlucky = Player("classic", deck="10 A 10 5 5", coach=True).click("Start", "End round")
    assert "Every choice was best. Bad luck! ✓ End round at 20" in unlucky.reads("advice")
    lucky = Player("classic", deck="10 10 10 8 A", coach=True).click("Start", "Draw", "End round")
    advice = t21.advise(t21.Game("classic", deck="10 10 10 8").view)
    cost = percent(advice.stand.edge - advice.hit.edge, 1)
    assert f"You won, in spite of a mistake. ✗ Draw at 20 cost {cost} of edge" in lucky.reads("advice")


def test_the_log_says_whether_the_coach_was_on_at_any_moment():
    player = Player(rng=1).play_rounds(1)
    player.click("Start").enter("Coach", "before").enter("Coach", "off").click("End round")
    player.play_rounds(1).enter("Coach", "after").play_rounds(1)
    assert player.history["coach"].tolist() == [False, True, False, True]


def test_rules_too_large_to_solve_still_play():
    rules = t21.Rules(target=100)
    with pytest.raises(TooLarge):
        t21.solve(rules)
    player = Player(rules, coach=True).play_rounds(2, stand_at=95).click("Rules")
    assert "too many possible hands" in player.reads("advice")
    assert "too many possible hands" in player.reads("summary")
    assert len(player.history) == 2 and player.html("alert") == ""


def test_the_game_goes_on_while_the_first_solve_runs(monkeypatch):
    go = threading.Event()
    monkeypatch.setattr(layout, "PATIENCE", 0)
    monkeypatch.setattr(solving, "solve", lambda rules, **options: go.wait() and t21.solve(rules))
    player = Player("classic", deck="10 10 2 9 4", coach=True, wait=False).click("Start", "Draw")
    assert "Working out the exact odds" in player.reads("advice") and player.total == 16
    go.set()
    player.panel._solver.wait()
    assert "At 16" in player.reads("advice")


def test_a_slow_solve_does_not_hold_up_the_next_rules(monkeypatch):
    go = threading.Event()
    monkeypatch.setattr(layout, "PATIENCE", 0)
    monkeypatch.setattr(
        solving, "solve", lambda rules, **options: (rules.naturals != "none" or go.wait()) and t21.solve(rules)
    )
    player = Player("joker", wait=False).click("Rules").enter("Preset", "classic")
    assert "−1.93%" in player.reads("summary")
    go.set()


# The score


def test_the_scoreboard_agrees_with_the_simulator_on_the_same_deals():
    player = Player("classic", rng=11).play_rounds(60, stand_at=17)
    run = t21.simulate("classic", t21.stand_at(17), rounds=60, rng=11)
    low, high = (percent(end, 0, signed=True) for end in run.interval("edge"))
    assert player.reads("score") == (
        f"{run.win * 60:.0f} won {run.tie * 60:.0f} tied {run.loss * 60:.0f} lost "
        f"Your edge {percent(run.edge, 1, signed=True)} 95% interval {low} to {high} Best play −1.9%"
    )


def test_each_set_of_rules_has_its_own_score():
    player = Player("classic", rng=1).play_rounds(3).click("Rules")
    score = player.reads("score")
    assert "0 won 0 tied 0 lost" in player.enter("Preset", "joker").reads("score")
    assert player.play_rounds(2).enter("Preset", "classic").reads("score") == score
    assert player.history["rules"].tolist() == ["classic"] * 3 + ["joker"] * 2


# The Rules page


def test_an_edit_changes_the_game_the_edge_and_the_line_of_python():
    player = Player("joker").click("Rules").enter("dealer_stops_at", "17").enter("equal_totals", "dealer")
    rules = t21.preset("joker", dealer_stops_at=17, equal_totals="dealer")
    now, before = (percent(t21.solve(each).edge, signed=True) for each in (rules, rules.replace(equal_totals="tie")))
    assert f"{now} (before this change, {before})" in player.reads("summary")
    names = {"t21": t21}
    exec(unescape(re.search("<code>(.*)</code>", player.html("summary"))[1]), names)
    assert names["rules"] == rules == t21.Game(player.play_rounds(1).history["rules"][0]).rules
    assert player.control("Preset").value == editor.HOUSE_RULES


@pytest.mark.parametrize("name", t21.PRESETS)
def test_any_preset_can_be_typed_in_field_by_field(name):
    player = Player("classic").click("Rules")
    player.control("target").value = "none yet"  # or each half-made game on the way would be solved
    for field in sorted(CHECKS, key=lambda field: field == "target"):
        value = getattr(t21.PRESETS[name], field)
        player.control(field).value = value if CHECKS[field].choices else repr(value)
    assert player.control("Preset").value == name


def test_a_field_without_a_label_is_shown_by_its_name(monkeypatch):
    monkeypatch.delitem(say.FIELDS, "max_cards")
    player = Player("classic").click("Rules").enter("max_cards", "4")
    assert player.control("max_cards").description == "max_cards"
    assert "t21.preset('classic', max_cards=4)" in player.reads("summary")


def test_a_bad_value_is_explained_in_place_and_the_old_rules_stay():
    player = Player("classic").click("Rules").enter("target", "200")
    assert player.reads("complaint") == "! target cannot be 200. It must be a whole number from 5 to 100."
    assert player.play_rounds(1).history["rules"][0] == "classic"
    assert "The rules have not changed yet" in player.reads("summary")
    player.enter("Preset", "classic")
    assert player.control("target").value == "21" and player.reads("complaint") == ""


def test_fields_that_clash_wait_for_the_edit_that_mends_them():
    player = Player("classic").click("Rules").enter("bust_ends_turn", False)
    assert "Set max_cards too" in player.reads("summary")
    assert "max_cards=4, bust_ends_turn=False)" in player.enter("max_cards", "4").reads("summary")


def test_new_rules_drop_stacked_cards_that_their_deck_lacks():
    player = Player("joker", deck="Joker", rng=4).click("Rules").enter("Preset", "classic").play_rounds(1)
    assert player.history["seed"].tolist() == [4]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" １７ ", 17),
        ("1，11", (1, 11)),
        ("（11、12、13）", (11, 12, 13)),
        ("", None),
        ("none", None),
        ("{'K': 13}", {"K": 13}),
        ("K：13, 10: 1", {"K": 13, 10: 1}),
        ("print(1)", "print(1)"),
        ("9**9**9", "9**9**9"),
        ("{[]: 1}", "{[]: 1}"),
        ("(" * 250, "(" * 250),
    ],
)
def test_typed_values_are_read_and_never_run(text, value):
    assert read_value(text) == value


# A class on the same deals


def test_one_class_code_gives_the_same_decks_whatever_was_chosen():
    timid = Player(rng=2024).play_rounds(5, stand_at=1)
    bold = Player().play_rounds(2).click("Class").enter("Class code", "２０２４")
    for _ in range(5):
        bold.click("Shuffle").play_rounds(1, stand_at=21).click(AGAIN, "End round")
    ours, theirs = timid.history, bold.history[2:]
    assert ours["round"].tolist() == theirs["round"].tolist() == [1, 2, 3, 4, 5]
    assert all(long.startswith(short) for short, long in zip(ours["deck"], theirs["deck"], strict=True))


def test_a_code_that_comes_back_carries_on_and_no_two_rounds_share_a_name():
    player = Player("classic", rng=1).click("Class").play_rounds(2)
    for code in ["2", "1", "01", ""]:
        player.enter("Class code", code).play_rounds(1)
    assert player.history["round"].tolist() == [1, 2, 1, 3, 4, 1]
    assert not player.history.duplicated(["session", "round"]).any()


@pytest.mark.parametrize("code", ["abc", "-1", "1.5", "1" * 16])
def test_a_bad_class_code_is_explained(code):
    player = Player("classic", rng=7).click("Class").enter("Class code", code)
    assert "is not a class code" in player.reads("note")
    assert player.play_rounds(1).history["seed"].tolist() == [7]


def test_a_replay_is_the_same_deal_and_stays_out_of_the_score_and_the_log(tmp_path):
    log = tmp_path / "rounds.csv"
    player = Player(deck="9H 7S 10D 8C", log=log).click("Start", "Draw", "End round")
    score, saved = player.reads("score"), log.read_bytes()
    player.click(AGAIN, "Draw", "Draw", "End round")
    assert "You win. (Not counted.) Your 18 beats the dealer's 16." in player.reads("cards")
    assert (player.reads("score"), log.read_bytes()) == (score, saved)
    assert player.play_rounds(1).history["round"].tolist() == [1, 2]


# History


def test_the_download_is_the_history_with_its_chinese_intact(tmp_path):
    player = Player("classic").click("Class")
    assert "download=" not in player.html("note")
    player.play_rounds(2).enter("Your name", " 小").enter("Your name", " 小组 甲/1 ").play_rounds(1)
    name, data = player.download()
    assert name == "twentyone-小组-甲-1.csv" and data.startswith(b"\xef\xbb\xbf")
    assert pd.read_csv(io.BytesIO(data))["player"].tolist() == ["小组 甲/1"] * 3
    (tmp_path / name).write_bytes(data)
    pd.testing.assert_frame_equal(t21.read_rounds(tmp_path / name), player.history)


@pytest.mark.parametrize(
    ("typed", "kept"), [("=1+1", "=1+1"), ('a\0,"b"\n', 'a ,"b"'), ("x" * 200_000, "x" * 100)], ids="abc"
)
def test_no_name_spoils_the_log(tmp_path, typed, kept):
    log = tmp_path / "rounds.csv"
    Player("classic", log=log).click("Class").enter("Your name", typed).play_rounds(1)
    assert Player("classic", log=log).control("Your name").value == kept


def test_changing_the_history_does_not_change_the_panel():
    player = Player("classic").play_rounds(2)
    history = player.history
    history["payoff"] = 99
    assert player.history["payoff"].max() < 99


@pytest.mark.parametrize("rng", [7, None])
def test_a_new_panel_carries_on_from_the_log(tmp_path, rng):
    log = tmp_path / "我的 记录.csv"
    first = Player("classic", rng=7, player="甲", log=log).play_rounds(3)
    second = Player("classic", rng=rng, log=log)
    assert second.reads("score") == first.reads("score")
    pd.testing.assert_frame_equal(second.history, first.history)
    second.play_rounds(2)
    saved = t21.read_rounds(log)
    assert saved[["seed", "round", "player"]].to_numpy().tolist() == [[7, n, "甲"] for n in range(1, 6)]
    pd.testing.assert_frame_equal(second.history, saved)


def test_a_new_kernel_carries_on_from_the_log(tmp_path):
    log = tmp_path / "rounds.csv"
    Player("classic", rng=7, log=log).play_rounds(2)
    script = "import sys, twentyone as t21; p = t21.play('classic', rng=7, log=sys.argv[1]); "
    script += "p._buttons['start'].click(); p._buttons['end'].click()"
    subprocess.run([sys.executable, "-c", script, log], check=True)
    assert t21.read_rounds(log)["round"].tolist() == [1, 2, 3]


def test_another_player_on_the_same_log_starts_at_round_one(tmp_path):
    log = tmp_path / "rounds.csv"
    Player("classic", rng=7, player="A", log=log).play_rounds(2)
    Player("classic", rng=7, player="B", log=log).play_rounds(1)
    assert t21.read_rounds(log)["round"].tolist() == [1, 2, 1]


def test_a_file_that_is_no_round_log_is_never_written_to(tmp_path):
    marks = tmp_path / "marks.csv"
    player = Player("classic", log=marks)
    marks.write_bytes(b"name,mark\nA,90\n")
    assert "Rounds not yet in the log file: 1" in player.play_rounds(1).reads("alert")
    with pytest.raises(ValueError, match=r"marks\.csv"):
        t21.play(log=marks)
    assert marks.read_bytes() == b"name,mark\nA,90\n"


def test_rounds_that_could_not_be_saved_are_saved_later(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError("in use by another program")

    log = tmp_path / "rounds.csv"
    player = Player("classic", log=log).play_rounds(1)
    with monkeypatch.context() as patch:
        patch.setattr(LogFile, "append", locked)
        assert "log file: 2" in player.play_rounds(2).reads("alert") and "in use" in player.reads("alert")
    assert player.play_rounds(1).reads("alert") == ""
    assert t21.read_rounds(log)["round"].tolist() == [1, 2, 3, 4]
