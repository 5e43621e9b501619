"""Playing at the panel."""

import gc
import re
import weakref
from html.parser import HTMLParser

import ipywidgets as widgets
import pytest
from panel_player import AGAIN, HOSTILE, Player, walk

import twentyone as t21
from twentyone.texts import Text
from twentyone.texts import panel as say
from twentyone.widgets import panel as package
from twentyone.widgets import parts
from twentyone.widgets.scheduling import InTurns, Scheduler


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


def test_a_round_cannot_be_abandoned():
    player = Player(rng=5).click("Class", "Start", "Draw")
    before = player.html("cards")
    player.click("Shuffle", "Start", AGAIN).choose("joker").enter("Class code", "8")
    assert player.html("cards") == before and player.control("Class code").value == "5"
    assert player.click("End round").history[["rules", "seed"]].to_numpy().tolist() == [["face_one", 5]]


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", t21.PRESETS)
def test_every_preset_plays_in_each_language_and_its_rounds_replay(name, language):
    player = Player(name, language=language, coach=True, rng=2)
    start, draw, end = (say.BUTTONS[move](language) for move in ("start", "draw", "end"))
    for _ in range(6):
        player.click(start, draw, end, draw, draw, draw, draw, draw, draw, end)
        assert player.html("alert") == ""
    assert len(player.history) >= 5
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
    player.click("洗牌", "开始游戏", "玩家抓牌", "玩家抓牌", "本轮结束", "班级").enter("班级码", "x")
    assert "你赢了。" in player.reads("cards")
    assert player.cards("player") == ["方块 10", "梅花 8"]
    assert "不是班级码" in player.reads("note")
    assert not re.search("[a-z]{2}", player.reads("cards") + player.reads("advice") + player.reads("score"))
    assert "Get as close" in t21.Rules().describe()


def test_every_sentence_has_the_same_blanks_in_both_languages():
    groups = [each.values() if isinstance(each, dict) else [each] for each in vars(say).values()]
    texts = [text for group in groups for text in group if isinstance(text, Text)]
    assert len(texts) > 70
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


@pytest.mark.long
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


@pytest.mark.parametrize("broken", [(t21.Game, "hit"), (package, "draw_coach")])
def test_an_error_in_a_callback_shows_and_the_panel_stays_usable(monkeypatch, broken):
    player = Player(deck="9H 7S 2D 8C").click("Start")
    with monkeypatch.context() as patch:
        patch.setattr(*broken, lambda *_: 1 / 0)
        assert "ZeroDivisionError: division by zero" in player.click("Draw").reads("alert")
    assert player.click("Draw", "End round").reads("alert") == ""
    assert len(player.history) == 1


@pytest.mark.long
def test_widgets_and_figures_do_not_pile_up():
    def census():
        gc.collect()
        kinds = [type(each) for each in gc.get_objects()]
        return sum(issubclass(kind, widgets.Widget) for kind in kinds), sum(kind.__name__ == "Figure" for kind in kinds)

    player = Player("classic", coach=True)
    start, end = player.control("Start"), player.control("End round")
    player.play_rounds(1)
    after_one = census()
    for _ in range(99):
        start.click()
        end.click()
    assert len(player.history) == 100
    assert census() == after_one


def test_what_a_user_types_stays_text(tmp_path):
    player = Player(
        t21.Rules(specials=[{"name": HOSTILE, "cards": 1}]), player=HOSTILE, log=tmp_path / "a&amp;b $1$.csv"
    )
    player.click("Start", "Draw", "End round", "About")
    assert player.reads("cards").count(HOSTILE) >= 2 and HOSTILE in player.reads("drawer")
    player.click("Class").enter("Your name", HOSTILE + "2").enter("Class code", HOSTILE)
    tags = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.update([name, *dict(attributes)])
    parser.feed("".join(each.value for each in walk(player.panel) if isinstance(each, widgets.HTML)))
    assert "svg" in tags and not tags & {"img", "onerror", "script"}
    assert HOSTILE in player.reads("question") and HOSTILE in player.reads("note")
    assert "a&amp;b $1$.csv" in player.reads("note")
    assert {"tex2jax_ignore", "mathjax_ignore"} <= set(player.panel._dom_classes)


def press(button):
    """A click as the page sends it."""
    button._handle_custom_msg({"event": "click"}, [])


@pytest.mark.parametrize("again", [False, True])
def test_a_double_click_does_not_sweep_away_a_round_that_is_over_at_once(monkeypatch, again):
    now = [0.0]
    monkeypatch.setattr(parts, "monotonic", lambda: now[0])
    player = Player("joker", deck="K 5 Q 5 J 6", rng=1)
    start = player.control("Start")
    press(start)
    now[0] += 0.6 if again else 0.3
    press(start)
    assert ("Round 2" if again else "Bust on the deal") in player.reads("cards")


def test_a_double_click_draws_one_card_and_a_click_elsewhere_is_never_lost(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(parts, "monotonic", lambda: now[0])
    player = Player(deck="9H 7S 2D 3C 4C", rng=1)
    for label, after, cards in [("Start", 0, 0), ("Draw", 0.1, 1), ("Draw", 0.2, 1), ("Draw", 0.4, 2)]:
        now[0] += after
        press(player.control(label))
        assert len(player.cards("player")) == cards
    for label in ["End round", "Start"]:
        press(player.control(label))
    assert "Round 2" in player.reads("cards")


def test_the_button_just_pressed_can_keep_the_focus_and_does_nothing_more(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(parts, "monotonic", lambda: now[0])
    player = Player("classic", deck="10 9 8 8", rng=1)
    for label in ["Start", "End round", "End round"]:
        now[0] += 1
        press(player.control(label))
        assert not player.control(label).disabled and "t21-spent" in player.control(label)._dom_classes
    assert "Round 1" in player.reads("cards") and len(player.history) == 1
    press(player.control("Shuffle"))
    assert player.control("End round").disabled


def test_a_program_may_click_as_fast_as_it_likes():
    player = Player("joker", deck="K 5 Q 5 J 6", rng=1).click("Start", "Start")
    assert "Round 2" in player.reads("cards")


@pytest.mark.parametrize("scheduler", [Scheduler, InTurns])
def test_a_closed_panel_is_freed_with_all_its_widgets(monkeypatch, scheduler):
    monkeypatch.setattr(package, "scheduler_here", scheduler)
    made = []
    monkeypatch.setattr(widgets.Widget, "_widget_construction_callback", lambda it: made.append(weakref.ref(it)))
    player = Player("classic", coach=True).play_rounds(1).click("Rules").choose("pontoon").click("Class")
    player.panel.close()
    player.panel.close()
    assert len(made) > 50 and all(ref() is None or ref().comm is None for ref in made)
    assert len(player.history) == 1
    del player
    gc.collect()
    assert [ref() for ref in made if ref()] == []
