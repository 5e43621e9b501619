"""What a row says, held against the rules, and all that follows from it.

Each side may have ended in some ways: one, if its cards are written down, a few for a total, and many for a blank.
Whatever all of those ways agree on is known. The rest stays None.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from twentyone.engine import (
    DEALER,
    PLAYER,
    Rules,
    Side,
    as_rules,
    hands,
    judging,
    rank_of,
    ranks_in_pack,
    spec_of,
    tables_of,
    take_from_deck,
    turns,
)
from twentyone.helpers.checks import brief
from twentyone.helpers.display import points
from twentyone.roundlog.rows import BUST, BUSTS, HANDS, TOTALS, UNSEEN, Held, Row, cards_in, deck_of, held_in
from twentyone.texts import roundlog as say

PAYOFF_ROUNDING = 0.005  # a spreadsheet may show, and so save, only two decimals


class Scoring(NamedTuple):
    outcome: str
    payoff: float


Ways: TypeAlias = frozenset[judging.FinalHand]
Scorings: TypeAlias = frozenset[Scoring]


class Ending(NamedTuple):
    """What is known of how one side ended."""

    ways: Ways
    unfinished: str = ""  # if what is written is no finished hand, the slip that this would be
    whole: bool = False  # whether its cards are all known


def settled(row: Row) -> Row:
    """The row as the kit would write it. `must_play_on` is set where the outcome needs a hand that was not finished."""
    rules, row = as_rules(row["rules"]), {name: value for name, value in row.items() if value is not None}
    held = _cards_of(rules, row)
    take_from_deck(rules, [card for cards in held for card in cards or () if card != UNSEEN])
    try:
        ours, theirs = _endings_of(rules, row, held)
    except ValueError as slip:
        of_deck = say.OF_DECK(given=len(cards_in(row["deck"])), hits=row["hits"]) if row.get("deck") else ""
        raise ValueError(f"{of_deck}{slip}") from None

    results = _results(rules, ours.ways, theirs.ways)
    left_off = not theirs.whole and (theirs.unfinished or "dealer_total" not in row)
    known_bust = (ours.whole or "player_total" in row) and _after_a_bust(rules, ours)
    must_play_on = bool(left_off) and known_bust and _needs_the_dealer(rules, ours, theirs)
    known = {"rules": spec_of(rules)} | _columns(rules, held, ours, theirs)
    _check_hands(rules, row, held, known)
    for bust, total in zip(BUSTS, TOTALS, strict=True):
        known[bust] = (row.get(total) == BUST and known[total] is None) or None
    if not must_play_on:  # if so, whatever outcome the class wrote down was not this game's
        results = _that_fit(row, results)
    outcomes, payoffs = zip(*results, strict=True)
    return row | known | {"outcome": _only(outcomes), "payoff": _only(payoffs), "must_play_on": must_play_on}


def _cards_of(rules: Rules, row: Row) -> Held:
    """Each side's cards, as far as they are written down."""
    if "deck" not in row or "hits" not in row:
        ours, theirs = (cards_in(row[name]) if name in row else None for name in HANDS)
        return ours, theirs
    cards, hits = cards_in(row["deck"]), int(row["hits"])
    if hits > len(cards):
        raise ValueError(say.TOO_MANY_HITS(hits=hits, given=len(cards)))
    dealer_hits = len(cards) - 2 * rules.opening_cards - hits
    if dealer_hits < 0 or (turns.in_step(rules) and dealer_hits != hits):
        raise ValueError(say.OF_DECK(given=len(cards), hits=hits) + say.NOT_A_DEAL())
    ours, theirs = held_in(rules, cards, hits)
    return ours, None if set(theirs) == {UNSEEN} else theirs


def _endings_of(rules: Rules, row: Row, held: Held) -> tuple[Ending, Ending]:
    ours = _ending(rules, PLAYER, False, held[PLAYER], row.get("player_total"))
    theirs = _ending(rules, DEALER, bool(row.get("dealer")), held[DEALER], row.get("dealer_total"))
    if ours.unfinished:
        raise ValueError(ours.unfinished)
    if theirs.unfinished and not (_after_a_bust(rules, ours) or _already_decided(rules, ours, theirs)):
        raise ValueError(theirs.unfinished)
    if turns.in_step(rules) and len({len(cards) for cards in held if cards is not None}) > 1:
        raise ValueError(say.OUT_OF_STEP())
    return ours, theirs


def _after_a_bust(rules: Rules, ours: Ending) -> bool:
    """At a real table, a dealer who goes second often does not draw against a bust."""
    return turns.waits(rules, DEALER) and all(way.bust for way in ours.ways)


def _already_decided(rules: Rules, ours: Ending, theirs: Ending) -> bool:
    """Nor against a hand that has won whatever comes, as a natural may have."""
    return turns.waits(rules, DEALER) and len(_results(rules, ours.ways, theirs.ways)) == 1


def _needs_the_dealer(rules: Rules, ours: Ending, theirs: Ending) -> bool:
    """Whether the outcome turns on the dealer's hand. That a total might be a special hand's is another doubt."""
    ways = frozenset(way for way in ours.ways if way.special is None) or ours.ways
    return _only(result.outcome for result in _results(rules, ways, theirs.ways)) is None


def _ending(rules: Rules, side: Side, dealer_chooses: bool, cards: tuple[str, ...] | None, total: Any) -> Ending:
    tables, hand = tables_of(rules), hands.Hand()
    for card in cards or ():
        if not hands.may_grow(rules, hand, side, dealer_chooses):
            raise ValueError(say.DREW_TOO_MANY(who=say.WHO[side], card=card, total=points(hand.total)))
        hand = hand if card == UNSEEN else tables.add(hand, rank_of(card), side)
    if cards is not None and UNSEEN not in cards:
        if hands.may_stop(rules, hand, side, dealer_chooses):
            return Ending(frozenset([tables.final_hand(hand, side)]), whole=True)
        return Ending(_ways_from(rules, hand, side, dealer_chooses), _too_soon(rules, side, hand.total, hand.size))
    ways = _ways_from(rules, hand, side, dealer_chooses)
    if total is None:
        return Ending(ways, say.NOT_WRITTEN(who=say.WHO[side]) if cards else "")
    if fitting := frozenset(way for way in ways if _is_total(total, way)):
        return Ending(fitting)
    if total != BUST and total < (rules.dealer_stops_at if side == DEALER else rules.min_stand):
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


@lru_cache(maxsize=1024)
def _ways_from(rules: Rules, start: hands.Hand, side: Side, dealer_chooses: bool) -> Ways:
    """Every way in which a hand may end. No rank is taken to run out, so nothing that can happen is left out."""
    ways, level, ranks = set[judging.FinalHand](), {start}, ranks_in_pack(rules)
    for _ in range(hands.longest_hand(rules, side, dealer_chooses) + 1):
        ways |= {
            judging.final_hand(rules, hand, side) for hand in level if hands.may_stop(rules, hand, side, dealer_chooses)
        }
        growing = [hand for hand in level if hands.may_grow(rules, hand, side, dealer_chooses)]
        level = {hands.add(rules, hand, rank, side) for hand in growing for rank in ranks}
    return frozenset(ways)


@lru_cache(maxsize=4096)
def _results(rules: Rules, ours: Ways, theirs: Ways) -> Scorings:
    """Each outcome and payoff that the round may have had."""
    verdicts = (judging.verdict(rules, player, dealer) for player in ours for dealer in theirs)
    return frozenset(Scoring(outcome.value, payoff) for outcome, payoff, _ in verdicts)


def _columns(rules: Rules, held: Held, ours: Ending, theirs: Ending) -> Row:
    """What is known of the cards and the totals. The deck of a dealer who goes second shows what the player saw."""
    player, dealer = held[PLAYER] or (), held[DEALER] or ()
    dealt = ours.whole and (theirs.whole or turns.waits(rules, DEALER))
    unturned = (UNSEEN,) * (rules.opening_cards - len(dealer))
    return {
        "deck": deck_of(rules, player, dealer + unturned) if dealt else "",
        "hits": len(player) - rules.opening_cards if dealt else None,
        "player_total": _only(way.total for way in ours.ways),
        "dealer_total": None if theirs.unfinished else _only(way.total for way in theirs.ways),
        "player_cards": " ".join(player) if ours.whole else None,
        "dealer_cards": " ".join(dealer) if theirs.whole else None,
        "dealer_hits": len(dealer) - rules.opening_cards if theirs.whole else None,
    }


def _check_hands(rules: Rules, row: Row, held: Held, known: Row) -> None:
    """Whatever is written beside the cards must agree with them."""
    right: Row = {name: known[name] for name in ("hits", "dealer_hits") if known[name] not in (None, row.get(name))}
    for side, cards in zip(Side, held, strict=True):
        if cards is None or UNSEEN in cards:
            continue
        if TOTALS[side] in row and row[TOTALS[side]] != known[TOTALS[side]]:
            way = judging.final_hand(rules, hands.count(rules, cards, side), side)
            right |= {} if _is_total(row[TOTALS[side]], way) else {TOTALS[side]: way.total}
        written = row.get(HANDS[side], text := " ".join(cards))
        if written != text and list(map(rank_of, cards_in(written))) != list(map(rank_of, cards)):
            right[HANDS[side]] = text
    if slips := [say.DISAGREES(name=name, given=brief(row[name]), right=right[name]) for name in right if name in row]:
        raise ValueError(" ".join(slips))


def _that_fit(row: Row, results: Scorings) -> Scorings:
    """Those of the results that agree with the row's own outcome and payoff."""
    if "outcome" in row:
        results = _those(results, row, "outcome", lambda result: result.outcome == row["outcome"])
    if "payoff" in row:
        results = _those(results, row, "payoff", lambda result: abs(result.payoff - row["payoff"]) <= PAYOFF_ROUNDING)
    return results


def _those(results: Scorings, row: Row, name: str, fits: Callable[[Scoring], bool]) -> Scorings:
    if fitting := frozenset(filter(fits, results)):
        return fitting
    right = say.OR().join(map(str, sorted({getattr(result, name) for result in results})))
    raise ValueError(say.DISAGREES(name=name, given=brief(row[name]), right=right))


def _only(values: Iterable[Any]) -> Any:
    """The value on which they all agree, or None."""
    first, *others = set(values)
    return None if others else first
