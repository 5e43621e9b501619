"""Random valid rules and strategies, for the property tests."""

from hypothesis import reject
from hypothesis import strategies as st

import twentyone as t21
from twentyone.engine import PLAIN_RANKS, RANKS

WHOLE = st.integers(1, 13) | st.integers(1, 30)
VALUES = WHOLE | WHOLE | st.sampled_from([0, 0.5, 1.5, 4.5])
HALF = st.sampled_from([0, 0, 0, 0.5])
_COUNTS = st.dictionaries(st.sampled_from(PLAIN_RANKS), st.sampled_from([0, 0, 1, 3, 6, 32]), max_size=4)
PACKS = _COUNTS | _COUNTS | _COUNTS.map(lambda counts: dict.fromkeys(PLAIN_RANKS, 0) | counts)
SCORES = st.sampled_from([1, 1.5, 2, 5, 10])


def specials(target):
    conditions = {
        "cards": st.integers(1, 4),
        "total": st.sampled_from([target, target - 1, target - 0.5, target + 1, target + 4]),
        "ranks": st.lists(st.sampled_from(RANKS), min_size=1, max_size=10),
    }
    rest = {"holder": st.sampled_from(["both", "player", "dealer"]), "pays": SCORES, "costs": SCORES}
    name = st.sampled_from(["five small", "Two Aces", "五小（大）", 'a "b" {c} \\ <i>', "name = 'x'"])
    special = st.fixed_dictionaries({"name": name}, optional=conditions | rest)
    return st.lists(special.filter(lambda each: each.keys() & conditions.keys()), max_size=3)


@st.composite
def rules(draw, targets=(5, 18), most_shown=3, most_cards=None):
    target, opening = draw(st.integers(*targets)), draw(st.integers(0, min(most_cards or 5, 5)))
    limits = st.integers(max(opening, 1), most_cards or 6)
    max_cards = draw(limits if most_cards else st.none() | limits)
    fields = {
        "decks": draw(st.sampled_from([1, 1, 2, 8, None])),
        "jokers": draw(st.sampled_from([0, 0, 1, 2, 5, 8])),
        "pack": draw(PACKS),
        "target": target + draw(HALF) * (target < 100),
        "values": draw(
            st.dictionaries(st.sampled_from(RANKS), VALUES | st.lists(VALUES, min_size=1, max_size=3), max_size=2)
        ),
        "specials": draw(specials(target)),
        "ace": draw(VALUES | st.tuples(VALUES, VALUES)),
        "face": draw(VALUES | st.tuples(VALUES, VALUES, VALUES)),
        "joker_values": sorted(draw(st.tuples(WHOLE, WHOLE))),
        "joker_scoring": draw(st.sampled_from(["each", "once"])),
        "dealer_values": draw(st.dictionaries(st.sampled_from(PLAIN_RANKS), VALUES, max_size=3)),
        "opening_cards": opening,
        "order": draw(st.sampled_from(["dealer_first", "player_first", "lockstep"])),
        "dealer_shows": draw(st.integers(0, min(opening, most_shown))),
        "player_hides": draw(st.none() | st.integers(0, 3)),
        "dealer_stops_at": draw(st.integers(1, target + 2)) + draw(HALF),
        "dealer_hits_soft": draw(st.booleans()),
        "min_stand": draw(st.just(0) | st.integers(0, 2 * target).map(lambda halves: halves / 2)),
        "max_cards": max_cards,
        "bust_ends_turn": max_cards is None or draw(st.booleans()),
        "both_bust": draw(st.sampled_from(["tie", "dealer", "player", "closest"])),
        "equal_totals": draw(st.sampled_from(["tie", "dealer", "player"])),
        "target_ties_bust": draw(st.booleans()),
        "naturals": draw(st.sampled_from(["none", "player", "both"])),
        "natural_pays": draw(st.sampled_from([1.0, 1.2, 1.5, 10.0])),
        "charlie": draw(st.none() | st.integers(1, 6)),
    }
    assert fields.keys() == t21.Rules.__dataclass_fields__.keys(), "give the new field some values here"
    try:
        return t21.Rules(**fields)
    except ValueError:
        reject()


def by_total(view):
    return view.total < view.rules.target - (2 if view.soft else 4)


def by_dealer(view):
    low = any(rank in "23456" for rank in view.dealer_cards)
    return view.total < view.rules.target - (6 if low or view.dealer_count > 3 else 2)


def by_ranks(view):
    return view.total < view.rules.target - (1 if "K" in view.cards or "Q" in view.dealer_cards else 5)


def by_chance(view):
    return max(1 - view.total / (view.rules.target + 4), 0.25)


OWN = [by_total, by_dealer, by_ranks, by_chance, t21.copy_dealer]
fixed_strategies = st.sampled_from(OWN) | st.integers(0, 25).map(t21.stand_at)
strategies = fixed_strategies | st.just(t21.best)
