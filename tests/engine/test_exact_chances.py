"""The solver's chances of any facts, against an outside solver and against brute force."""

import json
from collections import Counter

import generators
import pytest
from brute_force import BruteForce, WholeTree, facts_of, only
from hypothesis import given, reject
from hypothesis import strategies as st
from places import TESTS

import twentyone as t21
from twentyone.engine import DEALER, FACTS, PLAYER, as_dealer, exact_chances

FILES = [TESTS / "reference" / name for name in ("chances.json", "card_facts.json")]
REFERENCE = [entry for file in FILES for entry in json.loads(file.read_text(encoding="utf-8"))]
packs = st.sampled_from([only(A=3, _4=3), only(_2=4, K=2, Q=2), only(_9=3, _2=3)])
some_facts = st.lists(st.sampled_from(FACTS), min_size=1, max_size=4, unique=True)


def assert_same(found, games, facts):
    expected = Counter()
    for game, chance in games:
        expected[tuple(map(facts_of(game).get, facts))] += chance
    assert found == pytest.approx(dict(+expected), abs=1e-11)


@pytest.mark.parametrize("entry", REFERENCE, ids=lambda entry: f"{entry['preset']}-{entry['of']}")
def test_the_reference_tables(entry):
    rules, facts = t21.preset(entry["preset"], **entry["changes"]), [*filter(None, [entry["given"], entry["of"]])]
    found = exact_chances(rules, t21.stand_at(entry["stand_at"]), None, facts, False)
    given = {key: sum(chance for other, chance in found.items() if other[:-1] == key[:-1]) for key in found}
    expected = {tuple(key): chance for *key, chance in entry["rows"]}
    assert {key: chance / given[key] for key, chance in found.items()} == pytest.approx(expected, abs=1e-8)


@pytest.mark.long
@given(generators.rules(most_cards=4), packs, generators.strategies, some_facts)
def test_any_facts_equal_brute_force(rules, pack, strategy, facts):
    try:
        rules = rules.replace(pack=pack, jokers=min(rules.jokers, 1), opening_cards=min(rules.opening_cards, 3))
    except ValueError:
        reject()
    assert_same(exact_chances(rules, strategy, None, facts, False), BruteForce(rules).endings(strategy), facts)


@pytest.mark.long
@given(generators.rules(most_cards=3), packs, st.sampled_from(generators.OWN), some_facts)
def test_and_against_a_dealer_who_chooses(rules, pack, strategy, facts):
    def dealer(view):
        return 0.25 + 0.5 * (view.total < view.player_count + 3) + 0.25 * ("K" in view.player_cards)

    try:
        as_dealer(dealer, rules := rules.replace(pack=pack, jokers=0))
    except ValueError:
        reject()
    games = ((game, chance) for chance, _, game in WholeTree(rules).weighed({PLAYER: strategy, DEALER: dealer}))
    assert_same(exact_chances(rules, strategy, dealer, facts, False), games, facts)
