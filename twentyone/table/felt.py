"""The table as HTML: both hands, and a line that says what happens now.

Until the round is over, all of it is drawn from the player's view, so no face-down card of the dealer's is in the page.
"""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from twentyone.engine import (
    DEALER,
    JOKER,
    PLAYER,
    Game,
    Rules,
    Side,
    dealt_in,
    hands,
    judging,
    nearest_preset,
    rank_of,
    turns,
)
from twentyone.helpers.display import points
from twentyone.helpers.markup import join, tag
from twentyone.table import art
from twentyone.table.state import Table
from twentyone.texts import listed, names, results, rulebook
from twentyone.texts import panel as say

ASK_FROM = 10 / 21  # the share of the target from which the Swing game asked whether to draw again


def draw_table(table: Table) -> Markup:
    game, rules = table.game, table.rules
    if table.shuffled:
        cards = art.fanned_deck()
    elif game is None:
        cards = join(_side(rules, (), side=DEALER), _side(rules, (), side=PLAYER))
    else:
        hidden = 0 if game.over else game.view.dealer_count - len(game.dealer_cards)
        cards = join(
            _side(rules, game.dealer_cards, side=DEALER, hidden=hidden, totalled=game.over),
            _side(rules, game.player_cards, side=PLAYER, totalled=True, watched=table.dealer is not None),
        )
    return tag("div.felt", _heading(table), tag("div.sides", cards), _message(table))


def _heading(table: Table) -> Markup:
    name, changes = nearest_preset(table.rules)
    facts = [(say.REPLAY_OF if table.replaying else say.ROUND)(number=table.round)]
    if table.stacked:
        facts.append(say.STACKED())
    elif table.code is not None and not table.replaying:
        facts.append(say.CODE_IS(code=table.code))
    game = say.CHANGED(name=names.PRESETS[name]) if changes else names.PRESETS[name]()
    if table.dealer is not None:
        game = f"{game} · {say.DEALER_IS(name=names.strategy(table.dealer_name))}"
    return tag("div.heading", tag("span", " · ".join(facts)), tag("span", game))


def _side(
    rules: Rules, cards: Sequence[str], side: Side, hidden: int = 0, totalled: bool = False, watched: bool = False
) -> Markup:
    """Where a dealer `watched`, the cards that it could not see are marked."""
    name = say.DEALER() if side == DEALER else say.PLAYER()
    label = [tag("b", name)]
    values = counted(rules, cards, side)
    if totalled:
        label.append(_standing(rules, cards, side))
        label.append(tag("span.aside", listed(_in_words(each) for each in values if each.flexible)))
    elif hidden:
        label.append(tag("span.aside", say.HIDDEN(count=hidden)))

    places, jokers = [], 0
    face_up = range(len(cards))[turns.face_up(rules, side)]
    for place, (card, value, flexible) in enumerate(values):
        # The sides start from opposite colours, so that the colour of a joker says nothing of a hidden one.
        picture = art.face_up(card, red_joker=jokers % 2 == side)
        if watched and place not in face_up:
            picture = join(picture, tag("i.unseen", say.UNSEEN(), title=say.UNSEEN_MEANS()))
        jokers += card == JOKER
        caption = "" if flexible and not totalled else points(value)
        places.append(tag("div.place", picture, tag("span.flexible" if flexible and totalled else "span", caption)))
    places += [tag("div.place", art.face_down(), tag("span", "?", aria_hidden="true"))] * hidden
    row = tag("div.hand", *places or [tag("div.outline")], style=f"--cards:{len(places) or 1}")
    return tag(
        f"div.side.{'dealer' if side == DEALER else 'player'}",
        tag("div.label", *label),
        row,
        role="group",
        aria_label=name,
    )


class Counted(NamedTuple):
    card: str
    value: float
    flexible: bool  # it could count something else


def counted(rules: Rules, cards: Sequence[str], side: Side) -> list[Counted]:
    """Values for the cards that add up to the rules' total. Where several ways do, the earlier cards count the most."""
    hand = hands.Hand()
    ways: dict[float, tuple[float, ...]] = {0: ()}  # a sum, and one way to make it
    flexible = []
    for rank in map(rank_of, cards):
        flexible.append(len(hands.card_values(rules, rank, side)) > 1)
        values = hands.values_in(rules, hand, rank, side)
        longer = sorted((*way, value) for way in ways.values() for value in values)
        ways = {sum(way): way for way in longer}
        hand = hands.add(rules, hand, rank, side)
    return [Counted(*each) for each in zip(cards, ways[hand.total], flexible, strict=True)]


def _standing(rules: Rules, cards: Sequence[str], side: Side) -> Markup:
    """The total, and what else the hand is just now. A special hand is not called bust, since it may win."""
    hand = judging.final_hand(rules, hands.count(rules, cards, side), side)
    total = tag("span.total", say.TOTAL(total=points(hand.total)))
    if hand.special is not None:
        return join(total, tag("span.special", "★ ", names.special(rules.specials[hand.special]["name"])))
    return join(total, tag("span.bust", say.BUST()) if hand.bust else "")


def _in_words(each: Counted) -> str:
    counts = say.JOKER_COUNTS if each.card == JOKER else rulebook.COUNTS
    return counts(rank=rank_of(each.card), value=points(each.value))


def _message(table: Table) -> Markup:
    game, mood = table.game, ""
    if game is None:
        headline, detail = (say.SHUFFLED(), say.NOW_START()) if table.shuffled else (say.WELCOME(), say.HOW_TO_BEGIN())
    elif game.result is None:
        headline, detail = _prompt(game)
    else:
        mood = game.result.outcome.value
        score = say.NOT_COUNTED() if table.replaying else _score(game, game.result.payoff)
        headline = say.SENTENCES(first=results.OUTCOMES[mood], second=score)
        detail = say.SENTENCES(first=_ending(game), second=game.result.reason)
    return tag(f"div.message.{mood}", tag("b", headline.strip()), tag("span", detail.strip()), role="status")


def _prompt(game: Game) -> tuple[str, str]:
    view, rules = game.view, game.rules
    question = say.DRAW_AGAIN(total=points(view.total))
    if not view.can_stand:
        return say.YOUR_TURN(), rulebook.MIN_STAND(total=points(rules.min_stand))
    if hands.is_bust(rules, hands.count(rules, game.player_cards, PLAYER)):
        return question, rulebook.BUST_GOES_ON()
    if view.total / rules.target >= ASK_FROM:
        return question, say.LIMIT(target=points(rules.target))
    return say.YOUR_TURN(), say.AIM(target=points(rules.target))


def _score(game: Game, payoff: float) -> str:
    """What the round scored, unless that goes without saying."""
    dealt = dealt_in(game)
    if payoff == 0 or (abs(payoff) == 1 and not (dealt.player_special or dealt.dealer_special)):
        return ""
    return (say.PAYS if payoff > 0 else say.COSTS)(points=abs(payoff))


def _ending(game: Game) -> str:
    """Why the round ended by itself, if it did."""
    rules = game.rules
    hand = hands.count(rules, game.player_cards, PLAYER)
    if hands.can_hit(rules, hand):
        return ""
    if rules.bust_ends_turn and hands.is_bust(rules, hand):
        return say.BUST_ON_DEAL() if hand.size == rules.opening_cards else say.BUST_ENDS_TURN()
    return say.HAND_IS_FULL(count=hand.size)
