"""What the rows say, held against the rules, and all that follows from it.

The cards of all the rounds are dealt into the engine's table of hands, as the Monte Carlo deals them. After that, few
rounds differ, and the rules are asked about each different one.

Each side may have ended in some ways: one, if its cards are written down, a few for a total, and many for a blank.
Whatever all of those ways agree on is known. The rest stays None.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from twentyone.engine import (
    BLOCK,
    DEALER,
    PLAYER,
    Rules,
    Side,
    as_rules,
    hands,
    judging,
    new_pack,
    ranks_in_pack,
    spec_of,
    tables_of,
    take_from_deck,
    turns,
)
from twentyone.helpers.arrays import Bools, Ints
from twentyone.helpers.checks import brief
from twentyone.helpers.display import points
from twentyone.helpers.progress import Progress
from twentyone.roundlog.cards import CARDS, RANK_OF, UNSEEN_CARD, Held, cards_in, decks_of, hands_of, sizes_of, texts_of
from twentyone.roundlog.report import Faults
from twentyone.roundlog.rows import BUST, BUSTS, HANDS, TOTALS, Column, Columns, given, grouped, some_of
from twentyone.texts import roundlog as say

PAYOFF_ROUNDING = 0.005  # a spreadsheet may show, and so save, only two decimals
_JUDGED = (*TOTALS, *BUSTS, "outcome", "payoff", "must_play_on")

Ways: TypeAlias = frozenset[judging.FinalHand]


class Scoring(NamedTuple):
    outcome: str
    payoff: float


class Ending(NamedTuple):
    """What is known of how one side ended."""

    ways: Ways = frozenset()
    unfinished: str = ""  # if what is written is no finished hand, the slip that this would be
    counted: judging.FinalHand | None = None  # what its cards come to, if none was left unseen

    @property
    def whole(self) -> bool:
        return self.counted is not None and not self.unfinished


def settled(written: Columns, faults: Faults, tick: Progress) -> Columns:
    """The rows as the kit would write them. `must_play_on` is set where the outcome needs an unfinished hand."""
    rounds = {name: column.copy() for name, column in written.items()}
    rounds["must_play_on"] = np.zeros(len(faults.rows), bool)
    rounds["rules"] = faults.each(lambda text: spec_of(as_rules(text)), written["rules"])
    free = np.flatnonzero(faults.free())
    games = zip(rounds["rules"][free], map(bool, written["dealer"][free]), strict=True)
    for (spec, dealer_chooses), places in grouped(games, free).items():
        for some in np.array_split(places, 1 + len(places) // BLOCK):
            known = _settled(as_rules(spec), dealer_chooses, some_of(written, some), faults.among(some))
            for name, column in known.items():
                rounds[name][some] = column
            tick(len(some))
    return rounds


def _settled(rules: Rules, dealer_chooses: bool, rows: Columns, faults: Faults) -> Columns:
    """The same for rounds of one game."""
    held, written = _held(rules, rows, faults)
    _check_pack(rules, np.hstack(held), faults)

    slips = Faults(faults.rows)
    ours, theirs = (
        _endings(rules, side, dealer_chooses, held[side], written[side], rows[TOTALS[side]], slips) for side in Side
    )
    ours = slips.each(partial(_if_dealer_left_off, rules), ours, theirs, rows["dealer_total"], otherwise=Ending())
    if turns.in_step(rules):
        slips.add(written[0] & written[1] & (sizes_of(held[0]) != sizes_of(held[1])), say.OUT_OF_STEP())
    faults.add(~slips.free(), lambda place: _of_deck(rows, place) + slips.found[faults.rows[place]])

    whole = [np.array([ending.whole for ending in endings]) & faults.free() for endings in (ours, theirs)]
    known = _cards_known(rules, held, whole)
    for name in "hits", "dealer_hits":
        _check_equal(name, rows, known[name], given(known[name]) & (known[name] != rows[name]), faults)
    stated = (rows[name] for name in (*TOTALS, "outcome", "payoff"))
    verdicts = faults.each(partial(_verdict, rules), ours, theirs, *stated, otherwise=(None,) * len(_JUDGED))
    return known | dict(zip(_JUDGED, np.array(verdicts.tolist(), object).T, strict=True))


# The cards


def _held(rules: Rules, rows: Columns, faults: Faults) -> tuple[list[Held], list[Bools]]:
    """Each side's cards, and the rounds in which they are written down. A deck comes before the hands beside it."""
    decks = cards_in(rows["deck"])
    from_deck = given(rows["hits"]) & given(rows["deck"])
    hits, dealt = np.where(from_deck, rows["hits"], 0), sizes_of(decks)
    faults.add(hits > dealt, lambda place: say.TOO_MANY_HITS(hits=hits[place], given=dealt[place]))
    hits = np.minimum(hits, dealt).astype(int)
    dealer_hits = dealt - 2 * rules.opening_cards - hits
    no_deal = (np.minimum(hits, dealer_hits) < 0) | (turns.in_step(rules) & (dealer_hits != hits))
    faults.add(from_deck & no_deal, lambda place: _of_deck(rows, place) + say.NOT_A_DEAL())

    from_deck &= faults.free()
    held, written = hands_of(rules, decks * from_deck[:, None], (hits + rules.opening_cards) * from_deck), []
    for side, name in enumerate(HANDS):
        beside = cards_in(rows[name])
        width = max(beside.shape[1], held[side].shape[1], rules.opening_cards)
        cards, beside = (np.pad(each, [(0, 0), (0, width - each.shape[1])]) for each in (held[side], beside))
        unseen = (cards == UNSEEN_CARD).sum(axis=1)
        differ = from_deck & (unseen == 0) & (RANK_OF[cards] != RANK_OF[beside]).any(axis=1)
        written.append(np.where(from_deck, (unseen == 0) | (unseen < sizes_of(cards)), given(rows[name])))
        held[side] = np.where(from_deck[:, None], cards, beside)
        _check_equal(name, rows, texts_of(cards * differ[:, None]), differ, faults)
    return held, written


def _of_deck(rows: Columns, place: int) -> str:
    deck = rows["deck"][place]
    return say.OF_DECK(given=len(deck.split()), hits=rows["hits"][place]) if deck else ""


def _check_equal(name: str, rows: Columns, right: Column, differ: Bools, faults: Faults) -> None:
    faults.add(differ & given(rows[name]), lambda place: _disagrees(name, rows[name][place], right[place]))


def _disagrees(name: str, written: object, right: object) -> str:
    return say.DISAGREES(name=name, given=brief(written), right=right)


def _check_pack(rules: Rules, cards: Held, faults: Faults) -> None:
    """No round has more of a card, or of a rank, than the deck. Where one has, the engine says of which."""
    pack = Counter(new_pack(rules)) | Counter(ranks_in_pack(rules))
    supply = np.array([pack[card] * (rules.decks or cards.shape[1]) for card in CARDS])
    seen, too_many = cards * (cards != UNSEEN_CARD), np.zeros(len(cards), bool)
    for named in seen.T.copy(), RANK_OF[seen].T.copy():
        for card in named:
            too_many |= (card > 0) & ((named == card).sum(axis=0, dtype=np.int16) > supply[card])
    faults.among(too_many).each(partial(take_from_deck, rules), texts_of(seen[too_many]))


def _cards_known(rules: Rules, held: list[Held], whole: list[Bools]) -> Columns:
    """The columns that follow from the hands. The deck of a dealer who goes second shows what the player saw."""
    dealt = whole[PLAYER] & (whole[DEALER] | turns.waits(rules, DEALER))
    unturned = (held[DEALER] == 0) & (np.arange(held[DEALER].shape[1]) < rules.opening_cards)
    shown = [held[PLAYER], np.where(unturned, np.uint8(UNSEEN_CARD), held[DEALER])]
    hits = [(sizes_of(cards) - rules.opening_cards).astype(object) for cards in held]
    known = {
        "player_cards": (whole[PLAYER], texts_of(held[PLAYER])),
        "dealer_cards": (whole[DEALER], texts_of(held[DEALER])),
        "hits": (dealt, hits[PLAYER]),
        "dealer_hits": (whole[DEALER], hits[DEALER]),
    }
    decks = texts_of(decks_of(rules, [cards * dealt[:, None] for cards in shown]))
    return {"deck": decks} | {name: np.where(where, values, np.array(None)) for name, (where, values) in known.items()}


# How each side ended


def _endings(
    rules: Rules, side: Side, dealer_chooses: bool, held: Held, written: Bools, totals: Column, faults: Faults
) -> Column:
    """Deal a side its cards, one to each round at a time."""
    table = tables_of(rules, dealer_chooses).hands[side]
    may_grow = cache(lambda state: hands.may_grow(rules, table.hand(state), side, dealer_chooses))

    def drew_too_many(cards: Held, place: int) -> str:
        total = points(table.hand(states[place]).total)
        return say.DREW_TOO_MANY(who=say.WHO[side], card=CARDS[cards[place]], total=total)

    states: Ints = np.zeros(len(held), np.int32)
    for cards in held.T:
        different, which = np.unique(states, return_inverse=True)
        grows = np.array(list(map(may_grow, different.tolist())))[which]
        faults.add((cards > 0) & ~grows, partial(drew_too_many, cards))
        states = table.step(states, RANK_OF[cards] * (grows & (cards != UNSEEN_CARD)))

    def ending(state: int, is_written: bool, has_unseen: bool, total: Any) -> Ending:
        return _ending(rules, side, dealer_chooses, table.hand(state), is_written, has_unseen, total)

    unseen = (held == UNSEEN_CARD).any(axis=1)
    return faults.each(ending, states.tolist(), written.tolist(), unseen.tolist(), totals, otherwise=Ending())


def _ending(
    rules: Rules, side: Side, dealer_chooses: bool, hand: hands.Hand, is_written: bool, has_unseen: bool, total: Any
) -> Ending:
    if is_written and not has_unseen:
        counted = judging.final_hand(rules, hand, side)
        if hands.may_stop(rules, hand, side, dealer_chooses):
            return Ending(frozenset([counted]), "", counted)
        ways = _ways_from(rules, side, dealer_chooses, hand)
        return Ending(ways, _too_soon(rules, side, hand.total, hand.size), counted)
    ways = _ways_from(rules, side, dealer_chooses, hand)
    if total is None:
        return Ending(ways, say.NOT_WRITTEN(who=say.WHO[side]) if is_written else "")
    if fitting := frozenset(way for way in ways if _is_total(total, way)):
        return Ending(fitting)
    if total != BUST and total < (rules.dealer_stops_at if side == DEALER else rules.min_stand):
        so_far = (each for each in _hands_from(rules, side, dealer_chooses, hand) if each.total == total)
        ways = _ways_from(rules, side, dealer_chooses, *so_far) or ways
        return Ending(ways, _too_soon(rules, side, total, rules.opening_cards))
    raise ValueError(say.NO_SUCH_TOTAL(name=TOTALS[side], given=brief(total)))


def _too_soon(rules: Rules, side: Side, total: float, size: int) -> str:
    if size < rules.opening_cards:
        return say.TOO_FEW_CARDS(who=say.WHO[side], count=rules.opening_cards)
    least = rules.dealer_stops_at if side == DEALER else rules.min_stand
    rule = (say.DRAWS_BELOW if total < least else say.DRAWS_ON_SOFT)(total=points(least))
    return say.STOPPED_TOO_SOON(who=say.WHO[side], total=points(total), rule=rule)


def _is_total(total: Any, way: judging.FinalHand) -> bool:
    return way.bust if total == BUST else bool(way.total == total)


def _hands_from(rules: Rules, side: Side, dealer_chooses: bool, *starts: hands.Hand) -> set[hands.Hand]:
    """Every hand that some hands may become. No rank is taken to run out, so nothing that can happen is left out."""
    found, level, ranks = set(starts), set(starts), ranks_in_pack(rules)
    for _ in range(hands.longest_hand(rules, side, dealer_chooses)):
        growing = [hand for hand in level if hands.may_grow(rules, hand, side, dealer_chooses)]
        level = {hands.add(rules, hand, rank, side) for hand in growing for rank in ranks}
        found |= level
    return found


@lru_cache(maxsize=1024)
def _ways_from(rules: Rules, side: Side, dealer_chooses: bool, *starts: hands.Hand) -> Ways:
    found = _hands_from(rules, side, dealer_chooses, *starts)
    return frozenset(
        judging.final_hand(rules, hand, side) for hand in found if hands.may_stop(rules, hand, side, dealer_chooses)
    )


def _if_dealer_left_off(rules: Rules, ours: Ending, theirs: Ending, their_total: Any) -> Ending:
    """At a real table, a dealer who goes second may not draw against a bust, or a hand that has won whatever comes.

    So a total of 21 against a dealer's 14 was a natural. A blank is no such evidence, since it may be a slip.
    """
    if not (ours.unfinished or theirs.unfinished):
        return ours
    ways = frozenset(way for way in ours.ways if way.bust or len(_results(rules, frozenset([way]), theirs.ways)) == 1)
    is_blank = theirs.counted is None and their_total is None
    if ours.unfinished or not (turns.waits(rules, DEALER) and ways) or (is_blank and ways != ours.ways):
        raise ValueError(ours.unfinished or theirs.unfinished)
    return ours._replace(ways=ways)


# Who won


def _verdict(
    rules: Rules, ours: Ending, theirs: Ending, our_total: Any, their_total: Any, outcome: Any, payoff: Any
) -> tuple[Any, ...]:
    """The values of `_JUDGED`. Whatever is written beside the cards must agree with them."""
    stated = our_total, their_total
    for name, total, counted in zip(TOTALS, stated, (ours.counted, theirs.counted), strict=True):
        if total is not None and counted and not _is_total(total, counted):
            raise ValueError(_disagrees(name, total, counted.total))
    totals = [None if each.unfinished else _only(way.total for way in each.ways) for each in (ours, theirs)]
    busts = [(total == BUST and known is None) or None for total, known in zip(stated, totals, strict=True)]

    left_off = not theirs.whole and bool(theirs.unfinished or their_total is None)
    is_bust = (ours.whole or our_total is not None) and all(way.bust for way in ours.ways)
    must_play_on = left_off and is_bust and turns.waits(rules, DEALER) and _needs_the_dealer(rules, ours, theirs)
    results = _results(rules, ours.ways, theirs.ways)
    if outcome is not None and not must_play_on:  # or else whatever the class wrote down was not this game's
        results = _fitting("outcome", outcome, results, lambda known: known == outcome)
    if payoff is not None and not must_play_on:
        results = _fitting("payoff", payoff, results, lambda known: abs(known - payoff) <= PAYOFF_ROUNDING)
    return (
        *totals,
        *busts,
        _only(each.outcome for each in results),
        _only(each.payoff for each in results),
        must_play_on,
    )


def _needs_the_dealer(rules: Rules, ours: Ending, theirs: Ending) -> bool:
    """Whether the outcome turns on the dealer's hand. That a total might be a special hand's is another doubt."""
    ways = frozenset(way for way in ours.ways if way.special is None) or ours.ways
    return _only(result.outcome for result in _results(rules, ways, theirs.ways)) is None


@lru_cache(maxsize=4096)
def _results(rules: Rules, ours: Ways, theirs: Ways) -> frozenset[Scoring]:
    """Each outcome and payoff that the round may have had."""
    verdicts = (judging.verdict(rules, player, dealer) for player in ours for dealer in theirs)
    return frozenset(Scoring(outcome.value, payoff) for outcome, payoff, _ in verdicts)


def _fitting(name: str, written: Any, results: frozenset[Scoring], fits: Callable[[Any], bool]) -> frozenset[Scoring]:
    if fitting := frozenset(result for result in results if fits(getattr(result, name))):
        return fitting
    right = say.OR().join(map(str, sorted({getattr(result, name) for result in results})))
    raise ValueError(_disagrees(name, written, right))


def _only(values: Iterable[Any]) -> Any:
    """The value on which they all agree, or None."""
    different = set(values)
    return different.pop() if len(different) == 1 else None
