"""The rules in plain sentences, made from the fields. A field that has no effect is not mentioned."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from twentyone.engine.rules.cards import new_pack
from twentyone.texts import listed
from twentyone.texts import rulebook as say

if TYPE_CHECKING:
    from twentyone.engine.rules.model import Rules


def sentences(rules: Rules, language: str | None) -> Iterator[str]:
    yield say.TARGET(language, target=rules.target)
    yield from _cards(rules, language)
    yield from _play(rules, language)
    yield from _winning(rules, language)


def _cards(rules: Rules, language: str | None) -> Iterator[str]:
    deck = say.ENDLESS if rules.decks is None else say.ONE_PACK if rules.decks == 1 else say.PACKS
    yield deck(language, decks=rules.decks, size=len(new_pack(rules.jokers)))
    ace = rules.ace if isinstance(rules.ace, int) else say.EITHER(language, low=rules.ace[0], high=rules.ace[1])
    if isinstance(rules.face, int):
        faces = say.FACES_ALIKE(language, value=rules.face)
    else:
        faces = say.FACES_APART(language, jack=rules.face[0], queen=rules.face[1], king=rules.face[2])
    yield say.VALUES(language, ace=ace, faces=faces)
    if rules.jokers:
        jokers = say.JOKERS_ONCE if rules.joker_scoring == "once" else say.JOKERS_EACH
        yield jokers(language, jokers=rules.jokers, low=rules.joker_values[0], high=rules.joker_values[1])
    if rules.dealer_values:
        values = (say.COUNTS(language, rank=rank, value=value) for rank, value in rules.dealer_values.items())
        yield say.DEALER_VALUES(language, values=listed(values, language))


def _play(rules: Rules, language: str | None) -> Iterator[str]:
    yield (say.OPENING if rules.opening_cards else say.NO_OPENING)(language, count=rules.opening_cards)
    yield say.ORDER[rules.order](language)
    face_down = say.SHOWS_COUNT if rules.order == "dealer_first" else say.SHOWS_NONE  # only there does the count tell
    yield (say.SHOWS if rules.dealer_shows else face_down)(language, count=rules.dealer_shows)
    if rules.order != "lockstep":
        yield say.DEALER_STOPS(language, total=rules.dealer_stops_at)
        if rules.dealer_hits_soft:
            yield say.HITS_SOFT(language, total=rules.dealer_stops_at)
    if rules.min_stand:
        yield say.MIN_STAND(language, total=rules.min_stand)
    if rules.max_cards:
        yield say.MAX_CARDS(language, count=rules.max_cards)
    if not rules.bust_ends_turn:
        yield say.BUST_GOES_ON(language)


def _winning(rules: Rules, language: str | None) -> Iterator[str]:
    if rules.charlie:
        yield say.CHARLIE(language, count=rules.charlie)
    if rules.naturals != "none":
        yield say.NATURALS[rules.naturals](language, target=rules.target)
    yield say.HIGHER_WINS(language)
    if rules.target_ties_bust:
        yield say.TARGET_TIES_BUST(language, target=rules.target)
    yield say.BOTH_BUST(language, result=say.RESULT[rules.both_bust])
    yield say.EQUAL_TOTALS(language, result=say.RESULT[rules.equal_totals])
    yield say.SCORE(language)
    if rules.naturals != "none" and rules.natural_pays != 1:
        yield say.NATURAL_PAYS(language, pays=rules.natural_pays)
