"""The packs as the projector shows them: a tile for each, and the table of verdicts against the truth."""

from collections.abc import Sequence

from markupsafe import Markup

from twentyone.helpers.markup import join, tag
from twentyone.texts import packs as say
from twentyone.widgets.packs.tallies import CARDS, FAIR, Pack, missing_errors, shares


def tiles(packs: Sequence[Pack], tested: bool = True, truth: bool = False) -> Markup:
    """Every tile has one scale. A few packs get large tiles, with their counts."""
    top = max(0.4, *(max(pack.tally) / sum(pack.tally) for pack in packs))
    each = (_tile(pack, top, tested, truth) for pack in packs)
    return tag("div.packs.few" if len(packs) <= 4 else "div.packs", *each)


def _tile(pack: Pack, top: float, tested: bool, truth: bool) -> Markup:
    columns = []
    for cards, count, share in zip(CARDS, pack.tally, shares(FAIR), strict=True):
        bar = tag("i", tag("b", str(count or "")), style=f"height: {count / sum(pack.tally) / top:.0%}")
        columns.append(tag("span", bar, tag("u", style=f"bottom: {share / top:.0%}"), tag("small", str(cards))))
    name = (say.SIMULATED_PACK if pack.simulated else say.PACK)(number=pack.number)
    parts, kind = [tag("p.title", name), tag("div.bars", *columns)], "div.pack"
    if tested:
        p = "p < 0.001" if pack.fit.p_value < 0.001 else f"p = {int(1000 * pack.fit.p_value) / 1000:.3f}"
        verdict = say.CASES[bool(pack.altered), pack.accused] if truth else say.VERDICTS[pack.accused]
        figures = p if truth else f"χ² = {pack.fit.chi_square:.1f}, {p}"
        parts += [tag("p.figures", figures), tag("p.verdict", verdict())]
        kind += ".accused" * pack.accused + ".error" * (truth and pack.accused != pack.altered)
    return tag(kind, *parts)


def notes(packs: Sequence[Pack]) -> Markup:
    return tag("p.quiet", tag("b", say.ALL_SIMULATED() if packs[0].simulated else ""), say.HOW_TO_READ())


def reckoning(packs: Sequence[Pack]) -> Markup:
    """Which packs the test got right and wrong, and a tile for an error of each kind."""

    def cell(altered: bool, accused: bool) -> Markup:
        numbers = [str(pack.number) for pack in packs if (pack.altered, pack.accused) == (altered, accused)]
        count = say.SO_MANY(case=say.CASES[altered, accused], count=len(numbers))
        which = say.THESE_PACKS(numbers=", ".join(numbers)) if numbers else ""
        return tag("td.error" if altered != accused else "td", tag("p.title", count), tag("p.quiet", which))

    head = tag("tr", tag("td"), *(tag("th", say.VERDICTS[accused]()) for accused in (False, True)))
    rows = (tag("tr", tag("th", name()), cell(truth, False), cell(truth, True)) for truth, name in say.TRUTHS.items())
    errors = {pack.altered: pack for pack in [*packs, *missing_errors(packs)] if pack.accused != pack.altered}
    examples = tiles([errors[False], errors[True]], truth=True)
    return join(tag("table.reckoning", head, *rows), examples, notes(packs))
