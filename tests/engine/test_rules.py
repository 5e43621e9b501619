import pickle
from itertools import product

import generators
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import twentyone as t21
from twentyone.engine import PLAIN_RANKS, PLAYER, as_rules, hands, read_cards, spec_of
from twentyone.helpers.display import points


@pytest.mark.parametrize(
    ("name", "cards", "total"),
    [
        ("joker", "Joker Joker 5", 21),
        ("joker", "Joker Joker K 7", 22),
        ("classic", "A A A 8", 21),
        ("classic", "A 6 10", 17),
        ("joker", "Joker K 8", 22),
        ("joker_java", "Joker K 8", 21),
        ("joker_java", "Joker Joker 2", 15),
        ("face_one", "J Q K A 10", 14),
        ("face_one", "", 0),
    ],
)
def test_totals(name, cards, total):
    assert t21.preset(name).total(cards) == total


def test_the_swing_dealer_counts_in_its_own_way():
    rules = t21.preset("face_one_java")
    assert (rules.total("10 K"), rules.total("10 K", dealer=True)) == (11, 14)


@given(generators.rules(targets=(5, 60)), st.lists(st.sampled_from([*PLAIN_RANKS, "Joker"]), max_size=4))
def test_a_total_is_the_best_of_every_sum(rules, cards):
    cards = [card for card in cards if card != "Joker" or rules.jokers]
    values = {"A": np.atleast_1d(rules.ace), "Joker": range(rules.joker_values[0], rules.joker_values[1] + 1)}
    values |= {rank: [value] for rank, value in zip("JQK", np.broadcast_to(rules.face, 3), strict=True)}
    values |= {rank: np.atleast_1d(value) for rank, value in rules.values.items()}
    jokers = values["Joker"]
    choices = [values[card] if card in values else [int(card)] for card in cards]
    if rules.joker_scoring == "once" and "Joker" in cards:
        choices = [each for each in choices if each is not jokers] + [[0, *jokers]]
    sums = set(map(sum, product(*choices)))
    total = max((each for each in sums if each <= rules.target), default=min(sums))
    hand = hands.count(rules, cards, PLAYER)
    assert (rules.total(cards), hand.soft) == (total, total > min(sums))


@pytest.mark.parametrize(
    ("rules", "player", "dealer", "outcome"),
    [
        ("classic", "A K", "7 7 7", "win"),
        ("classic", "7 7 7", "A K", "loss"),
        ("classic", "A K", "A Q", "tie"),
        ("sutton_barto", "7 7 7", "A K", "tie"),
        ("joker", "K Q", "K K", "win"),
        ("joker", "K K", "K Q", "loss"),
        ("joker", "K Q", "Q K", "tie"),
        ('{preset = "joker", equal_totals = "player"}', "K Q", "Q K", "win"),
        ("joker_flowchart", "K Q", "K K", "tie"),
        ("joker_flowchart", "K 5", "Q 6", "loss"),
        ("classic", "10 9 5", "10 9 6", "loss"),
        ('{both_bust = "player"}', "10 9 6", "10 9 5", "win"),
        ("face_one", "10 10 A", "10 9 5", "win"),
        ("{target_ties_bust = true}", "10 10 A", "10 9 5", "tie"),
        ("{target_ties_bust = true}", "10 9 5", "10 10 A", "tie"),
        ("{target_ties_bust = true}", "10 10 A", "10 9", "win"),
    ],
)
def test_judging(rules, player, dealer, outcome):
    assert as_rules(rules).judge(player, dealer) == outcome


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("ah, 10s qd JOKER", "AH 10S QD Joker"),
        ("A♥ ♥A ♠️10 TC t", "AH AH 10S 10C 10"),
        ("小鬼 大鬼、小王，大王", "Joker Joker Joker Joker"),
        ("1-1 4-11 2-10 3-13", "AH JC 10S KD"),
        (["A", 10, np.int64(2)], "A 10 2"),
    ],
)
def test_card_spellings(text, cards):
    assert read_cards(text) == tuple(cards.split())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"dealer_stop_at": 17}, "Did you mean 'dealer_stops_at'"),
        ({"order": "player_frist"}, "Did you mean 'player_first'"),
        ({"decks": 9}, "decks cannot be 9.*1 to 8, or None"),
        ({"jokers": True}, "jokers cannot be True"),
        ({"target": "21"}, "target cannot be '21'"),
        ({"target": 20.25}, "whole number or a half"),
        ({"joker_values": (0.5, 3)}, "joker_values"),
        ({"pack": {"Joker": 1}}, "set jokers"),
        ({"pack": {"A": 33}}, "pack cannot be.*0 to 32"),
        ({"pack": dict.fromkeys(PLAIN_RANKS, 0), "decks": None}, "no cards"),
        ({"pack": dict.fromkeys(PLAIN_RANKS[1:], 0)}, "could run out"),
        ({"values": {"K": ()}}, "values cannot be"),
        ({"values": {"K": 1, "k": 2}}, "values cannot be"),
        ({"values": {"K": 0}, "decks": None}, "for ever.*Set max_cards"),
        ({"specials": {"name": "x", "cards": 2}}, "a list of up to 8"),
        ({"specials": [{"name": "x", "cards": 2}] * 9}, "a list of up to 8"),
        ({"specials": [{"cards": 2}]}, r"specials\[0\].name"),
        ({"specials": [{"name": "x"}]}, "at least one of cards, total and ranks"),
        ({"specials": [{"name": "x", "card": 2}]}, "Did you mean 'cards'"),
        ({"specials": [{"name": "x", "ranks": ["KH"]}]}, "a list of ranks"),
        ({"specials": [{"name": "x", "cards": 2, "pays": 11}]}, r"specials\[0\].pays cannot be 11"),
        ({"natural_pays": float("nan")}, "natural_pays"),
        ({"face": (11, 12)}, "three of them"),
        ({"joker_values": (13, 1)}, "the lower first"),
        ({"dealer_values": {"Joker": 3}}, "dealer_values"),
        ({"dealer_hits_soft": "no"}, "True or False"),
        ({"dealer_shows": 1}, "raise opening_cards"),
        ({"min_stand": 22}, "raise target"),
        ({"opening_cards": 3, "max_cards": 2}, "raise max_cards"),
        ({"bust_ends_turn": False}, "Set max_cards"),
        ({"decks": None, "jokers": 1, "joker_scoring": "once"}, "for ever"),
        ({"target": 100, "dealer_stops_at": 100, "dealer_values": dict.fromkeys(PLAIN_RANKS, 1)}, "could run out"),
        ({"bust_ends_turn": False, "max_cards": 50, "charlie": 3}, "could run out"),
    ],
)
def test_bad_rules_are_refused_with_the_cure(fields, message):
    with pytest.raises(ValueError, match=message):
        t21.Rules(**fields)


def test_a_mistyped_preset_is_refused_in_either_language():
    with pytest.raises(ValueError, match="Did you mean 'joker'"):
        t21.preset("jokers")
    t21.set_language("zh")
    with pytest.raises(ValueError, match="你是不是想写 'joker'"):
        t21.simulate("jokers")


def test_a_presets_name_is_not_a_field():
    with pytest.raises(TypeError, match="write preset"):
        t21.Rules("joker")


def test_rules_are_values():
    rules = t21.Rules(face=[10, 10, 10], dealer_stops_at=np.int64(16), dealer_values={"k": np.int8(3)})
    assert rules == t21.Rules(face=10, dealer_stops_at=16, dealer_values={"K": 3})
    assert repr(rules) == "Rules(face=10, dealer_values={'K': 3}, dealer_stops_at=16)"
    assert spec_of(rules) == '{preset = "face_one", face = 10, dealer_values = {K = 3}, dealer_stops_at = 16}'
    assert {rules: 1}[pickle.loads(pickle.dumps(rules))] == 1
    assert rules.replace(dealer_values={"Q": 2}).dealer_values == {"Q": 2}
    with pytest.raises(AttributeError, match="replace"):
        rules.jokers = 2
    with pytest.raises(TypeError):
        rules.dealer_values["K"] = 1


def test_presets_and_defaults_never_change():
    """Stored logs and rules files name them."""
    assert vars(t21.Rules()) == {
        **{"decks": 1, "jokers": 0, "target": 21, "ace": 1, "face": 1, "joker_values": (1, 13)},
        **{"joker_scoring": "each", "dealer_values": {}, "opening_cards": 0, "order": "dealer_first"},
        **{"dealer_shows": 0, "dealer_stops_at": 15, "dealer_hits_soft": False, "min_stand": 0, "max_cards": None},
        **{"bust_ends_turn": True, "both_bust": "tie", "equal_totals": "tie", "target_ties_bust": False},
        **{"naturals": "none", "natural_pays": 1.0, "charlie": None, "pack": {}, "values": {}, "specials": ()},
        "player_hides": None,
    }
    joker = {"jokers": 2, "face": (11, 12, 13), "opening_cards": 3, "order": "player_first", "both_bust": "closest"}
    classic = {"ace": (1, 11), "face": 10, "opening_cards": 2, "order": "player_first", "dealer_shows": 1}
    classic |= {"dealer_stops_at": 17, "both_bust": "dealer", "naturals": "both", "natural_pays": 1.5}
    changes = {
        "face_one": {},
        "face_one_java": {"dealer_values": {"10": 1, "J": 11, "Q": 12, "K": 13}, "min_stand": 10},
        "joker": joker,
        "joker_flowchart": joker | {"dealer_shows": 3, "both_bust": "tie", "equal_totals": "dealer"},
        "joker_java": joker | {"order": "lockstep", "max_cards": 5, "bust_ends_turn": False, "joker_scoring": "once"},
        "classic": classic,
        "sutton_barto": classic | {"decks": None, "naturals": "player", "natural_pays": 1.0},
    }
    assert {name: t21.Rules(**fields) for name, fields in changes.items()}.items() <= t21.PRESETS.items()


@pytest.mark.long
@given(generators.rules(targets=(5, 100)))
def test_any_rules_come_back_from_their_text_and_describe_themselves(rules):
    assert as_rules(spec_of(rules)) == rules == eval(repr(rules), vars(t21))
    english, chinese = rules.describe(), rules.describe(language="zh")
    assert points(rules.target) in english and points(rules.target) in chinese
    assert len(english.splitlines()) == len(chinese.splitlines())


def test_the_dealers_count_is_mentioned_only_where_it_tells_something():
    assert "how many cards" in t21.preset("face_one").describe()
    assert "how many cards" not in t21.Rules(order="player_first").describe()
