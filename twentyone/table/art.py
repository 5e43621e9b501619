"""The cards, drawn in SVG on a sheet 100 wide and 140 high."""

from functools import cache

from markupsafe import Markup

from twentyone.engine import JOKER, rank_of
from twentyone.helpers.markup import tag
from twentyone.texts import panel as say

RED, BLACK, GOLD, BLUE, SKIN, PAPER = "#c4182b", "#1b1e26", "#e5ac2e", "#27508f", "#f7d9b9", "#fffefa"

# Each suit is about 20 across, with its middle at (0, 0).
_SUITS = {
    "H": "M0 9.5C-3 5-10 1-10-4A5.1 5.1 0 0 1 0-5A5.1 5.1 0 0 1 10-4C10 1 3 5 0 9.5Z",
    "D": "M0-10.5Q3.5-4.5 8.5 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.5 0Q-3.5-4.5 0-10.5Z",
    "S": "M0-10C3-5 9.5-2 9.5 2.5A4.5 4.5 0 0 1 1.2 4.6Q1.6 8 4 10H-4Q-1.6 8-1.2 4.6A4.5 4.5 0 0 1-9.5 2.5"
    "C-9.5-2-3-5 0-10Z",
    "C": "M-2.6-1.6A4.7 4.7 0 1 1 2.6-1.6A4.7 4.7 0 1 1 1.1 4.4Q1.6 8 4 10H-4Q-1.6 8-1.1 4.4A4.7 4.7 0 1 1-2.6-1.6Z",
}
_STAR = "M0-10L2.6-3.4L9.5-3L4.2 1.4L5.9 8.1L0 4.4L-5.9 8.1L-4.2 1.4L-9.5-3L-2.6-3.4Z"

# For each rank, the heights of the pips in the two outer columns, and of those in the middle one.
_PIPS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "2": ((), (32, 108)),
    "3": ((), (32, 70, 108)),
    "4": ((32, 108), ()),
    "5": ((32, 108), (70,)),
    "6": ((32, 70, 108), ()),
    "7": ((32, 70, 108), (51,)),
    "8": ((32, 70, 108), (51, 89)),
    "9": ((25, 55, 85, 115), (70,)),
    "10": ((25, 55, 85, 115), (40, 100)),
}

_BUST = (
    '<path d="M28 112V100Q30 88 44 85H56Q70 88 72 100V112Z"/>'
    f'<path d="M41 86L50 98L59 86Z" fill="{GOLD}"/><ellipse cx="50" cy="70" rx="12" ry="15" fill="{SKIN}"/>'
    f'<path d="M45 68v1M55 68v1" stroke="{BLACK}" stroke-width="2.6" stroke-linecap="round"/>'
)
_SMILE = f'<path d="M46 76Q50 80 54 76" fill="none" stroke="{RED}" stroke-width="1.6" stroke-linecap="round"/>'
_FIGURES = {
    "J": f'<path d="M35 60H65V78H35Z" fill="#8a5527"/>{_BUST}{_SMILE}'
    f'<path d="M54 52Q54 35 69 33Q69 48 54 52Z" fill="{GOLD}"/>'
    f'<path d="M33 62Q32 46 50 47Q66 48 67 60Z" fill="{BLUE}"/>',
    "Q": f'<path d="M37 57Q29 76 31 93H69Q71 76 63 57Z" fill="#8a5527"/>{_BUST}{_SMILE}'
    f'<path d="M38 60L34 45L44 52L50 41L56 52L66 45L62 60Z" fill="{GOLD}"/>'
    '<circle cx="34" cy="44" r="2.4"/><circle cx="50" cy="39" r="2.8"/><circle cx="66" cy="44" r="2.4"/>',
    "K": f'{_BUST}<path d="M38 68Q41 77 50 73Q59 77 62 68Q65 86 50 95Q35 86 38 68Z" fill="#b4bac6"/>{_SMILE}'
    f'<path d="M36 61L33 41L42 49L50 38L58 49L67 41L64 61Z" fill="{GOLD}"/>'
    '<path d="M35.4 57H64.6L64 62H36ZM48.8 29h2.4v3h3v2.4h-3v5h-2.4v-5h-3v-2.4h3Z"/>',
    JOKER: f'<path d="M40 82L28 98L41 95L42 109L50 98L58 109L59 95L72 98L60 82Z"/>'
    f'<ellipse cx="50" cy="70" rx="13" ry="16" fill="{SKIN}"/>{_SMILE}'
    f'<path d="M45 68v1M55 68v1" stroke="{BLACK}" stroke-width="2.6" stroke-linecap="round"/>'
    '<path d="M37 63Q36 50 27 53Q31 38 43 48Q44 36 50 29Q56 36 57 48Q69 38 73 53Q64 50 63 63Z"/>'
    f'<path d="M37 60H63V64H37Z" fill="{GOLD}"/><g fill="{GOLD}"><circle cx="27" cy="55" r="3.4"/>'
    '<circle cx="50" cy="28" r="3.4"/><circle cx="73" cy="55" r="3.4"/></g>',
}
_FRAME = f'<rect x="28" y="24" width="44" height="88" rx="3" fill="#fbf0d4" stroke="{GOLD}"/>'
_SHEET = f'<rect x=".5" y=".5" width="99" height="139" rx="8" fill="{PAPER}" stroke="#8d938f"/>'
_BACK = (
    f'{_SHEET}<rect x="6" y="6" width="88" height="128" rx="4" fill="{BLUE}"/><g fill="none" stroke="#a9c3ee">'
    '<rect x="11" y="11" width="78" height="118" rx="2"/>'
    '<path d="M50 11L89 70L50 129L11 70ZM50 26L79 70L50 114L21 70Z'
    'M11 40L30 11M70 11L89 40M89 100L70 129M30 129L11 100"/>'
    f'</g><path d="M50 48Q53 66 66 70Q53 74 50 92Q47 74 34 70Q47 66 50 48Z" fill="{GOLD}"/>'
)


def face_up(card: str, red_joker: bool = True) -> Markup:
    """A card such as "10H". The two jokers differ only in their colour."""
    red = red_joker if card == JOKER else card[-1] in "HD"
    word = ""
    if card == JOKER:
        name = say.RED_JOKER() if red else say.BLACK_JOKER()
        word = say.ON_A_JOKER[red]()
    else:
        name = say.CARD(rank=say.RANKS.get(rank_of(card), rank_of(card)), suit=say.SUITS[card[-1]])
    return tag("svg.card", _face(card, RED if red else BLACK, word), viewBox="0 0 100 140", role="img", aria_label=name)


def face_down() -> Markup:
    return tag("svg.card", Markup(_BACK), viewBox="0 0 100 140", role="img", aria_label=say.FACE_DOWN())


def fanned_deck() -> Markup:
    """A deck spread face down."""
    backs = "".join(f'<g transform="rotate({turn} 210 400) translate(160 8)">{_BACK}</g>' for turn in range(-21, 22, 3))
    return tag("svg.deck", Markup(backs), viewBox="0 0 420 190", role="img", aria_label=say.DECK())


@cache
def _face(card: str, ink: str, word: str) -> Markup:
    rank = rank_of(card)
    if card == JOKER:
        letters = (f'<text x="13" y="{39 + 13 * row}" font-size="14">{each}</text>' for row, each in enumerate(word))
        corner, middle = _shape(_STAR, 14, 16, 0.9) + "".join(letters), _FIGURES[JOKER]
    else:
        suit = _SUITS[card[-1]]
        squeeze = ' textLength="22" lengthAdjust="spacingAndGlyphs"' if len(rank) > 1 else ""
        corner = f'<text x="14" y="27" font-size="25"{squeeze}>{rank}</text>{_shape(suit, 13.5, 38, 0.62)}'
        middle = _middle(rank, suit)
    return Markup(
        f'{_SHEET}<g fill="{ink}" font-family="Arial, Helvetica, sans-serif" font-weight="700" text-anchor="middle">'
        f'{middle}{corner}<g transform="rotate(180 50 70)">{corner}</g></g>'
    )


def _middle(rank: str, suit: str) -> str:
    if rank in _FIGURES:
        return _FRAME + _FIGURES[rank]
    if rank not in _PIPS:
        return _shape(suit, 50, 70, 2.3)
    outer, inner = _PIPS[rank]
    places = [(x, y) for y in outer for x in (36, 64)] + [(50, y) for y in inner]
    size = 1.3 if not outer else 1.0 if len(places) <= 6 else 0.85
    return "".join(_shape(suit, x, y, -size if y > 70 else size) for x, y in places)


def _shape(path: str, x: float, y: float, size: float) -> str:
    """A negative size turns the shape upside down."""
    return f'<path transform="translate({x} {y}) scale({size})" d="{path}"/>'
