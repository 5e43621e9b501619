"""The rules in plain sentences, made from the fields. A field that has no effect is not mentioned."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from twentyone.engine.rules.cards import JOKER
from twentyone.engine.rules.fields import Fields
from twentyone.engine.rules.hands import card_values
from twentyone.engine.rules.pack import new_pack, ranks_in_pack
from twentyone.engine.rules.turns import PLAYER, in_step, waits
from twentyone.helpers.display import points
from twentyone.texts import listed, names
from twentyone.texts import rulebook as say


def sentences(rules: Fields) -> Iterator[str]:
    yield say.TARGET(target=points(rules.target))
    yield from _deck(rules)
    yield from _values(rules)
    yield from _play(rules)
    yield from _specials(rules)
    yield from _winning(rules)


def _deck(rules: Fields) -> Iterator[str]:
    deck = say.ENDLESS if rules.decks is None else say.ONE_PACK if rules.decks == 1 else say.PACKS
    yield deck(decks=rules.decks, size=len(new_pack(rules)))
    if missing := [rank for rank, count in rules.pack.items() if not count]:
        yield say.PACK_LACKS(ranks=listed(missing))
    if counts := [say.SO_MANY(rank=rank, count=count) for rank, count in rules.pack.items() if count]:
        yield say.PACK_HAS(counts=listed(counts))


def _any_of(values: Sequence[float]) -> str:
    *others, last = map(points, values)
    return say.EITHER(low=listed(others), high=last) if others else last


def _values(rules: Fields) -> Iterator[str]:
    values = {rank: card_values(rules, rank, PLAYER) for rank in ranks_in_pack(rules)}
    joker = values.pop(JOKER, ())
    pips = [rank for rank in values if rank.isdigit() and values[rank] == (int(rank),)]
    parts = []
    for worth, alike in groupby((rank for rank in values if rank not in pips), values.__getitem__):
        ranks = list(alike)
        parts.append((say.EACH_COUNTS if ranks[1:] else say.COUNTS)(rank=listed(ranks), value=_any_of(worth)))
    if pips:
        parts.append((say.OTHER_PIPS if any(rank.isdigit() for rank in values.keys() - pips) else say.PIPS)())
    if parts:
        yield say.VALUES(values=say.BETWEEN_VALUES().join(parts))
    if joker:
        low, high = rules.joker_values
        worth_in_words = say.BEST_FROM(low=low, high=high)
        if JOKER in rules.values:
            given = rules.values[JOKER]
            worth_in_words = say.POINTS(value=_any_of(given if isinstance(given, Sequence) else [given]))
        jokers = say.JOKERS_ONCE if rules.joker_scoring == "once" else say.JOKERS_EACH
        yield jokers(jokers=rules.jokers, value=worth_in_words)
    own = [say.COUNTS(rank=rank, value=points(value)) for rank, value in rules.dealer_values.items() if rank in values]
    if own:
        yield say.DEALER_VALUES(values=listed(own))


def _play(rules: Fields) -> Iterator[str]:
    yield (say.OPENING if rules.opening_cards else say.NO_OPENING)(count=rules.opening_cards)
    yield say.ORDER[rules.order]()
    face_down = say.SHOWS_COUNT if waits(rules, PLAYER) else say.SHOWS_NONE  # only there does the count tell
    yield (say.SHOWS if rules.dealer_shows else face_down)(count=rules.dealer_shows)
    if rules.player_hides is not None:
        yield (say.YOU_HIDE if rules.player_hides else say.YOU_HIDE_NONE)(count=rules.player_hides)
    if not in_step(rules):
        yield say.DEALER_STOPS(total=points(rules.dealer_stops_at))
        if rules.dealer_hits_soft:
            yield say.HITS_SOFT(total=points(rules.dealer_stops_at))
    if rules.min_stand:
        yield say.MIN_STAND(total=points(rules.min_stand))
    if rules.max_cards:
        yield say.MAX_CARDS(count=rules.max_cards)
    if not rules.bust_ends_turn:
        yield say.BUST_GOES_ON()


def _specials(rules: Fields) -> Iterator[str]:
    if rules.specials:
        yield say.SPECIALS_WIN()
        yield from map(_special, rules.specials)
        if any(special["costs"] > 1 and special["holder"] != "player" for special in rules.specials):
            yield say.BUST_COSTS_ONE()
        yield say.SAME_SPECIALS(result=say.RESULT[rules.equal_totals])


def _special(special: Mapping[str, Any]) -> str:
    cards, total, ranks = special["cards"], special["total"], special["ranks"]
    conditions = [
        cards and (say.OF_CARDS if cards > 1 else say.OF_ONE_CARD)(count=cards),
        ranks and say.OF_RANKS(ranks=listed(map(names.rank, ranks))),
        say.NOT_BUST() if total is None else say.OF_TOTAL(total=points(total)),
    ]
    return say.SPECIAL[special["holder"]](
        name=names.special(special["name"]),
        conditions=say.BETWEEN_CONDITIONS().join(filter(None, conditions)),
        pays=special["pays"],
        costs=special["costs"],
    )


def _winning(rules: Fields) -> Iterator[str]:
    if rules.charlie:
        yield say.CHARLIE(count=rules.charlie)
    if rules.naturals != "none":
        yield say.NATURALS[rules.naturals](target=points(rules.target))
        if rules.naturals == "both" and rules.opening_cards == 2 and rules.dealer_shows == 1:
            yield say.NO_PEEK()
    yield say.HIGHER_WINS()
    if rules.target_ties_bust:
        yield say.TARGET_TIES_BUST(target=points(rules.target))
    yield say.BOTH_BUST(result=say.RESULT[rules.both_bust])
    yield say.EQUAL_TOTALS(result=say.RESULT[rules.equal_totals])
    yield say.SCORE()
    if rules.naturals != "none" and rules.natural_pays != 1:
        yield say.NATURAL_PAYS(pays=rules.natural_pays)
