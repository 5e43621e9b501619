"""Other packs, half points and special hands."""

import json
import pydoc
import re

import generators
import pytest
from hypothesis import given
from places import TESTS

import twentyone as t21
from twentyone.engine import CHECKS, as_rules, new_pack, spec_of
from twentyone.engine.rules import settings, words
from twentyone.engine.rules.fields import MEANINGS
from twentyone.texts import speaking

FAMILY = json.loads((TESTS / "reference" / "family.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("entry", FAMILY, ids=lambda entry: " ".join([entry["preset"], *entry["changes"]]))
def test_a_separate_solver_gets_the_same(entry):
    rules = t21.preset(entry["preset"], **entry["changes"])
    odds = t21.solve(rules, t21.stand_at(entry["stand_at"]))
    payoffs = {float(score): chance for score, chance in entry["payoffs"].items()}
    assert t21.solve(rules).edge == pytest.approx(entry["best_edge"], abs=1e-8)
    assert {name: getattr(odds, name) for name in entry["measures"]} == pytest.approx(entry["measures"], abs=1e-8)
    assert odds.payoffs.to_dict() == pytest.approx(payoffs, abs=1e-8)
    assert odds.sd**2 + odds.edge**2 == pytest.approx(sum(score**2 * chance for score, chance in payoffs.items()))


def test_how_a_new_pack_lies():
    pack = new_pack(t21.Rules(pack={"A": 6, "2": 5, "3": 0, "K": 1}, jokers=1))
    assert pack[:13] == ("AH", "2H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AS")
    assert pack[-5:] == ("QC", "AH", "AS", "2H", "Joker") and len(pack) == 49


@pytest.mark.parametrize(("deck", "message"), [("8", "no 8 in"), ("KC", "no KC in"), ("K K K K", "only 3 of K")])
def test_only_the_packs_cards_can_be_stacked(deck, message):
    with pytest.raises(ValueError, match=message):
        t21.Game("sette_e_mezzo", deck=deck)


def test_a_whole_total_is_an_int():
    rules = t21.preset("ten_and_a_half", dealer_stops_at=8.0)
    assert [repr(each) for each in (rules.total("J Q"), rules.total("J 3"), rules.dealer_stops_at)] == ["1", "3.5", "8"]


def test_values_come_after_the_usual_ones_and_before_the_dealers():
    rules = t21.Rules(values={"K": 0, "7": (14, 7), "Joker": (2, 9)}, dealer_values={"7": 1}, jokers=2)
    assert [rules.total("K 7"), rules.total("7 7 7"), rules.total("K 7", dealer=True)] == [14, 21, 1]
    assert [rules.total("Joker Joker"), rules.replace(joker_scoring="once").total("Joker Joker 10 10")] == [18, 20]


SEVENS = t21.preset("classic", charlie=3, specials=[{"name": "sevens", "ranks": ["7"], "pays": 3, "costs": 4}])


@pytest.mark.parametrize(
    ("rules", "deck", "hits", "payoff", "reason"),
    [
        ("ten_and_a_half", "J 9 Q K J Q", 4, 5, "You have a special hand: “five faces”."),
        ("ten_and_a_half", "10 10 K", 1, 2, "ten and a half"),
        ("ten_and_a_half", "10 K K 10", 1, -2, "Both have “ten and a half”, which goes to the dealer."),
        ("ten_and_a_half", "10 A K A A A 2", 1, -3, "The dealer's “five small” beats your “ten and a half”."),
        ("ten_and_a_half", "10 K 5 10", 1, -1, "The dealer has a special hand"),  # a bust hand loses only 1
        ("ten_and_a_half", "A 9 A A 2 6", 4, -1, "You are bust with 11."),
        ("ten_and_a_half", "7 7 J", 1, 1, "Your 7½ beats the dealer's 7."),
        ("ochko", "A 10 A 8", 1, 1, "two aces"),  # bust, and special
        ("ochko", "10 10 9 A", 1, -1, "The dealer's 21 beats"),  # twenty-one is special for the player alone
        ("pontoon", "A 2 K 3 4 2 6", 0, 2, "Your “pontoon” beats the dealer's “five-card trick”."),
        (SEVENS, "A 7 K 7 7", 0, -4, "sevens"),  # against a natural
        (SEVENS, "2 7 3 7 4 7", 1, -4, "sevens"),  # against a charlie
        ("joker", "K K K K 9 9", 0, 0, "Both are bust, with 35 each."),
    ],
)
def test_who_wins_and_how_much(rules, deck, hits, payoff, reason):
    game = t21.Game(rules, deck=deck)
    for _ in range(hits):
        game.hit()
    result = game.play(t21.stand_at(0))
    assert result.payoff == payoff and reason in result.reason


def test_an_empty_hand_is_no_special():
    rules = t21.Rules(specials=[{"name": "nothing", "total": 0}], values={"K": 0})
    assert (rules.judge("", "9"), rules.judge("K", "9")) == ("loss", "win")


def test_the_special_hands_are_named_in_chinese():
    t21.set_language("zh")
    assert "人五小" in t21.Game("ten_and_a_half", deck="J 9 Q K J Q").play(t21.stand_at(5)).reason
    assert "“天王”：正好 5 张牌，合计 10½ 点" in t21.preset("ten_and_a_half").describe()


def test_rules_are_written_from_the_nearest_preset():
    assert spec_of(t21.preset("pontoon", specials=())) == '{preset = "pontoon", specials = []}'


def test_one_entry_of_a_table_can_be_changed():
    start = t21.preset("sette_e_mezzo")
    rules = settings.changed(start, {"pack.10": 2, "values.k": 0, "specials.reale.pays": 3, "decks": 2})
    assert rules.pack == {"8": 0, "9": 0, "10": 2, "K": 3} and rules.values["K"] == 0 and "Joker" in rules.values
    assert [settings.value_of(rules, each) for each in ("specials.0.pays", "pack.A", "values.J")] == [3, 4, 0.5]
    assert words.game_in_words(rules) == (
        "Sette e mezzo (Packs: 2; Cards of rank 10: 2; K counts: 0; “reale”, your win: 3)"
    )
    for wrong in ("pack.Joker", "specials.real.pays", "decks.1"):
        with pytest.raises(ValueError, match=r"specials\.reale\.pays"):
            settings.changed(start, {wrong: 1})


@given(generators.rules())
def test_different_games_have_different_names_in_each_language(rules):
    other = as_rules("face_one")
    with speaking("zh"):
        chinese = words.game_in_words(rules)
    assert chinese != words.game_in_words(rules) != words.game_in_words(other)
    assert "_" not in chinese


def test_help_explains_each_field():
    text = pydoc.render_doc(t21.Rules)
    assert all(re.search(rf"{name} : .*\n.*{re.escape(MEANINGS[name])}", text) for name in CHECKS)
